#pragma once

#include <yore/storage/detail/column.hpp>
#include <yore/types/detail/compiler.hpp>

namespace yore::detail {

/// Whether there is a change up to and including `turn`.
[[nodiscard, YORE_ALWAYS_INLINE]] inline bool has_change_through(const Column& column, Turn turn) {
    const ChunkedLog& marks = column.log.marks;
    return !marks.empty() && reinterpret_cast<const Mark*>(marks.front_span().chunk->item(marks.begin()))->turn <= turn;
}

/// Drops those changes, of which there must be one. It frees whole chunks, and visits only boxes.
[[YORE_ALWAYS_INLINE]] inline void drop_through(Column& column, Turn turn) noexcept {
    ChangeLog& log = column.log;
    const auto [chunk, chunk_end] = log.marks.front_span();
    auto marks_end = log.marks.begin() + 1;
    // A standing Keep drops a mark or two from the first chunk, and a save may drop all.
    const auto* last = reinterpret_cast<const Mark*>(chunk->item(log.marks.begin()));
    const auto few_end = std::min(chunk_end, marks_end + 8);
    for (; marks_end < few_end && last[1].turn <= turn; ++last) ++marks_end;
    std::uint32_t end = 0;
    if (marks_end < few_end) [[likely]] {
        end = last[1].begin;
    } else {
        marks_end = log.marks_through(turn);
        last = &log.mark(marks_end - 1);
        end = log.begin_of(marks_end);
    }
    column.known_from = std::max<Turn>(column.known_from, last->turn);
    column.layout().boxed ? log.records.release_before(end) : log.records.drop_before(end);
    log.marks.drop_before(marks_end);
    column.history.after_prune(log);
}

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
