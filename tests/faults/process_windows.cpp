#include "faults/process.hpp"
#include "support/catch.hpp"

#include <malloc.h>
#include <windows.h>

#include <string>

std::size_t heap_in_use() {
    std::size_t bytes = 0;
    for (_HEAPINFO block{}; _heapwalk(&block) == _HEAPOK;) bytes += block._useflag == _USEDENTRY ? block._size : 0;
    REQUIRE(bytes > 0);
    return bytes;
}

struct Victim::Handles {
    HANDLE process;
    HANDLE pipe;
};

// There is no fork, so a victim is this program started anew. It tells through its standard input's handle, to which
// nothing else writes.
TEST_CASE("be a victim", "[.victim]") {
    Victim::live(_wgetenv(L"YORE_VICTIM"), [](yore::Turn turn) {
        DWORD count = 0;
        return WriteFile(GetStdHandle(STD_INPUT_HANDLE), &turn, sizeof turn, &count, nullptr) != FALSE;
    });
}

Victim::Victim(const std::filesystem::path& path) : handles_{std::make_unique<Handles>()} {
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    STARTUPINFOW start{.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    REQUIRE(CreatePipe(&handles_->pipe, &start.hStdInput, &inherited, 0));
    REQUIRE(SetHandleInformation(handles_->pipe, HANDLE_FLAG_INHERIT, 0));
    REQUIRE(SetEnvironmentVariableW(L"YORE_VICTIM", path.c_str()));
    std::wstring program(UNICODE_STRING_MAX_CHARS, L'\0');
    REQUIRE(GetModuleFileNameW(nullptr, program.data(), UNICODE_STRING_MAX_CHARS));
    std::wstring command = L"victim [victim]";
    PROCESS_INFORMATION made{};
    REQUIRE(
        CreateProcessW(program.c_str(), command.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start, &made));
    CloseHandle(start.hStdInput);
    CloseHandle(made.hThread);
    handles_->process = made.hProcess;
}

Victim::~Victim() {
    kill();
    CloseHandle(handles_->process);
    CloseHandle(handles_->pipe);
}

bool Victim::hear(yore::Turn& turn) const {
    DWORD count = 0;
    return ReadFile(handles_->pipe, &turn, sizeof turn, &count, nullptr) != FALSE && count > 0;
}

bool Victim::kill() {
    constexpr DWORD killed = 0xdead;
    TerminateProcess(handles_->process, killed);
    WaitForSingleObject(handles_->process, INFINITE);
    DWORD status = 0;
    return GetExitCodeProcess(handles_->process, &status) != FALSE && status == killed;
}
