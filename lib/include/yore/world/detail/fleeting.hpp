#pragma once

#include <yore/types/var.hpp>

namespace yore::detail {

/// The name of a variable that lasts for one turn: each step begins by erasing it, and no schema need declare it.
[[nodiscard]] std::string event_name(std::string_view name);

/// Takes cells, of which `base` may be null.
using JoinEvents = Value (*)(const void* base, const void* a, const void* b);

/// Gives a list of events the merge policy that it has in every world.
void enrol_events(const Variable& variable, JoinEvents join);

}  // namespace yore::detail
