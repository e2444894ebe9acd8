#include "rules/ground.hpp"

#include <libtcod/fov.h>
#include <libtcod/path.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace caves {
namespace {

/// The part of a map around one cell, as libtcod wants it.
struct Window {
    Int2 corner;
    Int2 size;
    std::unique_ptr<TCOD_Map, decltype(&TCOD_map_delete)> cells;

    Window(const Tiles& map, Int2 centre, int radius)
        : corner{std::max(centre.x - radius, 0), std::max(centre.y - radius, 0)},
          size{Int2{std::min(centre.x + radius + 1, map.width()), std::min(centre.y + radius + 1, map.height())} -
               corner},
          cells{TCOD_map_new(size.x, size.y), TCOD_map_delete} {
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) {
                const char tile = map[corner + Int2{x, y}];
                TCOD_map_set_properties(cells.get(), x, y, tile != rock, tile == ground);
            }
        }
    }
};

int squared_length(Int2 step) { return (step.x * step.x) + (step.y * step.y); }

/// Doubles the radius of a search until `attempt` answers, or the whole map is in it.
template <class Attempt>
std::optional<Int2> widen(const Tiles& map, Int2 centre, Attempt attempt) {
    for (int radius = 12;; radius *= 2) {
        const bool whole = radius >= std::max(map.width(), map.height());
        // A longer way than the radius may have a short cut outside it.
        const auto found = attempt(Distances{map, centre, radius}, whole ? map.width() * map.height() : radius);
        if (found || whole) return found;
    }
}

}  // namespace

char tile_at(const Tiles& map, Int2 cell) { return map.contains(cell) ? map[cell] : rock; }

std::vector<Int2> open_cells(const Tiles& map) {
    std::vector<Int2> open;
    for (Int2 at; at.y < map.height(); ++at.y) {
        for (at.x = 0; at.x < map.width(); ++at.x) {
            if (map[at] == ground) open.push_back(at);
        }
    }
    return open;
}

int steps_between(Int2 a, Int2 b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }

bool in_circle(Int2 offset, int radius) { return squared_length(offset) <= radius * (radius + 1); }

std::vector<Int2> field_of_view(const Tiles& map, Int2 eye, int radius) {
    const Window window{map, eye, radius};
    const Int2 centre = eye - window.corner;
    TCOD_map_compute_fov(window.cells.get(), centre.x, centre.y, 0, true, FOV_SYMMETRIC_SHADOWCAST);
    std::vector<Int2> cells;
    for (int x = 0; x < window.size.x; ++x) {
        for (int y = 0; y < window.size.y; ++y) {
            const bool near = in_circle(Int2{x, y} - centre, radius);
            if (near && TCOD_map_is_in_fov(window.cells.get(), x, y)) cells.push_back(window.corner + Int2{x, y});
        }
    }
    return cells;
}

Distances::Distances(const Tiles& map, Int2 goal, int radius) : goal_{goal} {
    const Window window{map, goal, radius};
    corner_ = window.corner;
    size_ = window.size;
    const std::unique_ptr<TCOD_Dijkstra, decltype(&TCOD_dijkstra_delete)> search{
        TCOD_dijkstra_new(window.cells.get(), 1), TCOD_dijkstra_delete};
    TCOD_dijkstra_compute(search.get(), goal.x - corner_.x, goal.y - corner_.y);
    for (int y = 0; y < size_.y; ++y) {
        for (int x = 0; x < size_.x; ++x) {
            steps_.push_back(static_cast<int>(std::lround(TCOD_dijkstra_get_distance(search.get(), x, y))));
        }
    }
}

std::optional<int> Distances::from(Int2 cell) const {
    const auto [x, y] = cell - corner_;
    if (x < 0 || y < 0 || x >= size_.x || y >= size_.y || steps_[(y * size_.x) + x] < 0) return std::nullopt;
    return steps_[(y * size_.x) + x];
}

std::vector<Int2> Distances::ways_from(Int2 cell) const {
    std::vector<Int2> ways;
    for (const Int2 step : directions) {
        const auto there = from(cell + step);
        if (there && (!from(cell) || there < from(cell))) ways.push_back(cell + step);
    }
    std::ranges::sort(ways, {}, [&](Int2 way) { return std::tuple{*from(way), squared_length(way - goal_), way}; });
    return ways;
}

std::vector<Int2> Distances::cells() const {
    std::vector<std::pair<int, Int2>> reached;
    for (int i = 0; i < std::ssize(steps_); ++i) {
        if (steps_[i] >= 0) reached.emplace_back(steps_[i], corner_ + Int2{i % size_.x, i / size_.x});
    }
    std::ranges::sort(reached);
    std::vector<Int2> sorted(reached.size());
    std::ranges::transform(reached, sorted.begin(), &std::pair<int, Int2>::second);
    return sorted;
}

std::optional<Int2> nearest(const Tiles& map, Int2 from, const std::function<bool(Int2)>& wanted) {
    return widen(map, from, [&](const Distances& distances, int sure) -> std::optional<Int2> {
        const auto cells = distances.cells();
        const auto found = std::ranges::find_if(cells, wanted);
        if (found == cells.end() || distances.from(*found) > sure) return std::nullopt;
        return *found;
    });
}

std::optional<Int2> first_step(const Tiles& map, Int2 from, Int2 to) {
    if (from == to || tile_at(map, to) != ground) return std::nullopt;
    return widen(map, to, [&](const Distances& distances, int sure) -> std::optional<Int2> {
        const auto ways = distances.ways_from(from);
        if (ways.empty() || distances.from(ways.front()) >= sure) return std::nullopt;
        return ways.front();
    });
}

}  // namespace caves
