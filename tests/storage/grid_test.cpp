#include "storage/codec/codec.hpp"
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

namespace grids {

/// Counts how often it is saved or hashed.
struct Watched {
    static inline int visits = 0;
    int number = 0;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        ++visits;
        archive & number;
    }
};

template <class T>
std::string hashed(const T& value) {
    return yore::detail::canonical_bytes(yore::detail::type_of<T>(), &value);
}

}  // namespace grids

YORE_TYPE(grids::Watched);

using grids::hashed;

TEST_CASE("a large grid hashes by its cells alone, whatever its fill and its edits") {
    constexpr int side = 100;
    const auto nth = [](int n) { return std::to_string(yore::detail::splitmix(1, n) % 3); };
    Grid<std::string> forwards{side, side, "0"};
    Grid<std::string> backwards{side, side, "rock"};
    for (int n = 0, m = (side * side) - 1; m >= 0; ++n, --m) {
        if (nth(n) != "0") forwards = std::move(forwards).with({n % side, n / side}, nth(n));
        backwards = std::move(backwards).with({m % side, m / side}, "dust").with({m % side, m / side}, nth(m));
    }
    const World world = holding("tiles", forwards);

    CHECK(hashed(forwards) == hashed(backwards));
    CHECK(hashed(forwards) == hashed(loaded(bytes_of(world)).at<Grid<std::string>>(yore::global, "tiles")));
    CHECK(yore::diff(world, holding("tiles", backwards)).empty());
    CHECK(hashed(forwards.with({1, 2}, "a").with({2, 1}, "b")) != hashed(forwards.with({1, 2}, "b").with({2, 1}, "a")));
}

TEST_CASE("hashing and comparing after one edit of a large grid visit no more than its tile, at any depth") {
    using grids::Watched;
    using Levels = std::map<int, std::optional<Grid<Watched>>>;
    Grid cave{100, 100, Watched{}};
    for (int n = 0; n < 100 * 100; ++n) cave = std::move(cave).with({n % 100, n / 100}, {n});
    const World before = holding("levels", Levels{{1, cave}, {2, cave}});
    Watched::visits = 0;

    const World after = holding("levels", Levels{{1, cave}, {2, cave.with({5, 5}, {-1})}}, before);
    const World restored = holding("levels", Levels{{1, cave}, {2, cave.with({5, 5}, {505})}}, after);
    const auto hash = [](const World& world) { return hashed(world.at<Levels>(yore::global, "levels")); };

    CHECK(hash(after) != hash(before));
    CHECK(hash(restored) == hash(before));
    CHECK(yore::diff(before, after).size() == 1);
    CHECK(yore::diff(before, restored).empty());
    CHECK(Watched::visits < 64);
}

TEST_CASE("a grid of up to 8,192 cells, and any grid on request, has the canonical bytes of earlier releases") {
    using namespace yore::detail;
    const auto bytes = [](int width, HashVersion version) {
        const Grid grid{width, 1, 'a'};
        return canonical_bytes(type_of<Grid<char>>(), &grid, version);
    };
    // The width, the height, the length of the only run, and its value.
    CHECK(bytes(8192, HashVersion::summed_grids) == "\x80\x40\x01\x80\x40\x61");
    CHECK(bytes(8193, HashVersion::every_cell) == "\x81\x40\x01\x81\x40\x61");
}
