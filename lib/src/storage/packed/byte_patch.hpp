#pragma once

#include <string>
#include <string_view>

namespace yore::detail {

/// What turns `from` into `to`, as docs/format.md describes it. A few local changes give a patch of about their size.
/// O(size), with a factor that grows with the number of changes up to a bound.
[[nodiscard]] std::string make_patch(std::string_view from, std::string_view to);

/// Throws `UnreadableSave` if it is no patch for these bytes. A change at the end costs only its own size.
void apply_patch(std::string& bytes, std::string_view patch);

}  // namespace yore::detail
