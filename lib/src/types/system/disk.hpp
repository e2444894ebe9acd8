#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace yore::detail {

/// Which file it is, and what any write to it alters. The times are in the system's own units.
struct FileStamp {
    std::uint64_t device = 0;
    std::uint64_t number = 0;
    std::uint64_t size = 0;
    std::uint64_t written = 0;
    std::uint64_t changed = 0;  ///< Unlike `written`, no program sets it back; a change of access moves it too.

    [[nodiscard]] bool same_file(const FileStamp& other) const {
        return device == other.device && number == other.number;
    }
    friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

/// Who may use a file.
struct FileAccess {
    std::uint32_t owner = 0;
    std::uint32_t group = 0;
    std::uint32_t mode = 0;
    std::string acl;  ///< In the system's own form.

    friend bool operator==(const FileAccess&, const FileAccess&) = default;
};

#ifdef _WIN32
inline constexpr bool open_files_can_be_replaced = false;
#else
inline constexpr bool open_files_can_be_replaced = true;
#endif

/// An open file. Failures are `std::system_error`.
class DiskFile {
public:
    virtual ~DiskFile() = default;
    /// Reads some of the next bytes, and says how many: 0 only at the end.
    [[nodiscard]] virtual std::size_t read(std::span<char> into) = 0;
    /// The same from `offset`. Do not mix the two on one file.
    [[nodiscard]] virtual std::size_t read_at(std::uint64_t offset, std::span<char> into) = 0;
    [[nodiscard]] virtual FileStamp stamp() = 0;
    /// Writes some of `bytes`, and says how many.
    [[nodiscard]] virtual std::size_t write(std::uint64_t offset, std::string_view bytes) = 0;
    virtual void truncate(std::uint64_t size) = 0;
    /// After a failure, what was written since the last success may be lost even if a later call succeeds.
    virtual void sync() = 0;
};

/// Held until it is destroyed, which removes its file, or until the process dies. A forked child has no share in it.
class DiskLock {
public:
    virtual ~DiskLock() = default;
    /// False once its file has been deleted, moved or replaced, after which it excludes nobody.
    [[nodiscard]] virtual bool held() = 0;
};

/// Every call that saves make to the system, so that tests can stand in for it. Failures are `std::system_error`.
class Disk {
public:
    using Path = std::filesystem::path;
    enum class Access { read, read_write };
    enum class IfHeld { wait, give_up };

    virtual ~Disk() = default;

    /// The clock by which its calls are timed.
    [[nodiscard]] virtual std::chrono::steady_clock::time_point now() { return std::chrono::steady_clock::now(); }

    /// A path that still names the same once the working folder has changed.
    [[nodiscard]] virtual Path absolute(const Path& path) = 0;
    /// The absolute path at the end of any symbolic links. Nothing need be there yet.
    [[nodiscard]] virtual Path resolve(const Path& path) = 0;
    [[nodiscard]] virtual std::filesystem::file_status status(const Path& path) = 0;
    /// These two follow links, and give nothing if nothing is there.
    [[nodiscard]] virtual std::optional<FileStamp> stamp(const Path& path) = 0;
    [[nodiscard]] virtual std::optional<FileAccess> access(const Path& path) = 0;
    /// Whether this process may write to a file that exists.
    [[nodiscard]] virtual bool may_write(const Path& path) = 0;
    /// The most characters of a `Path` that a name in this folder can have.
    [[nodiscard]] virtual std::size_t longest_name(const Path& folder) = 0;
    /// Does what it can, and never fails.
    virtual void remove(const Path& path) noexcept = 0;

    [[nodiscard]] virtual std::unique_ptr<DiskFile> open(const Path& path, Access access) = 0;
    /// Makes a file where there is none, with as much of `access` as it can be given, and never with more.
    [[nodiscard]] virtual std::unique_ptr<DiskFile> create(const Path& path,
                                                           const std::optional<FileAccess>& access) = 0;
    /// Gives a file a second name. False if that cannot be done here.
    [[nodiscard]] virtual bool link(const Path& from, const Path& to) = 0;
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
