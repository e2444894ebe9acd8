#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace yore::cli {

/// Sends a save as server-sent events: all of it, and then each turn that its game writes, until `send` gives false.
/// A "turns" event holds a `packed_run`, a "problem" says why the file cannot be read for now, and a "failure" why the
/// feed ends.
void feed_save(const std::filesystem::path& save, const std::function<bool(std::string_view)>& send);

}  // namespace yore::cli
