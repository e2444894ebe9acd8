// Exits 0 only if a variable is the same variable here and in the plugin.

#include "plugin.hpp"

int main() {
    const yore::Var<int> health{"health"};
    const yore::Var<Stats> stats{"stats"};
    const yore::Var<Handle> handle{"handle"};

    yore::Id orc;
    const auto world = yore::World{}.step([&](yore::Draft& next) {
        orc = next.spawn();
        next.set(orc, health, 10);
        next.set(orc, stats, {20, {"the Bold"}});
        next.set(orc, handle, {30});
        bless(next, orc);
    });
    const bool same =
        world.at(orc, health) == 11 && world.at(orc, stats).might == 21 && world.at(orc, handle).number == 31;
    return same ? 0 : 1;
}
