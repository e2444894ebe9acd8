#pragma once

#include <yore/storage/detail/column.hpp>
#include <yore/types/detail/compiler.hpp>

namespace yore::detail {

/// Whether there is a change up to and including `turn`.
[[nodiscard]] inline bool has_change_through(const Column& column, Turn turn) {
    return !column.log.marks.empty() && column.log.mark(column.log.marks.begin()).turn <= turn;
}

/// Drops those changes, of which there must be one. It frees whole chunks, and visits only boxes.
void drop_through(Column& column, Turn turn) noexcept;

/// Drops `count` marks, of which the last has the turn `last`, and the records before the index `end`.
[[YORE_ALWAYS_INLINE]] inline void drop_marks(Column& column, std::uint32_t count, Turn last,
                                              std::uint32_t end) noexcept {
    ChangeLog& log = column.log;
    column.known_from = std::max(column.known_from, last);
    column.layout().boxed ? log.records.release_before(end) : log.records.drop_before(end);
    log.marks.drop_before(log.marks.begin() + count);
    column.history.after_prune(log);
}

/// `drop_through` for what a standing Keep drops in most turns: none or a few marks of the first chunk. False, with
/// nothing done, if there is more to it.
[[nodiscard, YORE_ALWAYS_INLINE]] inline bool try_drop_through(Column& column, Turn turn) noexcept {
    ChangeLog& log = column.log;
    const auto [front, end] = log.marks.front_items(sizeof(Mark));
    const auto* kept = reinterpret_cast<const Mark*>(front);
    std::uint32_t count = 0;
    for (;; ++kept, ++count) {
        if (kept == reinterpret_cast<const Mark*>(end)) [[unlikely]]
            return false;
        if (kept->turn > turn) break;
    }
    if (count != 0) drop_marks(column, count, kept[-1].turn, kept->begin);
    return true;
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
