#pragma once

// Which write of a turn is behind a failure.

#include "harness/playtest/runner.hpp"

namespace yore::detail {

/// One write of a turn. A spawn or a destroy is a write of the world's own column.
struct TurnWrite {
    Id id;
    const Variable* variable;
    Value before;
    Value after;
    Cause cause;
    std::uint32_t order;

    [[nodiscard]] bool is_spawn_or_destroy() const { return variable->column_key == entities_key; }
};

/// What the game wrote from that moment on, in the order of its causes. Within a cause, spawns are first and destroys
/// last.
[[nodiscard]] std::vector<TurnWrite> writes_since(const View& world, Moment moment);

/// Makes that write, under its cause, unless it has nothing left to change.
void write_again(Draft& next, const TurnWrite& write);

/// Of two worlds that should be the same, the value that differs and was written first, as a sentence in which the two
/// phrases name them. Sets the failure's entity, variable and cause. Nothing if no value differs.
[[nodiscard]] std::optional<std::string> blame_difference(PlaytestFailure& failure, const World& first,
                                                          const World& second, std::string_view in_first,
                                                          std::string_view in_second);

/// For a broken invariant or schema: makes the failed turn again one write at a time, to find the write after which it
/// stayed broken, and adds that to the run's failure.
void blame_write(const Runner& runner, GameRun& run);

}  // namespace yore::detail
