#pragma once

// The hoard in the golden files: the links of format 3. Never change it: make another.

#include <yore/world/schema.hpp>
#include <yore/world/world.hpp>

namespace hoard {

/// Turn 1: a level, a chest on it, a bag in that, a coin in that, and a thief. Nobody has a leader.
inline yore::World world() {
    using yore::Id;
    using yore::OnDestroy;
    const yore::Var<yore::Location> position{"position"};
    const yore::Var<Id> inside{"inside"};
    const yore::Var<std::vector<Id>> foes{"foes"};
    const auto schema = yore::Schema{"hoard", 1}
                            .link(position, OnDestroy::cascade)
                            .link(inside, OnDestroy::cascade)
                            .link(foes, OnDestroy::erase)
                            .link(yore::Var<Id>{"leader"}, OnDestroy::refuse);
    return yore::World{schema}.step([&](yore::Draft& next) {
        for (int n = 0; n < 5; ++n) next.spawn();
        next.set(Id{2}, position, {Id{1}, {4, 2}});
        next.set(Id{3}, inside, Id{2});
        next.set(Id{4}, inside, Id{3});
        next.set(Id{5}, foes, {Id{4}, Id{1}});
    });
}

}  // namespace hoard
