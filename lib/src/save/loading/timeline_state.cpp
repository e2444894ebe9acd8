#include "save/loading/timeline_state.hpp"

#include <algorithm>

namespace yore::detail {
namespace {

/// Back if `backwards`, even where a failure has left the columns at different turns.
void move_cursor(World& world, RedoLog& ahead, Turn turn, bool backwards) {
    backwards ? rewind(Access::own(world), turn, &ahead) : replay(Access::own(world), turn, ahead);
}

}  // namespace

void TimelineState::seek(Turn turn) {
    const Turn start = world.turn();
    try {
        move_cursor(world, ahead, turn, turn < start);
        if (turn < start) erase_undone_transients(Access::own(world));
    } catch (...) {
        try {
            move_cursor(world, ahead, start, turn >= start);
        } catch (...) {
            Access::spoil(world);  // Out of memory both ways: no world is better than half a turn.
        }
        throw;
    }
}

UndoneTurns TimelineState::branch() {
    const auto beyond = std::ranges::lower_bound(rests, world.turn());
    UndoneTurns future{.tip = tip, .rests = {beyond, rests.end()}};
    future.changes.swap(ahead);
    rests.erase(beyond, rests.end());
    tip = world.turn();
    return future;
}

void TimelineState::unbranch(UndoneTurns future) {
    rewind(Access::own(world), world.turn() - 1);
    ahead = std::move(future.changes);
    tip = future.tip;
    rests.insert(rests.end(), future.rests.begin(), future.rests.end());
}

void TimelineState::add_rest(Turn turn) {
    const auto place = std::ranges::lower_bound(rests, turn);
    if (place == rests.end() || *place != turn) rests.insert(place, turn);
}

void TimelineState::forget_rests_before(Turn turn) {
    if (rests.size() > 1 && rests[1] < turn) rests.erase(rests.begin(), std::ranges::lower_bound(rests, turn) - 1);
}

TimelineState TimelineState::copy() const {
    TimelineState same{.world = world, .tip = tip, .rests = rests, .barrier = barrier};
    same.ahead = RedoLog{ahead};
    return same;
}

void TimelineState::each_ahead(Callback<void(const World&)> visit) const {
    if (tip == world.turn()) return;
    TimelineState copy = this->copy();
    while (copy.world.turn() < tip) {
        copy.seek(copy.world.turn() + 1);
        visit(copy.world);
    }
}

Turn earliest_whole(const World& world) {
    const State& state = Access::state(world);
    Turn earliest = state.horizon;
    state.columns.each([&](const Column& column) {
        if (column.known_from > earliest && is_persistent(state, *column.variable)) earliest = column.known_from;
    });
    return std::min(earliest, state.turn);
}

}  // namespace yore::detail
