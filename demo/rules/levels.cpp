#include "rules/systems.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace caves {
namespace {

/// Some open cell. Of several tries it takes the roomiest, since a drawn map may have sealed pockets.
Int2 landing(const Tiles& map, yore::Rng& rng) {
    const auto open = open_cells(map);
    std::pair<std::size_t, Int2> best;
    for (int tries = 0; tries < 8 && best.first * 2 <= open.size(); ++tries) {
        const Int2 cell = rng.pick(open);
        best = std::max(best, {reachable(map, cell).size(), cell});
    }
    return best.second;
}

/// Adds what a cave's drawing lacks: stairs, monsters and loot.
void furnish(Draft& next, Location start) {
    const Id cave = start.level;
    const auto here = yore::on(position, cave);
    auto cells = reachable(next.at(cave, tiles), start.cell);
    const bool bare = next.query(habit, here).empty() && next.query(loot, here).empty();
    if (next.at(cave, depth) < deepest && next.query(stairs, here).empty())
        next.spawn(prefab(next, "stairs").extend(position, {cave, cells.back()}));
    std::erase_if(cells, [&](Int2 cell) {
        return steps_between(cell, start.cell) < 5 || !next.where(position, {cave, cell}).empty();
    });
    next.rng("furniture").shuffle(cells);
    for (const auto& [called, count] : bare ? next.get_or(cave, spawns, {}) : std::vector<Spawning>{}) {
        for (int left = count; left > 0 && !cells.empty(); --left) {
            next.spawn(prefab(next, called).extend(position, {cave, cells.back()}));
            cells.pop_back();
        }
    }
    if (!cells.empty()) raise_ghost(next, {cave, cells.back()});
}

/// A cave is an entity that holds its own tiles. Gives the place where the hero arrives.
Location make_cave(Draft& next, int its_depth) {
    auto map = drawn_cave(next, its_depth);
    if (!map) map = yore::Map<char>{.tiles = dig(next.rng("caves"), 2 * its_depth)};
    const Id cave = next.spawn(prefab(next, fmt::format("cave {}", its_depth))
                                   .extend(depth, its_depth)
                                   .extend(tiles, map->tiles)
                                   .extend(seen, {map->tiles.width(), map->tiles.height(), false}));
    auto rng = next.rng("furniture");
    const auto is_hero = [](const yore::Spawn& spawn) { return spawn.ent.has(player); };
    const auto drawn = std::ranges::find_if(map->spawns, is_hero);
    const Location start{cave, drawn != map->spawns.end() ? drawn->at : landing(map->tiles, rng)};
    std::erase_if(map->spawns, is_hero);
    map->spawn(next, position, cave);
    furnish(next, start);
    return start;
}

void open_cave_below(Draft& next, Id flight) {
    const Id hero = hero_of(next);
    const Location top = next.at(flight, position);
    const Location foot = make_cave(next, next.at(top.level, depth) + 1);
    next.set(flight, leads_to, foot);
    next.spawn(prefab(next, "stairs up").extend(position, foot).extend(leads_to, top));
    next.update(hero, max_health, [](int most) { return most + 5; });
    add_health(next, hero, next.at(hero, max_health), "a rest on the stairs");
    say(next, Colour::gold, "You rest on the stairs and grow hardier. The past is sealed.");
}

}  // namespace

void begin_run(Draft& next) {
    next.because("a run begins");
    for (const Id id : next.ids()) {
        if (next.alive(id)) next.destroy(id);
    }
    const Id hero = next.spawn(prefab(next, "hero"));
    next.set(global, fate, Fate::playing);
    next.set(hero, position, make_cave(next, 1));
    next.spawn(prefab(next, "bag").extend(inside, hero));
    initiative.schedule(next, hero, 0);
    say(next, Colour::gold, fmt::format("The Hourglass of Yore lies {} caves down. Press ? for the keys.", deepest));
    look_around(next);
}

/// Time stops for all that stays behind, and goes on for all that is in the other cave.
void take_stairs(Draft& next, Id flight) {
    const Id hero = hero_of(next);
    const Id left_behind = cave_of(next);
    next.because("the stairs");
    next.erase(hero, errand);
    next.erase(hero, prone);
    if (!next.has(flight, leads_to)) open_cave_below(next, flight);
    next.because("the stairs");
    const Location foot = next.at(flight, leads_to);
    const auto is_free = [&](Int2 cell) { return vacant(next, {foot.level, cell}); };
    next.set(hero, position, {foot.level, nearest(next.at(foot.level, tiles), foot.cell, is_free).value_or(foot.cell)});
    for (const Id id : next.descendants(left_behind)) initiative.pause(next, id);
    for (const Id id : next.descendants(foot.level)) initiative.resume(next, id);
}

}  // namespace caves
