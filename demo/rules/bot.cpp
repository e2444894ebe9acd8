#include "rules/systems.hpp"

#include <algorithm>

namespace caves {
namespace {

/// It keeps two potions at hand, and the rest in the bag.
std::optional<Id> potion_to_move(const View& world) {
    std::vector<Id> loose;
    std::vector<Id> bagged;
    for (const Id item : pack_of(world)) {
        if (world.has(item, heals)) (world.at(item, inside) == hero_of(world) ? loose : bagged).push_back(item);
    }
    if (loose.size() > 2) return loose.back();
    return loose.size() < 2 && !bagged.empty() ? std::optional{bagged.back()} : std::nullopt;
}

/// The commands that the bot would like to give, best first.
std::vector<Command> wishes(const View& world) {
    if (world.get(global, fate) != Fate::playing) return {{.verb = Verb::begin}};
    const Id hero = hero_of(world);
    const Location here = world.at(hero, position);
    std::vector<Command> all;

    std::vector<std::pair<int, Id>> threats;
    for (const Id id : world.around(position, here, sight_radius)) {
        if (!world.has(id, awake)) continue;
        const int steps = steps_between(here.cell, cell_of(world, id));
        if (!rooted(world.at(id, habit)) && (steps <= 3 || world.has(id, reach))) threats.emplace_back(steps, id);
    }
    std::ranges::sort(threats);

    if (const auto potion = at_hand(world, heals); potion && world.at(hero, health) <= 16) {
        all.push_back({.verb = Verb::use, .item = *potion});
    }
    const auto spare = potion_to_move(world);
    if (spare && !at_hand(world, heals)) all.push_back({.verb = Verb::stow, .item = *spare});
    if (const auto horn = at_hand(world, reach); horn && threats.size() >= 3) {
        all.push_back({.verb = Verb::use, .item = *horn});
    }
    const bool last_fight = !threats.empty() && threats.front().first == 1 && world.has(threats.front().second, hoard);
    if (const auto draught = at_hand(world, effect); draught && last_fight && stat_of(world, hero, speed) <= 100) {
        all.push_back({.verb = Verb::use, .item = *draught});
    }
    for (const Int2 step : directions) {
        if (world.has(hero, prone) && vacant(world, here + step)) all.push_back({.verb = Verb::step, .where = step});
    }
    if (!threats.empty()) {
        // Two who circle a rock at one speed never meet.
        if (threats.front().first > 1 && world.turn() % 7 == 0) all.push_back({.verb = Verb::wait});
        const auto [steps, foe] = threats.front();
        const bool charges = steps == 1 && world.at(foe, habit) == Habit::charge && world.at(foe, strength) > 1;
        const auto way = first_step(map_of(world), here.cell, cell_of(world, foe));
        if (way) all.push_back({.verb = charges ? Verb::shove : Verb::step, .where = *way - here.cell});
        if (steps == 0) all.push_back({.verb = Verb::wait});
    }
    if (spare) all.push_back({.verb = Verb::stow, .item = *spare});
    for (const Verb verb : {Verb::proceed, Verb::explore, Verb::descend}) all.push_back({.verb = verb});
    for (const auto [id, at, treasure] : world.query(position, hoard))
        all.push_back({.verb = Verb::travel, .where = at.cell});
    return all;
}

}  // namespace

Command bot_command(const View& world) {
    for (Command wish : wishes(world)) {
        wish.by_bot = true;
        if (!objection(world, wish)) return wish;
    }
    return {.verb = Verb::wait, .by_bot = true};
}

}  // namespace caves
