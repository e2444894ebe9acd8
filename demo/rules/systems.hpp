#pragma once

// What the files of the rules share. rules.cpp puts the systems in order.

#include "rules/rules.hpp"

#include <yore/content/map.hpp>

namespace caves {

// content.cpp
[[nodiscard]] yore::Ent prefab(const View& world, std::string_view called);
/// The map of that depth, if it is drawn and not dug.
[[nodiscard]] std::optional<yore::Map<char>> drawn_cave(const View& world, int its_depth);
/// Brings the living in line with the run's prefabs.
void apply_content(Draft& next);

// digging.cpp
/// A ring of chambers and narrow tunnels, with pools of lava that never cut it in two.
[[nodiscard]] Tiles dig(yore::Rng rng, int pools);
/// The cells that can be walked to, nearest first.
[[nodiscard]] std::vector<Int2> reachable(const Tiles& map, Int2 start);

// levels.cpp
void begin_run(Draft& next);
void take_stairs(Draft& next, Id flight);

// sight.cpp
void look_around(Draft& next);

// hero.cpp
void obey(Draft& next, Id hero);
/// The stairs under the hero that a command would take.
[[nodiscard]] std::optional<Id> stairs_to_take(const View& world, const Command& command);
void review_errand(Draft& next);

// items.cpp
[[nodiscard]] std::optional<std::string> objection_to_item(const View& world, const Command& command);
void use(Draft& next, Id item);
void stow(Draft& next, Id item);
void pick_up(Draft& next, Id hero, Location at);
void drop_everything(Draft& next, Id carrier, Location at);
/// A shove may break a potion that is in no bag.
void jolt_pack(Draft& next, Id carrier);

// effects.cpp
/// Gives `target` the `effect` of `source`, if that has one.
void pass_on_effect(Draft& next, Id source, Id target);
void run_effect(Draft& next, Id id, Id target, int left);

// monsters.cpp
/// Safe ground, with no creature on it.
[[nodiscard]] bool vacant(const View& world, Location place);
void plan(Draft& next);
void spread(Draft& next, Id id, int spores_left);
void aim_or_strike(Draft& next, Id id, int range);
void lower_horns(Draft& next, Id id, Habit its_habit, int might);
/// If the run has bones, and they lie at that depth.
void raise_ghost(Draft& next, Location at);

// combat.cpp
void say(Draft& next, Colour tone, std::string text);
/// "you", or "the rat".
[[nodiscard]] std::string whom(const View& world, Id id);
/// Keeps health from 0 to the creature's most. `cause` and `by` are what history will give as the reason.
void add_health(Draft& next, Id id, int amount, std::string_view cause, Id by = {});
/// Rolls the damage of `attacker`, which may be a thing.
void strike(Draft& next, Id attacker, Id victim);
void melee(Draft& next, Id id, Location at);
void strike_from_afar(Draft& next, Id id, Location at);
void burn(Draft& next, Id id, Location at, int left);
void bury(Draft& next);

}  // namespace caves
