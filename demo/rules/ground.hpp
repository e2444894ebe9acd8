#pragma once

#include <yore/storage/grid.hpp>
#include <yore/types/point.hpp>

#include <array>
#include <functional>
#include <optional>
#include <vector>

namespace caves {

using yore::Int2;
using Tiles = yore::Grid<char>;

inline constexpr char rock = '#';
inline constexpr char ground = '.';
inline constexpr char lava = '~';

inline constexpr std::array<Int2, 8> directions{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};

/// Rock, outside the map.
[[nodiscard]] char tile_at(const Tiles& map, Int2 cell);
[[nodiscard]] std::vector<Int2> open_cells(const Tiles& map);
/// As a king moves.
[[nodiscard]] int steps_between(Int2 a, Int2 b);
[[nodiscard]] bool in_circle(Int2 offset, int radius);

/// The cells in sight of `eye`, sorted. Whoever is seen sees back. O(radius²).
[[nodiscard]] std::vector<Int2> field_of_view(const Tiles& map, Int2 eye, int radius);

/// How far it is over safe ground to one cell, from the cells within `radius` of it. O(radius²).
class Distances {
public:
    Distances(const Tiles& map, Int2 goal, int radius);

    [[nodiscard]] std::optional<int> from(Int2 cell) const;
    /// The neighbours of `cell` that are nearer to the goal, straightest first.
    [[nodiscard]] std::vector<Int2> ways_from(Int2 cell) const;
    /// The cells that lead to the goal, nearest first.
    [[nodiscard]] std::vector<Int2> cells() const;

private:
    Int2 goal_;
    Int2 corner_;
    Int2 size_;
    std::vector<int> steps_;  ///< By rows; negative where there is no way.
};

/// The wanted cell that is the shortest walk away. It searches no further than it must.
[[nodiscard]] std::optional<Int2> nearest(const Tiles& map, Int2 from, const std::function<bool(Int2)>& wanted);
/// The first cell of a shortest safe walk, if there is one.
[[nodiscard]] std::optional<Int2> first_step(const Tiles& map, Int2 from, Int2 to);

}  // namespace caves
