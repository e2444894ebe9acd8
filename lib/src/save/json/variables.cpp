#include "save/json/save.hpp"
#include "save/json/value.hpp"
#include "save/payload/payload.hpp"
#include "storage/codec/codec.hpp"
#include "world/links/link_values.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace yore::detail {
namespace {

/// What the schema declares under that name: of that structure if one is given, and otherwise its only type.
const Type* declared_type(const Schema* schema, std::string_view name, const Type* like) {
    if (schema == nullptr) return like;
    std::vector<const Type*> found;
    for (const Variable* variable : schema->named(name)) {
        if (variable->type->savable && (like == nullptr || structure(*like) == structure(*variable->type)))
            found.push_back(variable->type);
    }
    return found.size() == 1 ? found[0] : like;
}

/// The library's own structs may be given by their names alone.
const Type& stated_type(const Json& text) {
    for (const Type* own : {&type_of<Int2>(), &type_of<Int3>(), &type_of<Location>(), &type_of<Body>()}) {
        if (text.raw() == own->name) return dynamic_type(structure(*own));
    }
    return type_from_json(text);
}

}  // namespace

JsonVariables::JsonVariables(const std::optional<Json>& declared, const JsonOutline& outline, const Schema* schema,
                             State& state)
    : outline_{outline}, schema_{schema}, state_{state} {
    if (!declared) return;
    for (const auto& [key, entry] : declared->members()) declare(key, entry);
}

const Variable& JsonVariables::at(std::string_view key, const Json& place) {
    if (const auto found = by_key_.find(key); found != by_key_.end()) return *found->second;
    if (const Type* type = declared_type(schema_, key, nullptr)) return add(key, key, *type, place);
    const auto values = outline_.undeclared.find(key);
    if (values == outline_.undeclared.end())
        place.fail(quote(key) + R"( has no value that shows its type; state it in "variables")");
    const auto text = values->second.text();
    if (!text) {
        place.fail(
            fmt::format(R"(the values of {0} do not show one type; state it, as in "variables": {{{0}: "list<str>"}})",
                        quote(key)));
    }
    inferred_.emplace(key);
    return add(key, key, dynamic_type(*text), place);
}

std::vector<const Variable*> JsonVariables::inferred() const {
    std::vector<const Variable*> variables;
    variables.reserve(inferred_.size());
    for (const auto& key : inferred_) variables.push_back(by_key_.at(key));
    return variables;
}

void JsonVariables::declare(std::string_view key, const Json& entry) {
    static const std::vector<std::string> fields{"name", "type", "link", "known_from"};
    if (entry.is_object()) entry.allow_only(fields);
    const auto field = [&](std::string_view name) { return entry.is_object() ? entry.find(name) : std::nullopt; };
    const auto name = field("name") ? text_from_json(*field("name")) : std::string{key};
    const Json text = entry.is_object() ? entry.at("type") : entry;
    const Type& stated = stated_type(text);
    const Variable& variable = add(key, name, *declared_type(schema_, name, &stated), entry);
    if (const auto rule = field("link")) {
        static const std::vector<std::string> rules{
            on_destroy_name(OnDestroy::cascade), on_destroy_name(OnDestroy::erase), on_destroy_name(OnDestroy::refuse)};
        if (!can_link(variable)) rule->fail(why_no_link(variable));
        if (links_.size() == most_links) rule->fail(fmt::format("a save holds at most {} links", most_links));
        links_.push_back({&variable, static_cast<OnDestroy>(rule->one_of("link", rules))});
    }
    if (field("known_from")) state_.own(variable).known_from = known_from_json(*field("known_from"), state_.turn);
}

const Variable& JsonVariables::add(std::string_view key, std::string_view name, const Type& type, const Json& place) {
    if (by_key_.size() == most_variables) place.fail(fmt::format("a save holds at most {} variables", most_variables));
    const Variable& variable = saved_variable(name, type);
    if (!names_and_tags_.emplace(variable.name, type.tag).second)
        place.fail(variable.label() + " is given twice; keep one");
    state_.own(variable);
    return *(by_key_[std::string{key}] = &variable);
}

}  // namespace yore::detail
