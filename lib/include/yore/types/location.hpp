#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/types/id.hpp>
#include <yore/types/point.hpp>

namespace yore {

/// A cell on a level, which is an entity. Adding a step keeps the level. Ordered by level, then cell.
struct YORE_VISIBLE Location {
    Id level;
    Int2 cell;

    friend constexpr auto operator<=>(Location, Location) = default;
    friend constexpr Location operator+(Location from, Int2 step) { return {from.level, from.cell + step}; }
    friend constexpr Location operator-(Location from, Int2 step) { return {from.level, from.cell - step}; }
    constexpr Location& operator+=(Int2 step) { return *this = *this + step; }
    constexpr Location& operator-=(Int2 step) { return *this = *this - step; }
};

/// As `(4, 2) on level 7`.
YORE_API std::ostream& operator<<(std::ostream& out, Location location);

}  // namespace yore

/// @cond
template <>
struct std::hash<yore::Location> {
    std::size_t operator()(yore::Location at) const noexcept {
        return std::hash<yore::Int3>{}({at.cell.x, at.cell.y, static_cast<int>(at.level.number())});
    }
};
/// @endcond
