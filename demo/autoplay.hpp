#pragma once

#include "rules/rules.hpp"

namespace caves {

/// Lets the bot play `turns` turns from `world`, and prints some of them. After each death or win there is
/// a new hero, whom the last one that died haunts.
[[nodiscard]] yore::World autoplay(const Game& game, yore::World world, int turns);

/// Throws unless `path` is free, or a save in which the bot made the last move.
void require_bots_own(const std::filesystem::path& path);

/// Saves with pruning and loads. True if what was kept came back the same.
[[nodiscard]] bool survives_saving(const yore::World& world, const std::filesystem::path& path);

}  // namespace caves
