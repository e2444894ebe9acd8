#include "storage/prune.hpp"
#include "world/access.hpp"

#include <fmt/format.h>

namespace yore {
namespace detail {
namespace {

/// The id counter needs no log of its own: it is the number of the next spawn.
void rewind_id_counter(State& state, Turn turn) {
    const Log& log = state.entities().log;
    for (auto i = log.records_through(turn); i < log.records.end(); ++i) {
        if (log.record(i).erases()) continue;
        state.next_id = log.record(i).slot();
        return;
    }
}

}  // namespace

void rewind(State& state, Turn turn, Ahead* ahead) {
    rewind_id_counter(state, turn);
    state.each_with_history([&](std::uint32_t slot) {
        auto& column = state.columns[slot];
        if (!column->changed_after(turn)) return;
        if (ahead != nullptr && ahead->size() <= slot) ahead->resize(slot + 1);
        if (ahead != nullptr && !(*ahead)[slot]) (*ahead)[slot] = std::make_unique<Log>(column->cells.layout());
        column.own().rewind(turn, ahead != nullptr ? (*ahead)[slot].get() : nullptr);
    });
    state.turn = turn;
    if (state.barrier > turn) state.barrier = turn;
}

void replay(State& state, Turn turn, Ahead& ahead) {
    for (std::size_t slot = 0; slot < ahead.size(); ++slot) {
        const Mark* waiting = ahead[slot] ? ahead[slot]->last_mark() : nullptr;
        if (waiting != nullptr && waiting->turn <= turn)
            state.own(*state.columns[slot]->variable).replay(turn, *ahead[slot]);
    }
    const Log& log = state.entities().log;
    for (auto i = log.records.end(), from = log.records_through(std::min(state.turn, turn - 1)); i > from; --i) {
        if (log.record(i - 1).erases()) continue;
        state.next_id = std::max(state.next_id, log.record(i - 1).slot() + 1);
        break;
    }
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
    for (auto& column : own.columns) {
        if (column && turn < column->known_from) detail::open_gaps(column);
    }
    return past;
}

}  // namespace yore
