#pragma once

#include <yore/storage/clock_entry.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/world/draft.hpp>

#include <optional>
#include <vector>

namespace yore {
namespace detail {
struct ClockVariables;
}

/// Says who acts next, where actors differ in speed and effects run out. A world has one clock, and holds all of its
/// state, so it saves, undoes, forks and merges; any two `Clock`s are the same. No schema need declare its variables.
///
/// Ties go in the order of scheduling, and the destroyed drop out. Each call costs O(log n) for each entity that it
/// gives or changes. After a load, `peek` and `upcoming` sort everybody until the first `schedule` or `advance`.
class Clock {
public:
    YORE_API Clock();

    /// Makes the entity due `delay` ticks from now, in place of whatever was scheduled or paused for it.
    /// Throws `Error` for a negative delay, or one that ends past the largest `Ticks`.
    YORE_API void schedule(Draft& next, Id id, Ticks delay) const;
    /// Takes it off the clock, if it is there.
    void cancel(Draft& next, Id id) const { next.erase(id, entry_); }

    /// Takes the earliest off the clock, and makes its time now. Nothing if nobody is due.
    YORE_API std::optional<Id> advance(Draft& next) const;
    /// The same for all who are due on the earliest tick, in order.
    YORE_API std::vector<Id> advance_tick(Draft& next) const;

    /// Stops the entity's time, if it is scheduled. The rest of the clock runs on.
    YORE_API void pause(Draft& next, Id id) const;
    /// If it is paused, makes it due after the time that it had left. In a tie it has its old place in the order.
    YORE_API void resume(Draft& next, Id id) const;

    /// It starts at 0, and never goes back.
    [[nodiscard]] YORE_API Ticks now(const View& world) const;
    /// The time at which it is due. Nothing if it is paused or not scheduled.
    [[nodiscard]] YORE_API std::optional<Ticks> due(const View& world, Id id) const;
    /// How long it has left, paused or not.
    [[nodiscard]] YORE_API std::optional<Ticks> remaining(const View& world, Id id) const;
    [[nodiscard]] bool paused(const View& world, Id id) const { return world.get_or(id, entry_, {}).paused; }

    /// Whom `advance` would take.
    [[nodiscard]] YORE_API std::optional<Id> peek(const View& world) const;
    /// The first `count` that are due, or all if there are fewer, in order.
    [[nodiscard]] YORE_API std::vector<Id> upcoming(const View& world, std::size_t count) const;

    /// The variable of those who are scheduled or paused, for queries, history, `Keep` and merge policies.
    [[nodiscard]] const Var<ClockEntry>& entry() const { return entry_; }

private:
    /// Takes off the clock one that is due at that time.
    YORE_API void take(Draft& next, Id id, Ticks time) const;

    const detail::ClockVariables* variables_;
    Var<ClockEntry> entry_;
};

}  // namespace yore
