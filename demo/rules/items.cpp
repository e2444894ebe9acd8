// A thing that is carried is linked to what it is inside. Nobody keeps a list of them.

#include "rules/systems.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace caves {
namespace {

bool is_gear(const View& world, Id item) {
    return world.has(item, edge) || world.has(item, armour) || world.has(item, speed);
}

/// What the hero wears where this would go.
std::optional<Id> rival_of(const View& world, Id item) {
    for (const Id worn : world.linked_to(hero_of(world), worn_by)) {
        if (world.has(item, slot) && world.get(worn, slot) == world.get(item, slot)) return worn;
    }
    return std::nullopt;
}

void wear_or_take_off(Draft& next, Id item) {
    const bool worn = next.has(item, worn_by);
    say(next, Colour::cyan, fmt::format("You {} the {}.", worn ? "put away" : "take up", next.at(item, name)));
    if (worn) return next.erase(item, worn_by);
    if (const auto rival = rival_of(next, item)) next.erase(*rival, worn_by);
    next.set(item, worn_by, hero_of(next));
}

/// Where `stow` would put it: out of the bag that it is in, or else into another.
std::optional<Id> next_container(const View& world, Id item) {
    const Id hero = hero_of(world);
    if (world.at(item, inside) != hero) return hero;
    for (const Id other : world.linked_to(hero, inside)) {
        if (other != item && world.has(other, bag)) return other;
    }
    return std::nullopt;
}

}  // namespace

std::vector<Id> pack_of(const View& world) { return world.descendants(hero_of(world), inside); }

std::optional<std::string> objection_to_item(const View& world, const Command& command) {
    const Id hero = hero_of(world);
    const Id item = command.item;
    if (std::ranges::count(pack_of(world), item) == 0) return "You have none of those at hand.";
    if (command.verb == Verb::stow) {
        if (!next_container(world, item)) return "You have no bag to put that in.";
        return std::nullopt;
    }
    if (world.at(item, inside) != hero) return "Take it out of the bag first.";
    if (world.has(item, heals) && world.at(hero, health) == world.at(hero, max_health)) return "You are unhurt.";
    if (world.has(item, heals) || world.has(item, reach) || world.has(item, effect) || is_gear(world, item))
        return std::nullopt;
    return "It does its work just by being carried.";
}

void use(Draft& next, Id item) {
    if (is_gear(next, item)) return wear_or_take_off(next, item);
    const Id hero = hero_of(next);
    say(next, Colour::cyan, fmt::format("You use the {}.", next.at(item, name)));
    if (const auto amount = next.get(item, heals)) add_health(next, hero, *amount, "heals", item);
    if (const auto radius = next.get(item, reach)) {
        for (const Id id : next.around(position, next.at(hero, position), *radius)) {
            if (next.has(id, habit)) strike(next, item, id);
        }
    } else {
        pass_on_effect(next, item, hero);
    }
    next.because("uses it up", hero);
    next.destroy(item);
}

void stow(Draft& next, Id item) {
    const Id container = next_container(next, item).value();
    next.erase(item, worn_by);
    next.set(item, inside, container);
    const auto* const words = next.has(container, bag) ? "You put the {} in the bag." : "You take out the {}.";
    say(next, Colour::cyan, fmt::format(fmt::runtime(words), next.at(item, name)));
}

void pick_up(Draft& next, Id hero, Location at) {
    if (next.at(global, fate) != Fate::playing) return;
    for (const Id item : next.where(position, at)) {
        if (!next.has(item, loot)) continue;
        next.because("takes it", hero);
        next.erase(item, position);
        next.set(item, inside, hero);
        if (is_gear(next, item) && !rival_of(next, item)) next.set(item, worn_by, hero);
        say(next, Colour::cyan, fmt::format("You take the {}. {}", next.at(item, name), next.at(item, lore)));
        if (next.has(item, prize)) next.set(global, fate, Fate::won);
    }
}

void drop_everything(Draft& next, Id carrier, Location at) {
    for (const Id item : next.linked_to(carrier, inside)) {
        next.erase(item, inside);
        next.set(item, position, at);
    }
}

void jolt_pack(Draft& next, Id carrier) {
    const auto potion = next.has(carrier, player) ? at_hand(next, heals) : std::nullopt;
    if (!potion || !next.rng("blows").chance(1, 4)) return;
    next.because("breaks in a shove");
    say(next, Colour::orange, fmt::format("A {} breaks in your pack.", next.at(*potion, name)));
    next.destroy(*potion);
}

}  // namespace caves
