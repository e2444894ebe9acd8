#pragma once

// A game that leans on all that might differ between toolchains: dice, contests, floats, unordered containers, an
// index, text beyond ASCII, and a value of every kind.

#include "golden/sample.hpp"

#include <yore/yore.hpp>

namespace brawl {

struct Order {
    yore::Int2 rally;
    std::optional<std::string> cry;
};

}  // namespace brawl

YORE_STRUCT(brawl::Order, rally, cry);

namespace brawl {

using sample::health;
using sample::tiles;
using yore::Draft;
using yore::Id;
using yore::Int2;

inline const yore::Movement<> movement{.rules = yore::Rules::preset("roguelike")};
inline const yore::Var<double> fatigue{"fatigue"};
inline const yore::Var<std::unordered_map<std::string, std::int64_t>> cries{"cries"};
inline const yore::Var<std::vector<Id>> roll_call{"roll call"};

inline void enlist(Draft& next) {
    auto rng = next.rng("recruits");
    const Id id = next.spawn();
    next.set(id, movement.position, {rng.range(-8, 8), rng.range(-8, 8)});
    next.set(id, movement.strength, 1 + static_cast<int>(rng.weighted({5, 3, 1})));
    next.set(id, health, rng.dice("4d10+5"));
}

inline void setup(Draft& next) {
    sample::each_value([&](const char* name, auto value) { next.set(yore::global, name, std::move(value)); });
    next.set(yore::global, tiles, yore::Grid<char>{64, 64, '.'});
    for (int count = 0; count < 80; ++count) enlist(next);
}

inline void march(Draft& next, Int2 rally) {
    next.because("marching");
    for (const auto [id, at] : next.query(movement.position)) {
        const Int2 way{std::clamp(rally.x - at.x, -1, 1), std::clamp(rally.y - at.y, -1, 1)};
        if (next.rng("will").chance(3, 4)) next.set(id, movement.destination, at + way);
        next.set(id, fatigue, (next.get_or(id, fatigue, 0.0) + 0.1) / 1.03);
    }
    movement(next);
}

inline void fight(Draft& next) {
    next.because("mêlée");
    for (const auto [id, move] : next.query(movement.outcome)) {
        if (next.alive(move.by)) next.set(move.by, health, next.at(move.by, health) - next.rng("blows").dice("d4"));
    }
    for (const auto [id, left, at] : next.query(health, movement.position)) {
        if (left > 0) continue;
        next.set(yore::global, tiles, next.at(yore::global, tiles).with(at + Int2{32, 32}, '\xa7'));
        next.destroy(id);
    }
}

inline void play(Draft& next, const Order& order) {
    march(next, order.rally);
    fight(next);
    next.because("mustering");
    enlist(next);
    auto close_by = next.around(movement.position, order.rally, 3);
    next.rng("roll call").shuffle(close_by);
    next.set(yore::global, roll_call, close_by);
    auto heard = next.get_or(yore::global, cries, {});
    heard[order.cry.value_or("")] -= std::int64_t{1} << 40;
    next.set(yore::global, cries, heard);
}

inline yore::Game<Order> game() {
    return {
        .schema = yore::Schema{"brawl", 2}.index(movement.position), .rules_version = 3, .setup = setup, .play = play};
}

/// Plays that many orders, and takes back every seventh.
inline void play_on(yore::Timeline& line, int orders) {
    for (int order = 1; order <= orders; ++order) {
        const auto cry = order % 3 == 0 ? std::nullopt : std::optional{"for king " + std::to_string(order % 17)};
        game().step(line, {{(order / 10 % 3 * 4) - 4, (order / 20 * 2) - 3}, cry});
        if (order % 7 == 0) line.undo();
        if (order % 10 == 0) line.rest();
    }
}

}  // namespace brawl
