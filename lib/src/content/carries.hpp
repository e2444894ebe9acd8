#pragma once

// `"$carries": {"inside": ["purse"]}` is read, inherited and edited as the field `$carries.inside`. A finished prefab
// has the prefabs that it names in its place.

#include "content/fields.hpp"

namespace yore::detail {

inline constexpr std::string_view carries_key = "$carries";

/// The variable of such a field, or null for any other name.
[[nodiscard]] const Variable* carries_field(std::string_view name);

/// Refuses such a field, with its line, if it names no prefab, or the schema has links and lacks this one.
void check_carries(const FieldSetting& setting, const PrefabEntries& entries, const Schema& schema);

/// Gives each its mark and what it carries. Throws `Error` for an unknown name, a cycle, and past a limit.
[[nodiscard]] std::map<std::string, Ent, std::less<>> finished_prefabs(
    const std::map<std::string, Ent, std::less<>>& ents, const std::string& source);

/// The fields from which that would make this prefab again.
[[nodiscard]] std::vector<std::pair<const Variable*, Value>> fields_with_carries(const Ent& ent);

}  // namespace yore::detail
