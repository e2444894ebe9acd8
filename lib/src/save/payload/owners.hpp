#pragma once

#include <yore/world/detail/state.hpp>

namespace yore::detail {

/// Throws `UnreadableSave` if an entity has a value while it is not alive, at any turn that undo can reach.
/// Writes skip the check that an entity is alive where it has a value, so a loaded world must be held to that.
void check_owners(const State& state);

/// The same for the present alone, in a world that passed before turn `from`. O(changes and deaths × variables since).
void check_owners_from(const State& state, Turn from);

}  // namespace yore::detail
