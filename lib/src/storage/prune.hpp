#pragma once

#include <yore/storage/detail/column.hpp>

namespace yore::detail {

/// Drops the changes up to and including `turn`. O(changes dropped).
void drop_through(Ref<Column>& column, Turn turn);

/// Keeps the `count` newest changes of each slot that `survives`, and nothing of the others. O(column).
void keep_newest(Ref<Column>& column, std::uint32_t count, Callback<bool(std::uint32_t)> survives);

/// For a column that was rewound into its pruned stretch: every value that has no record becomes a gap.
void open_gaps(Ref<Column>& column);

/// Gives a value of the new column, from a cell of the old and from the slot's previous value in the old and
/// the new. The last two are null where there was none.
using Recast = Callback<Value(const void* cell, const void* cell_before, const void* recast_before)>;

/// The same history under another variable.
[[nodiscard]] Ref<Column> recast(const Column& column, const Variable& variable, Recast convert);

}  // namespace yore::detail
