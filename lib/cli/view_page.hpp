#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace yore {
struct SaveContents;
}

namespace yore::cli {

/// The files of inspector/ as one page, cut where the save goes. The build writes their definitions.
extern const std::string_view page_before_save;
extern const std::string_view page_after_save;

/// Where a save came from.
struct ViewedFile {
    std::string name;   ///< For messages.
    std::string title;  ///< For the page, which may be passed on, and so names no folder.
    std::uint64_t bytes = 0;
};

/// The inspector for a save, with the turns ahead of its cursor. Throws `UnreadableSave`. Costs O(changes).
[[nodiscard]] std::string inspector_page(const SaveContents& contents, const ViewedFile& file);

}  // namespace yore::cli
