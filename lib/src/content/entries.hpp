#pragma once

#include "types/json/json.hpp"

#include <yore/content/prefabs.hpp>

namespace yore::detail {

/// The key that tells an editor which JSON Schema to check a file against.
inline constexpr std::string_view schema_key = "$schema";

/// One prefab as its file has it.
struct PrefabEntry {
    std::string name;
    Json json;
    bool named_by_field = false;
    /// The entries whose fields make it, each once and after its own parents. It is itself the last.
    std::vector<std::size_t> lineage;
};

/// Throws `Error` for a missing list, name or parent, a name that is given twice, and a cycle.
[[nodiscard]] std::vector<PrefabEntry> find_entries(const Json& root, const PrefabOptions& options);

}  // namespace yore::detail
