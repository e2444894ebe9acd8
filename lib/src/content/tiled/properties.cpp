#include "content/tiled/properties.hpp"

#include "content/prefab_mark.hpp"
#include "content/tiled/tiled_files.hpp"
#include "save/json/value.hpp"
#include "storage/codec/codec.hpp"
#include "types/reflection/registry.hpp"
#include "types/text/choice.hpp"
#include "world/access.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace yore::detail {
namespace {

/// Tiled writes the real number 2.0 as 2.
Json property_value(const Json& property) {
    static const std::set<std::string> types{"", "string", "int", "float", "bool", "color", "file", "object", "class"};
    const auto type = text_field(property, "type");
    if (!types.contains(type))
        refuse_unsupported(property, "a property of type " + quote(type), "use a string that holds JSON");
    const Json value = property.at("value");
    if (type == "bool") static_cast<void>(value.boolean());
    if (type == "int") static_cast<void>(value.integer<std::int64_t>());
    return type == "float" ? value.derived(real_field(property, "value")) : value;
}

/// Tiled has no arrays, so a string may hold JSON. It parts an enum's flags by commas.
Json as_json_of(const Json& json, const Type& type) {
    if (!json.is_string()) return json;
    std::string text = json.string();
    if (type.kind == Kind::enumeration) {
        std::ranges::replace(text, ',', '|');
        return json.derived(text.empty() ? "0" : text);
    }
    const auto start = text.find_first_not_of(" \t\r\n");
    if ((!type.has_members() && !type.has_elements()) || start == std::string::npos) return json;
    try {
        const JsonFile inner{std::move(text), "its JSON"};
        return json.derived(inner.root().raw());
    } catch (const Error& error) {
        json.fail(error.what());
    }
}

bool can_hold_reference(const Type& type) {
    const bool has_one_part = type.kind == Kind::optional || (type.has_elements() && !type.is_map());
    return (has_one_part ? type.part(0) : type).kind == Kind::id;
}

}  // namespace

Fields plain_properties(const Json& owner) {
    auto all = nlohmann::json::object();
    for (const Json& property : properties_of(owner))
        all[property.at("name").string()] = property_value(property).raw();
    return all.empty() ? Fields{} : rows_from_json({owner.derived(std::move(all))}).as<std::vector<Fields>>()->at(0);
}

ObjectProperties::ObjectProperties(const TiledOptions& options)
    : prefabs_{options.prefabs}, rules_{PrefabOptions{.schema = options.schema, .parent_field = ""}} {}

const Variable* ObjectProperties::known(const Values& values, const std::string& name) const {
    const auto inherited = values.find(name);
    const Variable* declared = reader_.declared(name);
    return declared != nullptr || inherited == values.end() ? declared : inherited->second.first;
}

void ObjectProperties::set(Ent& ent, Values& values, const std::string& name, Json json) {
    const Variable* variable = known(values, name);
    if (variable == nullptr && json.is_object()) {
        for (const auto& [key, member] : json.members()) {
            reader_.check_name(name + '.' + std::string{key}, key, member, json);
            set(ent, values, name + '.' + std::string{key}, member);
        }
        return;
    }
    if (reader_.declared(name) == nullptr && reader_.groups_declared(name)) json.must_be("a class");
    if (variable == nullptr) {
        reader_.types().count_field(name, json);
        variable = &inferred_variable(name, inferred_type(json));
    }
    const Type& type = *variable->type;
    if (std::ranges::count(types_within(type), Kind::id, &Type::kind) != 0)
        refuse_unsupported(json, "an id inside " + variable->label(), "make it a property of type object");
    json = as_json_of(json, type);
    auto& [held, value] = values[name];
    if (held == variable && value && type.kind == Kind::record) {
        value = convert(type, value.address(), type);
        fill_from_json(json, type, value.blank());
    } else {
        if (held != nullptr && held != variable) Access::write(ent, *held, {});
        held = variable;
        value = field_from_json(json, type);
    }
    if (value) reader_.check_rules({name, json, variable, value});
    Access::write(ent, *variable, value);
}

void ObjectProperties::add(std::vector<TiledObject>& objects, const std::vector<Json>& sources) {
    TiledObject& object = objects.back();
    std::map<std::string, Json> properties;
    auto names = nlohmann::json::object();
    for (const Json& source : sources) {
        for (const Json& property : properties_of(source)) {
            properties.insert_or_assign(property.at("name").string(), property);
            names[property.at("name").string()] = true;
        }
    }
    if (object.type.empty() && properties.empty()) return;
    Ent& ent = object.ent.emplace();
    if (prefabs_ != nullptr && !object.type.empty()) {
        if (!prefabs_->contains(object.type))
            sources.back().fail(fmt::format("the type of object {} is an {}", object.id,
                                            unknown_choice("prefab", object.type, prefabs_->names())));
        ent = (*prefabs_)[object.type];
    }
    if (properties.empty()) return;
    Values values;
    for (auto& [variable, value] : fields_of(ent))
        values.emplace(variable->name, std::pair{variable, std::move(value)});
    const Json owner = sources.back().derived(std::move(names));
    for (const auto& [name, property] : properties) {
        const Json value = property_value(property);
        reader_.check_name(name, name, value, owner);
        if (text_field(property, "type") != "object") {
            set(ent, values, name, value);
        } else if (value.integer<int>() != 0) {
            reader_.types().count_field(name, value);
            const Variable* variable = known(values, name);
            if (variable == nullptr) variable = &Var<Id>{name}.variable();
            if (!can_hold_reference(*variable->type))
                value.fail(variable->label() + " cannot hold a reference to an object; make it a yore::Id");
            references_.push_back({objects.size() - 1, value, variable});
        }
    }
}

std::vector<TiledReference> ObjectProperties::references(std::vector<TiledObject>& objects) const {
    std::map<int, std::size_t> by_id;
    for (std::size_t i = 0; i < objects.size() && !references_.empty(); ++i) by_id.emplace(objects[i].id, i);
    std::vector<TiledReference> found;
    for (const auto& [from, to, variable] : references_) {
        const auto target = by_id.find(to.integer<int>());
        if (target == by_id.end())
            to.fail(
                fmt::format("{} refers to object {}, which the map lacks", quote(variable->name), to.integer<int>()));
        if (!objects[target->second].ent) objects[target->second].ent.emplace();
        found.push_back({from, target->second, variable});
    }
    return found;
}

}  // namespace yore::detail
