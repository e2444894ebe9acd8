#include "rules/systems.hpp"

#include <algorithm>

namespace caves {
namespace {

/// The commands that the bot would like to give, best first.
std::vector<Command> wishes(const View& world) {
    if (world.get(global, fate) != Fate::playing) return {{.verb = Verb::begin}};
    const Id hero = hero_of(world);
    const Int2 here = world.at(hero, position);
    std::vector<Command> all;

    std::vector<std::pair<int, Id>> threats;
    for (const Id id : world.around(position, here, sight_radius)) {
        if (!world.has(id, awake)) continue;
        const int steps = steps_between(here, world.at(id, position));
        if (!rooted(world.at(id, habit)) && (steps <= 3 || world.has(id, reach))) threats.emplace_back(steps, id);
    }
    std::ranges::sort(threats);

    if (const auto potion = carried_with(world, heals); potion && world.at(hero, health) <= 12) {
        all.push_back({.verb = Verb::use, .item = *potion});
    }
    if (const auto horn = carried_with(world, reach); horn && threats.size() >= 3) {
        all.push_back({.verb = Verb::use, .item = *horn});
    }
    for (const Int2 step : directions) {
        if (world.has(hero, prone) && vacant(world, here + step)) all.push_back({.verb = Verb::step, .where = step});
    }
    if (!threats.empty()) {
        const auto [steps, foe] = threats.front();
        const bool charges = steps == 1 && world.at(foe, habit) == Habit::charge && world.at(foe, strength) > 1;
        const auto way = first_step(world.at(global, tiles), here, world.at(foe, position));
        if (way) all.push_back({.verb = charges ? Verb::shove : Verb::step, .where = *way - here});
        if (steps == 0) all.push_back({.verb = Verb::wait});
    }
    for (const Verb verb : {Verb::proceed, Verb::explore, Verb::descend}) all.push_back({.verb = verb});
    for (const auto [id, at, treasure] : world.query(position, hoard))
        all.push_back({.verb = Verb::travel, .where = at});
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
