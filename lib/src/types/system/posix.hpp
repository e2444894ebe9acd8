#pragma once

// What the POSIX sources share.

#include "types/system/disk.hpp"

#include <sys/stat.h>

#include <cerrno>
#include <mutex>
#include <system_error>

namespace yore::detail {

/// The result of `call`, made again if a signal interrupts it.
template <class Call>
auto uninterrupted(Call call) {
    auto result = call();
    while (result < 0 && errno == EINTR) result = call();
    return result;
}

[[noreturn]] inline void throw_errno() { throw std::system_error{errno, std::generic_category()}; }

template <class Call>
auto or_errno(Call call) {
    const auto result = uninterrupted(call);
    if (result < 0) throw_errno();
    return result;
}

[[nodiscard]] FileStamp stamp_of(const struct stat& about);

[[nodiscard]] std::optional<FileAccess> posix_access(const Disk::Path& path);
/// For a new file that so far only its owner can use.
void grant_access(int fd, FileAccess access);

[[nodiscard]] std::unique_ptr<DiskLock> posix_lock(const Disk::Path& path, Disk::IfHeld if_held);

/// Makes a `fork` wait for as long as the result is held.
[[nodiscard]] std::unique_lock<std::mutex> hold_off_fork();
/// Runs in the child of each `fork`.
void close_inherited_locks() noexcept;

}  // namespace yore::detail
