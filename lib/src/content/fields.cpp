#include "content/fields.hpp"

#include "content/carries.hpp"
#include "types/text/choice.hpp"
#include "world/links/link_values.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace yore::detail {
namespace {

/// Cataclysm writes text that it translates either plainly, or as an object with its plural and context.
std::optional<Json> translated_text(const Json& json) {
    if (!json.is_object()) return std::nullopt;
    const auto text = json.find("str");
    const auto found = text ? text : json.find("str_sp");
    return found && found->is_string() ? found : std::nullopt;
}

}  // namespace

FieldReader::FieldReader(const PrefabRules& rules) : rules_{rules} {
    for (const auto word : field_edit_words) keywords_.push_back(rules.keyword(word));
    keywords_.insert(keywords_.end(), {rules.keyword("abstract"), rules.parent_field, std::string{schema_key},
                                       std::string{carries_key}});
    for (const auto& declaration : rules.schema.declarations()) {
        if (declared_.emplace(declaration.variable->name, declaration.variable).second)
            known_.push_back(declaration.variable->name);
    }
    if (!rules.parent_field.empty()) known_.push_back(rules.parent_field);
}

const Variable* FieldReader::declared(const std::string& name) const {
    if (const Variable* carries = carries_field(name)) return carries;
    const auto found = declared_.find(name);
    return found != declared_.end() ? found->second : nullptr;
}

bool FieldReader::groups_declared(const std::string& name) const {
    if (name == carries_key) return true;
    const auto inside = declared_.lower_bound(name + '.');
    return inside != declared_.end() && inside->first.starts_with(name + '.');
}

std::optional<FieldEdit> FieldReader::edit_named(std::string_view key) const {
    const auto index = std::ranges::find(keywords_, key) - keywords_.begin();
    return index < std::ssize(field_edit_words) ? std::optional{static_cast<FieldEdit>(index)} : std::nullopt;
}

void FieldReader::survey(const PrefabEntry& entry) {
    for (const auto& [key, json] : entry.json.members()) {
        const auto edit = edit_named(key);
        if (!edit)
            types_.survey(std::string{key}, key == rules_.name_field ? entry.name_json.value_or(json) : json, false);
        if (edit != FieldEdit::relative && edit != FieldEdit::extend) continue;
        for (const auto& [name, operand] : json.members())
            types_.survey(std::string{name}, operand, edit == FieldEdit::extend && !operand.is_object());
    }
}

std::vector<EntryFields> FieldReader::read(const std::vector<PrefabEntry>& entries) {
    if (rules_.is_cataclysm()) {
        for (const auto& entry : entries) survey(entry);
    }
    std::vector<EntryFields> all;
    all.reserve(entries.size());
    for (const auto& entry : entries) all.push_back(read(entry));
    return all;
}

EntryFields FieldReader::read(const PrefabEntry& entry) {
    EntryFields fields;
    for (const auto& [key, json] : entry.json.members()) {
        const std::string name{key};
        if (const auto edit = edit_named(key)) fields.edits.emplace_back(*edit, json);
        if (key != carries_key && std::ranges::find(keywords_, key) != keywords_.end()) continue;
        if (entry.name_json && key == rules_.name_field) {
            if (!is_strict() || declared(name) != nullptr) add_field(name, *entry.name_json, fields.settings);
            continue;
        }
        check_name(name, key, json, entry.json);
        if (json.is_object() && entry.lineage.size() > 1 && edit_named('$' + name) && declared(name) == nullptr)
            types_.warn_of(name, json, [&] { return "is a plain field; to edit what is inherited, write $" + name; });
        // Cataclysm replaces an object whole.
        if (rules_.is_cataclysm() && entry.lineage.size() > 1) fields.settings.push_back({name, json});
        add_field(name, json, fields.settings);
    }
    std::ranges::sort(fields.edits, {}, &std::pair<FieldEdit, Json>::first);
    return fields;
}

void FieldReader::add_field(const std::string& name, const Json& json, std::vector<FieldSetting>& settings) {
    if (json.raw().is_null()) return settings.push_back({name, json});
    const Variable* variable = declared(name);
    const auto set = [&](const Json& value) {
        if (variable == nullptr) variable = &types_.variable_for(name, value);
        settings.push_back({name, value, variable, field_from_json(value, *variable->type)});
    };
    const bool is_group = variable == nullptr && groups_declared(name);
    if (is_group && !json.is_object()) json.must_be("an object");
    if (variable == nullptr) types_.check_kind(name, json);
    std::optional<Json> text;
    if (rules_.is_cataclysm()) {
        const bool is_list = variable != nullptr ? variable->type->has_elements() && !variable->type->is_map()
                                                 : types_.is_surveyed_list(name) && !is_group;
        if (is_list) return set(as_array(json));
        if (!is_group) text = translated_text(json);
        if (text && variable != nullptr && variable->type->kind == Kind::string) return set(*text);
        if (text && variable == nullptr) add_field(name, *text, settings);
    }
    if (variable != nullptr || !json.is_object() || (json.raw().empty() && !is_group)) return set(json);
    for (const auto& [key, member] : json.members()) {
        if (text && &text->raw() == &member.raw()) continue;
        const auto inner = name + '.' + std::string{key};
        check_name(inner, key, member, json);
        add_field(inner, member, settings);
    }
}

void FieldReader::check_name(const std::string& name, std::string_view key, const Json& json, const Json& owner) {
    if (carries_field(name) != nullptr && carries_.insert(name).second && carries_.size() > most_links)
        json.fail(fmt::format("prefabs carry things by more links than the limit of {}", most_links));
    if (declared(name) != nullptr || groups_declared(name)) return;
    const auto refuse = [&](std::string_view cause) { json.fail(fmt::format("{} {}", quote(json.path()), cause)); };
    if (const Variable* outer = declared(name.substr(0, name.find('.'))))
        refuse(fmt::format("is inside {}; write it as a member of that object", outer->label()));
    if (is_strict()) refuse("is an " + unknown_choice("variable", name, known_));
    const auto [slip, fresh] = slips_.try_emplace(name);
    if (fresh) {
        const auto& names = name.starts_with('$') ? keywords_ : known_;
        const auto near = std::ranges::find_if(names, [&](const auto& known) { return is_slip(name, known); });
        if (near != names.end()) slip->second = *near;
    }
    const auto prefix_size = name.size() - key.size();
    if (slip->second.size() > prefix_size && !owner.raw().contains(slip->second.substr(prefix_size)))
        refuse(fmt::format("is unknown; did you mean {}? If not, declare it in the schema", quote(slip->second)));
}

void FieldReader::check_rules(const FieldSetting& setting) const {
    if (!is_strict() || carries_field(setting.name) != nullptr) return;
    for (const Check& check : rules_.schema.find(*setting.variable)->checks) {
        if (!check.passes(setting.value.cell())) setting.json.must_be(printable(check.must_be));
    }
}

}  // namespace yore::detail
