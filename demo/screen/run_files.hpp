#pragma once

#include "rules/rules.hpp"

namespace caves {

/// False for a file that is missing or empty, which anything may replace.
[[nodiscard]] bool has_contents(const std::filesystem::path& path);

/// The files from which a run takes its inputs. The rules read none of them. Any may be left empty.
struct RunFiles {
    std::filesystem::path prefabs;  ///< Without one, a new run has the game's own.
    std::filesystem::path map;
    std::filesystem::path bones;  ///< Written when a hero dies, and read for the next run if it is there.

    /// Throws if a file cannot be read or played.
    [[nodiscard]] yore::Inputs for_new_run() const;
    /// The prefabs as they are on disk now: those of `prefabs`, or else of the file that the game was built from.
    [[nodiscard]] yore::Inputs for_reload() const;
    /// For a world whose hero is dead.
    void leave_bones(const yore::World& world) const;
};

}  // namespace caves
