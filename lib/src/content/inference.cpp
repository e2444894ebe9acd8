#include "content/inference.hpp"

#include "save/json/value.hpp"

#include <yore/content/prefabs.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace yore::detail {

Inference::Shape Inference::shape_of(const Json& json) {
    const auto& raw = json.raw();
    if (raw.is_null()) json.must_be("a value, since it is in an array");
    if (raw.is_boolean()) return Shape::boolean;
    if (raw.is_string()) return Shape::text;
    if (raw.is_array()) return Shape::array;
    if (raw.is_object()) return raw.empty() ? Shape::tag : Shape::object;
    if (raw.is_number_float()) return Shape::real;
    return std::in_range<int>(json.integer<std::int64_t>()) ? Shape::whole : Shape::wide;
}

void Inference::see(const std::string& name, const Json& json) {
    const auto kind_of = [](Shape shape) {
        static constexpr std::array<std::string_view, 8> kinds{"a number", "a number", "a number",  "true or false",
                                                               "a string", "an array", "an object", "an object"};
        return kinds.at(static_cast<std::size_t>(shape));
    };
    const Shape shape = shape_of(json);
    Seen& seen = seen_.try_emplace(name, Seen{shape, json}).first->second;
    if (seen_.size() > most_fields)
        json.fail(fmt::format("the file has more than {} different fields; declare a map for keys that are data",
                              most_fields));
    if (kind_of(shape) != kind_of(seen.shape)) {
        json.must_be(
            fmt::format("{}, like {} on line {}", kind_of(seen.shape), quote(seen.first.path()), seen.first.line()));
    }
    seen.shape = std::max(seen.shape, shape);
    if (shape != Shape::array) return;
    for (const Json& item : json.items()) see_element(name + "[]", item);
}

void Inference::see_element(const std::string& name, const Json& json) {
    see(name, json);
    if (!json.is_object()) return;
    for (const auto& [key, member] : json.members()) {
        if (!member.raw().is_null()) see_element(fmt::format("{}.{}", name, key), member);
    }
}

template <class Visit>
auto Inference::with_type(Shape shape, Visit visit) {
    switch (shape) {
        case Shape::whole: return visit(int{});
        case Shape::wide: return visit(std::int64_t{});
        case Shape::real: return visit(double{});
        case Shape::boolean: return visit(bool{});
        default: return visit(std::string{});
    }
}

template <class Row>
void Inference::flatten(const std::string& name, const Json& json, const std::string& prefix, Row& row) const {
    const auto add = [&](const std::string& inner, const Json& part, const std::string& key) {
        if (part.raw().is_structured()) return flatten(inner, part, key + '.', row);
        if (part.raw().is_null()) return;
        with_type(seen_.at(inner).shape, [&]<class T>(const T&) { row[key] = part.raw().get<T>(); });
    };
    if (json.is_object()) {
        for (const auto& [key, member] : json.members())
            add(fmt::format("{}.{}", name, key), member, prefix + std::string{key});
        return;
    }
    std::size_t index = 0;
    for (const Json& item : json.items()) add(name + "[]", item, prefix + std::to_string(index++));
}

Inference::Typed Inference::read(const std::string& name, const Json& json) const {
    const auto as = [&]<class T>(const T&) {
        return Typed{&Var<T>{name}.variable(), value_from_json(json, type_of<T>())};
    };
    const Shape shape = seen_.at(name).shape;
    if (shape == Shape::object) return {};
    if (shape == Shape::tag) return {&Var<Tag>{name}.variable(), Value::of(Tag{})};
    if (shape != Shape::array) return with_type(shape, as);

    const auto elements = seen_.find(name + "[]");
    const Shape element = elements != seen_.end() ? elements->second.shape : Shape::text;
    if (element < Shape::array) return with_type(element, [&]<class T>(const T&) { return as(std::vector<T>{}); });
    std::vector<Fields> rows;
    for (const Json& item : json.items()) flatten(elements->first, item, "", rows.emplace_back());
    return {&Var<std::vector<Fields>>{name}.variable(), Value::of(std::move(rows))};
}

}  // namespace yore::detail
