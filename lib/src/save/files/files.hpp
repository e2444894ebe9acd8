#pragma once

#include "types/system/disk.hpp"

#include <string>
#include <system_error>

namespace yore::detail {

/// Puts `bytes` at `path` so that a crash at any moment leaves the old file or the new. Follows symbolic links and
/// keeps permissions. Throws `SaveFailed`, also for a folder, a device, a read-only file or one that an autosave holds.
void write_atomically(const std::filesystem::path& path, std::string_view bytes);

/// `path` as messages show it.
[[nodiscard]] std::string shown_path(const std::filesystem::path& path);

/// Throws `SaveFailed`.
[[noreturn]] void fail_save(std::string_view name, std::string_view cause);

/// Runs `action`, and reports the system's failures as `SaveFailed`.
template <class Action>
void saving(std::string_view name, Action&& action) {
    try {
        action();
    } catch (const std::system_error& error) {
        fail_save(name, error.code().message());
    }
}

void write_fully(DiskFile& file, std::uint64_t offset, std::string_view bytes);

/// Fills `into` unless the file ends first, and says how many bytes it read.
[[nodiscard]] std::size_t read_fully(DiskFile& file, std::span<char> into);

/// The sole right to write one file. Its side files have names that end in `.yore-lock`, `.yore-queue` and
/// `.yore-temp`; any that a killed process leaves are removed by the next claim.
class Claim {
public:
    /// Brief claims wait for one another. A lasting one makes all later claims fail.
    enum class Term { brief, lasting };

    /// Throws `SaveFailed`.
    Claim(const std::filesystem::path& path, Term term);

    [[nodiscard]] Disk& disk() const { return disk_; }
    /// Absolute, and no symbolic link.
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] const std::string& name() const { return name_; }

    /// Replaces the file atomically, or fails and leaves it. Only `settle` makes the change outlive a power cut.
    void swap_in(std::string_view bytes) const;
    /// Throws `SaveFailed`.
    void settle() const;

    /// Writes `bytes` durably to `FILE.label`, or the first free of `FILE.label.2` and so on, unless one has them.
    void keep_beside(std::string_view label, std::string_view bytes) const;

private:
    [[nodiscard]] std::filesystem::path beside(std::string_view suffix) const;
    void place(const std::filesystem::path& target, std::string_view bytes) const;

    Disk& disk_ = current_disk();
    std::string name_;
    std::filesystem::path path_;
    std::unique_ptr<DiskLock> queue_;
    std::unique_ptr<DiskLock> lock_;
};

}  // namespace yore::detail
