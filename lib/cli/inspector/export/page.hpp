#pragma once

#include <string>
#include <string_view>

namespace yore {
class SaveFile;
}

namespace yore::cli {

/// The files of inspector/ as one page, cut where the save goes. The build writes their definitions.
extern const std::string_view page_before_save;
extern const std::string_view page_after_save;

/// The inspector for a save, with the turns ahead of its cursor. It names the file but not its folder, since pages are
/// passed on. Costs O(changes). Throws `Error` if no browser could open it.
[[nodiscard]] std::string inspector_page(SaveFile save);

}  // namespace yore::cli
