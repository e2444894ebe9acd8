#pragma once

#include "world/access.hpp"

namespace yore::detail {

/// The turns that were undone, and the rest points among them.
struct UndoneTurns {
    RedoLog changes;
    Turn tip = 0;  ///< The last of those turns, or the cursor if there are none.
    std::vector<Turn> rests;
};

/// One line of play: what a `Timeline` holds, and an autosave records.
struct TimelineState {
    World world;  ///< At the cursor.
    RedoLog ahead;
    Turn tip = world.turn();
    std::vector<Turn> rests;                                     ///< In order.
    std::optional<Turn> barrier = Access::state(world).barrier;  ///< The world's; see `set_barrier`.

    void set_barrier(std::optional<Turn> turn) { barrier = Access::own(world).barrier = turn; }

    /// Moves the cursor to a turn from `earliest_whole(world)` to `tip`. All or nothing. O(changes passed).
    void seek(Turn turn);

    /// For a world that has just made a new turn: cuts off what lay ahead of the old cursor, and returns it.
    UndoneTurns branch();
    /// Takes back that turn, and puts back what `branch` returned.
    void unbranch(UndoneTurns future);

    void add_rest(Turn turn);
    /// Forgets the rest points that pruning has put out of reach, but for the newest.
    void forget_rests_before(Turn turn);

    /// O(variables and rest points).
    [[nodiscard]] TimelineState copy() const;

    /// Visits the world at each turn ahead of the cursor.
    void each_ahead(Callback<void(const World&)> visit) const;
};

/// The first turn of which every saved variable is still known.
[[nodiscard]] Turn earliest_whole(const World& world);

}  // namespace yore::detail
