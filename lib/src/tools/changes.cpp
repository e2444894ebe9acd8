#include "tools/tool_access.hpp"

#include <yore/tools/changes.hpp>

#include <algorithm>

namespace yore {
namespace detail {
namespace {

void set_mark(AnyChange& change, const Mark& mark) {
    change.turn = mark.turn;
    change.order = mark.order;
    change.cause = text_of(mark.cause);
    change.by = mark.by;
}

/// Visits the changes in a column's log from the mark with that index on.
template <class Visit>
void each_logged(const Column& column, std::uint32_t first_mark, const Visit& visit) {
    AnyChange change{ToolAccess::wrap(*column.variable)};
    const Mark* mark = nullptr;
    column.edits(first_mark, [&](const Edit& edit) {
        if (std::exchange(mark, edit.mark) != edit.mark) set_mark(change, *mark);
        change.id = Id{edit.entity};
        change.before = {column.type(), edit.before};
        change.after = {column.type(), edit.after};
        visit(change);
    });
}

}  // namespace
}  // namespace detail

using detail::Access;
using detail::ToolAccess;

bool made_before(const AnyChange& a, const AnyChange& b) {
    const auto place = [](const AnyChange& change) {
        const int stage = change.var != AnyVar::alive() ? 1 : (change.after ? 0 : 2);
        return std::tuple{change.turn, change.order, stage};
    };
    return place(a) < place(b);
}

std::vector<AnyChange> changes_in_turn(const View& world, Turn turn) {
    const World snapshot = Access::snapshot(world);
    const detail::State& state = Access::state(snapshot);
    state.check_turn(turn);
    auto columns = state.changed_after(turn - 1);
    std::erase(columns, state.streams());
    detail::sort_by_name(columns);
    std::vector<AnyChange> changes;
    for (const detail::Column* column : columns) {
        const auto first = column->log.marks_through(turn - 1);
        if (first == column->log.marks_through(turn)) continue;
        detail::each_logged(*column, first, [&](const AnyChange& change) {
            if (change.turn == turn) changes.push_back(change);
        });
    }
    std::ranges::stable_sort(changes, made_before);
    return changes;
}

std::vector<AnyChange> changes_of(const Ent& ent, AnyVar var) {
    std::vector<AnyChange> changes;
    Value before;
    for (const detail::HistoryCursor& at : Access::ForTools::all_changes(ent, ToolAccess::variable(ent, var))) {
        changes.push_back({.var = var,
                           .id = ent.id(),
                           .before = std::exchange(before, at.value()),
                           .after = at.value(),
                           .pruned = at.pruned()});
        detail::set_mark(changes.back(), at.mark());
    }
    std::ranges::reverse(changes);
    return changes;
}

void each_change(const View& world, AnyVar var, const std::function<void(const AnyChange&)>& visit) {
    const World snapshot = Access::snapshot(world);
    const detail::Column* column = ToolAccess::column(Access::state(snapshot), var);
    if (column == nullptr) return;
    AnyChange oldest{.var = var, .turn = std::min(column->known_from, snapshot.turn()), .pruned = true};
    column->first_values().each([&](std::uint32_t entity, const void* cell) {
        oldest.id = Id{entity};
        oldest.after = {column->type(), cell};
        visit(oldest);
    });
    detail::each_logged(*column, column->log.marks.begin(), visit);
}

void each_change_from(const View& world, AnyVar var, Turn first, const std::function<void(const AnyChange&)>& visit) {
    const World snapshot = Access::snapshot(world);
    const detail::Column* column = ToolAccess::column(Access::state(snapshot), var);
    if (column != nullptr) detail::each_logged(*column, column->log.marks_through(first - 1), visit);
}

std::vector<Turn> turns_with_changes(const View& world) {
    std::vector<Turn> turns;
    for (const detail::Column* column : Access::state(world).all_columns()) {
        const detail::ChangeLog& log = column->log;
        for (auto at = log.marks.begin(); at < log.marks.end(); ++at) {
            const Turn turn = log.mark(at).turn;
            if (turns.empty() || turns.back() != turn) turns.push_back(turn);
        }
    }
    std::ranges::sort(turns);
    turns.erase(std::unique(turns.begin(), turns.end()), turns.end());
    return turns;
}

}  // namespace yore
