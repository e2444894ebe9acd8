#include <yore/yore.hpp>

#include <algorithm>

inline const yore::Var<int> health{"health"};
inline const yore::Var<int> armour{"armour"};
inline const yore::Var<yore::Int2> position{"position"};
inline const yore::Var<yore::Tag> prone{"prone"};
inline const yore::Var<yore::Grid<char>> tiles{"tiles"};

int main() {
    const auto fnord = yore::Ent{}.extend(health, 95).extend("desc", "wild fnord");
    const auto hurt = fnord.extend(health, 80);  // fnord still has 95

    const yore::Grid<char> open{80, 24, '.'};
    const yore::Grid<char> cave = open.with({0, 0}, '#');  // open[{0, 0}] is still '.'

    yore::Timeline game;
    yore::Id orc;
    game.step([&](yore::Draft& next) {
        orc = next.spawn(fnord);
        next.set(orc, position, {1, 2});
        next.set(yore::global, tiles, cave);
    });
    const yore::World first = game.world();  // turn 1, whatever the game does next

    game.step([](yore::Draft& next) {
        next.because("poison");
        for (auto [id, hp, worn] : next.query(health, yore::maybe(armour), yore::without(prone))) {
            next.set(id, health, hp - 5 + worn.value_or(0));
        }
    });

    const yore::Id archer{2};
    game.step([&](yore::Draft& next) {
        next.spawn();
        next.because("a walk", orc);
        next.because("an arrow", archer, [&] { next.update(orc, health, [](int hp) { return hp - 10; }); });
        next.set(orc, position, {2, 2});  // the cause is "a walk" again
    });
    const yore::World world = game.world();

    std::string story;  // "3 an arrow 80;2 poison 90;1  95;"
    for (const auto& [turn, cause, value] : world[orc].changes(health)) {
        story += std::to_string(turn) + ' ' + cause + ' ' + (value ? std::to_string(*value) : "erased") + ';';
    }

    const auto keep = yore::Keep::turns(100).except(position, yore::Keep::current());
    const yore::World lighter = world.pruned(keep);

    const bool values = fnord.at(health) == 95 && std::ranges::equal(hurt.history(health), std::vector{80, 95}) &&
                        open[{0, 0}] == '.' && world.at(yore::global, tiles)[{0, 0}] == '#';
    const bool past = first.at(orc, health) == 95 && story == "3 an arrow 80;2 poison 90;1  95;" &&
                      (*world[orc].changes(health).begin()).by == archer &&
                      (*world[orc].changes(position).begin()).cause == "a walk";
    return values && past && lighter.hash() == world.hash() && lighter.get_as_of(orc, health, 1) == 95 ? 0 : 1;
}
