#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

namespace yore::detail {

/// An open file. Failures are `std::system_error`.
class DiskFile {
public:
    virtual ~DiskFile() = default;
    /// Reads some of the next bytes, and says how many: 0 only at the end.
    [[nodiscard]] virtual std::size_t read(std::span<char> into) = 0;
    /// Writes some of `bytes`, and says how many.
    [[nodiscard]] virtual std::size_t write(std::uint64_t offset, std::string_view bytes) = 0;
    virtual void truncate(std::uint64_t size) = 0;
    /// After a failure, what was written since the last success may be lost even if a later call succeeds.
    virtual void sync() = 0;
};

/// Held until it is destroyed, which removes its file, or until the process dies.
class DiskLock {
public:
    virtual ~DiskLock() = default;
};

/// Every call that saves make to the system, so that tests can stand in for it. Failures are `std::system_error`.
class Disk {
public:
    using Path = std::filesystem::path;
    enum class Access { read, write };
    enum class IfHeld { wait, give_up };

    virtual ~Disk() = default;

    /// The absolute path at the end of any symbolic links. Nothing need be there yet.
    [[nodiscard]] virtual Path resolve(const Path& path) = 0;
    [[nodiscard]] virtual std::filesystem::file_status status(const Path& path) = 0;
    /// Of a regular file.
    [[nodiscard]] virtual std::uint64_t size(const Path& path) = 0;
    /// Does what it can, and never fails.
    virtual void remove(const Path& path) noexcept = 0;

    [[nodiscard]] virtual std::unique_ptr<DiskFile> open(const Path& path, Access access) = 0;
    /// Makes a file where there is none, with the permissions of `model` if that exists.
    [[nodiscard]] virtual std::unique_ptr<DiskFile> create(const Path& path, const Path& model) = 0;
    /// Atomic, and replaces `to`.
    virtual void rename(const Path& from, const Path& to) = 0;
    /// Makes the renames in a folder outlive a power cut.
    virtual void sync_folder(const Path& folder) = 0;
    /// Excludes all others, in this process too. Null if it gave up.
    [[nodiscard]] virtual std::unique_ptr<DiskLock> lock(const Path& path, IfHeld if_held) = 0;
};

/// The operating system's. It is never destroyed, so that a global can save as the program ends.
[[nodiscard]] Disk& system_disk();

/// The one that saves use: the system's, unless there is a stand-in.
[[nodiscard]] Disk& current_disk();

/// Sets the stand-in, or with null removes it, and returns the one before.
Disk* substitute_disk(Disk* stand_in);

}  // namespace yore::detail
