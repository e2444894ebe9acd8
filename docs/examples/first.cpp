#include <yore/yore.hpp>

#include <iostream>

inline const yore::Var<int> health{"health"};

int main() {
    const auto fnord = yore::Ent{}.extend(health, 95).extend("desc", "wild fnord");

    yore::Timeline game;
    yore::Id orc;
    game.step([&](yore::Draft& next) { orc = next.spawn(fnord); });
    for (int turn = 0; turn < 3; ++turn) {
        game.step([](yore::Draft& next) {
            next.because("poison");
            for (auto [id, hp] : next.query(health)) next.set(id, health, hp - 5);
        });
    }
    game.undo();

    yore::save(game.world(), "run.yore", {.keep = yore::Keep::last(2)});
    const yore::World world = yore::load("run.yore");
    for (auto [turn, cause, hp] : world[orc].changes(health)) {
        std::cout << "turn " << turn << ": " << *hp << " (" << cause << ")\n";  // 85, then 90
    }
    return world.get(orc, health) == 85 && world.get_as_of(orc, health, 2) == 90 ? 0 : 1;
}
