#include "rules/systems.hpp"

#include <algorithm>

namespace caves {
namespace {

constexpr Int2 cave_size{38, 22};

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

}  // namespace

std::vector<Int2> reachable(const Tiles& map, Int2 start) {
    return Distances{map, start, std::max(map.width(), map.height())}.cells();
}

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

}  // namespace caves
