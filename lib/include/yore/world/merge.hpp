#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/world/schema.hpp>
#include <yore/world/world.hpp>

namespace yore {

/// Joins two forks of `base`, in O(their changes). Every write keeps its cause, and is stamped with the later fork's
/// turn, which is the result's. A random stream goes on from the further of its two positions.
///
/// Where both wrote one variable of one entity, its policy decides; see `Schema::merge`. Throws `Conflict` if it has
/// none, even for equal values; if both spawned; or if one wrote to an entity that the other destroyed. Throws `Pruned`
/// if a fork no longer knows its past back to `base`, and `Error` if it is no fork of `base`.
[[nodiscard]] YORE_API World merge(const World& base, const World& a, const World& b);

}  // namespace yore
