#pragma once

#include <yore/tools/any_var.hpp>
#include <yore/types/detail/compiler.hpp>

namespace yore {

/// A query whose terms are chosen at run time: `AnyQuery{.with = {health}, .without = {player}}.ids(world)`.
struct AnyQuery {
    /// Keeps the entities that have this value.
    struct Is {
        AnyVar var;
        Value value;
    };
    /// Keeps the entities whose `Location` is on this level.
    struct On {
        AnyVar var;
        Id level;
    };

    std::vector<AnyVar> with = {};
    std::vector<AnyVar> without = {};
    std::vector<AnyVar> changed = {};  ///< Set or erased in the latest turn; in a draft, so far in this one.
    std::vector<Is> is = {};           ///< Compared by `equal_values`.
    std::vector<On> on = {};

    /// The entities that `View::query` gives for these terms, in order. O(entities with the rarest of `with`), or
    /// of those that an index gives. Throws `TypeMismatch` for a value of another type than its variable's, and for an
    /// `on` whose variable is no `Location`.
    [[nodiscard]] YORE_API std::vector<Id> ids(const View& world) const;
};

}  // namespace yore
