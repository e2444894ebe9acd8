#include "types/system/posix.hpp"
#include "types/system/process.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>
#include <vector>

namespace yore::detail {
namespace {

class PosixLock;

/// All in this process, guarded by `hold_off_fork`. Never destroyed.
std::vector<PosixLock*>* open_locks = nullptr;

/// -1 for a file that is there and cannot even be read, as another user may leave one.
int open_lock_file(const Disk::Path& path) {
    const auto open = [&](int how) {
        return uninterrupted(
            [&] { return ::open(path.c_str(), how | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC | O_NOCTTY, 0644); });
    };
    while (true) {
        if (const int made = open(O_RDWR | O_CREAT | O_EXCL); made >= 0) {
            ::fchmod(made, 0644);  // Whatever the umask, other users must be able to ask whether it is held.
            return made;
        }
        if (errno != EEXIST) throw_errno();
        int found = open(O_RDWR);
        if (found < 0 && errno == EACCES) found = open(O_RDONLY);
        if (found >= 0 || errno == EACCES || errno == ELOOP || errno == EISDIR) return found;
        if (errno != ENOENT) throw_errno();
    }
}

/// False if another holds it. Both kinds of lock belong to the open file, so closing some other descriptor of it does
/// not let go, as it does with `F_SETLK`. Where the file system has neither, nobody is seen to hold it.
bool take_system_lock(int fd, bool wait) {
    if (uninterrupted([&] { return ::flock(fd, wait ? LOCK_EX : LOCK_EX | LOCK_NB); }) == 0) return true;
    if (errno == EWOULDBLOCK) return false;
#ifdef F_OFD_SETLK
    struct flock whole{};
    whole.l_type = F_WRLCK;
    if (uninterrupted([&] { return ::fcntl(fd, wait ? F_OFD_SETLKW : F_OFD_SETLK, &whole); }) == 0) return true;
    if (errno == EAGAIN || errno == EACCES) return false;
#endif
    return true;
}

class PosixLock final : public DiskLock {
public:
    explicit PosixLock(Disk::Path path) : path_{std::move(path)} {
        const auto no_fork = hold_off_fork();
        if (open_locks == nullptr) open_locks = new std::vector<PosixLock*>;
        open_locks->reserve(open_locks->size() + 1);
        fd_ = open_lock_file(path_);
        open_locks->push_back(this);
    }
    PosixLock(const PosixLock&) = delete;
    PosixLock& operator=(const PosixLock&) = delete;
    ~PosixLock() override {
        if (process_ == process_id() && held()) ::unlink(path_.c_str());
        const auto no_fork = hold_off_fork();
        std::erase(*open_locks, this);
        close();
    }

    [[nodiscard]] bool is_open() const { return fd_ >= 0; }
    void close() noexcept {
        if (is_open()) ::close(std::exchange(fd_, -1));
        taken_.reset();
    }

    bool take(bool wait) {
        if (!take_system_lock(fd_, wait)) return false;
        struct stat about{};
        or_errno([&] { return ::fstat(fd_, &about); });
        const auto file = stamp_of(about);
        const auto no_fork = hold_off_fork();
        const auto holds_it = [&](const PosixLock* other) { return other->taken_ && other->taken_->same_file(file); };
        if (std::ranges::any_of(*open_locks, holds_it)) return false;
        taken_ = file;
        return true;
    }

    bool held() override {
        struct stat named{};
        return taken_ && ::lstat(path_.c_str(), &named) == 0 && taken_->same_file(stamp_of(named));
    }

private:
    Disk::Path path_;
    std::uint64_t process_ = process_id();
    int fd_ = -1;
    std::optional<FileStamp> taken_;
};

}  // namespace

std::unique_ptr<DiskLock> posix_lock(const Disk::Path& path, Disk::IfHeld if_held) {
    const bool wait = if_held == Disk::IfHeld::wait;
    for (auto name = path;;) {
        auto attempt = std::make_unique<PosixLock>(name);
        if (!attempt->is_open()) {
            // Should its maker still be running, it finds its lock gone at its next write.
            if (::unlink(name.c_str()) == 0 || errno == ENOENT) continue;
            // In a folder such as /tmp only its owner can remove it, so all others agree on a name that ends in a
            // digit.
            auto text = name.native();
            if (text.back() == '9') throw_errno();
            text.back() = name == path ? '2' : static_cast<char>(text.back() + 1);
            name = text;
        } else if (attempt->take(wait)) {
            // The last holder may have removed the file between our opening and locking it.
            if (attempt->held()) return attempt;
        } else if (wait) {
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        } else {
            return nullptr;
        }
    }
}

void close_inherited_locks() noexcept {
    if (open_locks == nullptr) return;
    for (PosixLock* lock : *open_locks) lock->close();
}

}  // namespace yore::detail
