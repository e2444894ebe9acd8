#include "world/access.hpp"

#include <yore/systems/event.hpp>

namespace yore::detail {
namespace {

/// Each change of cause copies the list so far, which would be quadratic without a bound.
constexpr std::size_t most_events_told_apart = 32;
constexpr std::string_view several_causes = "several causes";

/// The cause under which the next event goes into history.
std::string_view cause_of_event(const Draft& draft, const Variable& variable) {
    const std::string_view own = text_of(Access::cause(draft).shared());
    const State& state = Access::state(draft);
    const Type& type = *variable.type;
    const void* list = value_in(type.layout, state.cell(global, variable));
    if (list == nullptr || type.count(type, list) < most_events_told_apart) return own;
    return last_cause(*state.column(variable.slot), global.number()) == own ? own : several_causes;
}

}  // namespace

void* growable_events(Draft& draft, const Variable& variable) {
    const auto slot = global.number();
    // Each step begins by erasing events, so a list that is there was made in this one, and one record undoes it all.
    const State& state = Access::state(draft);
    if (state.migrating || state.cell(global, variable) == nullptr) return nullptr;
    if (last_cause(*state.column(variable.slot), slot) != cause_of_event(draft, variable)) return nullptr;
    Column& column = Access::open(draft, variable);
    const Layout layout = column.cells.layout();
    const void* list = value_in(layout, column.cells.own(slot).find(slot, layout.size));
    if (!head_of(list).unique()) return nullptr;
    column.hashed.forget_after(column.cells.link(slot) - 1);
    return const_cast<void*>(list);
}

void write_events(Draft& draft, const Variable& variable, const Value& list) {
    const Cause own = Access::cause(draft);
    draft.because(cause_of_event(draft, variable));
    Access::write(draft, global, variable, list.cell());
    draft.because(text_of(own.shared()));
}

}  // namespace yore::detail
