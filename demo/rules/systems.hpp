#pragma once

// What the files of the rules share. rules.cpp puts the systems in order.

#include "rules/rules.hpp"

namespace caves {

// content.cpp
[[nodiscard]] yore::Ent prefab(std::string_view called);
/// Every prefab that has a glyph.
[[nodiscard]] std::vector<yore::Ent> bestiary();
[[nodiscard]] yore::Map<char> last_cave();

// levels.cpp
void begin_run(Draft& next, const Opening& opening);
void take_stairs(Draft& next);
void look_around(Draft& next);

// hero.cpp
void obey(Draft& next);
void pick_up(Draft& next);
void review_errand(Draft& next);

// monsters.cpp
/// Safe ground, with no creature on it.
[[nodiscard]] bool vacant(const View& world, Int2 cell);
void plan(Draft& next);
void spread(Draft& next, Id id, int spores_left, Int2 at);
void take_aim(Draft& next, Id id);
void lower_horns(Draft& next, Id id, Habit its_habit, int might);

// combat.cpp
void say(Draft& next, Colour tone, std::string text);
void heal(Draft& next, Id id, int amount, std::string_view cause);
/// Rolls the damage of `attacker`, which may be a thing.
void strike(Draft& next, Id attacker, Id victim);
void melee(Draft& next);
void strike_from_afar(Draft& next);
void burn(Draft& next, Id id, Int2 at, int left);
void bury(Draft& next);

}  // namespace caves
