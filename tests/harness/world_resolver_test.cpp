#include "support/game.hpp"

#include <yore/catch2.hpp>

namespace {

void move_by_the_rules(yore::Draft& next, const yore::Scenario& scenario) {
    yore::Movement<>{.rules = scenario.rules, .board = [&](const yore::View&) { return scenario.board(); }}(next);
}

}  // namespace

TEST_CASE("a world carries every field of a unit to its system and back") {
    const auto rules = yore::parse_rules(GENERATE("contest=strongest, occupied=push", "contest=first", "diplomacy"));
    CHECK_THAT(yore::verify(yore::world_resolver(move_by_the_rules), yore::Boards::random(150, rules),
                            {.reference = yore::own_resolver}),
               yore::passes());
}

TEST_CASE("movement on a level ends as on a lone grid, and a system that mixes levels up is caught") {
    using OnLevels = yore::Movement<yore::Location>;
    const auto movement_for = [](const yore::Scenario& scenario) {
        return OnLevels{.rules = scenario.rules, .board = [&](const yore::View&) { return level_board(scenario); }};
    };
    const auto one = [&](yore::Draft& next, const yore::Scenario& scenario, yore::Id level) {
        movement_for(scenario)(next, level);
    };
    const auto all = [&](yore::Draft& next, const yore::Scenario& scenario) { movement_for(scenario)(next); };
    const auto rules = yore::parse_rules(GENERATE("contest=strongest, occupied=push", "flatland"));
    for (const auto& resolver : {yore::world_resolver(one), yore::world_resolver(all, OnLevels{})}) {
        CHECK_THAT(yore::verify(resolver, yore::Boards::random(60, rules), {.reference = yore::own_resolver}),
                   yore::passes());
    }

    const auto careless = [names = OnLevels{}](yore::Draft& next, const yore::Scenario&, yore::Id) {
        for (const auto [id, to] : next.query(names.destination)) {
            bool taken = false;
            for (const auto [other, at] : next.query(names.position)) taken = taken || at.cell == to.cell;
            if (!taken) next.set(id, names.position, to);
        }
    };
    CHECK(yore::world_resolver(careless)(yore::parse_scenario("a .\na: right")).at(0).result == yore::Result::blocked);
}

TEST_CASE("a system is tested under its own names, and may destroy a loser") {
    const yore::Movement<> names{.position = "cell", .destination = "goal"};
    const auto trample = [&](yore::Draft& next, const yore::Scenario&) {
        for (const auto [id, to] : next.query(names.destination)) {
            for (const auto other : next.where(names.position, to)) next.destroy(other);
            next.set(id, names.position, to);
        }
    };
    const auto scenario =
        yore::parse_scenario("a b c\na: right => moved at 1 0\nb: stay => dislodged\nc: stay => held");
    CHECK_THAT(yore::world_resolver(trample, names)(scenario), yore::meets_expectations(scenario));
}

TEST_CASE("a system on worlds can be verified on several threads", "[threads]") {
    const auto boards = yore::Boards::random(100, yore::Rules::preset("flatland"));
    CHECK_THAT(yore::verify(yore::world_resolver(move_by_the_rules), boards,
                            {.reference = yore::own_resolver, .sweep = {.threads = 4}}),
               yore::passes());
}

TEST_CASE("a world carries bodies and knock-back to its system, on one grid or on a level") {
    const auto rules = yore::parse_rules(GENERATE("occupied=push, knockback=2", "occupied=shove, sweep=true"));
    const auto boards = yore::Boards::random(100, rules, 0, yore::Variety::full, {.bodies = true});
    const auto flat = yore::world_resolver([](yore::Draft& next, const yore::Scenario& scenario) {
        yore::Movement<>{.rules = scenario.rules,
                         .board = [&](const yore::View&) { return scenario.board(); },
                         .knockback = yore::Var<int>{"knockback"}}(next);
    });
    const auto on_level = yore::world_resolver([](yore::Draft& next, const yore::Scenario& scenario, yore::Id level) {
        yore::Movement<yore::Location>{.rules = scenario.rules,
                                       .board = [&](const yore::View&) { return level_board(scenario); },
                                       .knockback = yore::Var<int>{"knockback"}}(next, level);
    });
    CHECK_THAT(yore::verify(flat, boards, {.reference = yore::own_resolver}), yore::passes());
    CHECK_THAT(yore::verify(on_level, boards, {.reference = yore::own_resolver}), yore::passes());
}
