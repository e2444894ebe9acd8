#pragma once

#include "content/content_files.hpp"

namespace yore::detail {

/// The options, with what their format settles.
struct PrefabRules : PrefabOptions {
    explicit PrefabRules(const PrefabOptions& options);

    [[nodiscard]] bool is_cataclysm() const { return format == PrefabFormat::cataclysm; }
    /// How the format spells a key that is no field, such as `abstract`.
    [[nodiscard]] std::string keyword(std::string_view word) const {
        return (is_cataclysm() ? "" : "$") + std::string{word};
    }
};

/// One prefab as one file has it.
struct PrefabEntry {
    std::string name;
    Json json;
    std::optional<Json> name_json = {};  ///< What its name field says, if that names it.
    bool abstract = false;
    std::optional<std::size_t> earlier = {};  ///< The entry that it overrides.
    /// The entries whose fields make it, each once and after its own parents. It is itself the last.
    std::vector<std::size_t> lineage = {};
};

struct PrefabEntries {
    std::vector<PrefabEntry> all;
    std::map<std::string, std::size_t> latest;  ///< The entry that has the last word on each name.
};

/// Throws `Error` for a missing list, name or parent, a name that one file gives twice, and a cycle.
[[nodiscard]] PrefabEntries find_entries(const std::deque<JsonFile>& files, const PrefabRules& rules);

/// Gives each entry its lineage.
void trace_lineages(PrefabEntries& entries, const PrefabRules& rules);

}  // namespace yore::detail
