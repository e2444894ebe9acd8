#pragma once

// The whole game is `rules()`: a function of a world and a command. Nothing under rules/ knows of a terminal.

#include "rules/variables.hpp"

#include <yore/timeline/game.hpp>

namespace caves {

inline constexpr int deepest = 4;
inline constexpr int sight_radius = 7;

using Game = yore::Game<Command>;
using Move = yore::Move<Location>;

/// A command that meets an `objection` is cancelled, and costs no turn. No input is required.
[[nodiscard]] Game rules();
[[nodiscard]] yore::Schema schema();

/// The prefabs that the game was built with.
[[nodiscard]] const yore::Prefabs& own_prefabs();
/// These two read a value for `content` and for `first_cave`. They throw if it cannot be read or played.
[[nodiscard]] yore::Prefabs load_content(const std::filesystem::path& path);
[[nodiscard]] std::string load_cave(const std::filesystem::path& path, const yore::Prefabs& prefabs);

/// Why the command cannot be given, in words for the player.
[[nodiscard]] std::optional<std::string> objection(const View& world, const Command& command);

/// What a fair but unimaginative player would do.
[[nodiscard]] Command bot_command(const View& world);

[[nodiscard]] Id hero_of(const View& world);
/// The cave that the hero is in, its tiles, and one of its cells.
[[nodiscard]] Id cave_of(const View& world);
[[nodiscard]] Tiles map_of(const View& world);
[[nodiscard]] Location in_cave(const View& world, Int2 cell);
[[nodiscard]] Int2 cell_of(const View& world, Id id);
/// A creature's own value, plus those of what it wears and of the effects on it.
[[nodiscard]] int stat_of(const View& world, Id id, const Var<int>& stat);
[[nodiscard]] bool rooted(Habit its_habit);
/// The cells that the hero sees, sorted.
[[nodiscard]] std::vector<Int2> in_sight(const View& world);
/// What stands or lies on those cells: the hero, then creatures, then the rest, nearest first.
[[nodiscard]] std::vector<Id> things_in_sight(const View& world);
/// What the hero carries, with each bag's contents after it.
[[nodiscard]] std::vector<Id> pack_of(const View& world);
/// The first thing in the hero's pack, and in no bag, that has this variable.
template <class T>
[[nodiscard]] std::optional<Id> at_hand(const View& world, const Var<T>& var) {
    for (const Id item : world.linked_to(hero_of(world), inside)) {
        if (world.has(item, var)) return item;
    }
    return std::nullopt;
}
/// Where it last meant to go in the latest turn, and what came of that, unless it stood undisturbed.
[[nodiscard]] std::optional<Move> last_move(const View& world, Id id);
/// "rat #12". The dead keep their history, and so their names, until it is pruned.
[[nodiscard]] std::string label(const View& world, Id id);

}  // namespace caves
