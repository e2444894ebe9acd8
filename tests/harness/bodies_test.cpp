#include "support/catch.hpp"

#include <yore/catch2.hpp>

#include <set>

namespace {

using yore::Answer;
using yore::Boards;
using yore::Body;
using yore::Int2;
using yore::Invariant;
using yore::parse_rules;
using yore::parse_scenario;
using yore::Scenario;

/// yore's answer to a scenario that `alter` has been at.
template <class Alter>
yore::Resolver misreading(Alter alter) {
    return [alter](Scenario scenario) {
        alter(scenario);
        return resolve(scenario);
    };
}

std::string story_of(std::string_view text) {
    const auto scenario = parse_scenario(text);
    std::string story;
    for (const auto& sentence : explain(scenario, resolve(scenario))) story += sentence + '\n';
    return story;
}

}  // namespace

TEST_CASE("a body is the same drawn, ordered or in JSON, and is written as it was read") {
    const auto drawn =
        parse_scenario("rules: occupied=shove knockback=2 sweep=true\n. a .\na a .\na: right, knockback 3");
    REQUIRE(drawn.units.size() == 1);
    CHECK((drawn.units[0] == yore::Unit<Int2, std::string>{
                                 .id = "a", .to = Int2{1, 0}, .body = Body{2, 2}.without({0, 0}), .knockback = 3}));
    CHECK((parse_scenario("# . .\n. . .\na: at 0 0, body 2 2, gap 0 0, right, knockback 3").units == drawn.units));
    CHECK_THAT(to_json(drawn), says(R"("occupied": "shove", "reach": 1, "die": 20, "knockback": 2, "sweep": true})"));
    CHECK_THAT(to_json(drawn), says(R"("body": [2, 2], "gaps": [[0, 0]], "knockback": 3})"));

    const auto boards = Boards::random(100, drawn.rules, 0, yore::Variety::full, {.bodies = true});
    for (std::uint64_t i = 0; i < boards.size(); ++i)
        CHECK((resolve(parse_scenario(to_json(boards[i]))) == resolve(boards[i])));

    const auto tall = yore::parse_scenarios(R"({"units": [{"id": "a", "at": [0, 0, 0], "body": [1, 1, 2]}]})");
    CHECK((std::get<1>(tall[0]).units[0].body == Body{1, 1, 2}));
}

TEST_CASE("a body that makes no sense is refused with its line") {
    const auto unit = [](const std::string& fields) {
        return R"({"size": [3, 3], "units": [{"id": "a",)" + ('\n' + fields) + "}]}";
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {"a . a", R"(1: duplicate id "a" in the row "a . a"; the cells of a body must share sides)"},
        {".........\naaaaaaaaa", "2: this body is 9x1"},
        {"a #\na: body 2 1", R"(2: unit "a" starts in a wall, at (1, 0))"},
        {"a a\na: body 2 1", "2: this unit has a body already"},
        {"a a\na: gap 2 0", "2: this body has no cell at (2, 0)"},
        {"a\na: knockback 0", "knockback"},
        {unit(R"("at": [2, 2], "body": [2, 1])"), R"(2: unit "a" starts off the board, at (3, 2))"},
        {unit(R"("at": [0, 0], "body": [2, 300])"), "2: this body is 2x300"},
        {unit(R"("at": [0, 0], "body": [2])"), "[x, y]"},
        {unit(R"("at": "door", "to": [0, 0], "body": [2, 1])"), "2: a unit that enters from outside"},
        {R"({"units": [{"id": "a", "at": "paris", "body": [2, 1]}]})", "1: a body needs a grid"},
    };
    for (const auto& one : cases)
        CHECK_THAT(message_of<yore::Error>([&] { return yore::parse_scenarios(one.first); }), says(one.second));
}

TEST_CASE("each new way to fail has a sentence") {
    CHECK(story_of("a a .\na a #\na: right") == "a cannot enter (1, 0): (2, 1) is a wall.\n");
    CHECK(story_of("rules: sweep=true\na . b .\na: to 3 0") ==
          "a gets to (1, 0), and cannot enter (2, 0): b is in the way.\n");
    CHECK(story_of("rules: sweep=true\na b\n. .\na: to 1 1, strength 2\nb: to 0 1") ==
          "b cannot enter (0, 1): its path crosses that of a, and b does not win.\n");
    CHECK(story_of("rules: occupied=shove\na b .\na: right") ==
          "a cannot enter (1, 0): the row that starts with b is too heavy to shove.\n");
    CHECK(story_of("rules: occupied=shove\na b\na: right, strength 2") ==
          "a cannot enter (1, 0): the row that starts with b cannot move.\n");
}

TEST_CASE("a body is drawn on all its cells, and a sweep along its path") {
    const auto scenario = parse_scenario("rules: sweep=true\na . . .\na . # .\na: to 3 0");
    CHECK(draw(scenario, resolve(scenario)) ==
          "  before            after\n\n"
          "  a → . → . → .     . → a   .   .\n\n"
          "  a → . → # → .     . → a   #   .\n\n");
}

TEST_CASE("exhaustive boards hold every layout of bodies, moves and strengths once") {
    // On 2x2 there are 1, 4, 6, 4 and 1 ways to put 0 to 4 single cells. A domino has 4 places, and leaves two cells.
    const auto count = [](std::uint64_t each) {
        const auto singles = [&](int cells) {
            return cells == 2 ? (1 + each) * (1 + each) : (1 + each) * (1 + each) * (1 + each) * (1 + each);
        };
        return singles(4) + (4 * each * singles(2)) + (2 * each * each) + each;
    };
    const auto boards = Boards::exhaustive({2, 2}, {}, {.bodies = true});
    CHECK(boards.size() == count(5));
    CHECK(Boards::exhaustive({2, 2}, parse_rules("occupied=shove sweep=true"), {.bodies = true}).size() == count(26));
    CHECK(Boards::exhaustive({4, 4}, {}, {.most_units = 1}).size() == 1 + (16 * 5));
    std::set<std::string> seen;
    for (std::uint64_t i = 0; i < boards.size(); ++i) {
        auto scenario = boards[i];
        scenario.luck = {};
        REQUIRE(is_plain(scenario));
        seen.insert(to_json(scenario));
    }
    CHECK(seen.size() == boards.size());
    CHECK_THAT(
        message_of<yore::Error>([] { return Boards::exhaustive({4, 4}, parse_rules("occupied=push sweep=true")); }),
        says("more than 2^63"));
    CHECK_THAT(message_of<yore::Error>([] { return Boards::exhaustive({1, 1}, {}, {.most_units = 0}); }),
               says("most_units"));
}

TEST_CASE("every preset keeps the invariants with bodies, sweeps and shoves on random boards") {
#ifdef __OPTIMIZE__
    constexpr int count = 300;
#else
    constexpr int count = 20;
#endif
    for (const auto& preset : yore::Rules::preset_names()) {
        for (const char* more : {"", " sweep=true knockback=2", " occupied=shove", " occupied=shove sweep=true"}) {
            const auto boards =
                Boards::random(count, parse_rules(preset + more), 0, yore::Variety::full, {.bodies = true});
            CHECK_THAT(verify(yore::own_resolver, boards), yore::passes());
        }
    }
}

TEST_CASE("a resolver that tears bodies, jumps or crosses is caught, on a board of the fewest units and cells") {
    struct Broken {
        yore::Resolver resolver;
        const char* rules;
        Invariant breaks;
        std::size_t units;
        Int2 size;
        int cells;
    };
    const auto bodies_hold = [](Scenario& scenario) {
        for (auto& unit : scenario.units) {
            if (unit.body != Body{}) unit.to.reset();
        }
    };
    const auto one_cell_each = [](Scenario& scenario) {
        for (auto& unit : scenario.units) unit.body = {};
    };
    const auto jumps = [](Scenario& scenario) { scenario.rules.sweep = false; };
    const auto ignores_crossings = [](const Scenario& scenario) {
        auto answer = resolve(scenario);
        auto jumped = scenario;
        jumped.rules.sweep = false;
        const auto crossed = [](const auto& outcome) { return outcome.reason == yore::Reason::crossing; };
        return answer.size() == 2 && std::all_of(answer.begin(), answer.end(), crossed) ? resolve(jumped) : answer;
    };
    const std::vector<Broken> all{
        {misreading(one_cell_each), "lux", Invariant::open_ground, 1, {3, 2}, 2},
        {misreading(bodies_hold), "lux", Invariant::free_move, 1, {5, 1}, 3},
        {misreading(jumps), "sweep=true", Invariant::clear_path, 2, {5, 1}, 3},
        {ignores_crossings, "sweep=true", Invariant::no_crossing, 2, {3, 2}, 4},
    };
    for (std::size_t i = 0; i < all.size(); ++i) {
        const auto rules = parse_rules(all[i].rules);
        const auto boards = Boards::exhaustive(all[i].size, rules,
                                               {.bodies = !rules.sweep, .most_units = static_cast<int>(all[i].units)});
        const auto verdict = verify(all[i].resolver, boards);
        CAPTURE(i);
        REQUIRE(verdict.failure);
        const auto& small = verdict.failure->scenario;
        INFO(describe(*verdict.failure));
        CHECK(verdict.failure->fault.broken == all[i].breaks);
        CHECK(small.units.size() == all[i].units);
        CHECK(small.size->x * small.size->y == all[i].cells);
    }
}

TEST_CASE("the invariants see every cell of a body, and every step of a sweep") {
    const auto fault_of = [](std::string_view text, const Answer& answer) {
        const auto fault = find_fault(parse_scenario(text), answer).value();
        return std::string{name_of(fault)} + ": " + fault.message;
    };
    CHECK(fault_of("a a b\na: right", {{"a", {1, 0}}, {"b", {2, 0}}}) ==
          "one_per_place: a and b both end standing on (2, 0).");
    CHECK(fault_of("rules: sweep=true\na b .\na: to 2 0", {{"a", {2, 0}}, {"b", {1, 0}}}) ==
          "clear_path: a passes through b, at (1, 0).");
    CHECK(fault_of("rules: sweep=true\na # .\na: to 2 0", {{"a", {2, 0}}}) ==
          "clear_path: a passes through a wall, at (1, 0).");
    CHECK(fault_of("rules: sweep=true\na . b\na: to 2 0\nb: to 0 0", {{"a", {2, 0}}, {"b", {0, 0}}}) ==
          "clear_path: b passes through a, at (1, 0).");
    CHECK(fault_of("rules: sweep=true\na . .\n. . .\na: to 2 0", {{"a", {1, 1}}}) ==
          "at_or_to: a ends at (1, 1), which is not on its path, and was not forced.");
}

TEST_CASE("shrinking takes cells from a body, and steps from a sweep") {
    const auto scenario =
        parse_scenario("rules: sweep=true\n. . . . . .\n. a a a . .\n. a a a . .\na: to 4 1, knockback 2");
    const auto small = shrink(scenario, [](const Scenario& one) {
        return one.units.size() == 1 && one.units[0].body.height == 2 && one.units[0].moves();
    });
    CHECK((small.units[0].body == Body{1, 2} && !small.units[0].knockback));
    CHECK(small.units[0].to == Int2{1, 0});
    CHECK(small.size == Int2{1, 2});
}

TEST_CASE("verify names and shrinks a game's own invariant, which gets the outcomes in the order of the units") {
    const auto backwards = [](const Scenario& scenario) {
        const auto answer = resolve(scenario);
        return Answer{answer.rbegin(), answer.rend()};
    };
    const auto in_order = [](const Scenario& scenario, const Answer& answer) {
        return std::equal(answer.begin(), answer.end(), scenario.units.begin(),
                          [](auto& a, auto& b) { return a.id == b.id; });
    };
    const auto never = [](yore::Result result) {
        return [result](const Scenario&, const Answer& answer) {
            return std::none_of(answer.begin(), answer.end(), [&](auto& outcome) { return outcome.result == result; });
        };
    };
    const auto boards = Boards::random(200, parse_rules("occupied=shove"), 0, yore::Variety::plain);
    CHECK(verify(backwards, boards,
                 {.invariants = {{"in order", in_order}, {"nobody falls", never(yore::Result::prone)}}}));

    const auto verdict = verify(backwards, boards, {.invariants = {{"nobody is pushed", never(yore::Result::forced)}}});
    REQUIRE(verdict.failure);
    CHECK(name_of(verdict.failure->fault) == "nobody is pushed");
    CHECK(verdict.failure->scenario.units.size() == 2);
    CHECK_THAT(describe(*verdict.failure), says("nobody is pushed: It does not hold on this board."));

    const auto throws = [](const Scenario&, const Answer&) -> bool { throw yore::Error{"boom"}; };
    CHECK(verify(backwards, boards, {.invariants = {{"odd", throws}}}).failure.value().fault.message ==
          "Its check threw: boom");
}

TEST_CASE("a failure of one custom invariant is not shrunk into that of another") {
    const auto fewer_than = [](std::size_t count) {
        return [count](const Scenario& scenario, const Answer&) { return scenario.units.size() < count; };
    };
    auto boards = Boards::random(1);
    for (std::uint64_t seed = 1; boards[0].units.size() <= 3; ++seed) boards = Boards::random(1, {}, seed);
    const auto verdict =
        verify(yore::own_resolver, boards, {.invariants = {{"few", fewer_than(3)}, {"none", fewer_than(1)}}});
    CHECK(name_of(verdict.failure.value().fault) == "few");
    CHECK(verdict.failure->scenario.units.size() == 3);
}

TEST_CASE("a swept move to another level is checked as one jump") {
    const auto on = [](std::uint32_t level, Int2 cell) { return yore::Location{yore::Id{level}, cell}; };
    const yore::BasicScenario<yore::Location> scenario{
        .rules = {.sweep = true},
        .walls = {on(2, {1, 0})},
        .units = {{.id = "a", .at = on(1, {0, 0}), .to = on(3, {2, 0}), .body = {1, 2}},
                  {"b", on(1, {4, 0}), on(2, {5, 0})},
                  {"c", on(1, {5, 0}), on(2, {4, 0})}}};
    const auto answer = resolve(scenario);
    for (const auto& outcome : answer) CHECK(outcome.result == yore::Result::moved);
    CHECK_THAT(answer, yore::keeps_invariants(scenario));
}
