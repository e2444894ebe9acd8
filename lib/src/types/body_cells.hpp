#pragma once

#include <yore/types/body.hpp>

#include <boost/container/small_vector.hpp>

#include <optional>
#include <string>

namespace yore::detail {

/// `cell + step`, unless no `int` can hold that.
[[nodiscard]] std::optional<Int3> shifted(Int3 cell, Int3 step);

using BodyCells = boost::container::small_vector<Int3, 4>;

/// What a body covers with its corner on `corner`, in order of z, y and x. Cells past the last `int` are left out.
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
