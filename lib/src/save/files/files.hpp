#pragma once

#include "types/system/disk.hpp"

#include <string>
#include <system_error>

namespace yore::detail {

/// Puts `bytes` at `path` so that a crash at any moment leaves the old file or the new. Follows symbolic links and
/// never widens access. Throws `SaveFailed`, also for a folder, a device, a file that the caller may not write, or one
/// that an autosave holds.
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

/// `size` bytes from `offset` on, or fewer if the file ends first.
[[nodiscard]] std::string read_range(DiskFile& file, std::uint64_t offset, std::uint64_t size);

}  // namespace yore::detail
