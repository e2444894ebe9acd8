#include "world/clock_variables.hpp"

#include <yore/systems/clock.hpp>

#include <algorithm>

namespace yore {
namespace {

using detail::Due;

/// Visits those who are due from the earliest on, for as long as `visit` returns true.
void each_due(const View& world, const Var<ClockEntry>& entry, detail::Callback<bool(const Due&)> visit) {
    const detail::Column* column = detail::searched(detail::Access::state(world), entry.variable());
    if (column == nullptr) return;
    if (column->index) return column->index->queue().each(visit);
    detail::ValueIndex{detail::queue_indexing, column->cells}.queue().each(visit);
}

std::optional<Due> earliest_due(const View& world, const Var<ClockEntry>& entry) {
    std::optional<Due> earliest;
    each_due(world, entry, [&](const Due& due) {
        earliest = due;
        return false;
    });
    return earliest;
}

}  // namespace

Clock::Clock() : variables_{&detail::ClockVariables::get()}, entry_{variables_->entry} {}

Ticks Clock::now(const View& world) const { return variables_->now_in(detail::Access::state(world)); }

void Clock::schedule(Draft& next, Id id, Ticks delay) const {
    const auto order = variables_->count_in(detail::Access::state(next));
    next.set(id, entry_, {detail::due_after(now(next), delay, id), order});
    next.set(global, variables_->count, order + 1);
    detail::keep_queue(next);
}

void Clock::take(Draft& next, Id id, Ticks time) const {
    // After a merge, somebody may be overdue.
    if (time > now(next)) next.set(global, variables_->now, time);
    next.erase(id, entry_);
    detail::keep_queue(next);
}

std::optional<Id> Clock::advance(Draft& next) const {
    const auto earliest = earliest_due(next, entry_);
    if (!earliest) return std::nullopt;
    take(next, Id{earliest->entity}, earliest->time);
    return Id{earliest->entity};
}

std::vector<Id> Clock::advance_tick(Draft& next) const {
    std::vector<Id> actors;
    Ticks tick = now(next);
    each_due(next, entry_, [&](const Due& due) {
        if (actors.empty()) tick = std::max(tick, due.time);
        if (due.time <= tick) actors.emplace_back(due.entity);
        return due.time <= tick;
    });
    for (const Id id : actors) take(next, id, tick);
    return actors;
}

void Clock::pause(Draft& next, Id id) const {
    const auto entry = next.get(id, entry_);
    if (!entry) return cancel(next, id);  // Which throws for the dead, as every write does.
    if (!entry->paused) next.set(id, entry_, {detail::ticks_left(*entry, now(next)), entry->order, true});
}

void Clock::resume(Draft& next, Id id) const {
    const auto entry = next.get(id, entry_);
    if (!entry) return cancel(next, id);
    if (entry->paused) next.set(id, entry_, {detail::due_after(now(next), entry->time, id), entry->order});
}

std::optional<Ticks> Clock::due(const View& world, Id id) const {
    const auto entry = world.get(id, entry_);
    if (!entry || entry->paused) return std::nullopt;
    return std::max(entry->time, now(world));
}

std::optional<Ticks> Clock::remaining(const View& world, Id id) const {
    const auto entry = world.get(id, entry_);
    return entry ? std::optional{detail::ticks_left(*entry, now(world))} : std::nullopt;
}

std::optional<Id> Clock::peek(const View& world) const {
    const auto earliest = earliest_due(world, entry_);
    return earliest ? std::optional{Id{earliest->entity}} : std::nullopt;
}

std::vector<Id> Clock::upcoming(const View& world, std::size_t count) const {
    std::vector<Id> ids;
    each_due(world, entry_, [&](const Due& due) {
        if (ids.size() < count) ids.emplace_back(due.entity);
        return ids.size() < count;
    });
    return ids;
}

}  // namespace yore
