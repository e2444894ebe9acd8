// The game of test_exchange.py, in C++ and with C++ types.
// usage: cpp-game write FILE    plays it, and saves it
//        cpp-game read FILE     checks that the save has this game's values and history, and plays one more turn in it

#include <yore/yore.hpp>

#include <iostream>
#include <sstream>

namespace {

enum class Faction { orcs, elves };
enum class Moves : std::uint8_t { flies = 1, swims = 2, digs = 4 };
struct Stats {
    int might = 0;
    double luck = 0;
    Faction faction = Faction::orcs;
    std::vector<std::string> titles;
};
struct Blow {
    yore::Id victim;
    int damage = 0;
};

}  // namespace

YORE_ENUM(Faction, orcs, elves);
YORE_ENUM(Moves, flies, swims, digs);
YORE_STRUCT(Stats, might, luck, faction, titles);
YORE_STRUCT(Blow, victim, damage);

namespace {

using yore::Id;
using yore::Int2;

const yore::Var<int> health{"health"};
const yore::Var<Int2> position{"position"};
const yore::Var<Stats> stats{"stats"};
const yore::Var<std::optional<Id>> target{"target"};
const yore::Var<yore::Grid<char>> tiles{"tiles"};
const yore::Var<std::vector<int>> rolls{"rolls"};
const yore::Event<Blow> blows{"blow"};

void begin(yore::Draft& next) {
    next.because("a new game");
    for (int n = 0; n < 70; ++n) {
        const Id id = next.spawn(yore::Ent{}.extend(health, 20 + n).extend(position, {n % 9, n / 9}));
        next.set(id, stats, {n, n / 4.0, n % 2 == 0 ? Faction::orcs : Faction::elves, {"café"}});
    }
    const Id first{1};
    next.set(first, yore::Var<yore::Tag>{"player"});
    next.set(first, "moves", static_cast<Moves>(5));
    next.set(first, "keys", std::set<std::string>{"iron", "brass"});
    next.set(first, "prices", std::map<std::string, std::int64_t>{{"axe", 1LL << 40}, {"bow", -3}});
    next.set(first, "mixed", std::tuple<bool, float, std::variant<int, std::string>>{true, 0.5F, "one"});
    next.set(first, "home", yore::Location{first, {1, 2}});
    next.set(yore::global, tiles, yore::Grid<char>{12, 10, '.'});
}

void play(yore::Draft& next) {
    auto dice = next.rng("fight");
    for (const auto& [id, hp] : next.query(health)) {
        const Id victim{static_cast<std::uint32_t>(dice.range(1, 70))};
        if (!next.alive(victim) || !dice.chance(1, 3)) continue;
        next.because("blow", id);
        const int damage = dice.dice("2d6") + (hp % 3);
        next.set(id, target, victim != id ? std::optional{victim} : std::nullopt);
        blows.emit(next, {victim, damage});
        next.set(victim, health, next.at(victim, health) - damage);
        if (next.at(victim, health) <= 0) next.destroy(victim);
    }
    next.because("digging");
    const Int2 cell{dice.below(12), dice.below(10)};
    next.set(yore::global, tiles, next.at(yore::global, tiles).with(cell, dice.pick(std::string_view{"#+>"})));
    std::vector<int> order{1, 2, 3, 4, 5};
    dice.shuffle(order);
    order.push_back(static_cast<int>(dice.weighted({1, 5, 2})));
    next.set(yore::global, rolls, order);
}

yore::Timeline played() {
    yore::Timeline game{yore::World{yore::Schema{"brawl", 2}, 99}};
    game.step(begin);
    for (int turn = 0; turn < 12; ++turn) game.step(play);
    return game;
}

std::string history_of(const yore::World& world) {
    std::ostringstream json;
    yore::save_json(world, json);
    return json.str();
}

}  // namespace

int main(int count, char** words) try {
    if (count != 3) throw yore::Error{"usage: cpp-game write|read FILE"};
    const yore::World own = played().world();
    if (std::string_view{words[1]} == "write") {
        yore::save(own, words[2]);
    } else {
        auto theirs = yore::Timeline::open(words[2], {.schema = yore::Schema{"brawl", 2}});
        if (history_of(theirs.world()) != history_of(own)) throw yore::Error{"the save has another history"};
        theirs.step(play);
    }
    std::cout << own.hash() << '\n';
} catch (const yore::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
