#include "content/inference.hpp"

#include "save/json/value.hpp"
#include "types/system/log.hpp"

#include <yore/content/prefabs.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

/// Of the three numbers, a later one holds the earlier.
enum class JsonShape : std::uint8_t { whole, wide, real, boolean, text, structured };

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

/// Objects and arrays are one kind when they are elements, since both become `Fields`.
std::string_view kind_in_words(const Json& json, bool element) {
    static constexpr std::array<std::string_view, 6> kinds{"a number",      "a number", "a number",
                                                           "true or false", "a string", "an object or an array"};
    if (!element && json.raw().is_structured()) return json.is_array() ? "an array" : "an object";
    return kinds.at(static_cast<std::size_t>(shape_of(json)));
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
        visit(key, group, json);
    }
}

}  // namespace

Value rows_from_json(const Json& json) {
    std::map<std::string, JsonShape> numbers;
    for (const Json& item : json.items()) {
        if (!item.raw().is_structured()) item.must_be("an object or an array");
        each_leaf(item, "", "", [&](const std::string&, const std::string& group, const Json& leaf) {
            if (leaf.raw().is_number()) numbers[group] = std::max(numbers[group], shape_of(leaf));
        });
    }
    std::vector<Fields> rows;
    for (const Json& item : json.items()) {
        Fields& row = rows.emplace_back();
        each_leaf(item, "", "", [&](const std::string& key, const std::string& group, const Json& leaf) {
            if (row.contains(key)) leaf.fail(quote(leaf.path()) + " is given twice; keep one");
            const auto shape = leaf.raw().is_number() ? numbers.at(group) : shape_of(leaf);
            with_shape_type(shape, [&]<class T>(const T&) { row[key] = leaf.raw().get<T>(); });
        });
    }
    return Value::of(std::move(rows));
}

TypedValue infer_value(const std::string& name, const Json& json) {
    const auto as = [&]<class T>(const T&) {
        return TypedValue{&Var<T>{name}.variable(), value_from_json(json, type_of<T>())};
    };
    if (json.is_object()) return as(Tag{});
    if (!json.is_array()) return with_shape_type(shape_of(json), as);
    auto element = json.raw().empty() ? JsonShape::text : JsonShape::whole;
    for (const Json& item : json.items()) element = std::max(element, shape_of(item));
    if (element == JsonShape::structured) return {&Var<std::vector<Fields>>{name}.variable(), rows_from_json(json)};
    return with_shape_type(element, [&]<class T>(const T&) { return as(std::vector<T>{}); });
}

void FieldKinds::check(const std::string& name, const Json& json) {
    const auto compare = [&](const std::string& key, const Json& value, bool element) {
        const Json& first = first_values_.try_emplace(key, value).first->second;
        if (const auto kind = kind_in_words(first, element); kind != kind_in_words(value, element))
            value.must_be(fmt::format("{}, like {} on line {}", kind, quote(first.path()), first.line()));
    };
    compare(name, json, false);
    if (first_values_.size() > most_fields) {
        json.fail(fmt::format("the file has more than {} different fields; declare a map for keys that are data",
                              most_fields));
    }
    if (!json.is_array()) return;
    for (const Json& item : json.items()) compare(name + "[]", item, true);
}

void FieldKinds::check(const Variable& variable, const Json& json) {
    // Finding a line takes a pass over the file, so only the first few fields get a warning.
    constexpr std::size_t most_warnings = 20;
    const auto& [known, first] = first_types_.try_emplace(variable.name, &variable, json).first->second;
    if (known == &variable || warned_.size() == most_warnings || !warned_.insert(variable.name).second) return;
    warn(json.located(
        fmt::format("{} is {}, but {} on line {} is {}, and a read finds only its own type; write them "
                    "alike, as 2.0 beside 2.5, or declare the field in the schema",
                    quote(json.path()), variable.type->tag, quote(first.path()), first.line(), known->type->tag)));
}

}  // namespace yore::detail
