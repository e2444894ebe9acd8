#pragma once

#include "world/access.hpp"

#include <yore/world/detail/per_turn.hpp>

namespace yore::detail {

/// Adds to `target` the writes that `fork` has made from the moment `forked` on, in the order of their causes.
/// `target` was `base` until the moment `began`, and its writes since count as the first side. Throws `Conflict`, and
/// leaves `target` to be rolled back.
void join(Draft& target, Moment began, const State& base, const State& fork, Moment forked);

/// How two lists of this kind of event are joined; null if it is none.
[[nodiscard]] JoinEvents joiner_of(const Variable& variable);

}  // namespace yore::detail
