#pragma once

#include <yore/types/body.hpp>

#include <boost/container/small_vector.hpp>

#include <algorithm>
#include <optional>
#include <string>

namespace yore::detail {

/// `cell + step`, unless no `int` can hold that.
[[nodiscard]] inline std::optional<Int3> shifted(Int3 cell, Int3 step) {
    const auto fits = [](std::int64_t from, int by) { return from + by >= INT32_MIN && from + by <= INT32_MAX; };
    if (!fits(cell.x, step.x) || !fits(cell.y, step.y) || !fits(cell.z, step.z)) return std::nullopt;
    return cell + step;
}

using BodyCells = boost::container::small_vector<Int3, 4>;

/// Visits what a body covers with its corner on `corner`, in order of z, y and x, for as long as `visit` returns true.
/// Cells past the last `int` are left out. False if it was stopped.
template <class Visit>
[[YORE_ALWAYS_INLINE]] inline bool all_cells(Body body, Int3 corner, Visit visit) {
    if (body == Body{}) return visit(corner);
    const auto side = [](int length, int from) {
        return static_cast<int>(
            std::min<std::int64_t>(std::min(length, Body::longest_side), std::int64_t{INT32_MAX} - from + 1));
    };
    const Int3 end{side(body.width, corner.x), side(body.height, corner.y), side(body.depth, corner.z)};
    for (int z = 0; z < end.z; ++z) {
        for (int y = 0; y < end.y; ++y) {
            for (int x = 0; x < end.x; ++x) {
                if ((body.gaps == 0 || body.covers({x, y, z})) && !visit(corner + Int3{x, y, z})) return false;
            }
        }
    }
    return true;
}

/// The same for all of them.
template <class Visit>
[[YORE_ALWAYS_INLINE]] inline void each_cell(Body body, Int3 corner, Visit visit) {
    all_cells(body, corner, [&](Int3 cell) {
        visit(cell);
        return true;
    });
}

/// The same cells as a list.
[[nodiscard]] BodyCells cells_of(Body body, Int3 corner);

/// A body and the place of its corner.
struct PlacedBody {
    Body body;
    Int3 corner;
};

/// The body that covers just these cells, of which there is at least one. Throws `Error` if it is too large.
[[nodiscard]] PlacedBody body_over(const BodyCells& cells);

/// The offsets from its corner of the cells that are left out.
[[nodiscard]] BodyCells gaps_of(Body body);

/// Whether a body with its corner on `corner` has `cell`.
[[nodiscard]] bool covers(Body body, Int3 corner, Int3 cell);

/// What is wrong with a body whose members were set one by one or loaded, such as "has no cells". Empty if nothing is.
[[nodiscard]] std::string flaw_of(Body body);

}  // namespace yore::detail
