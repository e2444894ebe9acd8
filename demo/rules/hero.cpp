#include "rules/systems.hpp"

#include <algorithm>

namespace caves {
namespace {

constexpr int shoving_strength = 3;

/// The tag of what an errand looks for.
const Var<Tag>& quarry_of(Verb verb) {
    return verb == Verb::explore ? loot : (verb == Verb::ascend ? stairs_up : stairs);
}

std::optional<Id> quarry_at(const View& world, Verb verb, Location place) {
    for (const Id id : world.where(position, place)) {
        if (world.has(id, quarry_of(verb))) return id;
    }
    return std::nullopt;
}

/// Where an errand leads, if the hero knows of such a place.
std::optional<Int2> goal_of(const View& world, const Command& task) {
    const Location here = world.at(hero_of(world), position);
    const auto known = world.at(here.level, seen);
    if (task.verb == Verb::travel) {
        return known.contains(task.where) && known[task.where] ? std::optional{task.where} : std::nullopt;
    }
    return nearest(map_of(world), here.cell, [&](Int2 cell) {
        return known[cell] ? quarry_at(world, task.verb, {here.level, cell}).has_value() : task.verb == Verb::explore;
    });
}

std::optional<std::string> objection_to_errand(const View& world, const Command& task) {
    const auto goal = goal_of(world, task);
    if (task.verb == Verb::travel && (!goal || !first_step(map_of(world), cell_of(world, hero_of(world)), *goal)))
        return "There is no way to walk there.";
    if (goal) return std::nullopt;
    if (task.verb == Verb::ascend) return "No stairs lead up from here.";
    return task.verb == Verb::explore ? "You have seen all of this cave." : "You know of no stairs; o explores.";
}

void pursue(Draft& next, Id hero, const Command& task) {
    const Int2 here = cell_of(next, hero);
    if (const auto way = first_step(map_of(next), here, goal_of(next, task).value_or(here))) {
        next.set(hero, destination, in_cave(next, *way));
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
            const Location place = world.at(hero, position) + command.where;
            const char tile = tile_at(map_of(world), place.cell);
            if (tile == rock) return "Solid rock.";
            if (tile == lava && world.where(position, place).empty()) return "You would rather not wade into lava.";
            return std::nullopt;
        }
        case Verb::use:
        case Verb::stow: return objection_to_item(world, command);
        case Verb::travel:
        case Verb::descend:
        case Verb::ascend:
        case Verb::explore: return objection_to_errand(world, command);
        case Verb::proceed:
            if (!world.has(hero, errand)) return "You have nowhere to be.";
            return std::nullopt;
        default: return std::nullopt;
    }
}

std::optional<Id> stairs_to_take(const View& world, const Command& command) {
    const Id hero = hero_of(world);
    const Verb verb = command.verb == Verb::proceed ? world.at(hero, errand).verb : command.verb;
    if (verb != Verb::descend && verb != Verb::ascend) return std::nullopt;
    return quarry_at(world, verb, world.at(hero, position));
}

void obey(Draft& next, Id hero) {
    const Command command = next.at(global, order);
    const int weight = command.verb == Verb::shove ? shoving_strength : 1;
    if (next.at(hero, strength) != weight) next.set(hero, strength, weight);
    if (command.verb != Verb::proceed) next.erase(hero, errand);
    switch (command.verb) {
        case Verb::step:
        case Verb::shove: next.set(hero, destination, next.at(hero, position) + command.where); break;
        case Verb::use: use(next, command.item); break;
        case Verb::stow: stow(next, command.item); break;
        case Verb::travel:
        case Verb::descend:
        case Verb::ascend:
        case Verb::explore: next.set(hero, errand, command); [[fallthrough]];
        case Verb::proceed: pursue(next, hero, next.at(hero, errand)); break;
        default: break;
    }
}

void review_errand(Draft& next) {
    const Id hero = hero_of(next);
    const auto task = next.get(hero, errand);
    if (!task) return;
    next.because("errands");
    const auto move = last_move(next, hero);
    if (!move) return next.erase(hero, errand);
    const bool alarmed = std::ranges::any_of(things_in_sight(next), [&](Id id) {
        return next.has(id, habit) && (!rooted(next.at(id, habit)) || !next.before(id, awake));
    });
    const bool upset = move->result != yore::Result::moved || next.before(hero, health) > next.at(hero, health);
    if (alarmed || upset || objection(next, *task)) next.erase(hero, errand);
}

}  // namespace caves
