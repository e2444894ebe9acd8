#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/types/point.hpp>

#include <bit>
#include <cstdint>

namespace yore {

/// The cells that a unit covers: a box that has the unit's place as its lowest corner, less any gaps.
struct YORE_VISIBLE Body {
    static constexpr int longest_side = 8;
    /// A box of more cells than this cannot have gaps.
    static constexpr int most_cells_with_gaps = 32;

    std::uint8_t width = 1;
    std::uint8_t height = 1;
    std::uint16_t depth = 1;  ///< Wider only so that there is no padding, and two bodies compare as one word.
    std::uint32_t gaps = 0;   ///< A bit for each cell that is left out, counting along x, then y, then z.

    /// One cell.
    constexpr Body() = default;
    /// Throws `Error` unless each side is from 1 to `longest_side`.
    YORE_API Body(int along_x, int along_y, int along_z = 1);

    /// This body less the cell at `offset` from its corner. Throws `Error` if that is outside it, or its last cell.
    [[nodiscard]] YORE_API Body without(Int3 offset) const;

    /// Whether it has the cell at `offset` from its corner.
    [[nodiscard]] constexpr bool covers(Int3 offset) const {
        const auto inside = [](int along, int side) { return along >= 0 && along < side && along < longest_side; };
        if (!inside(offset.x, width) || !inside(offset.y, height) || !inside(offset.z, depth)) return false;
        const int bit = (((offset.z * height) + offset.y) * width) + offset.x;
        return bit >= most_cells_with_gaps || (gaps >> static_cast<unsigned>(bit) & 1U) == 0;
    }

    friend constexpr bool operator==(Body a, Body b) {
        return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
    }
};

}  // namespace yore
