#include "types/round_trip.hpp"

#include <bitset>
#include <chrono>
#include <list>

namespace standard {

using namespace round_trip;
using namespace std::chrono_literals;
using Frames = std::chrono::duration<std::int16_t, std::ratio<1, 60>>;

struct Wait {};
struct Walk {
    int steps = 0;
};

/// Holds more than its base, so it is no list.
struct Route : std::list<int> {
    int cost = 0;
};

}  // namespace standard

YORE_STRUCT(standard::Wait);
YORE_STRUCT(standard::Walk, steps);

namespace standard {

TEST_CASE("lists, containers with repeated keys, bitsets, durations and bytes come back") {
    survives(std::list<std::string>{"b", "a", "b"});
    survives(std::tuple{std::multiset{2, 1, 2}, std::unordered_multiset{7, 3, 7}});
    survives(std::multimap<std::string, int>{{"a", 9}, {"a", 1}, {"a", 9}, {"b", 5}});
    survives(std::unordered_multimap<std::string, int>{{"a", 9}, {"a", 1}, {"b", 5}});
    survives(std::tuple{std::bitset<0>{}, std::bitset<9>{0x101}, std::bitset<300>{5}.set(299)});
    survives(std::tuple{-90min, std::chrono::duration<float>{0.5F}, Frames{-7}});
    survives(std::vector{std::byte{0}, std::byte{255}});
}

TEST_CASE("the order of a multimap's equal keys is part of its hash") {
    using Loot = std::multimap<int, char>;

    CHECK(game::holding("loot", Loot{{1, 'a'}, {1, 'b'}}).hash() !=
          game::holding("loot", Loot{{1, 'b'}, {1, 'a'}}).hash());
}

TEST_CASE("bitsets and durations are spelled, written and shown as the docs say") {
    using Both = std::pair<std::bitset<10>, Frames>;
    const Both both{0x203, Frames{-2}};

    CHECK(structure(type_of<Both>()) == "pair<bitset<10>,duration<i64,1,60>>");
    CHECK(canonical_bytes(type_of<Both>(), &both) == "\x03\x02\x03");
    CHECK(json_of(both) == R"(["1000000011", -2])");
    CHECK(shown(both) == "(1000000011, -2[1/60]s)");
    CHECK(shown(5ms) == "5ms");
}

TEST_CASE("a container, a bitset or a duration loads as another that loses nothing, and no other") {
    CHECK(loaded_as<std::list<int>>("list<i16>", "[2, 1]") == std::list{2, 1});
    CHECK(loaded_as<std::multimap<int, int>>("map<i32,i32>", "[[1, 2]]").count(1) == 1);
    CHECK(loaded_as<std::bitset<2>>("bitset<4>", R"("0010")") == 2);
    CHECK(loaded_as<std::bitset<70>>("bitset<4>", R"("1000")") == 8);
    CHECK(loaded_as<std::chrono::milliseconds>("duration<i64,1,1>", "3") == 3s);
    CHECK(loaded_as<Frames>("duration<i64,1,1000>", "50") == Frames{3});

    CHECK_THAT(misfit_of<std::set<int>>("multiset<i32>", "[1, 1]"), says("without loss"));
    CHECK_THAT(misfit_of<std::bitset<2>>("bitset<4>", R"("0100")"), says("without loss"));
    CHECK_THAT(misfit_of<Frames>("duration<i64,1,1000>", "51"), says("without loss"));
    CHECK_THAT(misfit_of<Frames>("duration<i64,1,1>", "1000"), says("without loss"));
    CHECK_THAT(misfit_of<Frames>("i64", "1"), says("without loss"));
}

TEST_CASE("a bitset or a duration that is malformed is refused") {
    for (const auto* text : {"bitset<>", "bitset<-1>", "bitset<99999999999>", "duration<i64,0,1>", "duration<str,1,1>",
                             "duration<i64,1>"}) {
        CHECK_THROWS_AS(dynamic_type(text), yore::UnreadableSave);
    }
    CHECK_THAT(message_of<yore::Error>([] { return parsed(R"("012")", type_of<std::bitset<3>>()); }), says("3 digits"));
    CHECK_THAT(message_of<yore::Error>([] { return parsed("40000", type_of<Frames>()); }), says("has room for"));
}

TEST_CASE("a struct may still have the name of a newer kind of type") {
    CHECK(dynamic_type("list<duration{turns:i32}>").tag == "list<duration>");
}

TEST_CASE("a class that is derived from a list is not saved as one") {
    CHECK_THAT(message_of<yore::SaveFailed>([] { return game::bytes_of(game::holding("route", Route{})); }),
               says("standard::Route cannot be saved"));
}

TEST_CASE("a variant prints its alternative") {
    using Order = std::variant<Wait, Walk, int, std::int16_t, yore::Int2, std::optional<int>, char, char>;

    CHECK(shown(std::vector<Order>{Wait{}, Walk{2}, 5, std::int16_t{5}, yore::Int2{1, 2}, std::nullopt,
                                   Order{std::in_place_index<7>, 'x'}}) ==
          "[standard::Wait{}, standard::Walk{steps: 2}, i32(5), i16(5), Int2(1, 2), optional<i32>(none), #7('x')]");
}

}  // namespace standard
