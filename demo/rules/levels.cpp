#include "rules/systems.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace caves {
namespace {

constexpr Int2 cave_size{38, 22};

std::vector<Int2> reachable(const Tiles& map, Int2 start) {
    return Distances{map, start, std::max(map.width(), map.height())}.cells();
}

/// Covers the cells of a random walk that keeps near `centre`, and off the rim of the map.
Tiles scrawl(Tiles map, yore::Rng& rng, Int2 centre, int radius, char tile) {
    Int2 at = centre;
    for (int steps = radius * radius * 10; steps > 0; --steps) {
        map = std::move(map).with(at, tile);
        const Int2 to = at + directions.at(rng.below(4));
        const bool inside = to.x > 0 && to.y > 0 && to.x < map.width() - 1 && to.y < map.height() - 1;
        at = inside && in_circle(to - centre, radius) ? to : centre;
    }
    return map;
}

Tiles tunnel(Tiles map, yore::Rng& rng, Int2 at, Int2 to) {
    while (at != to) {
        const Int2 left = to - at;
        const bool across = rng.chance(std::abs(left.x), std::abs(left.x) + std::abs(left.y));
        at += across ? Int2{left.x > 0 ? 1 : -1, 0} : Int2{0, left.y > 0 ? 1 : -1};
        map = std::move(map).with(at, ground);
    }
    return map;
}

/// A ring of chambers and narrow tunnels, with pools of lava that never cut it in two.
Tiles dig(yore::Rng rng, int pools) {
    Tiles map{cave_size.x, cave_size.y, rock};
    std::vector<Int2> chambers;
    for (const Int2 plot : {Int2{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {0, 1}}) {
        chambers.push_back({4 + (plot.x * 12) + rng.below(5), 3 + (plot.y * 11) + rng.below(4)});
        map = scrawl(map, rng, chambers.back(), rng.range(3, 5), ground);
    }
    for (std::size_t i = 0; i < chambers.size(); ++i) {
        map = tunnel(map, rng, chambers[i], chambers[(i + 1) % chambers.size()]);
    }
    for (; pools > 0; --pools) {
        const auto cells = reachable(map, chambers[0]);
        const Tiles flooded = scrawl(map, rng, rng.pick(cells), 1, lava);
        const auto dry = std::ranges::count_if(cells, [&](Int2 cell) { return flooded[cell] == ground; });
        if (flooded[chambers[0]] == ground && std::ssize(reachable(flooded, chambers[0])) == dry) map = flooded;
    }
    return map;
}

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

/// Puts the hero on the map, and adds what its drawing lacks: stairs, monsters and loot.
void enter_cave(Draft& next, yore::Map<char> map) {
    const int level = next.at(global, depth);
    auto rng = next.rng("furniture");
    next.set(global, tiles, map.tiles);
    next.set(global, seen, {map.tiles.width(), map.tiles.height(), false});

    const auto is_hero = [](const yore::Spawn& spawn) { return spawn.ent.has(player); };
    const auto drawn = std::ranges::find_if(map.spawns, is_hero);
    const Int2 start = drawn != map.spawns.end() ? drawn->at : landing(map.tiles, rng);
    next.set(hero_of(next), position, start);
    std::erase_if(map.spawns, is_hero);
    map.spawn(next, position);

    auto cells = reachable(map.tiles, start);
    const bool bare = next.query(habit).empty() && next.query(loot, position).empty();
    if (level < deepest && next.query(stairs).empty()) next.spawn(prefab("stairs").extend(position, cells.back()));
    if (!bare) return;
    std::erase_if(cells,
                  [&](Int2 cell) { return steps_between(cell, start) < 5 || !next.where(position, cell).empty(); });
    rng.shuffle(cells);
    for (const yore::Ent& kind : bestiary()) {
        const auto counts = kind.get_or(per_cave, {});
        for (int left = level <= std::ssize(counts) ? counts[level - 1] : 0; left > 0 && !cells.empty(); --left) {
            next.spawn(kind.extend(position, cells.back()));
            cells.pop_back();
        }
    }
}

void enter_depth(Draft& next, int level) {
    next.set(global, depth, level);
    enter_cave(next, level == deepest ? last_cave() : yore::Map<char>{.tiles = dig(next.rng("caves"), 2 * level)});
}

}  // namespace

void begin_run(Draft& next, const Opening& opening) {
    next.because("a run begins");
    for (const Id id : next.ids()) next.destroy(id);
    next.spawn(prefab("hero"));
    next.set(global, fate, Fate::playing);
    next.set(global, depth, 1);
    opening ? enter_cave(next, *opening) : enter_depth(next, 1);
    say(next, Colour::gold, fmt::format("The Hourglass of Yore lies {} caves down. Press ? for the keys.", deepest));
    look_around(next);
}

void take_stairs(Draft& next) {
    const Id hero = hero_of(next);
    next.because("the stairs");
    for (const auto [id, at] : next.query(position, yore::without(player))) next.destroy(id);
    next.erase(hero, errand);
    next.erase(hero, prone);
    enter_depth(next, next.at(global, depth) + 1);
    next.update(hero, max_health, [](int most) { return most + 5; });
    heal(next, hero, next.at(hero, max_health), "a rest on the stairs");
    say(next, Colour::gold, "You rest on the stairs and grow hardier. The past above is sealed.");
    look_around(next);
}

void look_around(Draft& next) {
    auto known = next.at(global, seen);
    auto discovered = in_sight(next);
    std::erase_if(discovered, [&](Int2 cell) { return known[cell]; });
    for (const Int2 cell : discovered) known = std::move(known).with(cell, true);
    if (!discovered.empty()) next.set(global, seen, known);
    for (const Id id : things_in_sight(next)) {
        if (!next.has(id, habit) || next.has(id, awake)) continue;
        next.set(id, awake);
        say(next, Colour::grey, fmt::format("The {} stirs.", next.at(id, name)));
    }
}

}  // namespace caves
