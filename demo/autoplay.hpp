#pragma once

#include "rules/rules.hpp"

namespace caves {

/// Lets the bot play `turns` turns from `world`, with a new hero after each death or win, and prints some of them.
[[nodiscard]] yore::World autoplay(const Game& game, yore::World world, int turns);

/// Throws unless `path` is free, or a save in which the bot made the last move.
void require_bots_own(const std::filesystem::path& path);

/// Saves with pruning and loads. True if what was kept came back the same.
[[nodiscard]] bool survives_saving(const yore::World& world, const std::filesystem::path& path);

}  // namespace caves
