#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/types/var.hpp>

#include <span>

namespace yore::detail {

/// The name of a variable that lasts for one turn: each step begins by erasing it, and no schema need declare it.
[[nodiscard]] YORE_API std::string event_name(std::string_view name);

/// The lists in these cells one after another, leaving out the first `skipped` events of the last.
using JoinEvents = Value (*)(std::span<const void* const> lists, std::size_t skipped);

/// Gives a list of events the merge policy that it has in every world.
YORE_API void enrol_events(const Variable& variable, JoinEvents join);

}  // namespace yore::detail
