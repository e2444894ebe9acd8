#include "rules/systems.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace caves {
namespace {

constexpr int lava_damage = 7;
constexpr int prone_penalty = 2;

/// "you", or "the rat".
std::string whom(const View& world, Id id) { return world.has(id, player) ? "you" : "the " + world.at(id, name); }

/// "You hit", or "The rat bites", given "hits" or "bites".
std::string does(const View& world, Id id, std::string_view verb) {
    if (world.has(id, player)) return fmt::format("You {}", verb.substr(0, verb.size() - 1));
    return fmt::format("The {} {}", world.at(id, name), verb);
}

Colour tone_for(const View& world, Id victim) { return world.has(victim, player) ? Colour::red : Colour::white; }

/// The cause is what `yore history` and the look screen will give as the reason.
void wound(Draft& next, Id victim, int amount, std::string_view cause) {
    if (next.at(victim, health) == 0) return;
    next.because(cause);
    next.update(victim, health, [&](int left) { return std::max(left - amount, 0); });
}

std::vector<Id> creatures_on(const View& world, Int2 cell) {
    auto ids = world.where(position, cell);
    std::erase_if(ids, [&](Id id) { return !world.has(id, health); });
    return ids;
}

bool deals_blows(const View& world, Id id) {
    if (world.has(id, player)) return world.at(global, order).verb != Verb::shove;
    return !world.has(id, reach) && !rooted(world.at(id, habit));
}

}  // namespace

void say(Draft& next, Colour tone, std::string text) { next.set(global, message, {std::move(text), tone}); }

void heal(Draft& next, Id id, int amount, std::string_view cause) {
    next.because(cause);
    next.update(id, health, [&](int left) { return std::min(left + amount, next.at(id, max_health)); });
}

void strike(Draft& next, Id attacker, Id victim) {
    const int force = next.rng("blows").dice(next.at(attacker, damage)) + next.get_or(attacker, edge, 0) +
                      (next.has(victim, prone) ? prone_penalty : 0);
    const int amount = std::max(force - next.get_or(victim, armour, 0), 1);
    const std::string verb = next.at(attacker, blow);
    wound(next, victim, amount, label(next, attacker) + ' ' + verb);
    say(next, tone_for(next, victim),
        fmt::format("{} {} for {}.", does(next, attacker, verb), whom(next, victim), amount));
}

/// Everybody has moved. A blow lands on the foe who is still on the cell that its dealer wanted, or was shoved off it.
/// The dead are buried later, so two may kill each other.
void melee(Draft& next) {
    for (const auto [id, at, left] : next.query(position, health)) {
        const auto move = last_move(next, id).value_or(yore::Move<>{at, at, at});
        if (move.reason == yore::Reason::displaced) {
            const auto* const fall = move.result == yore::Result::prone ? " to the ground" : "";
            say(next, Colour::orange, fmt::format("{} {}{}!", does(next, move.by, "shoves"), whom(next, id), fall));
            const bool foes = next.has(id, player) != next.has(move.by, player);
            if (foes && move.at != move.from && deals_blows(next, move.by)) strike(next, move.by, id);
            continue;
        }
        if (next.has(id, prone) || !deals_blows(next, id)) continue;
        for (const Id victim : creatures_on(next, move.to)) {
            if (next.has(id, player) == next.has(victim, player)) continue;
            strike(next, id, victim);
            if (next.has(victim, spores)) strike(next, victim, id);
        }
    }
}

void strike_from_afar(Draft& next) {
    for (const auto [id, cell] : next.query(aim)) {
        next.because(label(next, id) + ' ' + next.at(id, blow));
        next.erase(id, aim);
        if (next.has(id, prone)) continue;
        const auto victims = creatures_on(next, cell);
        for (const Id victim : victims) {
            if (victim != id) strike(next, id, victim);
        }
        if (victims.empty()) say(next, Colour::grey, does(next, id, next.at(id, blow)) + " the empty ground.");
    }
}

void burn(Draft& next, Id id, Int2 at, int left) {
    if (left == 0 || next.at(global, tiles)[at] != lava) return;
    wound(next, id, lava_damage, "the lava burns");
    say(next, tone_for(next, id), fmt::format("The lava burns {} for {}.", whom(next, id), lava_damage));
}

void bury(Draft& next) {
    for (const auto [id, left, at] : next.query(health, position)) {
        if (left > 0) continue;
        next.because("death");
        say(next, next.has(id, player) ? Colour::red : Colour::green, does(next, id, "dies") + '.');
        if (next.has(id, player)) {
            next.set(global, fate, Fate::dead);
            continue;
        }
        if (const auto left_behind = next.get(id, hoard)) {
            const Tiles map = next.at(global, tiles);
            const auto shore = nearest(map, at, [&](Int2 cell) { return map[cell] == ground; });
            next.spawn(prefab(*left_behind).extend(position, shore.value_or(next.at(hero_of(next), position))));
        }
        next.destroy(id);
    }
}

}  // namespace caves
