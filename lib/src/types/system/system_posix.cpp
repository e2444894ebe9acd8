#include "types/memory/memory.hpp"
#include "types/system/disk.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace yore::detail {
namespace {

/// The result of `call`, made again if a signal interrupts it.
template <class Call>
auto uninterrupted(Call call) {
    auto result = call();
    while (result < 0 && errno == EINTR) result = call();
    return result;
}

[[noreturn]] void throw_errno() { throw std::system_error{errno, std::generic_category()}; }

template <class Call>
auto or_errno(Call call) {
    const auto result = uninterrupted(call);
    if (result < 0) throw_errno();
    return result;
}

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

/// flock belongs to the open file, not the process as fcntl's locks do, so it excludes this process's other stores.
class PosixLock final : public DiskLock {
public:
    explicit PosixLock(const Disk::Path& path) : path_{path}, file_{path, O_RDWR | O_CREAT | O_NOFOLLOW} {}
    ~PosixLock() override {
        if (held_) ::unlink(path_.c_str());
    }

    bool take(int how) {
        if (uninterrupted([&] { return ::flock(file_.fd(), how); }) == 0) return true;
        if (errno != EWOULDBLOCK) throw_errno();
        return false;
    }

    /// False if the last holder removed the file between our opening and locking it.
    bool confirm() {
        struct stat ours{};
        struct stat named{};
        or_errno([&] { return ::fstat(file_.fd(), &ours); });
        if (::stat(path_.c_str(), &named) == 0) {
            held_ = named.st_dev == ours.st_dev && named.st_ino == ours.st_ino;
        } else if (errno != ENOENT) {
            throw_errno();
        }
        return held_;
    }

private:
    Disk::Path path_;
    PosixFile file_;
    bool held_ = false;
};

class PosixDisk final : public Disk {
public:
    Path resolve(const Path& path) override {
        // weakly_canonical stops at a link whose target does not exist yet. It throws on a loop of links.
        auto target = std::filesystem::weakly_canonical(std::filesystem::absolute(path));
        for (int links = 0; std::filesystem::is_symlink(target); ++links) {
            if (links == 40) throw std::system_error{std::make_error_code(std::errc::too_many_symbolic_link_levels)};
            target = std::filesystem::weakly_canonical(target.parent_path() / std::filesystem::read_symlink(target));
        }
        return target;
    }

    std::filesystem::file_status status(const Path& path) override { return std::filesystem::status(path); }

    std::uint64_t size(const Path& path) override { return std::filesystem::file_size(path); }

    void remove(const Path& path) noexcept override {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
    }

    std::unique_ptr<DiskFile> open(const Path& path, Access access) override {
        return std::make_unique<PosixFile>(path, access == Access::read ? O_RDONLY : O_WRONLY);
    }

    std::unique_ptr<DiskFile> create(const Path& path, const Path& model) override {
        struct stat old{};
        const bool inherits = ::stat(model.c_str(), &old) == 0;
        auto file = std::make_unique<PosixFile>(path, O_WRONLY | O_CREAT | O_EXCL, inherits ? 0600 : 0666);
        if (inherits) {
            // Only root may give a file away, and file systems such as FAT have neither owners nor modes.
            [[maybe_unused]] const bool owned = ::fchown(file->fd(), old.st_uid, old.st_gid) == 0 ||
                                                ::fchown(file->fd(), static_cast<uid_t>(-1), old.st_gid) == 0;
            ::fchmod(file->fd(), old.st_mode & 0777U);
        }
        return file;
    }

    void rename(const Path& from, const Path& to) override { std::filesystem::rename(from, to); }

    void sync_folder(const Path& folder) override {
        try {
            PosixFile{folder, O_RDONLY | O_DIRECTORY}.sync();
        } catch (const std::system_error& error) {
            // Some file systems cannot sync a folder, and a folder may be writable yet not readable.
            if (error.code() != std::errc::invalid_argument && error.code() != std::errc::permission_denied) throw;
        }
    }

    std::unique_ptr<DiskLock> lock(const Path& path, IfHeld if_held) override {
        while (true) {
            auto attempt = std::make_unique<PosixLock>(path);
            if (!attempt->take(if_held == IfHeld::wait ? LOCK_EX : LOCK_EX | LOCK_NB)) return nullptr;
            if (attempt->confirm()) return attempt;
        }
    }
};

}  // namespace

Disk& system_disk() {
    static auto* const disk = new PosixDisk;
    return *disk;
}

void map_now([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) noexcept {
#ifdef MADV_POPULATE_WRITE
    if (bytes == huge_page) ::madvise(start, bytes, MADV_HUGEPAGE);
    const auto into_page = reinterpret_cast<std::uintptr_t>(start) % static_cast<std::uintptr_t>(::getpagesize());
    ::madvise(static_cast<std::byte*>(start) - into_page, bytes, MADV_POPULATE_WRITE);
#endif
}

}  // namespace yore::detail
