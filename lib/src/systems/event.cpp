#include "world/access.hpp"

#include <yore/systems/event.hpp>

namespace yore::detail {

void* growable_events(Draft& draft, const Variable& variable) {
    const auto slot = global.number();
    // Each step begins by erasing events, so a list that is there was made in this one, and one record undoes it all.
    const State& state = Access::state(draft);
    if (state.migrating || state.cell(global, variable) == nullptr) return nullptr;
    Column& column = Access::open(draft, variable);
    const Layout layout = column.cells.layout();
    const void* list = value_in(layout, column.cells.own(slot).find(slot, layout.size));
    if (!head_of(list).unique()) return nullptr;
    column.hashed.forget_after(column.cells.link(slot) - 1);
    return const_cast<void*>(list);
}

}  // namespace yore::detail
