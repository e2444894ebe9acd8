#include "tools/tool_access.hpp"

#include <yore/conflict/board_from.hpp>
#include <yore/tools/any_board.hpp>
#include <yore/tools/values.hpp>

namespace yore {
namespace {

void require_grid_of_tiles(AnyVar tiles) {
    if (tiles.type().kind() != TypeKind::grid) throw TypeMismatch{"a board needs a grid, and not " + tiles.label()};
}

}  // namespace

Board<Int2> AnyBoardFrom::of_level(const View& world, Id level) const {
    require_grid_of_tiles(tiles);
    const Value grid = tiles.at(world, level);
    return {.size = size_of(grid), .wall = [grid, test = is_wall](Int2 cell) { return test(cell_of(grid, cell)); }};
}

Board<Location> AnyBoardFrom::of_all_levels(const View& world) const {
    require_grid_of_tiles(tiles);
    const detail::Variable& variable = detail::ToolAccess::variable(detail::Access::state(world), tiles);
    return {.wall = [grids = detail::LevelGrids{world, variable}, type = variable.type, test = is_wall](Location at) {
        const Value grid{*type, grids.of(at.level)};
        return !Board<Int2>{.size = size_of(grid)}.contains(at.cell) || test(cell_of(grid, at.cell));
    }};
}

}  // namespace yore
