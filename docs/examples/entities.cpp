#include <yore/yore.hpp>

#include <algorithm>

inline const yore::Var<int> health{"health"};
inline const yore::Var<int> armour{"armour"};
inline const yore::Var<yore::Int2> position{"position"};
inline const yore::Var<yore::Tag> prone{"prone"};
inline const yore::Var<yore::Grid<char>> tiles{"tiles"};

int main() {
    const auto fnord = yore::Ent{}.extend("health", 95).extend("desc", "wild fnord");
    const auto hurt = fnord.extend(health, 80);  // fnord is untouched

    yore::World world;
    yore::Id orc;
    world = std::move(world).step([&](yore::Draft& next) {
        orc = next.spawn(fnord);
        next.set(orc, position, {1, 2});
        next.set(yore::global, tiles, yore::Grid{80, 24, '.'}.with({0, 0}, '#'));
    });

    const yore::World later = world.step([&](yore::Draft& next) {
        next.because("poison");
        for (auto [id, hp, worn] : next.query(health, yore::maybe(armour), yore::without(prone))) {
            next.set(id, health, hp - 5 + worn.value_or(0));
        }
    });

    std::string story;  // "2 poison 90;1  95;"
    for (const auto& [turn, cause, value] : later[orc].changes(health)) {
        story += std::to_string(turn) + ' ' + cause + ' ' + (value ? std::to_string(*value) : "erased") + ';';
    }

    const auto keep = yore::Keep::turns(100).except(position, yore::Keep::current());
    const yore::World lighter = later.pruned(keep);

    const bool ok = fnord.at(health) == 95 && std::ranges::equal(hurt.history(health), std::vector{80, 95}) &&
                    world.at(orc, health) == 95 && story == "2 poison 90;1  95;" && lighter.hash() == later.hash() &&
                    lighter.get_as_of(orc, health, 1) == 95 && later.at(yore::global, tiles)[{0, 0}] == '#';
    return ok ? 0 : 1;
}
