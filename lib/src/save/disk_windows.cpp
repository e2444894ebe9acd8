#include "save/disk.hpp"

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <algorithm>
#include <system_error>

namespace yore::detail {
namespace {

[[noreturn]] void throw_windows_error(DWORD code) {
    throw std::system_error{static_cast<int>(code), std::system_category()};
}

void or_last_error(BOOL worked) {
    if (worked == FALSE) throw_windows_error(GetLastError());
}

DWORD transfer_size(std::size_t size) { return static_cast<DWORD>(std::min(size, std::size_t{1} << 30U)); }

/// Virus scanners and indexers hold a file for a moment, and so does a deletion under way.
constexpr int busy_tries = 50;
constexpr DWORD busy_pause_ms = 10;

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

class WindowsFile final : public DiskFile {
public:
    WindowsFile(const Disk::Path& path, DWORD access, DWORD share, DWORD disposition,
                DWORD flags = FILE_ATTRIBUTE_NORMAL, SECURITY_ATTRIBUTES* security = nullptr)
        : handle_{CreateFileW(path.c_str(), access, share, security, disposition, flags, nullptr)} {
        or_last_error(handle_ != INVALID_HANDLE_VALUE);
    }
    WindowsFile(const WindowsFile&) = delete;
    WindowsFile& operator=(const WindowsFile&) = delete;
    ~WindowsFile() override { CloseHandle(handle_); }

    std::size_t read(std::span<char> into) override {
        DWORD count = 0;
        or_last_error(ReadFile(handle_, into.data(), transfer_size(into.size()), &count, nullptr) != FALSE ||
                      GetLastError() == ERROR_BROKEN_PIPE);
        return count;
    }
    std::size_t write(std::uint64_t offset, std::string_view bytes) override {
        OVERLAPPED place{};
        place.Offset = static_cast<DWORD>(offset);
        place.OffsetHigh = static_cast<DWORD>(offset >> 32U);
        DWORD count = 0;
        or_last_error(WriteFile(handle_, bytes.data(), transfer_size(bytes.size()), &count, &place));
        return count;
    }
    void truncate(std::uint64_t size) override {
        FILE_END_OF_FILE_INFO end{};
        end.EndOfFile.QuadPart = static_cast<LONGLONG>(size);
        or_last_error(SetFileInformationByHandle(handle_, FileEndOfFileInfo, &end, sizeof end));
    }
    void sync() override { or_last_error(FlushFileBuffers(handle_)); }

private:
    HANDLE handle_;
};

/// A file that is shared with nobody, and that the system deletes as it closes.
class WindowsLock final : public DiskLock {
public:
    explicit WindowsLock(const Disk::Path& path)
        : file_{path, GENERIC_WRITE | DELETE, 0, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE} {}

private:
    WindowsFile file_;
};

class WindowsDisk final : public Disk {
public:
    std::unique_ptr<DiskFile> open(const Path& path, Access access) override {
        return std::make_unique<WindowsFile>(path, access == Access::read ? GENERIC_READ : GENERIC_WRITE, share_all,
                                             OPEN_EXISTING);
    }

    std::unique_ptr<DiskFile> create(const Path& path, const Path& model) override {
        DWORD size = 0;
        GetFileSecurityW(model.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
        const auto descriptor = std::make_unique<std::byte[]>(size);
        const bool inherits =
            size > 0 && GetFileSecurityW(model.c_str(), DACL_SECURITY_INFORMATION, descriptor.get(), size, &size);
        SECURITY_ATTRIBUTES security{sizeof security, inherits ? descriptor.get() : nullptr, FALSE};
        return std::make_unique<WindowsFile>(path, GENERIC_WRITE, share_all, CREATE_NEW, FILE_ATTRIBUTE_NORMAL,
                                             &security);
    }

    void rename(const Path& from, const Path& to) override {
        constexpr DWORD how = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
        for (int tries = 1; MoveFileExW(from.c_str(), to.c_str(), how) == FALSE; ++tries) {
            const auto code = GetLastError();
            const bool busy = code == ERROR_ACCESS_DENIED || code == ERROR_SHARING_VIOLATION;
            if (!busy || tries == busy_tries) throw_windows_error(code);
            Sleep(busy_pause_ms);
        }
    }

    /// `rename` has written through already.
    void sync_folder(const Path& /*folder*/) override {}

    std::unique_ptr<DiskLock> lock(const Path& path, IfHeld if_held) override {
        for (int denials = 0;; Sleep(busy_pause_ms)) {
            try {
                return std::make_unique<WindowsLock>(path);
            } catch (const std::system_error& error) {
                const auto code = static_cast<DWORD>(error.code().value());
                if (code == ERROR_SHARING_VIOLATION) {
                    if (if_held == IfHeld::give_up) return nullptr;
                } else if (code != ERROR_ACCESS_DENIED || ++denials == busy_tries) {
                    throw;
                }
            }
        }
    }
};

}  // namespace

Disk& system_disk() {
    static auto* const disk = new WindowsDisk;
    return *disk;
}

}  // namespace yore::detail
