#include "support/game.hpp"

using namespace game;

namespace {

const yore::Rules rolling = yore::Rules::preset("roguelike");

/// Each of these is an even contest between the orc and the elf, and says whether the orc won.
bool shove(Draft& next) {
    next.set(orc, position, {0, 0});
    next.set(elf, position, {1, 0});
    return yore::Movement<>{.rules = rolling}.move(next, orc, {1, 0}).result == yore::Result::moved;
}

bool race(Draft& next) {
    const yore::Movement<> movement{.rules = rolling};
    for (const auto& [id, x] : {std::pair{orc, 0}, {elf, 2}}) {
        next.set(id, position, {x, 0});
        next.set(id, movement.destination, {1, 0});
    }
    movement(next);
    return next.at(orc, position) == Int2{1, 0};
}

bool grab(Draft& next) {
    const yore::Claiming<std::string> claiming{.rules = rolling};
    for (const Id id : {orc, elf}) next.set(id, claiming.wants, "crown");
    return claiming(next).at(0).won;
}

/// Who wins with throw number `n` of turn 2, by the formula in the manual.
bool orc_wins(std::uint64_t seed, std::uint64_t n) {
    const auto thrown = [&](Id id) {
        const auto bits = yore::detail::splitmix(yore::detail::splitmix(seed, 2), id.number() + (n << 32U));
        return std::pair{((bits >> 32U) * 20) >> 32U, bits % (1U << 29U)};
    };
    return thrown(orc) >= thrown(elf);
}

}  // namespace

TEST_CASE("each contest of a step gets the next throw, whichever system holds it") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        static_cast<void>(arena(World{{}, seed}).step([&](Draft& next) {
            std::uint64_t n = 0;
            for (const auto contest : {shove, shove, race, race, grab, grab, shove})
                CHECK(contest(next) == orc_wins(seed, n++));
        }));
    }
}

TEST_CASE("a move with no rival, and the contests of others, leave an entity its first throw") {
    const yore::Movement<> movement{.rules = rolling};
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        static_cast<void>(arena(World{{}, seed}).step([&](Draft& next) {
            movement.move(next, orc, {5, 5});
            next.spawn(Ent{}.extend(position, {9, 9}));
            movement.move(next, next.spawn(Ent{}.extend(position, {8, 9})), {9, 9});
            movement(next);
            CHECK(grab(next) == orc_wins(seed, 0));
        }));
    }
}

TEST_CASE("members of a group get throws of their own, and pass the check of determinism") {
    const bool checking = GENERATE(false, true);
    const auto noted = [](int n) {
        return [n](Draft& next) {
            const auto name = "round " + std::to_string(n);
            const yore::Claiming<int> claiming{.rules = rolling, .wants = yore::Var<int>{name}};
            for (const Id id : {orc, elf}) next.set(id, claiming.wants, 1);
            next.set(yore::global, name, claiming(next).at(0).won);
        };
    };
    yore::Schedule turn;
    turn.add("before", noted(0))
        .together(yore::Schedule{}.add("first", noted(1)).add("second", noted(2)).add("third", noted(3)))
        .add("after", noted(4))
        .check_determinism(checking);
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const World world = arena(World{{}, seed}).step(turn);
        for (std::uint64_t n = 0; n < 5; ++n)
            CHECK(world.at(yore::global, yore::Var<bool>{"round " + std::to_string(n)}) == orc_wins(seed, n));
    }
}
