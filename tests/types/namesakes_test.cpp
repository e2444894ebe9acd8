#include "types/round_trip.hpp"

/// Has the saved name of `yore::Int3`.
struct Int3 {
    std::string word;
    bool operator==(const Int3&) const = default;
};

namespace namesakes {

using namespace round_trip;

struct Both {
    ::Int3 own;
    yore::Int3 point;
    std::vector<yore::Int3> path;
    bool operator==(const Both&) const = default;
};

}  // namespace namesakes

YORE_STRUCT(Int3, word);
YORE_STRUCT(namesakes::Both, own, point, path);

namespace namesakes {

TEST_CASE("two types of one name are both spelled out, and come back") {
    CHECK(structure(type_of<Both>()) ==
          "namesakes::Both{own:Int3{word:str},point:Int3#2{x:i32,y:i32,z:i32},path:list<Int3#2>}");
    CHECK(type_of<std::pair<::Int3, yore::Int3>>().tag == "pair<Int3,Int3>");
    survives(Both{{"here"}, {1, 2, 3}, {{4, 5, 6}}});
    survives(std::variant<::Int3, yore::Int3>{yore::Int3{1, 2, 3}});
}

TEST_CASE("two types of one name outlive a migration") {
    const Both both{{"here"}, {1, 2, 3}, {}};
    const auto bytes = game::bytes_of(game::holding("both", both, yore::World{yore::Schema{"game", 0}}));
    const auto later = yore::Schema{"game", 1}.migration(0, [](yore::Migration&) {});

    CHECK(game::loaded(bytes, later).at<Both>(yore::global, "both") == both);
}

TEST_CASE("a save that spelled out only the first of two types of one name loads as it was written") {
    const Type& type = type_of<Both>();
    const Type& saved = dynamic_type("namesakes::Both{own:Int3{word:str},point:Int3,path:list<Int3>}");
    In in{"\x01\x61\x02\x04\x06\x01\x08\x0a\x0c"};
    Both both;
    decode(in, saved, type, &both);

    CHECK(both == Both{{"a"}, {1, 2, 3}, {{4, 5, 6}}});
}

}  // namespace namesakes
