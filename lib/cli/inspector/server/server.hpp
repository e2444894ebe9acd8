#pragma once

#include <filesystem>

namespace yore::cli {

/// Serves the inspector for one save on the loopback interface, prints its address, and runs until it is interrupted.
/// It waits for a save that does not exist yet. Throws `Error` for a file that is no save, or if it cannot listen.
void serve_inspector(const std::filesystem::path& save);

}  // namespace yore::cli
