#pragma once

#include "content/edits.hpp"
#include "content/entries.hpp"
#include "content/field_types.hpp"

#include <set>

namespace yore::detail {

/// One field of one entry. With no value, it takes away what was inherited under that name.
struct FieldSetting {
    std::string name;
    Json json;
    const Variable* variable = nullptr;
    Value value = {};
};

/// What one entry says.
struct EntryFields {
    std::vector<FieldSetting> settings;
    std::vector<std::pair<FieldEdit, Json>> edits;  ///< Each is an object of fields.
};

/// Turns fields into variables and values. Each call throws `Error` for what the schema or the other files forbid.
class FieldReader {
public:
    explicit FieldReader(const PrefabRules& rules);

    /// To be called once, with all of them.
    [[nodiscard]] std::vector<EntryFields> read(const std::vector<PrefabEntry>& entries);

    /// Adds the settings that one field stands for: an object has one for each member.
    void add_field(const std::string& name, const Json& json, std::vector<FieldSetting>& settings);
    /// Refuses a member of `owner` that is not declared, if the schema is strict or it misspells one that is.
    void check_name(const std::string& name, std::string_view key, const Json& json, const Json& owner);
    /// Holds a value as inherited to a strict schema's rules, since a struct may be whole only then.
    void check_rules(const FieldSetting& setting) const;

    /// Null if the schema lacks the name.
    [[nodiscard]] const Variable* declared(const std::string& name) const;
    /// Whether the schema has a variable such as `looks.glyph` inside this name.
    [[nodiscard]] bool groups_declared(const std::string& name) const;
    [[nodiscard]] FieldTypes& types() { return types_; }

private:
    [[nodiscard]] bool is_strict() const { return rules_.schema.mode() == Schema::Mode::strict; }
    [[nodiscard]] std::optional<FieldEdit> edit_named(std::string_view key) const;
    void survey(const PrefabEntry& entry);
    [[nodiscard]] EntryFields read(const PrefabEntry& entry);

    const PrefabRules& rules_;
    std::vector<std::string> keywords_;  ///< Those of the edits, in their order, and then the rest.
    std::map<std::string, const Variable*> declared_;
    std::vector<std::string> known_;
    std::map<std::string, std::string> slips_;  ///< The known name, if any, that each other one likely misspells.
    std::set<std::string> carries_;             ///< The fields under `$carries`.
    FieldTypes types_;
};

/// The latest entry of each name that is not abstract, with all that it inherits.
[[nodiscard]] std::map<std::string, Ent, std::less<>> inherit_fields(const PrefabEntries& entries,
                                                                     const PrefabRules& rules);

}  // namespace yore::detail
