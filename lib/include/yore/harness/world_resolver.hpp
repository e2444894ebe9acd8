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
/// if its outcome says so. A unit's own knock-back is in "knockback", unless `names` has another.
[[nodiscard]] YORE_API Resolver world_resolver(MovementSystem system, const Movement<>& names = {});

/// A system that moves the entities of one level, on the ground of `level_board(scenario)`.
using LevelMovementSystem = std::function<void(Draft&, const Scenario&, Id level)>;

/// The same for `Location`s. On a second level a bystander holds on each cell that a unit has or wants, so that a
/// system fails if it mixes levels up. A unit that ends on another level is `dislodged`.
[[nodiscard]] YORE_API Resolver world_resolver(LevelMovementSystem system, const Movement<Location>& names = {});

/// For a system that moves every level at once.
template <std::same_as<Location> Place>
[[nodiscard]] Resolver world_resolver(MovementSystem system, const Movement<Place>& names) {
    return world_resolver(
        [system = std::move(system)](Draft& next, const Scenario& scenario, Id) { system(next, scenario); }, names);
}

/// `scenario.board()` on every level. It refers to the scenario, which must outlive it.
[[nodiscard]] YORE_API Board<Location> level_board(const Scenario& scenario);
Board<Location> level_board(const Scenario&& scenario) = delete;

}  // namespace yore
