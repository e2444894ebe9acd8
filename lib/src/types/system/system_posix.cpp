#include "types/memory/memory.hpp"
#include "types/system/log.hpp"
#include "types/system/posix.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <system_error>

namespace yore::detail {
namespace {

/// macOS refuses a transfer of 2 GiB or more.
constexpr std::size_t longest_transfer = std::size_t{1} << 30U;

class PosixFile final : public DiskFile {
public:
    PosixFile(const Disk::Path& path, int flags, mode_t mode = 0666)
        : fd_{or_errno([&] { return ::open(path.c_str(), flags | O_CLOEXEC | O_NOCTTY, mode); })} {}
    PosixFile(const PosixFile&) = delete;
    PosixFile& operator=(const PosixFile&) = delete;
    ~PosixFile() override { ::close(fd_); }

    [[nodiscard]] int fd() const { return fd_; }

    std::size_t read(std::span<char> into) override {
        return or_errno([&] { return ::read(fd_, into.data(), std::min(into.size(), longest_transfer)); });
    }
    std::size_t read_at(std::uint64_t offset, std::span<char> into) override {
        const auto count = std::min(into.size(), longest_transfer);
        return or_errno([&] { return ::pread(fd_, into.data(), count, static_cast<off_t>(offset)); });
    }
    FileStamp stamp() override {
        struct stat about{};
        or_errno([&] { return ::fstat(fd_, &about); });
        return stamp_of(about);
    }
    std::size_t write(std::uint64_t offset, std::string_view bytes) override {
        const auto count = std::min(bytes.size(), longest_transfer);
        return or_errno([&] { return ::pwrite(fd_, bytes.data(), count, static_cast<off_t>(offset)); });
    }
    void truncate(std::uint64_t size) override {
        or_errno([&] { return ::ftruncate(fd_, static_cast<off_t>(size)); });
    }
    void sync() override {
#ifdef F_FULLFSYNC
        // On macOS, fsync leaves the bytes in the drive's cache. Not every file system there offers more.
        if (::fcntl(fd_, F_FULLFSYNC) == 0) return;
#endif
        or_errno([&] { return ::fsync(fd_); });
    }

private:
    int fd_;
};

class PosixDisk final : public Disk {
public:
    Path absolute(const Path& path) override { return std::filesystem::absolute(path); }

    Path resolve(const Path& path) override {
        // weakly_canonical stops at a link whose target does not exist yet. It throws on a loop of links.
        auto target = std::filesystem::weakly_canonical(absolute(path));
        for (int links = 0; std::filesystem::is_symlink(target); ++links) {
            if (links == 40) throw std::system_error{std::make_error_code(std::errc::too_many_symbolic_link_levels)};
            target = std::filesystem::weakly_canonical(target.parent_path() / std::filesystem::read_symlink(target));
        }
        return target;
    }

    std::filesystem::file_status status(const Path& path) override { return std::filesystem::status(path); }

    std::optional<FileStamp> stamp(const Path& path) override {
        struct stat about{};
        if (uninterrupted([&] { return ::stat(path.c_str(), &about); }) == 0) return stamp_of(about);
        if (errno != ENOENT && errno != ENOTDIR && errno != ESTALE) throw_errno();
        return std::nullopt;
    }

    std::optional<FileAccess> access(const Path& path) override { return posix_access(path); }

    bool may_write(const Path& path) override {
        // Any other failure is for the write itself to meet and report.
        return ::faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) == 0 || errno != EACCES;
    }

    std::size_t longest_name(const Path& folder) override {
        // FAT reports six bytes for each of its 255 characters.
        const auto stated = ::pathconf(folder.c_str(), _PC_NAME_MAX);
        const std::size_t name = stated > 0 && stated < NAME_MAX ? stated : NAME_MAX;
        return std::min(name, PATH_MAX - std::min<std::size_t>(PATH_MAX, folder.native().size() + 2));
    }

    void remove(const Path& path) noexcept override {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
    }

    std::unique_ptr<DiskFile> open(const Path& path, Access access) override {
        return std::make_unique<PosixFile>(path, access == Access::read ? O_RDONLY : O_RDWR);
    }

    std::unique_ptr<DiskFile> create(const Path& path, const std::optional<FileAccess>& access) override {
        auto file = std::make_unique<PosixFile>(path, O_WRONLY | O_CREAT | O_EXCL, access ? 0600 : 0666);
        if (access) grant_access(file->fd(), *access);
        return file;
    }

    bool link(const Path& from, const Path& to) override { return ::link(from.c_str(), to.c_str()) == 0; }

    void rename(const Path& from, const Path& to) override { std::filesystem::rename(from, to); }

    void sync_folder(const Path& folder) override {
        try {
            PosixFile{folder, O_RDONLY | O_DIRECTORY}.sync();
        } catch (const std::system_error& error) {
            // Some file systems cannot sync a folder, and a folder may be writable yet not readable.
            if (error.code() != std::errc::invalid_argument && error.code() != std::errc::permission_denied) throw;
        }
    }

    std::unique_ptr<DiskLock> lock(const Path& path, IfHeld if_held) override { return posix_lock(path, if_held); }
};

}  // namespace

FileStamp stamp_of(const struct stat& about) {
    const auto nanoseconds = [](const timespec& time) {
        return (static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000U) + static_cast<std::uint64_t>(time.tv_nsec);
    };
    FileStamp stamp{static_cast<std::uint64_t>(about.st_dev), about.st_ino, static_cast<std::uint64_t>(about.st_size)};
#ifdef __APPLE__
    stamp.written = nanoseconds(about.st_mtimespec);
    stamp.changed = nanoseconds(about.st_ctimespec);
#else
    stamp.written = nanoseconds(about.st_mtim);
    stamp.changed = nanoseconds(about.st_ctim);
#endif
    return stamp;
}

Disk& system_disk() {
    static auto* const disk = new PosixDisk;
    return *disk;
}

bool stderr_is_terminal() noexcept { return ::isatty(STDERR_FILENO) != 0; }

void map_now([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) noexcept {
#ifdef MADV_POPULATE_WRITE
    if (bytes == huge_page) ::madvise(start, bytes, MADV_HUGEPAGE);
    const auto into_page = reinterpret_cast<std::uintptr_t>(start) % static_cast<std::uintptr_t>(::getpagesize());
    ::madvise(static_cast<std::byte*>(start) - into_page, bytes, MADV_POPULATE_WRITE);
#endif
}

}  // namespace yore::detail
