#include "content/entries.hpp"
#include "content/inference.hpp"
#include "save/json/value.hpp"
#include "storage/codec/codec.hpp"
#include "types/text/choice.hpp"
#include "types/text/input.hpp"
#include "world/access.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace yore {
namespace detail {
namespace {

/// One field of one entry. With no value, it takes away what was inherited under that name.
struct Setting {
    std::string name;
    Json json;
    const Variable* variable = nullptr;
    Value value;
};

/// Turns the fields of a file's entries into variables and values.
class FieldReader {
public:
    FieldReader(const std::vector<PrefabEntry>& entries, const PrefabOptions& options) : options_{options} {
        for (const auto& declaration : options.schema.declarations()) {
            if (declared_.emplace(declaration.variable->name, declaration.variable).second)
                known_.push_back(declaration.variable->name);
        }
        known_.push_back(options.parent_field);
        for (const auto& entry : entries) {
            settings_.emplace_back();
            add_members("", entry.json, entry.named_by_field);
        }
    }

    [[nodiscard]] Ent build(const PrefabEntry& entry) const {
        std::map<std::string, Setting> held;
        for (const auto ancestor : entry.lineage) {
            for (const Setting& setting : settings_[ancestor]) apply(setting, held);
        }
        Ent ent;
        for (const auto& [name, setting] : held) {
            check_rules(setting);
            Access::write(ent, *setting.variable, setting.value);
        }
        return ent;
    }

private:
    [[nodiscard]] bool strict() const { return options_.schema.mode() == Schema::Mode::strict; }

    /// Whether the schema has a variable such as `looks.glyph` inside this name.
    [[nodiscard]] bool groups_declared(const std::string& name) const {
        const auto inside = declared_.lower_bound(name + '.');
        return inside != declared_.end() && inside->first.starts_with(name + '.');
    }

    /// Of the value as inherited, since a struct may be whole only then.
    void check_rules(const Setting& setting) const {
        if (!strict()) return;
        for (const Check& check : options_.schema.find(*setting.variable)->checks) {
            if (!check.passes(setting.value.cell())) setting.json.must_be(printable(check.must_be));
        }
    }

    static void apply(const Setting& setting, std::map<std::string, Setting>& held) {
        if (!setting.value) {
            held.erase(setting.name);
            held.erase(held.lower_bound(setting.name + '.'), held.lower_bound(setting.name + '/'));
            return;
        }
        const auto [found, fresh] = held.try_emplace(setting.name, setting);
        if (fresh) return;
        const Type& type = *setting.variable->type;
        Value value = setting.value;
        if (type.kind == Kind::record) {
            value = convert(type, found->second.value.address(), type);
            fill_from_json(setting.json, type, value.blank());
        }
        found->second = {setting.name, setting.json, setting.variable, std::move(value)};
    }

    void add_members(const std::string& prefix, const Json& object, bool named_by_field = false) {
        for (const auto& [key, json] : object.members()) {
            const auto name = prefix + std::string{key};
            if (name == options_.parent_field || name == schema_key) continue;
            if (const auto found = declared_.find(name); found != declared_.end()) {
                settings_.back().push_back({name, json, found->second, declared_value(*found->second, json)});
                continue;
            }
            const bool names_it = named_by_field && name == options_.name_field;
            if (names_it && strict()) continue;
            if (!names_it) check_undeclared(name, json, object, prefix.size());
            add_undeclared(name, json);
        }
    }

    void add_undeclared(const std::string& name, const Json& json) {
        if (json.raw().is_null()) return settings_.back().push_back({name, json});
        kinds_.check(name, json);
        if (json.is_object() && (!json.raw().empty() || groups_declared(name))) return add_members(name + '.', json);
        auto [variable, value] = infer_value(name, json);
        kinds_.check(*variable, json);
        settings_.back().push_back({name, json, variable, std::move(value)});
    }

    [[nodiscard]] Value declared_value(const Variable& variable, const Json& json) const {
        if (json.raw().is_null()) return {};
        if (variable.type == &type_of<std::vector<Fields>>()) return rows_from_json(json);
        if (variable.type->kind != Kind::tag) return value_from_json(json, *variable.type);
        return json.raw() == nlohmann::json::object() || json.boolean() ? Value::of(Tag{}) : Value{};
    }

    void check_undeclared(const std::string& name, const Json& json, const Json& owner, std::size_t prefix_size) {
        if (groups_declared(name)) {
            if (!json.is_object() && !json.raw().is_null()) json.must_be("an object");
            return;
        }
        const auto refuse = [&](std::string_view cause) { json.fail(fmt::format("{} {}", quote(json.path()), cause)); };
        if (const auto outer = name.substr(0, name.find('.')); declared_.contains(outer))
            refuse(fmt::format("is inside {}; write it as a member of that object", declared_.at(outer)->label()));
        if (strict()) refuse("is an " + unknown_choice("variable", name, known_));
        const auto [slip, fresh] = slips_.try_emplace(name);
        if (fresh) {
            const auto near = std::ranges::find_if(known_, [&](const auto& known) { return is_slip(name, known); });
            if (near != known_.end()) slip->second = *near;
        }
        if (slip->second.size() > prefix_size && !owner.raw().contains(slip->second.substr(prefix_size)))
            refuse(fmt::format("is unknown; did you mean {}? If not, declare it in the schema", quote(slip->second)));
    }

    const PrefabOptions& options_;
    std::map<std::string, const Variable*> declared_;
    std::vector<std::string> known_;
    std::map<std::string, std::string> slips_;    ///< The known name, if any, that each other one likely misspells.
    std::vector<std::vector<Setting>> settings_;  ///< By entry.
    FieldKinds kinds_;
};

}  // namespace
}  // namespace detail

Ent Prefabs::operator[](std::string_view name) const {
    if (const auto found = ents_.find(name); found != ents_.end()) return found->second;
    detail::fail_at(file_, 0, detail::unknown_choice("prefab", name, names()));
}

std::vector<std::string> Prefabs::names() const {
    std::vector<std::string> all;
    all.reserve(ents_.size());
    for (const auto& [name, ent] : ents_) all.push_back(name);
    return all;
}

Prefabs parse_prefabs(std::string text, const PrefabOptions& options, std::string name) {
    const detail::JsonFile file{std::move(text), std::move(name), {.comment_keys = true}};
    const auto entries = detail::find_entries(file.root(), options);
    const detail::FieldReader fields{entries, options};
    Prefabs prefabs;
    prefabs.file_ = file.name();
    for (const auto& entry : entries) prefabs.ents_.emplace(entry.name, fields.build(entry));
    return prefabs;
}

Prefabs load_prefabs(const std::filesystem::path& path, const PrefabOptions& options) {
    return parse_prefabs(detail::read_all(path), options, path.string());
}

}  // namespace yore
