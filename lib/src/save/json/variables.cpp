#include "save/json/save.hpp"
#include "save/json/value.hpp"
#include "save/payload/payload.hpp"
#include "storage/codec/codec.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace yore::detail {
namespace {

/// The text of the one type that holds all of `values`. There is none for no values, or for unlike ones.
std::optional<std::string> common_type(const std::vector<const nlohmann::json*>& values, int depth = 0) {
    constexpr int deepest_inferred = 16;
    const auto all = [&](auto holds) {
        return std::ranges::all_of(values, [&](const nlohmann::json* value) { return holds(*value); });
    };
    const auto is_int = [](const nlohmann::json& value) {
        return value.is_number_integer() && value.get<double>() >= INT32_MIN && value.get<double>() <= INT32_MAX;
    };
    if (values.empty() || depth == deepest_inferred) return std::nullopt;
    if (all([](auto& value) { return value.is_boolean(); })) return "bool";
    if (all([](auto& value) { return value.is_string(); })) return "str";
    if (all(is_int)) return "i32";
    if (all([](auto& value) { return value.is_number_integer(); })) return "i64";
    if (all([](auto& value) { return value.is_number(); })) return "f64";
    if (all([](auto& value) { return value.is_object() && value.empty(); })) return "tag";
    for (const Type* point : {&type_of<Int2>(), &type_of<Int3>()}) {
        if (all([&](auto& value) {
                return value.is_array() && value.size() == point->length && std::ranges::all_of(value, is_int);
            })) {
            return structure(*point);
        }
    }
    const bool lists = all([](auto& value) { return value.is_array(); });
    if (!lists && !all([](auto& value) { return value.is_object(); })) return std::nullopt;
    std::vector<const nlohmann::json*> elements;
    for (const auto* value : values) {
        for (const auto& element : *value) elements.push_back(&element);
    }
    const auto element = common_type(elements, depth + 1);
    if (!element) return std::nullopt;
    return (lists ? "list<" : "map<str,") + *element + '>';
}

/// What the schema declares under that name: of that structure if one is given, and otherwise its only type.
const Type* declared_type(const Schema* schema, std::string_view name, const Type* like) {
    std::vector<const Type*> found;
    for (std::size_t i = 0; schema != nullptr && i < schema->declarations().size(); ++i) {
        const Variable& variable = *schema->declarations()[i].variable;
        if (variable.name == name && variable.type->savable &&
            (like == nullptr || structure(*like) == structure(*variable.type))) {
            found.push_back(variable.type);
        }
    }
    return found.size() == 1 ? found[0] : like;
}

}  // namespace

JsonVariables::JsonVariables(const std::optional<Json>& declared,
                             const std::map<std::string_view, std::vector<Json>>& samples, const Schema* schema,
                             State& state) {
    if (declared) {
        for (const auto& [key, entry] : declared->members()) declare(key, entry, schema, state);
    }
    for (const auto& [key, values] : samples) {
        if (by_key_.contains(key)) continue;
        if (const Type* type = declared_type(schema, key, nullptr)) {
            add(key, key, *type, values.front(), state);
            continue;
        }
        std::vector<const nlohmann::json*> raw;
        for (const Json& value : values) raw.push_back(&value.raw());
        const auto text = common_type(raw);
        if (!text) {
            values.front().fail(fmt::format(
                R"(the values of {0} do not show one type; state it, as in "variables": {{{0}: "list<str>"}})",
                quote(key)));
        }
        inferred.push_back(&add(key, key, carried_type(*text), values.front(), state));
    }
}

const Variable& JsonVariables::at(std::string_view key, const Json& place) const {
    if (const auto found = by_key_.find(key); found != by_key_.end()) return *found->second;
    place.fail(quote(key) + R"( has no value that shows its type; state it in "variables")");
}

void JsonVariables::declare(std::string_view key, const Json& entry, const Schema* schema, State& state) {
    static const std::vector<std::string> fields{"name", "type", "known_from"};
    if (entry.is_object()) entry.allow_only(fields);
    const auto field = [&](std::string_view name) { return entry.is_object() ? entry.find(name) : std::nullopt; };
    const auto name = field("name") ? text_from_json(*field("name")) : std::string{key};
    const Json text = entry.is_object() ? entry.at("type") : entry;
    const Type* point = text.raw() == "Int2" ? &type_of<Int2>() : (text.raw() == "Int3" ? &type_of<Int3>() : nullptr);
    const Type& stated = point != nullptr ? carried_type(structure(*point)) : type_from_json(text);
    const Variable& variable = add(key, name, *declared_type(schema, name, &stated), entry, state);
    if (field("known_from")) state.own(variable).known_from = known_from_json(*field("known_from"), state.turn);
}

const Variable& JsonVariables::add(std::string_view key, std::string_view name, const Type& type, const Json& place,
                                   State& state) {
    if (by_key_.size() == most_variables) place.fail(fmt::format("a save holds at most {} variables", most_variables));
    const Variable& variable = saved_variable(name, type);
    if (!names_and_tags_.emplace(variable.name, type.tag).second)
        place.fail(variable.label() + " is given twice; keep one");
    state.own(variable);
    return *(by_key_[key] = &variable);
}

}  // namespace yore::detail
