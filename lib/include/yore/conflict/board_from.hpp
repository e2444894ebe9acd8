#pragma once

#include <yore/conflict/board.hpp>
#include <yore/storage/grid.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/world/view.hpp>

namespace yore {
namespace detail {

/// The grid of every level, as they were in a world or a draft when this was made.
class LevelGrids {
public:
    YORE_API LevelGrids(const View& world, const Variable& tiles);

    /// The cell of the level's grid. Throws `MissingVar` if it has none.
    [[nodiscard]] YORE_API const void* of(Id level) const;

private:
    Ref<State> state_;
    const Variable* tiles_;
};

}  // namespace detail

/// What `board_from` gives: the `board` of a `Movement<Int2>` or of a `Movement<Location>`.
template <class Tile, class IsWall>
struct BoardFrom {
    Var<Grid<Tile>> tiles;
    IsWall is_wall;

    /// The board of one level, or of `yore::global`. Throws `MissingVar` if that has no grid.
    Board<Int2> operator()(const View& world, Id level = global) const {
        const Grid<Tile> grid = world.at(level, tiles);
        return {.size = Int2{grid.width(), grid.height()},
                .wall = [grid, test = is_wall](Int2 cell) -> bool { return test(grid[cell]); }};
    }

    operator std::function<Board<Location>(const View&)>() const {
        return [from = *this](const View& world) {
            const detail::LevelGrids grids{world, from.tiles.variable()};
            return Board<Location>{.wall = [grids, test = from.is_wall](Location at) -> bool {
                const auto& grid = detail::read_cell<Grid<Tile>>(grids.of(at.level));
                return !grid.contains(at.cell) || test(grid[at.cell]);
            }};
        };
    }
};

/// For `Movement::board`: the grid in `tiles`, with a wall wherever `is_wall(tile)` and all around it. That is the grid
/// of `yore::global` or, where places are `Location`s, each level's own.
template <class Tile, std::predicate<const Tile&> IsWall>
[[nodiscard]] BoardFrom<Tile, IsWall> board_from(const Var<Grid<Tile>>& tiles, IsWall is_wall) {
    return {tiles, std::move(is_wall)};
}

}  // namespace yore
