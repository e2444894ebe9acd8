// Applies the settings and the edits of a prefab's lineage, in order.

#include "content/carries.hpp"
#include "content/fields.hpp"
#include "save/json/value.hpp"
#include "storage/codec/codec.hpp"
#include "world/access.hpp"

#include <nlohmann/json.hpp>

#include <list>

namespace yore::detail {
namespace {

/// Rows as a file would have them, were their keys never nested.
nlohmann::json rows_as_json(const Value& value) {
    auto json = nlohmann::json::array();
    for (const Fields& row : value.as<std::vector<Fields>>().value_or(std::vector<Fields>{})) {
        auto& object = json.emplace_back(nlohmann::json::object());
        for (const auto& field : row) std::visit([&](const auto& held) { object[field.first] = held; }, field.second);
    }
    return json;
}

class InheritedFields {
public:
    InheritedFields(FieldReader& reader, const Schema& schema) : reader_{reader}, schema_{schema} {}

    /// `parent` must outlive this object.
    void start_from(const InheritedFields& parent) { held_ = parent.held_; }

    void apply(const EntryFields& fields) {
        for (const FieldSetting& setting : fields.settings) set(setting);
        for (const auto& [edit, operands] : fields.edits) edit_members(edit, "", operands);
    }

    [[nodiscard]] Ent ent(const PrefabEntries& entries) const {
        Ent made;
        for (const auto& [name, setting] : held_) {
            reader_.check_rules(*setting);
            check_carries(*setting, entries, schema_);
            Access::write(made, *setting->variable, setting->value);
        }
        return made;
    }

private:
    /// The fields whose names are inside this one.
    [[nodiscard]] auto group(const std::string& name) const {
        return std::pair{held_.lower_bound(name + '.'), held_.lower_bound(name + '/')};
    }

    void erase(const std::string& name) {
        const auto [first, last] = group(name);
        held_.erase(first, last);
        held_.erase(name);
    }

    /// `setting` must outlive this object.
    void set(const FieldSetting& setting) {
        if (!setting.value) return erase(setting.name);
        const FieldSetting* before = std::exchange(held_[setting.name], &setting);
        const Type& type = *setting.variable->type;
        if (before == nullptr || type.kind != Kind::record) return;
        Value value = convert(type, before->value.address(), type);
        fill_from_json(setting.json, type, value.blank());
        replace({setting.name, setting.json, setting.variable, std::move(value)});
    }

    void replace(FieldSetting setting) {
        if (!setting.value) return erase(setting.name);
        const FieldSetting& kept = made_.emplace_back(std::move(setting));
        held_[kept.name] = &kept;
    }

    void edit_members(FieldEdit edit, const std::string& prefix, const Json& operands) {
        for (const auto& [key, operand] : operands.members()) {
            const auto name = prefix + std::string{key};
            const auto [first, last] = group(name);
            if (const auto found = held_.find(name); found != held_.end()) {
                edit_value(edit, *found->second, operand);
            } else if (first != last) {
                edit_group(edit, name, operand);
            } else {
                reader_.check_name(name, key, operand, operands);
                edit_absent(edit, name, operand);
            }
        }
    }

    void edit_value(FieldEdit edit, const FieldSetting& held, Json operand) {
        const Type& type = *held.variable->type;
        const auto json_of = [](const Value& value) { return nlohmann::json::parse(value_json(value)); };
        // An enumerator may be written in any letter case.
        if (edit >= FieldEdit::extend && type.has_elements() && !type.is_map() &&
            type.part(0).kind == Kind::enumeration)
            operand = operand.derived(json_of(value_from_json(as_array(operand), type)));
        const bool is_rows = &type == &type_of<std::vector<Fields>>();
        const Json result =
            operand.derived(edited_field(edit, is_rows ? held.json.raw() : json_of(held.value), operand));
        replace({held.name, result, held.variable, field_from_json(result, type)});
    }

    void edit_group(FieldEdit edit, const std::string& name, const Json& operand) {
        if (operand.is_object()) return edit_members(edit, name + '.', operand);
        if (edit == FieldEdit::remove) {
            for (const Json& key : as_array(operand).items()) erase(name + '.' + key.string());
            return;
        }
        if (edit != FieldEdit::proportional || !operand.raw().is_number())
            operand.must_be("an object, like what it inherits");
        for (auto [member, last] = group(name); member != last; ++member) {
            if (member->second->json.raw().is_number()) edit_value(edit, *member->second, operand);
        }
    }

    void edit_absent(FieldEdit edit, const std::string& name, const Json& operand) {
        if (edit == FieldEdit::remove) return;
        const Variable* declared = reader_.declared(name);
        if (declared != nullptr) {
            const Declaration* declaration = schema_.find(*declared);
            Value start = declaration != nullptr ? declaration->default_value : Value{};
            if (!start && edit != FieldEdit::proportional && declared->type->savable &&
                declared->type->kind != Kind::string)
                start = Value{*declared->type};
            if (start) return edit_value(edit, {name, operand.derived(rows_as_json(start)), declared, start}, operand);
        }
        if (edit == FieldEdit::proportional) {
            reader_.types().warn_of(name, operand,
                                    [] { return std::string{"has no inherited value or default to multiply"}; });
        } else if (operand.is_object() && declared == nullptr && !reader_.types().is_surveyed_list(name)) {
            edit_members(edit, name + '.', operand);
        } else {
            std::vector<FieldSetting> settings;
            reader_.add_field(name, edit == FieldEdit::extend ? as_array(operand) : operand, settings);
            for (FieldSetting& setting : settings) replace(std::move(setting));
        }
    }

    FieldReader& reader_;
    const Schema& schema_;
    std::map<std::string_view, const FieldSetting*> held_;
    std::list<FieldSetting> made_;
};

/// Works out each parent once, however many inherit from it.
struct Inheritance {
    const std::vector<PrefabEntry>& entries;
    const std::vector<EntryFields>& fields;
    FieldReader& reader;
    const Schema& schema;
    std::map<std::size_t, InheritedFields> parents = {};

    InheritedFields resolve(std::size_t index) {
        const std::span<const std::size_t> lineage = entries[index].lineage;
        auto known = lineage.size() - 1;
        while (known > 0 && !std::ranges::equal(entries[lineage[known - 1]].lineage, lineage.first(known))) --known;
        InheritedFields inherited{reader, schema};
        if (known > 0) {
            const auto parent = lineage[known - 1];
            if (!parents.contains(parent)) parents.emplace(parent, resolve(parent));
            inherited.start_from(parents.at(parent));
        }
        for (const auto ancestor : lineage.subspan(known)) inherited.apply(fields[ancestor]);
        return inherited;
    }
};

}  // namespace

std::map<std::string, Ent, std::less<>> inherit_fields(const PrefabEntries& entries, const PrefabRules& rules) {
    FieldReader reader{rules};
    const auto fields = reader.read(entries.all);
    Inheritance inheritance{entries.all, fields, reader, rules.schema};
    std::map<std::string, Ent, std::less<>> ents;
    for (const auto& [name, index] : entries.latest) {
        if (!entries.all[index].abstract) ents.emplace_hint(ents.end(), name, inheritance.resolve(index).ent(entries));
    }
    return ents;
}

}  // namespace yore::detail
