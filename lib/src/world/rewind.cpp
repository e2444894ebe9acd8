#include "storage/packed/packed.hpp"
#include "storage/prune.hpp"
#include "world/access.hpp"
#include "world/conversion.hpp"
#include "world/links/links.hpp"

#include <fmt/format.h>

namespace yore {
namespace detail {
namespace {

/// The id counter needs no log of its own: it is the number of the next spawn.
void rewind_id_counter(State& state, Turn turn) {
    const ChangeLog& log = state.entities().log;
    for (auto i = log.records_through(turn); i < log.records.end(); ++i) {
        if (log.record(i).erases()) continue;
        state.next_id = log.record(i).entity();
        return;
    }
}

/// The column may have been bound to a C++ type since these changes were undone.
ChangeLog& log_for(UndoneChanges& undone, const Variable& variable) {
    if (undone.log && undone.variable != &variable) {
        const ChangeLog& old = *undone.log;
        const Type& from = *undone.variable->type;
        const Layout layout = variable.type->layout;
        ChangeLog fresh{layout};
        for (auto at = old.marks.begin(); at < old.marks.end(); ++at) {
            fresh.stamp(old.mark(at));
            old.each_record(old.begin_of(at), old.begin_of(at + 1), [&](const Record& record, std::uint32_t) {
                const Value was = stored_value(*undone.variable, record.old(from.layout));
                fresh.append(layout, record, was ? Conversion{from, *variable.type}(was.cell()) : was);
            });
        }
        undone.log.emplace(fresh);
    }
    if (!undone.log) undone.log.emplace(variable.type->layout);
    undone.variable = &variable;
    return *undone.log;
}

}  // namespace

void rewind(State& state, Turn turn, RedoLog* redo, const std::vector<PackedOriginal>* originals) {
    rewind_id_counter(state, turn);
    if (state.link_indexes) rewind_links(state, turn);
    state.columns.each_active([&](const Column& column, std::uint32_t place) {
        if (!column.changed_after(turn)) return;
        Column& own = state.own(place);
        own.rewind(turn, redo != nullptr ? &log_for((*redo)[own.variable->column_key], *own.variable) : nullptr,
                   originals);
        state.has_per_turn = state.has_per_turn || own.variable->per_turn;
    });
    state.turn = turn;
    state.events_split = false;
    if (state.barrier > turn) state.barrier = turn;
}

void replay(State& state, Turn turn, RedoLog& redo) {
    for (auto& [key, undone] : redo) {
        const Mark* waiting = undone.log ? undone.log->last_mark() : nullptr;
        if (waiting == nullptr || waiting->turn > turn) continue;
        Column& own = state.own(State::usual_variable(*state.columns.find(key)));
        own.replay(turn, log_for(undone, *own.variable));
    }
    const ChangeLog& log = state.entities().log;
    for (auto i = log.records.end(), from = log.records_through(std::min(state.turn, turn - 1)); i > from; --i) {
        if (log.record(i - 1).erases()) continue;
        state.next_id = std::max(state.next_id, log.record(i - 1).entity() + 1);
        break;
    }
    if (state.link_indexes) close_links(state);
    state.turn = turn;
}

}  // namespace detail

World View::as_of(Turn turn) const {
    using detail::Access;
    state().check_turn(turn);
    if (turn < state().horizon) {
        throw Pruned{
            fmt::format("turn {} was pruned: this world knows its entities from turn {} on; keep more with yore::Keep",
                        turn, state().horizon)};
    }
    World past = Access::snapshot(*this);
    if (turn == state().turn) return past;
    detail::State& own = Access::own(past);
    detail::rewind(own, turn);
    for (const detail::Column* column : own.all_columns()) {
        if (turn < column->known_from) detail::open_gaps(own.own(detail::State::usual_variable(*column)));
    }
    return past;
}

}  // namespace yore
