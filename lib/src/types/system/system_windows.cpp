#include "types/memory/memory.hpp"
#include "types/system/disk.hpp"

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

/// The path that `fill(buffer, room)` writes, returning its length as the system's calls do.
template <class Fill>
Disk::Path path_from(Fill fill) {
    std::wstring text(UNICODE_STRING_MAX_CHARS + 1, L'\0');
    const DWORD length = fill(text.data(), static_cast<DWORD>(text.size()));
    or_last_error(length > 0 && length < text.size());
    return text.substr(0, length);
}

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
    /// To ask about a file or folder, at the end of any links.
    explicit WindowsFile(const Disk::Path& path)
        : WindowsFile{path, FILE_READ_ATTRIBUTES, share_all, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS} {}
    WindowsFile(const WindowsFile&) = delete;
    WindowsFile& operator=(const WindowsFile&) = delete;
    ~WindowsFile() override { CloseHandle(handle_); }

    [[nodiscard]] HANDLE handle() const { return handle_; }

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

/// Replacing an open file fails as "access denied", which hides the cause.
bool is_in_use(const Disk::Path& path) try {
    const WindowsFile unshared{path, DELETE, 0, OPEN_EXISTING};
    return false;
} catch (const std::system_error& error) {
    return error.code().value() == ERROR_SHARING_VIOLATION;
}

/// A file that is shared with nobody, and that the system deletes as it closes.
class WindowsLock final : public DiskLock {
public:
    explicit WindowsLock(const Disk::Path& path)
        : file_{path, GENERIC_WRITE | DELETE, 0, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE} {}

private:
    WindowsFile file_;
};

/// It asks nothing of std::filesystem, which under MinGW knows no links.
class WindowsDisk final : public Disk {
public:
    Path resolve(const Path& path) override {
        const DWORD attributes = GetFileAttributesW(path.c_str());
        const bool is_link = attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
        if (!is_link) {
            return path_from(
                [&](wchar_t* to, DWORD room) { return GetFullPathNameW(path.c_str(), room, to, nullptr); });
        }
        const WindowsFile target{path};
        return path_from(
            [&](wchar_t* to, DWORD room) { return GetFinalPathNameByHandleW(target.handle(), to, room, 0); });
    }

    std::filesystem::file_status status(const Path& path) override try {
        using std::filesystem::file_status, std::filesystem::file_type, std::filesystem::perms;
        const WindowsFile file{path};
        if (GetFileType(file.handle()) != FILE_TYPE_DISK) return file_status{file_type::character};
        BY_HANDLE_FILE_INFORMATION about{};
        or_last_error(GetFileInformationByHandle(file.handle(), &about));
        const auto is = [&](DWORD attribute) { return (about.dwFileAttributes & attribute) != 0; };
        return file_status{is(FILE_ATTRIBUTE_DIRECTORY) ? file_type::directory : file_type::regular,
                           is(FILE_ATTRIBUTE_READONLY) ? perms::owner_read : perms::owner_all};
    } catch (const std::system_error& error) {
        if (error.code().value() != ERROR_FILE_NOT_FOUND && error.code().value() != ERROR_PATH_NOT_FOUND) throw;
        return std::filesystem::file_status{std::filesystem::file_type::not_found};
    }

    std::uint64_t size(const Path& path) override {
        LARGE_INTEGER bytes{};
        or_last_error(GetFileSizeEx(WindowsFile{path}.handle(), &bytes));
        return bytes.QuadPart;
    }

    void remove(const Path& path) noexcept override { DeleteFileW(path.c_str()); }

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
            if (!busy) throw_windows_error(code);
            if (tries == busy_tries) throw_windows_error(is_in_use(to) ? ERROR_SHARING_VIOLATION : code);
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
                    denials = 0;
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

/// Windows has no such hint for the heap.
void map_now(void* /*start*/, std::size_t /*bytes*/) noexcept {}

}  // namespace yore::detail
