#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/world/detail/per_turn.hpp>
#include <yore/world/draft.hpp>

namespace yore {
namespace detail {

/// The list that the next event goes on the end of, if that may grow in place; else null.
[[nodiscard]] YORE_API void* growable_events(Draft& draft, const Variable& variable);

/// The cell of this turn's list if it is short enough to be copied and written again; else null.
[[nodiscard]] YORE_API const void* copyable_events(const Draft& draft, const Variable& variable);

/// Writes that copy, or else a list of only the latest events, which the end of the step joins to the others.
YORE_API void write_events(Draft& draft, const Variable& variable, const Value& list, bool copied);

/// The list at the end of that turn, or so far in it.
[[nodiscard]] YORE_API Value events_in(const View& world, const Variable& variable, Turn turn);

}  // namespace detail

/// A kind of thing that happens in a turn: a bump, a death, a message. Events live in the world, so they save, undo
/// and replay with it, and are gone with the next step. No schema need declare them.
template <class T>
class Event {
public:
    /// Two with one name and type are one kind.
    explicit Event(std::string_view name) : list_{detail::event_name(name)} {
        detail::enrol_events(list_.variable(), joined);
    }

    /// Amortised O(1). History shows each event under the cause that emitted it.
    void emit(Draft& next, T event) const {
        if (void* growable = detail::growable_events(next, list_.variable()))
            return static_cast<List*>(growable)->push_back(std::move(event));
        const void* so_far = detail::copyable_events(next, list_.variable());
        List list = so_far != nullptr ? detail::read_cell<List>(so_far) : List{};
        list.push_back(std::move(event));
        detail::write_events(next, list_.variable(), Value::of(std::move(list)), so_far != nullptr);
    }

    /// Those of the latest turn, oldest first; in a draft, those so far. A copy, so a loop over it may emit more.
    [[nodiscard]] std::vector<T> in(const View& world) const { return in(world, world.turn()); }

    /// Those of that turn. Throws `Pruned` where that can no longer be known.
    [[nodiscard]] std::vector<T> in(const View& world, Turn turn) const {
        const Value list = detail::events_in(world, list_.variable(), turn);
        return list ? detail::read_cell<List>(list.cell()) : List{};
    }

private:
    using List = std::vector<T>;

    static Value joined(std::span<const void* const> lists, std::size_t skipped) {
        List all;
        for (const void* const& cell : lists) {
            const List& list = detail::read_cell<List>(cell);
            for (auto i = &cell == &lists.back() ? skipped : 0; i < list.size(); ++i) all.push_back(list[i]);
        }
        return Value::of(std::move(all));
    }

    Var<List> list_;
};

}  // namespace yore
