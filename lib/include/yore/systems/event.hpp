#pragma once

#include <yore/world/detail/fleeting.hpp>
#include <yore/world/draft.hpp>

namespace yore {
namespace detail {

/// This turn's list of those events, if it may grow in place; else null.
[[nodiscard]] void* growable_events(Draft& draft, const Variable& variable);

/// Writes a longer list, under the draft's cause or, once it is too long to copy for each cause, under one for all.
void write_events(Draft& draft, const Variable& variable, const Value& list);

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

    /// Amortised O(1). History shows an event under the cause that emitted it, until a turn has 32 of this kind;
    /// from the next change of cause on, the rest are under "several causes".
    void emit(Draft& next, T event) const {
        if (void* growable = detail::growable_events(next, list_.variable()))
            return static_cast<List*>(growable)->push_back(std::move(event));
        List list = in(next);
        list.push_back(std::move(event));
        detail::write_events(next, list_.variable(), Value::of(std::move(list)));
    }

    /// Those of the latest turn, oldest first; in a draft, those so far. A copy, so a loop over it may emit more.
    [[nodiscard]] std::vector<T> in(const View& world) const { return world.get_or(global, list_, {}); }

    /// Those of that turn. Throws `Pruned` where that can no longer be known.
    [[nodiscard]] std::vector<T> in(const View& world, Turn turn) const {
        return world.get_as_of(global, list_, turn).value_or(List{});
    }

private:
    using List = std::vector<T>;

    static Value joined(const void* base, const void* a, const void* b) {
        List both = detail::read_cell<List>(a);
        const List& second = detail::read_cell<List>(b);
        for (auto i = base != nullptr ? detail::read_cell<List>(base).size() : 0; i < second.size(); ++i)
            both.push_back(second[i]);
        return Value::of(std::move(both));
    }

    Var<List> list_;
};

}  // namespace yore
