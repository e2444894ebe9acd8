#pragma once

#include <yore/storage/detail/column.hpp>

namespace yore::detail {

/// Whether there is a change up to and including `turn`.
[[nodiscard]] inline bool has_change_through(const Column& column, Turn turn) {
    return !column.log.marks.empty() && column.log.mark(column.log.marks.begin()).turn <= turn;
}

/// Drops those changes, of which there must be one. It frees whole chunks, and visits only boxes.
void drop_through(Column& column, Turn turn) noexcept;

/// Indices have 32 bits, and under a standing Keep they climb for ever: the same column, with them counted from 0.
[[nodiscard]] Ref<Column> renumbered(const Column& column);
[[nodiscard]] inline bool needs_renumbering(const Column& column) {
    return column.log.records.begin() > UINT32_MAX / 2 && column.log.records.size() < UINT32_MAX / 4;
}

/// Says whether an entity keeps its history, given the index of its newest record.
using Survives = Callback<bool(std::uint32_t entity, std::uint32_t newest)>;

/// The column with the `count` newest changes of each entity that survives, and nothing of the others; null if that
/// is all of it. O(column).
[[nodiscard]] Ref<Column> keep_newest(const Column& column, std::uint32_t count, Survives survives);

/// For a column that was rewound into its pruned stretch: every value that has no record becomes a gap.
void open_gaps(Column& column);

/// Gives a value of the new column, from a cell of the old and from the entity's previous value in the old and
/// the new. The last two are null where there was none.
using Recast = Callback<Value(const void* cell, const void* cell_before, const void* recast_before)>;

/// The same history under another variable.
[[nodiscard]] Ref<Column> recast(const Column& column, const Variable& variable, Recast convert);

}  // namespace yore::detail
