#pragma once

#include "rules/rules.hpp"

#include <yore/harness/playtest.hpp>

namespace caves {

/// Something of nearly every kind, within a few steps.
inline const std::string crowded_cave = R"(#########
#.R.a.~.#
#.!@|r..#
#.%>T.f.#
#..?.[.b#
#########
)";

/// Whatever a player could type, but for travel to an empty cell. The game cancels what it does not allow.
inline std::vector<Command> every_command(const yore::World& world) {
    if (world.at(global, fate) != Fate::playing) return {{.verb = Verb::begin}};
    std::vector<Command> all;
    for (const Verb verb : {Verb::wait, Verb::descend, Verb::ascend, Verb::explore, Verb::proceed, Verb::reload})
        all.push_back({.verb = verb});
    for (const Int2 step : directions) {
        for (const Verb verb : {Verb::step, Verb::shove}) all.push_back({.verb = verb, .where = step});
    }
    for (const Id item : pack_of(world)) {
        for (const Verb verb : {Verb::use, Verb::stow}) all.push_back({.verb = verb, .item = item});
    }
    for (const auto [id, at] : world.query(position, loot, yore::on(position, cave_of(world))))
        all.push_back({.verb = Verb::travel, .where = at.cell});
    return all;
}

/// An invariant that `holds(world, id, values...)` for each row of a query.
template <class Holds, class... Terms>
yore::GameInvariant for_all(std::string promise, Holds holds, Terms... terms) {
    return {std::move(promise), [=](const yore::World& world) {
                for (const auto& row : world.query(terms...)) {
                    if (!std::apply([&](const auto&... values) { return holds(world, values...); }, row)) return false;
                }
                return true;
            }};
}

inline std::vector<yore::GameInvariant> invariants() {
    using World = const yore::World&;
    const auto stands_alone = [](World world, Id id, Location at, int /*health*/) {
        for (const Id other : world.where(position, at)) {
            if (other != id && world.has(other, health) && !world.has(other, prone)) return false;
        }
        return true;
    };
    const auto has_its_slot = [](World world, Id id, Id wearer, const std::string& where) {
        for (const Id other : world.linked_to(wearer, worn_by)) {
            if (other != id && world.get(other, slot) == where) return false;
        }
        return true;
    };
    const auto is_playing = [](World world) { return world.at(global, fate) == Fate::playing; };
    return {
        for_all(
            "nobody has more than full health", [](World, Id, int left, int most) { return left <= most; }, health,
            max_health),
        for_all(
            "the dead are buried", [](World, Id, int left, Habit) { return left > 0; }, health, habit),
        for_all(
            "the run is lost just when the hero is dead",
            [](World world, Id, int left) { return (left == 0) == (world.at(global, fate) == Fate::dead); }, health,
            player),
        for_all(
            "nothing is in the rock",
            [](World world, Id, Location at) { return tile_at(world.at(at.level, tiles), at.cell) != rock; }, position),
        for_all("no two creatures stand on one cell", stands_alone, position, health, yore::without(prone)),
        for_all(
            "a thing either lies somewhere or is carried",
            [](World world, Id id) { return world.has(id, position) != world.has(id, inside); }, loot),
        for_all(
            "what is worn is at hand", [](World world, Id id, Id wearer) { return world.get(id, inside) == wearer; },
            worn_by),
        for_all("one thing is worn in each slot", has_its_slot, worn_by, slot),
        for_all(
            "time passes in the hero's cave alone",
            [](World world, Id id, Location at) {
                return initiative.due(world, id).has_value() == (at.level == cave_of(world));
            },
            position, awake),
        {"nobody is in the middle of an action", [](World world) { return world.query(acting).empty(); }},
        {"nobody is due before the hero",
         [is_playing](World world) {
             return !is_playing(world) ||
                    initiative.due(world, initiative.peek(world).value()) == initiative.due(world, hero_of(world));
         }},
    };
}

inline yore::PlaytestOptions<Command> playtesting() {
    return {.commands = every_command, .bot = bot_command, .invariants = invariants()};
}

}  // namespace caves
