#include <yore/catch2.hpp>
#include <yore/yore.hpp>

#include <algorithm>
#include <iostream>

namespace {

using yore::Ent;
using yore::Int2;

const yore::Var<Int2> position{"position"};
const yore::Var<Int2> destination{"destination"};

std::vector<Ent> settle(std::vector<Ent> ents, const yore::Board<>& board, yore::Rng coin) {
    for (Ent& ent : ents) {
        if (const auto to = ent.get(destination); to && board.open(*to)) ent = ent.extend(position, *to);
    }
    for (auto a = ents.begin(); a != ents.end(); ++a) {
        for (auto b = a + 1; b != ents.end(); ++b) {
            if (a->get(position) != b->get(position)) continue;
            Ent& loser = coin.chance(1, 2) ? *a : *b;
            if (const auto back = loser.previous(position)) loser = loser.extend(position, *back);
        }
    }
    return ents;
}

void first_movement(yore::Draft& next, const yore::Scenario& scenario) {
    std::vector<Ent> ents;
    for (const auto id : next.ids()) ents.push_back(next[id]);
    for (const Ent& ent : settle(ents, scenario.board(), next.rng("coin"))) next.put(ent);
}

bool everyone_moves(const yore::Scenario& scenario) {
    const auto moves = [&](const auto& unit) { return unit.moves() && scenario.board().open(*unit.to); };
    return std::ranges::all_of(scenario.units, moves);
}

}  // namespace

TEST_CASE("a new entity has no previous position") {
    const auto verdict = yore::verify(yore::world_resolver(first_movement), yore::Boards::exhaustive({2, 2}));

    REQUIRE(verdict.failure);
    const auto& units = verdict.failure->scenario.units;
    CHECK(verdict.failure->fault.broken == yore::Invariant::one_per_place);
    CHECK(units.size() == 2);
    CHECK(std::ranges::count_if(units, [](const auto& unit) { return unit.moves(); }) == 1);
    std::cout << yore::describe(*verdict.failure) << '\n';
}

TEST_CASE("the loser lands on whoever followed it") {
    const auto first = yore::world_resolver(first_movement);
    const auto when_all_move = [&](const yore::Scenario& scenario) {
        return everyone_moves(scenario) ? first(scenario) : yore::resolve(scenario);
    };
    const auto verdict = yore::verify(when_all_move, yore::Boards::exhaustive({2, 2}));

    REQUIRE(verdict.failure);
    CHECK(verdict.failure->fault.broken == yore::Invariant::one_per_place);
    CHECK(verdict.failure->scenario.units.size() == 3);
    std::cout << yore::describe(*verdict.failure) << '\n';
}

TEST_CASE("my movement system keeps the invariants") {
    const auto resolver = yore::world_resolver([](yore::Draft& next, const yore::Scenario& scenario) {
        yore::Movement<>{.rules = scenario.rules, .board = [&](const yore::View&) { return scenario.board(); }}(next);
    });
    CHECK_THAT(yore::verify(resolver, yore::Boards::random(300, yore::Rules::preset("roguelike"))), yore::passes());
}
