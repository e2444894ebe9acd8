#pragma once

#include <yore/content/prefabs.hpp>
#include <yore/world/draft.hpp>

namespace yore {

/// The name of the prefab that an entity was spawned from, if it was.
[[nodiscard]] YORE_API std::optional<std::string> prefab_of(const View& world, Id id);

/// What `rebalance` did, with ids in order.
struct Rebalanced {
    std::vector<Id> changed;  ///< Those of which it set or erased a value.
    std::vector<Id> orphans;  ///< Those whose prefab is gone, and which it left as they were.
};

/// Brings each living instance of a prefab in line with `prefabs`. A value, or a member of a struct, that is still as
/// its prefab gave it becomes what the prefab has now. One that the game has changed or erased stays.
/// It reads no history. O(instances), and for those of an edited prefab O(the fields that were edited).
YORE_API Rebalanced rebalance(Draft& next, const Prefabs& prefabs);

namespace detail {
/// Makes each entity that has no prefab an instance of the one that shares its value of `key`, if any.
YORE_API void recognise_instances(Draft& next, const Prefabs& prefabs, const Variable& key);
}  // namespace detail

/// The same for a world whose entities may not know their prefabs, such as a save of yore 0.2. Such an entity counts
/// as spawned from the prefab of `before` that has its value of `key`. Throws `Error` if several have.
template <class T>
Rebalanced rebalance(Draft& next, const Prefabs& prefabs, const Prefabs& before, const Var<T>& key) {
    detail::recognise_instances(next, before, key.variable());
    return rebalance(next, prefabs);
}

}  // namespace yore
