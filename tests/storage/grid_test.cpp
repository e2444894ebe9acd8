#include "support/game.hpp"

using namespace game;
using yore::Grid;

TEST_CASE("an edit makes a new grid and leaves the old") {
    const Grid<std::string> blank{13, 9, "rock"};
    const auto dug = blank.with({12, 8}, "floor").with({0, 0}, "stairs");

    CHECK(blank[{12, 8}] == "rock");
    CHECK(dug[{12, 8}] == "floor");
    CHECK(dug[{11, 8}] == "rock");
    CHECK(dug != blank);
    CHECK(dug.with({12, 8}, "rock").with({0, 0}, "rock") == blank);
}

TEST_CASE("a place outside a grid, or a grid past the limit, is an error") {
    const Grid grid{3, 2, '.'};

    CHECK(grid.contains({2, 1}));
    for (const Int2 outside : {Int2{3, 0}, Int2{0, 2}, Int2{-1, 0}}) {
        CHECK_FALSE(grid.contains(outside));
        CHECK_THAT(message_of<yore::Error>([&] { return grid[outside]; }), says("outside this 3 by 2 grid"));
        CHECK_THROWS_AS(grid.with(outside, '#'), yore::Error);
    }
    CHECK_THROWS_AS(Grid(-1, 1, 0), yore::Error);
    CHECK_THROWS_AS(Grid(100'000, 100'000, 0), yore::Error);
}

TEST_CASE("equal grids hash alike however they were made") {
    const auto painted = Grid{2, 1, 'a'}.with({0, 0}, 'b').with({1, 0}, 'b');

    CHECK(holding("tiles", painted).hash() == holding("tiles", Grid{2, 1, 'b'}).hash());
    CHECK(holding("tiles", painted).hash() != holding("tiles", Grid{1, 2, 'b'}).hash());
}
