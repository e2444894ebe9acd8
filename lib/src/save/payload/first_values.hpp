#pragma once

// The values of a column that are older than all its changes. See docs/format.md.

#include "save/payload/runs.hpp"

namespace yore::detail {

void write_first_values(Out& out, BatchWriter& values, const Column& column);

/// Into an empty column. Returns one past the highest entity that has a value. Throws `UnreadableSave`.
[[nodiscard]] std::uint32_t read_first_values(In& in, BatchReader& values, const Type& saved, Column& column,
                                              EntityRange entities);

}  // namespace yore::detail
