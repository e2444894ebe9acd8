#pragma once

// A save, or its latest turns, in the layout that inspector/save/save.js reads.

#include "inspector/export/packed_log.hpp"

#include <yore/tools/save_follower.hpp>

namespace yore::cli {

/// All of a save. It names the file but not its folder, since pages are passed on. O(changes).
[[nodiscard]] JsonObject packed_run(SaveFile& save);

/// What takes the place of the turns from `first` on, or with 0 of everything. O(their changes, and variables).
[[nodiscard]] JsonObject packed_run(const SaveFollower& save, Turn first);

/// Throws `Error` if no browser could hold a text of that size.
void check_page_size(std::size_t size, std::string_view name);

}  // namespace yore::cli
