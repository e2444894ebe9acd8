#pragma once

#include <yore/types/detail/compiler.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace yore {

/// `text` made safe for a terminal: control characters and bytes that are not UTF-8 become escapes like `\x1b`.
[[nodiscard]] YORE_API std::string printable(std::string_view text);

/// `printable(text)` between double quotes, with its own quotes and backslashes escaped.
[[nodiscard]] YORE_API std::string quote(std::string_view text);

/// The one of `names` that `typed` most likely misspells, if any is close. Letter case is no difference.
[[nodiscard]] YORE_API std::optional<std::string> nearest_name(std::string_view typed,
                                                               std::span<const std::string> names);

}  // namespace yore
