// A crowd of any size, with a death, a birth and a dug cell in each turn.

#include "saves.hpp"

#include <iostream>

namespace saves {
namespace {

class Crowd {
public:
    Crowd(const World& world, CrowdSize size) : size_{size} {
        for (const auto& [id, points] : world.query(health)) living_.push_back(id);
    }

    void operator()(Draft& next) {
        auto dice = next.rng("dice");
        const auto anywhere = [&] { return Int2{dice.range(0, side - 1), dice.range(0, side - 1)}; };
        const auto born = [&] {
            const char* name = std::array{"orc", "rat", "fungus", "anemone"}.at(dice.below(4));
            return next.spawn(creature(name, name[0], anywhere(), 100));
        };
        while (living_.size() < size_.entities) living_.push_back(born());
        next.because("digging");
        next.set(global, tiles, next.get_or(global, tiles, Grid<char>{side, side, '#'}).with(anywhere(), '.'));
        next.because("movement");
        for (int i = 0; i < size_.changes * 3 / 4; ++i) {
            next.update(i == 0 ? hero : dice.pick(living_), position, [&](Int2 at) {
                return Int2{std::clamp(at.x + dice.range(-1, 1), 0, side - 1),
                            std::clamp(at.y + dice.range(-1, 1), 0, side - 1)};
            });
        }
        next.because("melee");
        for (int i = 0; i < size_.changes / 4; ++i)
            next.update(i == 0 ? hero : dice.pick(living_), health, [&](int was) { return was + dice.range(-3, 3); });
        next.because("old age");
        next.destroy(std::exchange(living_[1 + dice.below(living_.size() - 1)], born()));
    }

private:
    static constexpr int side = 200;

    CrowdSize size_;
    std::vector<Id> living_;
};

}  // namespace

void write_crowd(const path& file, CrowdSize size, Turn turns) {
    World world;
    Crowd crowd{world, size};
    while (world.turn() < turns) world = std::move(world).step(crowd);
    save(world, file);
}

void play_crowd(const path& file, CrowdSize size) {
    auto game = Timeline::open(file, {.seed = 1});
    int steps = 0;
    for (std::string command; std::getline(std::cin, command);) {
        if (command == "undo") game.undo();
        if (command == "redo") game.redo();
        if (command == "rest") game.rest();
        if (command == "new") game.restore(Timeline{World{}, {.seed = 2}}.world());
        if (command == "step") {
            Crowd crowd{game.world(), size};
            game.step([&](Draft& next) {
                // A turn that is played again then differs from the one that was undone.
                for (int draws = ++steps % 5; draws > 0; --draws) static_cast<void>(next.rng("dice").range(0, 1));
                crowd(next);
                next.set(hero, "steps", steps);
            });
        }
        std::cout << game.world().turn() << '\n' << std::flush;
    }
}

}  // namespace saves
