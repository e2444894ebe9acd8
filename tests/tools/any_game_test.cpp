#include "support/catch.hpp"

#include <yore/harness/playtest.hpp>
#include <yore/tools.hpp>

namespace any_game_test {

using yore::AnyType;
using yore::Draft;
using yore::Int2;
using yore::Value;

const yore::Var<int> distance{"distance"};

TEST_CASE("a game of types that were built at run time records what the C++ game does") {
    const yore::Input<std::vector<int>> pace{"pace"};
    const yore::Game<Int2> typed{
        .play = [&](Draft& next, Int2 step) { next.set(yore::global, distance, step.x * pace.at(next)[0]); },
        .inputs = {pace}};
    const AnyType point = AnyType::parse("Int2{x:i32,y:i32}");
    const yore::DynamicInput any_pace{"pace", AnyType::parse("list<i32>")};
    const auto first = [](const Value& whole) { return yore::parts_of(whole)[0].as<int>().value_or(0); };
    const yore::AnyGame any{
        .command = point,
        .play = [&](Draft& next,
                    const Value& step) { next.set(yore::global, distance, first(step) * first(any_pace.at(next))); },
        .inputs = {any_pace}};
    const Value step = point.from_json(R"({"x": 2, "y": 0})");

    const auto expected = typed.after(typed.start(3, {pace({5})}), {2, 0});
    const auto world = any.after(any.start(3, {any_pace(Value::of(std::vector{5}))}), step);

    CHECK(world.hash() == expected.hash());
    CHECK(any.check(yore::replay_of(expected)));
    CHECK(typed.check(yore::replay_of(world)));
    CHECK_THROWS_AS(any.after(world, Value::of(2)), yore::TypeMismatch);
    CHECK_THROWS_AS(any.after(any.start(), step), yore::MissingVar);
    CHECK_FALSE(
        yore::playtest(any, {.commands = [](const yore::World&) { return std::vector{Value::of(2)}; }, .runs = 1}));
}

TEST_CASE("a board comes from tiles of any type, with walls all around") {
    const yore::Var<yore::Grid<char>> tiles{"tiles"};
    const yore::Id level{1};
    const auto world = yore::World{}.step(
        [&](Draft& next) { next.set(next.spawn(), tiles, yore::Grid<char>{2, 1, '.'}.with({1, 0}, '#')); });
    const yore::AnyBoardFrom from{tiles, [](const Value& tile) { return tile.as<char>() == '#'; }};

    for (const int x : {-1, 0, 1, 2}) {
        CHECK(from.of_level(world, level).open({x, 0}) == (x == 0));
        CHECK(from.of_all_levels(world).open({level, {x, 0}}) == (x == 0));
    }
    CHECK_THROWS_AS(from.of_level(world), yore::MissingVar);
}

TEST_CASE("a row of a built struct gets the defaults that were set, and needs its other members") {
    const AnyType row = AnyType::parse("Drop{item:str,weight:i32}");
    row.set_default(1, Value::of(7));

    CHECK(yore::show(yore::parse_table(row, R"([{"item": "axe"}])")) == R"([{item: "axe", weight: 7}])");
    CHECK_THROWS_AS(yore::parse_table(row, R"([{"weight": 1}])"), yore::Error);
}

}  // namespace any_game_test
