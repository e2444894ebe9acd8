#include "types/memory/memory.hpp"
#include "types/system/disk.hpp"
#include "types/system/log.hpp"
#include "types/system/process.hpp"

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <process.h>
#include <windows.h>

#include <algorithm>
#include <cerrno>
#include <memory>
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

Disk::Path full_path(const Disk::Path& path) {
    return path_from([&](wchar_t* to, DWORD room) { return GetFullPathNameW(path.c_str(), room, to, nullptr); });
}

/// `path` as the system's calls need it: past `MAX_PATH`, they take only the extended form.
std::wstring system_name(const Disk::Path& path) {
    if (path.empty() || GetFullPathNameW(path.c_str(), 0, nullptr, nullptr) < MAX_PATH) return path.native();
    std::wstring full = full_path(path).native();
    if (full.starts_with(LR"(\\?\)") || full.starts_with(LR"(\\.\)")) return full;
    return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

bool is_missing(const std::system_error& error) {
    return error.code().value() == ERROR_FILE_NOT_FOUND || error.code().value() == ERROR_PATH_NOT_FOUND;
}

OVERLAPPED place_at(std::uint64_t offset) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32U);
    return place;
}

/// Virus scanners and indexers hold a file for a moment, and so does a deletion under way.
constexpr int busy_tries = 50;
constexpr DWORD busy_pause_ms = 10;

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

class WindowsFile final : public DiskFile {
public:
    WindowsFile(const Disk::Path& path, DWORD access, DWORD share, DWORD disposition,
                DWORD flags = FILE_ATTRIBUTE_NORMAL, SECURITY_ATTRIBUTES* security = nullptr)
        : handle_{CreateFileW(system_name(path).c_str(), access, share, security, disposition, flags, nullptr)} {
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
    std::size_t read_at(std::uint64_t offset, std::span<char> into) override {
        OVERLAPPED place = place_at(offset);
        DWORD count = 0;
        or_last_error(ReadFile(handle_, into.data(), transfer_size(into.size()), &count, &place) != FALSE ||
                      GetLastError() == ERROR_HANDLE_EOF);
        return count;
    }
    FileStamp stamp() override {
        BY_HANDLE_FILE_INFORMATION about{};
        FILE_BASIC_INFO times{};
        or_last_error(GetFileInformationByHandle(handle_, &about));
        or_last_error(GetFileInformationByHandleEx(handle_, FileBasicInfo, &times, sizeof times));
        const auto joined = [](DWORD high, DWORD low) { return std::uint64_t{high} << 32U | low; };
        return {about.dwVolumeSerialNumber, joined(about.nFileIndexHigh, about.nFileIndexLow),
                joined(about.nFileSizeHigh, about.nFileSizeLow),
                static_cast<std::uint64_t>(times.LastWriteTime.QuadPart),
                static_cast<std::uint64_t>(times.ChangeTime.QuadPart)};
    }
    std::size_t write(std::uint64_t offset, std::string_view bytes) override {
        OVERLAPPED place = place_at(offset);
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

    /// Nobody can delete or move a file that is open unshared, nor its folder.
    bool held() override { return true; }

private:
    WindowsFile file_;
};

/// It asks nothing of std::filesystem, which under MinGW knows no links.
class WindowsDisk final : public Disk {
public:
    Path absolute(const Path& path) override { return full_path(path); }

    Path resolve(const Path& path) override {
        const DWORD attributes = GetFileAttributesW(system_name(path).c_str());
        const bool is_link = attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
        if (!is_link) return full_path(path);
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
        if (!is_missing(error)) throw;
        return std::filesystem::file_status{std::filesystem::file_type::not_found};
    }

    std::optional<FileStamp> stamp(const Path& path) override try {
        return WindowsFile{path}.stamp();
    } catch (const std::system_error& error) {
        // A deleted file keeps its name until its last handle closes, and meanwhile cannot be opened.
        if (!is_missing(error) && error.code().value() != ERROR_ACCESS_DENIED &&
            error.code().value() != ERROR_DELETE_PENDING) {
            throw;
        }
        return std::nullopt;
    }

    std::optional<FileAccess> access(const Path& path) override {
        const auto name = system_name(path);
        DWORD size = 0;
        GetFileSecurityW(name.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
        // A list that may not be read cannot be kept.
        if (size == 0 && GetLastError() == ERROR_ACCESS_DENIED) throw_windows_error(ERROR_ACCESS_DENIED);
        if (size == 0) return std::nullopt;
        FileAccess found{.acl = std::string(size, '\0')};
        or_last_error(GetFileSecurityW(name.c_str(), DACL_SECURITY_INFORMATION, found.acl.data(), size, &size));
        return found;
    }

    bool may_write(const Path& path) override try {
        const WindowsFile file{path, FILE_WRITE_DATA, share_all, OPEN_EXISTING};
        return true;
    } catch (const std::system_error& error) {
        return error.code().value() != ERROR_ACCESS_DENIED;
    }

    std::size_t longest_name(const Path& /*folder*/) override { return 255; }

    void remove(const Path& path) noexcept override {
        try {
            DeleteFileW(system_name(path).c_str());
        } catch (const std::exception&) {
            return;
        }
    }

    std::unique_ptr<DiskFile> open(const Path& path, Access access) override {
        return std::make_unique<WindowsFile>(path, GENERIC_READ | (access == Access::read ? 0 : GENERIC_WRITE),
                                             share_all, OPEN_EXISTING);
    }

    std::unique_ptr<DiskFile> create(const Path& path, const std::optional<FileAccess>& access) override {
        auto descriptor = access ? access->acl : std::string{};
        SECURITY_ATTRIBUTES security{sizeof security, access ? descriptor.data() : nullptr, FALSE};
        return std::make_unique<WindowsFile>(path, GENERIC_WRITE, share_all, CREATE_NEW, FILE_ATTRIBUTE_NORMAL,
                                             &security);
    }

    bool link(const Path& from, const Path& to) override {
        return CreateHardLinkW(system_name(to).c_str(), system_name(from).c_str(), nullptr) != FALSE;
    }

    void rename(const Path& from, const Path& to) override {
        constexpr DWORD how = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
        for (int tries = 1; MoveFileExW(system_name(from).c_str(), system_name(to).c_str(), how) == FALSE; ++tries) {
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

std::uint64_t process_id() { return GetCurrentProcessId(); }

/// Not a `std::thread`: in MinGW, detaching one that has just ended can stop the next from ever running.
void start_thread(std::function<void()> work) {
    using Work = std::function<void()>;
    const auto run = [](void* given) -> unsigned {
        const std::unique_ptr<Work> own{static_cast<Work*>(given)};
        (*own)();
        return 0;
    };
    auto held = std::make_unique<Work>(std::move(work));
    const auto thread = _beginthreadex(nullptr, 0, run, held.get(), 0, nullptr);
    if (thread == 0) throw std::system_error{errno, std::generic_category()};
    static_cast<void>(held.release());
    CloseHandle(reinterpret_cast<HANDLE>(thread));
}

bool stderr_is_terminal() noexcept { return _isatty(2) != 0; }

/// Windows has no such hint for the heap.
void map_now(void* /*start*/, std::size_t /*bytes*/) noexcept {}

}  // namespace yore::detail
