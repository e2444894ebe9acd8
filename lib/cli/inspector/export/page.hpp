#pragma once

#include <string>
#include <string_view>

namespace yore {
class SaveFile;
}

namespace yore::cli {

/// The files of inspector/ as one page, cut where the saves go. The build writes their definitions.
extern const std::string_view page_before_save;
extern const std::string_view page_after_save;

/// The inspector for a save, with the turns ahead of its cursor. Costs O(changes). Throws `Error` if no browser could
/// open it.
[[nodiscard]] std::string inspector_page(SaveFile save);

/// The same for two runs. It opens at the turn at which they part.
[[nodiscard]] std::string comparing_page(SaveFile a, SaveFile b);

/// A page that holds no save, and asks the server that it came from for one.
[[nodiscard]] std::string following_page();

}  // namespace yore::cli
