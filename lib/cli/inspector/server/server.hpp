#pragma once

// Each of these listens on the loopback interface, prints its address, and runs until it is interrupted. They throw
// `Error` if they cannot listen.

#include <filesystem>
#include <string>

namespace yore::cli {

/// Serves that page, and nothing else.
void serve_page(std::string page);

/// Serves the inspector, and each turn of one save. It waits for a save that does not exist yet, and throws `Error`
/// for a file that is no save.
void serve_following(const std::filesystem::path& save);

}  // namespace yore::cli
