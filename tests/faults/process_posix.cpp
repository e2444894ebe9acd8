#include "faults/process.hpp"
#include "support/catch.hpp"

#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <utility>

std::size_t heap_in_use() { return mallinfo2().uordblks; }

struct Victim::Handles {
    pid_t process;
    int pipe;
};

Victim::Victim(const std::filesystem::path& path) {
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    const pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        try {
            live(path, [&](yore::Turn turn) { return write(ends[1], &turn, sizeof turn) > 0; });
        } catch (...) {  // NOLINT(bugprone-empty-catch): the parent sees that it was not killed
        }
        _exit(1);
    }
    close(ends[1]);
    REQUIRE(child > 0);
    handles_ = std::make_unique<Handles>(Handles{child, ends[0]});
}

Victim::~Victim() {
    if (handles_->process != 0) kill();
    close(handles_->pipe);
}

bool Victim::hear(yore::Turn& turn) const { return read(handles_->pipe, &turn, sizeof turn) > 0; }

bool Victim::kill() {
    ::kill(handles_->process, SIGKILL);
    int status = 0;
    waitpid(std::exchange(handles_->process, 0), &status, 0);
    return WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
}
