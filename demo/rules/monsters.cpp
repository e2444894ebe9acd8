#include "rules/systems.hpp"

#include <algorithm>

namespace caves {
namespace {

constexpr int scent_radius = 12;

std::optional<Int2> any_vacant_neighbour(Draft& next, Int2 cell) {
    std::vector<Int2> cells;
    for (const Int2 step : directions) {
        if (vacant(next, cell + step)) cells.push_back(cell + step);
    }
    return cells.empty() ? std::nullopt : std::optional{next.rng("whims").pick(cells)};
}

/// Round its fellows where there is room, and in a queue behind them where there is none.
std::optional<Int2> approach(const View& world, const Distances& scent, Int2 cell) {
    const auto ways = scent.ways_from(cell);
    if (ways.empty()) return std::nullopt;
    const auto free = std::ranges::find_if(ways, [&](Int2 way) { return scent.from(way) == 0 || vacant(world, way); });
    return free != ways.end() ? *free : ways.front();
}

bool has_shot(const View& world, Id id) {
    const Int2 at = world.at(id, position);
    const Int2 prey = world.at(hero_of(world), position);
    return !world.has(id, prone) && steps_between(at, prey) <= world.get_or(id, reach, -1) &&
           std::ranges::binary_search(in_sight(world), at);
}

}  // namespace

bool vacant(const View& world, Int2 cell) {
    return tile_at(world.at(global, tiles), cell) == ground &&
           std::ranges::none_of(world.where(position, cell), [&](Id id) { return world.has(id, health); });
}

bool rooted(Habit its_habit) { return its_habit == Habit::lurk || its_habit == Habit::spread; }

void plan(Draft& next) {
    const Int2 prey = next.at(hero_of(next), position);
    const Distances scent{next.at(global, tiles), prey, scent_radius};
    for (const auto [id, its_habit, at] : next.query(habit, position, awake)) {
        const bool pauses = its_habit == Habit::lumber && next.turn() % 2 == 0;
        if (rooted(its_habit) || pauses || has_shot(next, id)) continue;
        const bool strays = next.has(id, prone) || (its_habit == Habit::flit && next.rng("whims").chance(1, 2));
        const auto to = strays ? any_vacant_neighbour(next, at) : approach(next, scent, at);
        if (to) next.set(id, destination, *to);
    }
}

void spread(Draft& next, Id id, int spores_left, Int2 at) {
    if (spores_left == 0 || !next.rng("spores").chance(1, 7)) return;
    const auto cell = any_vacant_neighbour(next, at);
    if (!cell) return;
    next.because(label(next, id) + " spreads");
    next.set(id, spores, spores_left - 1);
    next.spawn(prefab(next.at(id, name)).extend(spores, spores_left - 1).extend(position, *cell).extend(awake));
}

void take_aim(Draft& next, Id id) {
    const bool recovering = next.before(id, aim).has_value();
    if (!recovering && has_shot(next, id)) next.set(id, aim, next.at(hero_of(next), position));
}

void lower_horns(Draft& next, Id id, Habit its_habit, int might) {
    if (its_habit != Habit::charge) return;
    const bool run_up = steps_between(*next.before(id, position), *next.before(hero_of(next), position)) > 1;
    const bool lowers = !run_up && might == 1 && next.rng("whims").chance(1, 2);
    if (lowers) say(next, Colour::orange, "The " + next.at(id, name) + " lowers its horns.");
    if (const int wanted = run_up || lowers ? 2 : 1; wanted != might) next.set(id, strength, wanted);
}

}  // namespace caves
