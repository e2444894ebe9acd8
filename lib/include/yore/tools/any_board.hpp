#pragma once

#include <yore/conflict/board.hpp>
#include <yore/tools/any_var.hpp>

namespace yore {

/// `board_from` for tiles of any type. Both calls throw `TypeMismatch` unless `tiles` holds a grid.
struct AnyBoardFrom {
    AnyVar tiles;
    std::function<bool(const Value& tile)> is_wall;

    /// The board of one level, or of `yore::global`. Throws `MissingVar` if that has no grid.
    [[nodiscard]] YORE_API Board<Int2> of_level(const View& world, Id level = global) const;
    /// The board on which each level has its own grid.
    [[nodiscard]] YORE_API Board<Location> of_all_levels(const View& world) const;
};

}  // namespace yore
