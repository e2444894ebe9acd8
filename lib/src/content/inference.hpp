#pragma once

#include "types/json/json.hpp"

#include <yore/types/var.hpp>

namespace yore::detail {

/// Of the three numbers, a later one holds the earlier.
enum class JsonShape : std::uint8_t { whole, wide, real, boolean, text, structured };

/// A type that can be inferred. A structured one is a `Tag`, or as a list `std::vector<Fields>`.
struct InferredType {
    JsonShape shape = JsonShape::whole;
    bool is_list = false;

    friend bool operator==(InferredType, InferredType) = default;
};

/// The type of a value by itself, by the rules of docs/content.md. `json` is not null.
[[nodiscard]] InferredType inferred_type(const Json& json);

/// The shape that holds both: the wider of two numbers, and for any other two that differ, a row.
[[nodiscard]] JsonShape common_shape(JsonShape a, JsonShape b);

[[nodiscard]] const Variable& inferred_variable(const std::string& name, InferredType type);

/// Such as "a number". Objects and arrays are one kind when they are elements, since both become `Fields`.
[[nodiscard]] std::string_view kind_in_words(const Json& json, bool element);

/// A `std::vector<Fields>`.
[[nodiscard]] Value rows_from_json(const std::vector<Json>& items);

/// `value_from_json`, which also reads `std::vector<Fields>`, and `false` for a tag. No value stands for absence.
[[nodiscard]] Value field_from_json(const Json& json, const Type& type);

}  // namespace yore::detail
