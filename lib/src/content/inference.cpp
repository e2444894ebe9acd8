#include "content/inference.hpp"

#include "save/json/value.hpp"

#include <yore/content/prefabs.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

JsonShape shape_of(const Json& json) {
    const auto& raw = json.raw();
    if (raw.is_null()) json.must_be("a value, since it is in an array");
    if (raw.is_boolean()) return JsonShape::boolean;
    if (raw.is_string()) return JsonShape::text;
    if (raw.is_structured()) return JsonShape::structured;
    if (raw.is_number_float()) return JsonShape::real;
    return std::in_range<int>(json.integer<std::int64_t>()) ? JsonShape::whole : JsonShape::wide;
}

template <class Visit>
auto with_shape_type(JsonShape shape, Visit visit) {
    switch (shape) {
        case JsonShape::whole: return visit(int{});
        case JsonShape::wide: return visit(std::int64_t{});
        case JsonShape::real: return visit(double{});
        case JsonShape::boolean: return visit(bool{});
        default: return visit(std::string{});
    }
}

/// Visits each plain value inside a row, with its key in `Fields` and the name of those that share its type of number.
void each_leaf(const Json& json, const std::string& key, const std::string& group,
               Callback<void(const std::string&, const std::string&, const Json&)> visit) {
    const auto descend = [&](const Json& part, std::string_view name, std::string_view shared) {
        each_leaf(part, fmt::format("{}{}{}", key, key.empty() ? "" : ".", name), fmt::format("{}.{}", group, shared),
                  visit);
    };
    if (json.is_object()) {
        for (const auto& [name, member] : json.members()) {
            if (!member.raw().is_null()) descend(member, name, name);
        }
    } else if (json.is_array()) {
        const auto items = json.items();
        const bool mixed = std::ranges::any_of(
            items, [&](const Json& item) { return kind_in_words(item, true) != kind_in_words(items[0], true); });
        for (std::size_t i = 0; i < items.size(); ++i)
            descend(items[i], std::to_string(i), mixed ? std::to_string(i) : "[]");
    } else {
        visit(group.empty() ? "0" : key, group, json);
    }
}

}  // namespace

Value rows_from_json(const std::vector<Json>& items) {
    std::map<std::string, JsonShape> numbers;
    for (const Json& item : items) {
        each_leaf(item, "", "", [&](const std::string&, const std::string& group, const Json& leaf) {
            if (leaf.raw().is_number()) numbers[group] = std::max(numbers[group], shape_of(leaf));
        });
    }
    std::vector<Fields> rows;
    for (const Json& item : items) {
        Fields& row = rows.emplace_back();
        each_leaf(item, "", "", [&](const std::string& key, const std::string& group, const Json& leaf) {
            if (row.contains(key)) leaf.fail(quote(leaf.path()) + " is given twice; keep one");
            const auto shape = leaf.raw().is_number() ? numbers.at(group) : shape_of(leaf);
            with_shape_type(shape, [&]<class T>(const T&) { row[key] = leaf.raw().get<T>(); });
        });
    }
    return Value::of(std::move(rows));
}

JsonShape common_shape(JsonShape a, JsonShape b) {
    return a == b || std::max(a, b) <= JsonShape::real ? std::max(a, b) : JsonShape::structured;
}

InferredType inferred_type(const Json& json) {
    if (!json.is_array()) return {shape_of(json)};
    const auto items = json.items();
    auto element = items.empty() ? JsonShape::text : shape_of(items[0]);
    for (const Json& item : items) element = common_shape(element, shape_of(item));
    return {element, true};
}

const Variable& inferred_variable(const std::string& name, InferredType type) {
    if (type.shape == JsonShape::structured)
        return variable_for(name, type.is_list ? type_of<std::vector<Fields>>() : type_of<Tag>());
    return variable_for(name, *with_shape_type(type.shape, [&]<class T>(const T&) {
                            return type.is_list ? &type_of<std::vector<T>>() : &type_of<T>();
                        }));
}

std::string_view kind_in_words(const Json& json, bool element) {
    static constexpr std::array<std::string_view, 6> kinds{"a number",      "a number", "a number",
                                                           "true or false", "a string", "an object or an array"};
    if (!element && json.raw().is_structured()) return json.is_array() ? "an array" : "an object";
    return kinds.at(static_cast<std::size_t>(shape_of(json)));
}

Value field_from_json(const Json& json, const Type& type) {
    if (json.raw().is_null()) return {};
    if (&type == &type_of<std::vector<Fields>>()) return rows_from_json(json.items());
    if (type.kind != Kind::tag) return value_from_json(json, type);
    return json.raw() == nlohmann::json::object() || json.boolean() ? Value::of(Tag{}) : Value{};
}

}  // namespace yore::detail
