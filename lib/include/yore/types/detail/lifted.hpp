#pragma once

// Lets one piece of code serve every kind of grid.

#include <yore/types/location.hpp>
#include <yore/types/point.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>

namespace yore::detail {

constexpr Int3 lifted(Int2 cell) { return {cell.x, cell.y, 0}; }
constexpr Int3 lifted(Int3 cell) { return cell; }
/// The z stands for the level, and is no distance.
constexpr Int3 lifted(Location at) { return {at.cell.x, at.cell.y, static_cast<int>(at.level.number())}; }

template <class Place>
constexpr Place lowered(Int3 cell) {
    if constexpr (std::same_as<Place, Int2>) {
        return {cell.x, cell.y};
    } else if constexpr (std::same_as<Place, Location>) {
        return {Id{static_cast<std::uint32_t>(cell.z)}, {cell.x, cell.y}};
    } else {
        return cell;
    }
}

/// The smallest box around some cells.
struct Bounds {
    Int3 low{INT32_MAX, INT32_MAX, INT32_MAX};
    Int3 high{INT32_MIN, INT32_MIN, INT32_MIN};

    constexpr void add(Int3 cell) {
        low = {std::min(low.x, cell.x), std::min(low.y, cell.y), std::min(low.z, cell.z)};
        high = {std::max(high.x, cell.x), std::max(high.y, cell.y), std::max(high.z, cell.z)};
    }

    [[nodiscard]] constexpr bool contains(Int3 p) const {
        return p.x >= low.x && p.x <= high.x && p.y >= low.y && p.y <= high.y && p.z >= low.z && p.z <= high.z;
    }
    /// The cells along one axis, as a real number, so that products cannot overflow.
    [[nodiscard]] constexpr double along(int Int3::* axis) const { return std::max(0.0, 1.0 + high.*axis - low.*axis); }
};

}  // namespace yore::detail
