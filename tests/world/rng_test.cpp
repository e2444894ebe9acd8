#include "support/game.hpp"

#include <numeric>

using namespace game;

namespace {

template <class Use>
void with_rng(Use use, std::uint64_t seed = 0) {
    CHECK(World{{}, seed}.step([&](Draft& next) { use(next.rng("test")); }).turn() == 1);
}

}  // namespace

TEST_CASE("one stream's draws never shift another's, and go on from turn to turn") {
    std::vector<std::uint64_t> alone;
    std::vector<std::uint64_t> mixed;
    World world = World{}.step([&](Draft& next) {
        for (int i = 0; i < 3; ++i) alone.push_back(next.rng("a").bits());
    });
    world = World{};
    for (int i = 0; i < 3; ++i) {
        world = world.step([&](Draft& next) {
            for (int other = 0; other < 1000; ++other) next.rng(std::to_string(other)).bits();
            mixed.push_back(next.rng("a").bits());
        });
    }

    CHECK(mixed == alone);
    CHECK(alone[0] != alone[1]);
}

TEST_CASE("draws cover their range evenly") {
    with_rng([](yore::Rng rng) {
        std::map<int, int> ranged;
        std::array<int, 3> weighed{};
        int lucky = 0;
        for (int i = 0; i < 12000; ++i) {
            ++ranged[rng.range(-1, 1)];
            ++weighed.at(rng.weighted({1, 0, 3}));
            lucky += rng.chance(1, 6) ? 1 : 0;
        }
        CHECK(ranged.size() == 3);
        for (int n = -1; n <= 1; ++n) CHECK(std::abs(ranged[n] - 4000) < 250);
        CHECK(weighed[1] == 0);
        CHECK(std::abs(weighed[0] - 3000) < 250);
        CHECK(std::abs(lucky - 2000) < 200);
        CHECK(rng.range(INT64_MIN, INT64_MAX) != rng.range(INT64_MIN, INT64_MAX));
        CHECK(rng.below(1) == 0);
        CHECK(rng.pick(Strings{"only"}) == "only");
        CHECK(rng.pick({7, 7}) == 7);
    });
}

TEST_CASE("a shuffle reaches every order") {
    with_rng([](yore::Rng rng) {
        std::set<Ints> orders;
        for (int i = 0; i < 500; ++i) {
            Ints cards{1, 2, 3, 4};
            rng.shuffle(cards);
            orders.insert(cards);
        }
        CHECK(orders.size() == 24);
    });
}

TEST_CASE("dice are read as people write them") {
    with_rng([](yore::Rng rng) {
        std::set<int> sums;
        for (int i = 0; i < 1000; ++i) sums.insert(rng.dice("2d6+1"));
        CHECK(sums == std::set{3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13});
        CHECK(rng.dice(" 3D1 - d1 + 4 ") == 6);
        CHECK(rng.dice("-5") == -5);
    });
}

TEST_CASE("an impossible draw is an error") {
    with_rng([](yore::Rng rng) {
        for (const char* bad :
             {"", "d", "2d", "2d0", "2x6", "1d6+", "1d-6", "99999999999d6", "10001d6", "9999d999999"}) {
            CHECK_THAT(message_of<yore::Error>([&] { return rng.dice(bad); }), says("no roll of dice"));
        }
        CHECK_THROWS_AS(rng.below(0), yore::Error);
        CHECK_THROWS_AS(rng.range(2, 1), yore::Error);
        CHECK_THROWS_AS(rng.range(-1, 1U), yore::Error);
        CHECK_THROWS_AS(rng.pick(Ints{}), yore::Error);
        CHECK_THROWS_AS(rng.weighted({0, 0}), yore::Error);
        CHECK_THROWS_AS(rng.weighted({2, -1}), yore::Error);
    });
}

TEST_CASE("a row is picked as its weight's index is drawn") {
    using Row = std::pair<std::string, int>;
    const std::vector<Row> rows{{"axe", 3}, {"crown", 0}, {"gem", 1}};
    std::vector<Row> expected;
    with_rng([&](yore::Rng rng) {
        for (int i = 0; i < 40; ++i) expected.push_back(rows[rng.weighted({3, 0, 1})]);
    });
    with_rng([&](yore::Rng rng) {
        for (const Row& row : expected) CHECK(rng.pick(rows, &Row::second) == row);
        CHECK_THROWS_AS(rng.pick(rows, [](const Row&) { return 0; }), yore::Error);
    });
}
