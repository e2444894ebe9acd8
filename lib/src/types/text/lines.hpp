#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// Text that a person typed or pasted, a line at a time.
namespace yore::detail {

inline constexpr std::string_view blanks = " \t";

[[nodiscard]] std::string_view trimmed(std::string_view text);

/// With `\n` for every kind of line end, and plain spaces for the no-break ones of text copied from a web page.
[[nodiscard]] std::string plain_text(std::string_view text);

struct TypedLine {
    std::size_t number = 0;  ///< From 1.
    std::string_view text;   ///< Without the blanks at its end.
};

/// The lines of a `plain_text` that are not blank. They refer to it.
[[nodiscard]] std::vector<TypedLine> typed_lines(std::string_view plain);

}  // namespace yore::detail
