#include "rules/systems.hpp"

#include <algorithm>

namespace caves {
namespace {

constexpr int scent_radius = 12;

std::optional<Location> any_vacant_neighbour(Draft& next, Location place) {
    std::vector<Location> places;
    for (const Int2 step : directions) {
        if (vacant(next, place + step)) places.push_back(place + step);
    }
    return places.empty() ? std::nullopt : std::optional{next.rng("whims").pick(places)};
}

/// Round its fellows where there is room, and in a queue behind them where there is none.
std::optional<Location> approach(const View& world, const Distances& scent, Location from) {
    const auto ways = scent.ways_from(from.cell);
    if (ways.empty()) return std::nullopt;
    const auto free =
        std::ranges::find_if(ways, [&](Int2 way) { return scent.from(way) == 0 || vacant(world, {from.level, way}); });
    return Location{from.level, free != ways.end() ? *free : ways.front()};
}

bool has_shot(const View& world, Id id, int range) {
    const Int2 at = cell_of(world, id);
    return !world.has(id, prone) && steps_between(at, cell_of(world, hero_of(world))) <= range &&
           std::ranges::binary_search(in_sight(world), at);
}

}  // namespace

bool vacant(const View& world, Location place) {
    return tile_at(world.at(place.level, tiles), place.cell) == ground &&
           std::ranges::none_of(world.where(position, place), [&](Id id) { return world.has(id, health); });
}

bool rooted(Habit its_habit) { return its_habit == Habit::lurk || its_habit == Habit::spread; }

void plan(Draft& next) {
    std::optional<Distances> scent;
    for (const auto [id, its_habit, at] : next.query(acting, habit, position)) {
        if (rooted(its_habit) || has_shot(next, id, next.get_or(id, reach, -1))) continue;
        if (!scent) scent.emplace(map_of(next), cell_of(next, hero_of(next)), scent_radius);
        const bool strays = next.has(id, prone) || (its_habit == Habit::flit && next.rng("whims").chance(1, 2));
        const auto to = strays ? any_vacant_neighbour(next, at) : approach(next, *scent, at);
        if (to) next.set(id, destination, *to);
    }
}

void spread(Draft& next, Id id, int spores_left) {
    if (spores_left <= 0 || !next.rng("spores").chance(1, 7)) return;
    const auto place = any_vacant_neighbour(next, next.at(id, position));
    if (!place) return;
    next.because("spreads", id);
    next.set(id, spores, spores_left - 1);
    next.set(next.clone(id), position, *place);
}

void aim_or_strike(Draft& next, Id id, int range) {
    if (const auto marked = next.get(id, aim)) return strike_from_afar(next, id, *marked);
    next.because("takes aim", id);
    if (has_shot(next, id, range)) next.set(id, aim, next.at(hero_of(next), position));
}

void lower_horns(Draft& next, Id id, Habit its_habit, int might) {
    if (its_habit != Habit::charge) return;
    const auto began_at = [&](Id who) { return next.before(who, position).value_or(next.at(who, position)).cell; };
    const bool run_up = steps_between(began_at(id), began_at(hero_of(next))) > 1;
    const bool lowers = !run_up && might == 1 && next.rng("whims").chance(1, 2);
    if (lowers) say(next, Colour::orange, "The " + next.at(id, name) + " lowers its horns.");
    if (const int wanted = run_up || lowers ? 2 : 1; wanted != might) next.set(id, strength, wanted);
}

/// The ghost takes over all that the dead hero carried, and still wears its gear.
void raise_ghost(Draft& next, Location at) {
    const yore::World* remains = bones.find(next);
    if (remains == nullptr || remains->get(Id{1}, died_at) != next.at(at.level, depth)) return;
    next.because("an earlier run", {}, [&] {
        const Id body = next.adopt(*remains);
        const Id ghost = next.spawn(prefab(next, "ghost").extend(position, at));
        for (const auto& link : {inside, worn_by}) {
            for (const Id item : next.linked_to(body, link)) next.set(item, link, ghost);
        }
        next.destroy(body);
        say(next, Colour::violet, "The air is cold. Somebody died in this cave.");
    });
}

}  // namespace caves
