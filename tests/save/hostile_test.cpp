// Payloads with valid checksums that ask for too much, or break a rule of the format.

#include "save/by_hand.hpp"

namespace {

using namespace game;
using namespace by_hand;

/// A world at turn 0 with one global value.
std::string one_value(const std::string& type, const std::string& value) {
    return spelled(1, 0, 0, 0, 1, 1, 2, "v", type, 0, 1) + value + spelled(0, 0);
}

}  // namespace

TEST_CASE("a huge blank grid of huge blank grids hashes at once") {
    const auto hash_filled_with = [](int fill) {
        return line_from(one_value("grid<grid<u8>>", spelled(1, 8192, 8192, 1, 8192, 8192, fill, 0, 0))).world.hash();
    };
    CHECK(hash_filled_with(1) != hash_filled_with(2));
}

TEST_CASE("a grid's hash depends on its cells, and not on which value was its fill") {
    const auto checked = [](char fill, Int2 odd) {
        yore::Grid<char> grid{21, 19, fill};
        for (Int2 p; p.y < 19; ++p.y) {
            for (p.x = 0; p.x < 21; ++p.x) {
                if (const char cell = p == odd ? '#' : '.'; cell != fill) grid = grid.with(p, cell);
            }
        }
        return holding("tiles", grid).hash();
    };
    std::set<std::uint64_t> hashes;
    for (const Int2 odd : {Int2{0, 0}, {1, 0}, {8, 8}, {20, 7}, {7, 18}, {20, 18}, {-1, -1}}) {
        CHECK(checked('.', odd) == checked('#', odd));
        hashes.insert(checked('.', odd));
    }
    CHECK(hashes.size() == 7);
}

TEST_CASE("seeks to and fro over a long history cost no more than their bytes") {
    constexpr int count = 50'000;
    auto payload = spelled(1, 0, 1, 0, 1, 1, 2, "v", "u8", 0, 0, 2, 0, 1, 0);
    for (int i = 0; i < count; ++i) payload += spelled(5, 7);
    payload += spelled(0, 0);
    for (int i = 0; i < count; ++i) payload += spelled(3, 0, 3, 1);
    CHECK(line_from(payload).world.turn() == 1);
}

TEST_CASE("a type that would make much memory of one byte is refused") {
    std::string type = "u8";
    for (int i = 0; i < 8; ++i) type.insert(0, "tuple<").append(">");
    CHECK(line_from(one_value(type, spelled(1))).world.turn() == 0);
    CHECK_THAT(refusal_of(one_value("tuple<" + type + '>', spelled(1))), says("one member nest more than 8 deep"));
    CHECK_THAT(refusal_of(one_value("E(" + std::string(256, 'e') + ')', spelled(0))), says("is not a type"));
    CHECK_THAT(refusal_of(one_value("A{a:A}", "")), says("one member nest"));
    CHECK_THAT(refusal_of(one_value("A{a:A,b:A}", "")), says("nests more than 128"));
    CHECK_THAT(refusal_of(one_value("array<u8,3999999999>", "")), says("ends in the middle"));
}

TEST_CASE("a past that undo could not return to is refused") {
    const auto turn_two = spelled(1, 0, 2, 0, 3);
    // Entity 2 is spawned in turn 1, and entity 1 in turn 2.
    CHECK_THAT(refusal_of(turn_two + spelled(1, 0, 0, 0, 2, 0, 17, 0, 0, 2, 0, 9, 0, 0, 0)), says("used again"));
    // The next id is 3, after entity 1 alone is spawned, and before entity 4 is.
    CHECK_THAT(refusal_of(turn_two + spelled(1, 0, 0, 0, 2, 0, 9, 0, 0, 0)), says("must be 2, not 3"));
    CHECK_THAT(refusal_of(turn_two + spelled(0, 2, 3, 1, 0, 1, 0, 33, 0, 0, 0)), says("must be 3, not 4"));
    // Entity 1 is spawned in turn 2, and has a value from turn 1.
    CHECK_THAT(refusal_of(turn_two + spelled(2, 0, 0, 0, 3, 0, 9, 0, 0, 0, 2, "v", "u8", 0, 0, 2, 0, 9, 7, 0, 0)),
               says("out of range"));
}

TEST_CASE("a dead entity with a value is refused, at any turn that undo or redo can reach") {
    // At turn 0, entity 1 lives and has a value.
    const auto world = spelled(1, 0, 0, 0, 2, 2, 0, 0, 9, 0, 0, 0, 2, "v", "u8", 0, 9, 7, 0, 0);
    const auto dies = spelled(0, 1, 0, 11, 0, 0);
    const auto erased = spelled(3, 1, 0, 11, 0, 0);
    const auto dies_whole = world + spelled(2, 1, 2) + dies + erased;
    CHECK(line_from(dies_whole).world.size() == 0);
    CHECK_THAT(refusal_of(dies_whole + spelled(2, 2, 1) + dies), says("dies that is not alive"));
    CHECK_THAT(refusal_of(world + spelled(2, 1, 1) + dies + spelled(3, 0)), says("on an entity that is not alive"));
    CHECK_THAT(refusal_of(world + spelled(2, 1, 1) + dies + spelled(2, 2, 1) + erased),
               says("on an entity that is not alive"));

    const auto played_after = [](const std::string& known, const std::string& later) {
        const auto stream = yore::detail::PayloadStream::start();
        stream->play({&known, 1});
        return stream->play({&later, 1});
    };
    CHECK(played_after(world, spelled(2, 1, 2) + dies + erased) == 1);
    CHECK_THROWS_WITH(played_after(world, spelled(2, 1, 1) + dies), says("on an entity that is not alive"));
    CHECK_THROWS_WITH(played_after(dies_whole, spelled(2, 2, 1, 3, 1, 0, 9, 7, 0, 0)), says("that is not alive"));
}

TEST_CASE("a set with a key twice is refused, also by a tool that lacks its type") {
    CHECK_THAT(refusal_of(one_value("set<u8>", spelled(2, 7, 7))), says("two keys of a set<u8> are equal"));
    CHECK_THAT(refusal_of(one_value("map<str,u8>", spelled(2, "a", 1, "a", 2))), says("two keys"));
    CHECK_NOTHROW(line_from(one_value("list<u8>", spelled(2, 7, 7))));
}
