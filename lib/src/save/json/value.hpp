#pragma once

// One value as JSON and back, losing nothing, in the forms that docs/json.md lists. A `base` is an earlier value of
// the same type, or none; only grids use it, to be written as the cells that differ.

#include "types/json/json.hpp"

#include <yore/types/value.hpp>

namespace yore::detail {

/// How deep the JSON of one value may nest: a level of a grid takes three.
inline constexpr std::size_t deepest_json_value = 400;

/// Safe for a terminal, and on one line unless `before_row`, which leads each row of a grid, breaks it. No value gives
/// `null`. Throws `Error` for what a save would refuse.
[[nodiscard]] std::string value_json(const Value& value, const Value& base = {}, std::string_view before_row = {});

/// Throws `Error` with the file, the line and the cause. A struct of the program may leave members out; one of a
/// dynamic type may not, since only the program knows their defaults.
[[nodiscard]] Value value_from_json(const Json& json, const Type& type, const Value& base = {});

/// The same into a value that nothing shares yet. Members of a struct that `json` leaves out stay as they are.
void fill_from_json(const Json& json, const Type& type, void* value, const void* base = nullptr);

/// Any bytes: a string if they are UTF-8, and otherwise `{"hex": "ff00"}`.
[[nodiscard]] std::string text_json(std::string_view text);
[[nodiscard]] std::string text_from_json(const Json& json);

/// A number up to 2^53, and past that a string of digits, which no other tool will round.
[[nodiscard]] std::string whole_json(std::uint64_t number);
[[nodiscard]] std::uint64_t whole_from_json(const Json& json);

/// `dynamic_type` of a string, with the place in its errors.
[[nodiscard]] const Type& type_from_json(const Json& json);

/// `Int2` and `Int3`, which are written as arrays.
[[nodiscard]] bool is_point(const Type& type);

}  // namespace yore::detail
