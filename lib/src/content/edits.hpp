#pragma once

#include "types/json/json.hpp"

#include <array>

namespace yore::detail {

/// What a prefab does to a value that it inherits, in the order in which they apply.
enum class FieldEdit : std::uint8_t { proportional, relative, extend, remove };
inline constexpr std::array<std::string_view, 4> field_edit_words{"proportional", "relative", "extend", "delete"};

/// What docs/modding.md says that `inherited` becomes, or null if nothing is left of it. Throws `Error`, with the place
/// of `operand`, if the two do not go together.
[[nodiscard]] nlohmann::json edited_field(FieldEdit edit, nlohmann::json inherited, const Json& operand);

/// An array as it is, and anything else as an array of one.
[[nodiscard]] Json as_array(const Json& json);

}  // namespace yore::detail
