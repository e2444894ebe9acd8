#pragma once

#include <yore/types/point.hpp>

#include <array>
#include <cstdint>
#include <optional>

namespace yore::detail {

/// No swept move has more steps, and no knock-back more cells.
inline constexpr int longest_path = 10'000;

/// `to - from`, which may not fit an `int`.
using Offset = std::array<std::int64_t, 3>;
[[nodiscard]] Offset offset_between(Int3 from, Int3 to);

/// The sign of each coordinate of `to - from`.
[[nodiscard]] Int3 direction_between(Int3 from, Int3 to);

/// The places that a move takes a unit through: a line of single steps if it is swept, and otherwise one jump.
class Path {
public:
    Path(Int3 from, Int3 to, bool swept);

    [[nodiscard]] std::int64_t steps() const { return steps_; }
    /// Where it is after that many steps, up to `longest_path`.
    [[nodiscard]] Int3 operator[](std::int64_t step) const;
    /// After how many steps it is at `place`, if it ever is within `longest_path`.
    [[nodiscard]] std::optional<int> steps_to(Int3 place) const;

private:
    Int3 from_;
    Offset offset_;
    std::int64_t steps_ = 0;
};

/// The point halfway along a diagonal step, and the line on which the step passes through it.
struct Midpoint {
    Int3 low;   ///< The lowest of the cells around it.
    Int3 axes;  ///< 1 for each coordinate that the step changes.
    Int3 line;  ///< The step or its opposite, whichever is greater.
};

/// Nothing unless the step between these neighbours is diagonal.
[[nodiscard]] std::optional<Midpoint> midpoint_of(Int3 from, Int3 to);

}  // namespace yore::detail
