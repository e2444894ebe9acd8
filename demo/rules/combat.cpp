#include "rules/systems.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace caves {
namespace {

constexpr int lava_damage = 7;
constexpr int prone_penalty = 2;

/// "You hit", or "The rat bites", given "hits" or "bites".
std::string does(const View& world, Id id, std::string_view verb) {
    if (world.has(id, player)) return fmt::format("You {}", verb.substr(0, verb.size() - 1));
    return fmt::format("The {} {}", world.at(id, name), verb);
}

Colour tone_for(const View& world, Id victim) { return world.has(victim, player) ? Colour::red : Colour::white; }

std::vector<Id> creatures_on(const View& world, Location place) {
    auto ids = world.where(position, place);
    std::erase_if(ids, [&](Id id) { return !world.has(id, health); });
    return ids;
}

bool are_foes(const View& world, Id one, Id other) { return world.has(one, player) != world.has(other, player); }

bool deals_blows(const View& world, Id id) {
    if (world.has(id, player)) return world.at(global, order).verb != Verb::shove;
    return !world.has(id, reach) && !rooted(world.at(id, habit));
}

/// For one who has just moved to `at`. Whoever stood there now lies there, or stands one cell away.
void follow_up_shove(Draft& next, Id id, Location at) {
    for (const Id other : next.around(position, at, 2)) {
        const auto move = last_move(next, other);
        if (!move || move->reason != yore::Reason::displaced || move->by != id || move->from != at) continue;
        const auto* const fall = move->result == yore::Result::prone ? " to the ground" : "";
        say(next, Colour::orange, fmt::format("{} {}{}!", does(next, id, "shoves"), whom(next, other), fall));
        jolt_pack(next, other);
        if (move->at != at && are_foes(next, id, other) && deals_blows(next, id)) strike(next, id, other);
    }
}

}  // namespace

void say(Draft& next, Colour tone, std::string text) { next.set(global, message, {std::move(text), tone}); }

std::string whom(const View& world, Id id) { return world.has(id, player) ? "you" : "the " + world.at(id, name); }

void add_health(Draft& next, Id id, int amount, std::string_view cause, Id by) {
    const int left = next.at(id, health);
    next.because(cause, by);
    if (left > 0) next.set(id, health, std::clamp(left + amount, 0, next.at(id, max_health)));
}

void strike(Draft& next, Id attacker, Id victim) {
    const int force = next.rng("blows").dice(next.at(attacker, damage)) + stat_of(next, attacker, edge) +
                      (next.has(victim, prone) ? prone_penalty : 0);
    const int amount = std::max(force - stat_of(next, victim, armour), 1);
    const std::string verb = next.at(attacker, blow);
    add_health(next, victim, -amount, verb, attacker);
    say(next, tone_for(next, victim),
        fmt::format("{} {} for {}.", does(next, attacker, verb), whom(next, victim), amount));
    if (next.at(victim, health) > 0) pass_on_effect(next, attacker, victim);
}

/// All who act on this tick have moved. A blow lands on the foe who is still on the cell that its dealer wanted, or was
/// shoved off it. The dead are buried later, so two may kill each other.
void melee(Draft& next, Id id, Location at) {
    const auto move = last_move(next, id).value_or(Move{at, at, at});
    if (move.result == yore::Result::moved) follow_up_shove(next, id, at);
    if (move.reason == yore::Reason::displaced || next.has(id, prone) || !deals_blows(next, id)) return;
    for (const Id victim : creatures_on(next, move.to)) {
        if (!are_foes(next, id, victim)) continue;
        strike(next, id, victim);
        if (next.has(victim, spores)) strike(next, victim, id);
    }
}

void strike_from_afar(Draft& next, Id id, Location at) {
    next.because(next.at(id, blow), id);
    next.erase(id, aim);
    if (next.has(id, prone)) return;
    const auto victims = creatures_on(next, at);
    for (const Id victim : victims) {
        if (victim != id) strike(next, id, victim);
    }
    if (victims.empty()) say(next, Colour::grey, does(next, id, next.at(id, blow)) + " the empty ground.");
}

void burn(Draft& next, Id id, Location at, int left) {
    if (left == 0 || next.at(at.level, tiles)[at.cell] != lava) return;
    add_health(next, id, -lava_damage, "the lava burns");
    say(next, tone_for(next, id), fmt::format("The lava burns {} for {}.", whom(next, id), lava_damage));
}

void bury(Draft& next) {
    for (const auto [id, at] : next.query(position, yore::on(position, cave_of(next)), yore::is(health, 0))) {
        if (next.has(id, died_at)) continue;
        next.because("death");
        say(next, next.has(id, player) ? Colour::red : Colour::green, does(next, id, "dies") + '.');
        if (next.has(id, player)) {
            next.set(id, died_at, next.at(at.level, depth));
            next.set(global, fate, Fate::dead);
            continue;
        }
        const Tiles map = map_of(next);
        const auto shore = nearest(map, at.cell, [&](Int2 cell) { return map[cell] == ground; });
        const Location spot{at.level, shore.value_or(cell_of(next, hero_of(next)))};
        if (const auto treasure = next.get(id, hoard)) next.spawn(prefab(next, *treasure).extend(position, spot));
        drop_everything(next, id, spot);
        next.destroy(id);
    }
}

}  // namespace caves
