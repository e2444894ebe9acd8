#include "world/access.hpp"

#include <yore/systems/event.hpp>

namespace yore::detail {
namespace {

/// Each change of cause copies the list so far, which would be quadratic without a bound.
constexpr std::size_t most_events_copied = 32;

}  // namespace

void* growable_events(Draft& draft, const Variable& variable) {
    // Each step begins by erasing events, so a list that is there was made in this one, and one record undoes it all.
    const State& state = Access::state(draft);
    if (state.migrating || state.cell(global, variable) == nullptr) return nullptr;
    const Mark* last = state.column(variable)->log.last_mark();
    if (last == nullptr || !Access::writes_at(draft, *last)) return nullptr;
    Column& column = Access::open(draft, variable);
    const auto link = column.log.records.end();
    if (column.log.last_mark()->begin == link || column.log.record(link - 1).entity() != global.number())
        return nullptr;
    const Layout layout = column.layout();
    const void* list = value_in(layout, column.cells.own_page(global.number()).at(global.number(), layout.size));
    if (!head_of(list).unique()) return nullptr;
    column.hashed.forget_after(link - 1);
    return const_cast<void*>(list);
}

const void* copyable_events(const Draft& draft, const Variable& variable) {
    const State& state = Access::state(draft);
    const Type& type = *variable.type;
    const void* cell = state.cell(global, variable);
    if (cell == nullptr || state.column(variable)->split_at != no_key) return nullptr;
    return type.count(type, value_in(type.layout, cell)) < most_events_copied ? cell : nullptr;
}

void write_events(Draft& draft, const Variable& variable, const Value& list, bool copied) {
    const bool splits = !copied && Access::state(draft).cell(global, variable) != nullptr;
    Access::write(draft, global, variable, list.cell());
    if (!splits) return;
    Column& column = Access::open(draft, variable);
    column.split_at = std::min(column.split_at, column.log.records.end() - 1);
    Access::own(draft).events_split = true;
}

Value events_in(const View& world, const Variable& variable, Turn turn) {
    const State& state = Access::state(world);
    if (state.events_split && turn == state.turn) return events_in(Access::snapshot(world), variable, turn);
    return state.value_as_of(global, variable, turn);
}

}  // namespace yore::detail
