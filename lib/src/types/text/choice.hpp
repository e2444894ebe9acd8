#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace yore::detail {

/// How many insertions, deletions, replacements and swaps of neighbours lie between two names, whatever their letter
/// case. O(the product of their sizes).
[[nodiscard]] std::size_t edits_between(std::string_view one, std::string_view other);

/// Whether two names differ only by letter case or, unless they are short, by one letter or one swap.
[[nodiscard]] bool is_slip(std::string_view typed, std::string_view known);

/// The position of `typed` among `names`, whatever its letter case.
[[nodiscard]] std::optional<std::size_t> find_choice(std::string_view typed, std::span<const std::string> names);

/// Such as `unknown preset "luxe"; did you mean "lux"?`. If no name is near, it lists them, unless they are many.
[[nodiscard]] std::string unknown_choice(std::string_view kind, std::string_view typed,
                                         std::span<const std::string> names);

/// `find_choice`, or an `Error` that says `unknown_choice`.
[[nodiscard]] std::size_t choose(std::string_view kind, std::string_view typed, std::span<const std::string> names);

/// The start of a user's text, short enough for a message and safe for a terminal.
[[nodiscard]] std::string excerpt(std::string_view text, std::size_t longest = 80);

}  // namespace yore::detail
