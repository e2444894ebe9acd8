#pragma once

#include <yore/conflict/movement.hpp>
#include <yore/harness/verify.hpp>
#include <yore/types/detail/compiler.hpp>

namespace yore {

/// A game's movement system, which takes the ground from `scenario.board()` and may use its `rules`.
using MovementSystem = std::function<void(Draft&, const Scenario&)>;

/// A system as a `Resolver`, for `verify` and the matchers. Each scenario becomes a world with an entity for each
/// unit, in the variables that `names` gives, and the answer is where they are after one step of the system.
/// An entity is `prone` if it has that tag, `dislodged` if it has no position any more, and `forced` or `dislodged`
/// if its outcome says so.
[[nodiscard]] YORE_API Resolver world_resolver(MovementSystem system, const Movement<>& names = {});

}  // namespace yore
