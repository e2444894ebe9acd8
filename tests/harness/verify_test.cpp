#include "support/catch.hpp"

#include <yore/catch2.hpp>

#include <algorithm>

namespace {

using yore::Answer;
using yore::Boards;
using yore::Invariant;
using yore::Scenario;

/// yore's answer, after `spoil` has been at each outcome.
template <class Spoil>
yore::Resolver spoiled(Spoil spoil) {
    return [spoil](const Scenario& scenario) {
        auto answer = resolve(scenario);
        for (std::size_t i = 0; i < answer.size(); ++i) spoil(scenario.units[i], answer[i]);
        return answer;
    };
}

yore::Resolver ignoring(yore::Reason reason) {
    return spoiled([reason](const auto& unit, auto& outcome) {
        if (outcome.reason == reason) outcome = {unit.id, unit.to.value_or(unit.at), yore::Result::moved};
    });
}

/// All move; then, just once, those who share a cell go back, perhaps onto a follower.
Answer bounce_once(const Scenario& scenario) {
    const auto board = scenario.board();
    const auto goal = [&](const auto& unit) { return unit.to && board.open(*unit.to) ? *unit.to : unit.at; };
    Answer answer;
    for (const auto& unit : scenario.units) {
        const auto there = std::count_if(scenario.units.begin(), scenario.units.end(),
                                         [&](const auto& other) { return goal(other) == goal(unit); });
        answer.push_back({unit.id, there > 1 ? unit.at : goal(unit)});
    }
    return answer;
}

Answer first_listed_wins(Scenario scenario) {
    scenario.rules.judge = [](auto rivals) {
        return std::min_element(rivals.begin(), rivals.end(), [](auto& a, auto& b) { return a.index < b.index; }) -
               rivals.begin();
    };
    return resolve(scenario);
}

Answer loses_the_blocked(const Scenario& scenario) {
    auto answer = resolve(scenario);
    std::erase_if(answer, [](const auto& outcome) { return outcome.reason == yore::Reason::occupied; });
    return answer;
}

Answer answers_twice(const Scenario& scenario) {
    auto answer = resolve(scenario);
    if (!answer.empty()) answer.push_back(answer.front());
    return answer;
}

}  // namespace

TEST_CASE("every preset keeps the invariants on all small boards and on random ones") {
    for (const auto& preset : yore::Rules::preset_names()) {
        const auto rules = yore::Rules::preset(preset);
#ifdef __OPTIMIZE__
        const auto boards = {Boards::exhaustive({3, 2}, rules), Boards::random(5000, rules)};
#else
        const auto boards = {Boards::exhaustive({2, 2}, rules), Boards::random(200, rules)};
#endif
        for (const auto& some : boards) {
            const auto verdict = verify(yore::own_resolver, some, {.sweep = {.threads = 2}});
            CHECK_THAT(verdict, yore::passes());
            CHECK(verdict.passed == some.size());
        }
    }
}

TEST_CASE("each deliberately broken resolver is caught, on a board of the fewest units and cells") {
    struct Broken {
        yore::Resolver resolver;
        Invariant breaks;
        std::size_t units;
        int cells;
    };
    const std::vector<Broken> all{
        {ignoring(yore::Reason::wall), Invariant::open_ground, 1, 1},
        {ignoring(yore::Reason::occupied), Invariant::one_per_place, 2, 2},
        {ignoring(yore::Reason::contest), Invariant::one_per_place, 2, 3},
        {bounce_once, Invariant::one_per_place, 3, 3},
        {spoiled([](const auto& unit, auto& outcome) { outcome.at = unit.at; }), Invariant::free_move, 1, 2},
        {spoiled([](const auto&, auto& outcome) { outcome.at.x = 0; }), Invariant::at_or_to, 1, 2},
        {spoiled([](const auto& unit, auto&) { static_cast<void>(unit.to.value()); }), Invariant::no_throw, 1, 1},
        {first_listed_wins, Invariant::any_order, 2, 3},
        {loses_the_blocked, Invariant::one_outcome, 2, 2},
        {answers_twice, Invariant::one_outcome, 1, 1},
    };
    for (std::size_t i = 0; i < all.size(); ++i) {
        const auto verdict = verify(all[i].resolver, Boards::random(500, {}, 1, yore::Variety::plain));
        CAPTURE(i);
        REQUIRE(verdict.failure);
        const auto& small = verdict.failure->scenario;
        INFO(describe(*verdict.failure));
        CHECK(verdict.failure->fault.broken == all[i].breaks);
        CHECK(small.units.size() == all[i].units);
        CHECK(small.size->x * small.size->y == all[i].cells);
        CHECK_FALSE(verify(all[i].resolver, Boards::exhaustive({2, 2})));
    }
}

TEST_CASE("a resolver that leaves stacked units be fails on full boards, and passes plain ones") {
    const auto careless = spoiled([](const auto& unit, auto& outcome) {
        if (outcome.reason == yore::Reason::stacked) outcome = {unit.id, unit.at};
    });
    CHECK(verify(careless, Boards::random(200, {}, 0, yore::Variety::plain)));
    const auto verdict = verify(careless, Boards::random(200));
    REQUIRE(verdict.failure);
    CHECK(verdict.failure->scenario.units.size() == 2);
    CHECK(verdict.failure->scenario.size == yore::Int2{1, 1});
    CHECK_FALSE(is_plain(verdict.failure->scenario));
}

TEST_CASE("an answer may come in any order, and a reference catches a lawful but different one") {
    const auto other = [](Scenario scenario) {
        scenario.rules.rotate = false;
        std::sort(scenario.units.begin(), scenario.units.end(), [](auto& a, auto& b) { return a.id > b.id; });
        return resolve(scenario);
    };
    const auto boards = Boards::random(300, {}, 0, yore::Variety::plain);
    CHECK(verify(other, boards));
    const auto verdict = verify(other, boards, {.reference = yore::own_resolver});
    REQUIRE(verdict.failure);
    CHECK(verdict.failure->scenario.units.size() == 4);
}

TEST_CASE("comparing two rule sets gives the smallest board on which they differ") {
    const auto boards = Boards::random(300, yore::Rules::preset("pommerman"));
    const auto verdict = compare(boards, yore::Rules::preset("lux"));
    REQUIRE(verdict.failure);
    const auto& units = verdict.failure->scenario.units;
    REQUIRE(units.size() == 2);
    CHECK((units[0].to == units[1].at && units[1].to == units[0].at));
    CHECK(compare(boards, yore::parse_rules("lux, swap=block")));
}

TEST_CASE("shards hold every board once, and threads find the same first failure", "[threads]") {
    std::set<std::string> seen;
    const auto record = [&](Scenario scenario) {
        scenario.luck = {};
        CHECK(seen.insert(to_json(scenario)).second);
        return resolve(scenario);
    };
    for (std::uint64_t shard = 1; shard <= 5; ++shard) {
        std::uint64_t done = 0;
        const yore::Sweep sweep{.shard = {shard, 5}, .progress = [&](auto count, auto) { done = count; }};
        const auto verdict = verify(record, Boards::exhaustive({3, 1}), {.any_order = false, .sweep = sweep});
        CHECK(verdict.passed == done);
    }
    CHECK(seen.size() == 6 * 6 * 6);

    const auto boards = Boards::exhaustive({3, 2});
    const auto alone = verify(bounce_once, boards);
    const auto together = verify(bounce_once, boards, {.sweep = {.threads = 4}});
    CHECK(alone.failure.value().board == together.failure.value().board);
    CHECK(describe(*alone.failure) == describe(*together.failure));
}

TEST_CASE("what a progress report throws ends the sweep on every thread", "[threads]") {
    const auto stop = [](std::uint64_t, std::uint64_t) { throw yore::Error{"stopped"}; };
    CHECK(message_of<yore::Error>([&] {
              return verify(yore::own_resolver, Boards::exhaustive({4, 4}),
                            {.sweep = {.threads = 2, .progress = stop}});
          }) == "stopped");
}
