#pragma once

// The whole game is `rules()`: a function of a world and a command. Nothing under rules/ knows of a terminal.

#include "rules/variables.hpp"

#include <yore/content/map.hpp>
#include <yore/timeline/game.hpp>

namespace caves {

inline constexpr int deepest = 4;
inline constexpr int sight_radius = 7;

/// A first cave that somebody drew, in place of a generated one.
using Opening = std::optional<yore::Map<char>>;

using Game = yore::Game<Command>;

/// A command that meets an `objection` is cancelled, and costs no turn.
[[nodiscard]] Game rules(const Opening& opening = {});
[[nodiscard]] yore::Schema schema();
/// Reads a MovingAI or a plain map. Throws `yore::Error` if it cannot be read or played.
[[nodiscard]] yore::Map<char> load_cave(const std::filesystem::path& path);

/// Why the command cannot be given, in words for the player.
[[nodiscard]] std::optional<std::string> objection(const View& world, const Command& command);

/// What a fair but unimaginative player would do.
[[nodiscard]] Command bot_command(const View& world);

[[nodiscard]] Id hero_of(const View& world);
[[nodiscard]] bool rooted(Habit its_habit);
/// The cells that the hero sees, sorted.
[[nodiscard]] std::vector<Int2> in_sight(const View& world);
/// What stands or lies on those cells: the hero, then creatures, then the rest, nearest first.
[[nodiscard]] std::vector<Id> things_in_sight(const View& world);
/// What the hero carries, by name.
[[nodiscard]] std::vector<Id> pack_of(const View& world);
/// The first thing in the hero's pack that has this variable.
[[nodiscard]] std::optional<Id> carried_with(const View& world, const Var<int>& var);
/// Where it meant to go in the latest turn and what came of that, unless it stood undisturbed.
[[nodiscard]] std::optional<yore::Move<>> last_move(const View& world, Id id);
/// "rat #12". The dead keep their history, and so their names, until it is pruned.
[[nodiscard]] std::string label(const View& world, Id id);

}  // namespace caves
