#include "rules/systems.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace caves {
namespace {

constexpr int shoving_strength = 3;

/// Where an errand leads, if the hero knows of such a place.
std::optional<Int2> goal_of(const View& world, const Command& task) {
    const auto known = world.at(global, seen);
    if (task.verb == Verb::travel) {
        return known.contains(task.where) && known[task.where] ? std::optional{task.where} : std::nullopt;
    }
    const Int2 here = world.at(hero_of(world), position);
    return nearest(world.at(global, tiles), here, [&](Int2 cell) {
        if (!known[cell]) return task.verb == Verb::explore;
        const auto& wanted = task.verb == Verb::explore ? loot : stairs;
        return std::ranges::any_of(world.where(position, cell), [&](Id id) { return world.has(id, wanted); });
    });
}

std::optional<std::string> objection_to_errand(const View& world, const Command& task) {
    const Int2 here = world.at(hero_of(world), position);
    const auto goal = goal_of(world, task);
    if (task.verb == Verb::travel) {
        if (!goal || !first_step(world.at(global, tiles), here, *goal)) return "There is no way to walk there.";
    }
    if (goal) return std::nullopt;
    return task.verb == Verb::explore ? "You have seen all of this cave." : "You know of no stairs; o explores.";
}

void use(Draft& next, Id item) {
    const Id hero = hero_of(next);
    say(next, Colour::cyan, fmt::format("You use the {}.", next.at(item, name)));
    if (const auto amount = next.get(item, heals)) heal(next, hero, *amount, label(next, item) + " heals");
    if (const auto radius = next.get(item, reach)) {
        for (const Id id : next.around(position, next.at(hero, position), *radius)) {
            if (next.has(id, habit)) strike(next, item, id);
        }
    }
    next.because("used up");
    next.destroy(item);
}

void pursue(Draft& next, const Command& task) {
    const Id hero = hero_of(next);
    const Int2 here = next.at(hero, position);
    if (const auto way = first_step(next.at(global, tiles), here, goal_of(next, task).value_or(here))) {
        next.set(hero, destination, *way);
    }
}

}  // namespace

std::optional<std::string> objection(const View& world, const Command& command) {
    if (command.verb == Verb::begin) return std::nullopt;
    if (world.at(global, fate) != Fate::playing) return "This run is over, but [ turns back time.";
    const Id hero = hero_of(world);
    switch (command.verb) {
        case Verb::step:
        case Verb::shove: {
            if (std::ranges::count(directions, command.where) == 0) return "That is no direction.";
            const Int2 cell = world.at(hero, position) + command.where;
            const char tile = tile_at(world.at(global, tiles), cell);
            if (tile == rock) return "Solid rock.";
            if (tile == lava && world.where(position, cell).empty()) return "You would rather not wade into lava.";
            return std::nullopt;
        }
        case Verb::use:
            if (world.get(command.item, owner) != hero) return "You have none of those.";
            if (world.has(command.item, heals) && world.at(hero, health) == world.at(hero, max_health)) {
                return "You are unhurt.";
            }
            if (world.has(command.item, heals) || world.has(command.item, reach)) return std::nullopt;
            return "It does its work just by being carried.";
        case Verb::travel:
        case Verb::descend:
        case Verb::explore: return objection_to_errand(world, command);
        case Verb::proceed:
            if (!world.has(hero, errand)) return "You have nowhere to be.";
            return std::nullopt;
        default: return std::nullopt;
    }
}

void obey(Draft& next) {
    const Id hero = hero_of(next);
    const Command command = next.at(global, order);
    const int weight = command.verb == Verb::shove ? shoving_strength : 1;
    if (next.at(hero, strength) != weight) next.set(hero, strength, weight);
    if (command.verb != Verb::proceed) next.erase(hero, errand);
    switch (command.verb) {
        case Verb::step:
        case Verb::shove: next.set(hero, destination, next.at(hero, position) + command.where); break;
        case Verb::use: use(next, command.item); break;
        case Verb::travel:
        case Verb::descend:
        case Verb::explore: next.set(hero, errand, command); [[fallthrough]];
        case Verb::proceed: pursue(next, next.at(hero, errand)); break;
        default: break;
    }
}

void pick_up(Draft& next) {
    const Id hero = hero_of(next);
    if (next.at(global, fate) != Fate::playing) return;
    for (const Id item : next.where(position, next.at(hero, position))) {
        if (!next.has(item, loot)) continue;
        next.because("takes " + label(next, item));
        next.erase(item, position);
        next.set(item, owner, hero);
        for (const auto& gift : {edge, armour}) {
            if (const auto more = next.get(item, gift)) next.set(hero, gift, next.get_or(hero, gift, 0) + *more);
        }
        say(next, Colour::cyan, fmt::format("You take the {}. {}", next.at(item, name), next.at(item, lore)));
        if (next.has(item, prize)) next.set(global, fate, Fate::won);
    }
}

void review_errand(Draft& next) {
    const Id hero = hero_of(next);
    const auto task = next.get(hero, errand);
    if (!task) return;
    const auto move = last_move(next, hero);
    if (!move) return next.erase(hero, errand);
    const bool alarmed = std::ranges::any_of(things_in_sight(next), [&](Id id) {
        return next.has(id, habit) && (!rooted(next.at(id, habit)) || !next.before(id, awake));
    });
    const bool upset = move->result != yore::Result::moved || next.before(hero, health) > next.at(hero, health);
    if (alarmed || upset || objection(next, *task)) next.erase(hero, errand);
}

}  // namespace caves
