#pragma once

// Where the clock lies in a world. `Clock` is in a later layer, but joining and copying must keep it right.

#include "world/access.hpp"

#include <yore/storage/clock_entry.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace yore::detail {

struct ClockVariables {
    Var<ClockEntry> entry{"clock:entry"};
    Var<Ticks> now{"clock:now"};                  ///< On `global`, as is the next.
    Var<std::uint64_t> count{"clock:scheduled"};  ///< The `ClockEntry::order` of the next to be scheduled.

    [[nodiscard]] static const ClockVariables& get() {
        static const ClockVariables variables;
        return variables;
    }

    [[nodiscard]] Ticks now_in(const State& state) const {
        return std::max<Ticks>(0, read_optional<Ticks>(state.cell(global, now)).value_or(0));
    }
    [[nodiscard]] std::uint64_t count_in(const State& state) const {
        return read_optional<std::uint64_t>(state.cell(global, count)).value_or(0);
    }
};

/// Whether it is one of those, with their C++ types or as a save has it.
[[nodiscard]] inline bool is_clock(const Variable& variable) {
    if (!variable.name.starts_with("clock:")) return false;
    const auto& [entry, now, count] = ClockVariables::get();
    const auto key = variable.column_key;
    return key == entry.column_key() || key == now.column_key() || key == count.column_key();
}

/// Whether anybody has been on the clock, and its queue is yet to be built. The queue is derived, as any index is. Once
/// the column has it, every write, undo and fork keeps it.
[[nodiscard]] inline bool lacks_queue(const State& state) {
    const Column* column = state.column(ClockVariables::get().entry.variable());
    return column != nullptr && !column->index && !column->has_gaps();
}

inline void build_queue(Column& entries) {
    entries.index = std::make_unique<ValueIndex>(queue_indexing, entries.cells);
}

inline void keep_queue(Draft& draft) {
    if (lacks_queue(Access::state(draft))) build_queue(Access::open(draft, ClockVariables::get().entry.variable()));
}

/// After a merge, an entry may be overdue.
[[nodiscard]] inline Ticks ticks_left(const ClockEntry& entry, Ticks now) {
    return entry.paused ? entry.time : std::max(entry.time, now) - now;
}

/// When an entity is due that has that long left. Throws `Error` if there is no such time.
[[nodiscard]] inline Ticks due_after(Ticks now, Ticks delay, Id id) {
    if (delay >= 0 && now <= std::numeric_limits<Ticks>::max() - delay) return now + delay;
    throw Error{fmt::format("{} cannot be due {} ticks after time {}: {}", subject_for(id), delay, now,
                            delay < 0 ? "a delay must not be negative" : "the clock does not run that far")};
}

/// Joins a fork's writes to the clock as if they came after those that the target has.
class ClockJoin {
public:
    /// Before anything of the fork is joined.
    ClockJoin(const State& base, const State& target)
        : at_base_{clock_.count_in(base)}, since_{clock_.count_in(target) - at_base_} {}

    /// What to write for a cell that the fork wrote to one of the clock's variables.
    [[nodiscard]] Value shifted(const Variable& variable, const void* cell) const {
        if (cell != nullptr && &variable == &clock_.count.variable())
            return Value::of(read_cell<std::uint64_t>(cell) + since_);
        if (cell == nullptr || &variable != &clock_.entry.variable()) return {*variable.type, cell};
        auto entry = read_cell<ClockEntry>(cell);
        if (entry.order >= at_base_) entry.order += since_;
        return Value::of(entry);
    }

    /// What comes of the time or the count where both sides wrote it, once `b` is shifted. Else empty.
    [[nodiscard]] Value settled(const Variable& variable, const void* a, const void* b) const {
        if (&variable == &clock_.count.variable()) return {*variable.type, b};
        if (&variable != &clock_.now.variable()) return {};
        return Value::of(std::max(read_cell<Ticks>(a), read_cell<Ticks>(b)));
    }

private:
    const ClockVariables& clock_ = ClockVariables::get();
    std::uint64_t at_base_;
    std::uint64_t since_;
};

/// Takes entities from one world's clock to another's, with the time that they have left and their order.
class ClockTransfer {
public:
    /// Whether it stands in for a plain copy of this variable.
    [[nodiscard]] static bool takes(const Variable& variable) {
        return is_clock(variable) && variable.column_key == ClockVariables::get().entry.column_key();
    }

    /// For an entity of `from`, and the id of its copy.
    void read(const State& from, Id id, Id copy) {
        const auto& clock = ClockVariables::get();
        auto entry = read_optional<ClockEntry>(from.cell(id, clock.entry));
        if (!entry) return;
        entry->time = ticks_left(*entry, clock.now_in(from));
        entries_.emplace_back(copy, *entry);
    }

    void write(Draft& draft) {
        if (entries_.empty()) return;
        const auto& clock = ClockVariables::get();
        const Ticks now = clock.now_in(Access::state(draft));
        auto count = clock.count_in(Access::state(draft));
        std::ranges::sort(entries_, {}, [](const auto& each) { return std::pair{each.second.order, each.first}; });
        for (const auto& [id, entry] : entries_)
            draft.set(id, clock.entry,
                      {entry.paused ? entry.time : due_after(now, entry.time, id), count++, entry.paused});
        draft.set(global, clock.count, count);
        keep_queue(draft);
    }

private:
    std::vector<std::pair<Id, ClockEntry>> entries_;
};

}  // namespace yore::detail
