#pragma once

#include <yore/conflict/unit.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/types/detail/lifted.hpp>

#include <functional>
#include <optional>
#include <vector>

namespace yore {

/// The ground of a graph. Each part may be left out. The functions must give the same answer whenever asked.
template <AnyPlace Place = Int2>
struct Board {
    std::function<bool(const Place&)> wall;
    std::function<bool(const Place&)> stackable;  ///< Such a place has room for all.
    /// Where a unit that gives way may step from a place. Moves need no link.
    std::function<std::vector<Place>(const Place&)> neighbours;

    [[nodiscard]] bool open(const Place& place) const { return !wall || !wall(place); }
    [[nodiscard]] bool stacks(const Place& place) const { return stackable && stackable(place); }
};

/// The ground of a grid. Each part may be left out. The functions must give the same answer whenever asked.
template <AnyPlace Place>
    requires GridPlace<Place>
struct Board<Place> {
    /// Each coordinate runs from 0 to below this; for `Location`s, on every level. Without it there is no edge.
    std::optional<std::conditional_t<std::same_as<Place, Int3>, Int3, Int2>> size;
    std::function<bool(Place)> wall;       ///< Asked only of cells within `size`.
    std::function<bool(Place)> stackable;  ///< Such a cell has room for all. Asked only of cells within `size`.
    /// For `Int3`: whether a unit that scatters may step from a cell to the open one just above or below it.
    /// Without it, each z is a level of its own.
    std::function<bool(Place from, Place to)> climbable;

    [[nodiscard]] bool contains(Place place) const {
        if (!size) return true;
        const Int3 cell = detail::lifted(place);
        if constexpr (std::same_as<Place, Int3>) {
            if (cell.z < 0 || cell.z >= size->z) return false;
        }
        return cell.x >= 0 && cell.x < size->x && cell.y >= 0 && cell.y < size->y;
    }
    [[nodiscard, YORE_ALWAYS_INLINE]] bool open(Place cell) const { return contains(cell) && (!wall || !wall(cell)); }
    [[nodiscard, YORE_ALWAYS_INLINE]] bool stacks(Place cell) const {
        return stackable && contains(cell) && stackable(cell);
    }
};

}  // namespace yore
