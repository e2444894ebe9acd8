#pragma once

// The hash of a large grid: the sum over its cells of a weight for the place times a hash of the value.

#include <yore/storage/grid.hpp>

namespace yore::detail {

/// A smaller grid is hashed cell by cell, as every release has done.
[[nodiscard]] inline bool is_summed(const Tiles& grid) { return grid.width() * grid.height() > 8192; }

/// The grid's sum once `p` holds `cell`. Costs the old value and the new.
[[nodiscard]] GridSum sum_after_edit(const Tiles& grid, Int2 p, const void* cell);

/// Costs the fill value. Throws `Error` if a cell cannot be saved.
[[nodiscard]] std::uint64_t grid_hash(const Type& element, const Tiles& grid);

}  // namespace yore::detail
