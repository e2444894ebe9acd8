#include "tools/built.hpp"

#include <bitset>
#include <chrono>

namespace game {

TEST_CASE("a type describes itself") {
    const auto type = AnyType::of<std::map<std::string, Stats>>();
    CHECK(type.kind() == TypeKind::map);
    CHECK(type.tag() == "map<str,game::Stats>");
    CHECK(type.structure() == "map<str,game::Stats{might:i32,wits:i32}>");
    const auto members = type.parts().at(1).type.parts();
    REQUIRE(members.size() == 2);
    CHECK(members[1].name == "wits");
    CHECK(members[1].type == AnyType::of<int>());
    CHECK(AnyType::of<Faction>().enumerators() == Strings{"orc", "elf"});
    CHECK(AnyType::of<std::bitset<5>>().length() == 5);
    CHECK(AnyType::of<std::chrono::milliseconds>().period().second == 1000);
    CHECK(AnyType::of<Int2>().is_point());
    CHECK(AnyType::of<std::vector<yore::Grid<char>>>().holds_grid());
    CHECK_FALSE(AnyType::of<Boom>().is_savable());
    CHECK(std::string{yore::name_of(TypeKind::hash_map)} == "hashmap");
    CHECK(std::string{yore::name_of(TypeKind::enumeration)} == "enum");
}

TEST_CASE("a type built at run time equals the C++ type of the same structure, and no other") {
    CHECK(stats_type() == AnyType::of<Stats>());
    CHECK(faction_type() == AnyType::of<Faction>());
    CHECK(AnyType::array(i32_type(), 3) == AnyType::of<std::array<int, 3>>());
    CHECK(AnyType::of(TypeKind::tuple, {i32_type(), text_type()}) == AnyType::of<std::tuple<int, std::string>>());
    CHECK(AnyType::record("yore::Int2", {{"x", i32_type()}, {"y", i32_type()}}).is_point());
    CHECK(AnyType::parse("duration<i64,1,1000>") == AnyType::of<std::chrono::milliseconds>());

    CHECK(AnyType::record("game::Stats", {{"might", i32_type()}}) != AnyType::of<Stats>());
    CHECK(AnyType::of(TypeKind::set, {i32_type()}) != AnyType::of<Ints>());
    CHECK(AnyType::of<Boom>() != AnyType::of<World>());
}

TEST_CASE("a struct that is used twice in a built type is spelled once, as in C++") {
    const auto both = AnyType::of(TypeKind::pair, {stats_type(), AnyType::of(TypeKind::list, {stats_type()})});
    CHECK(both.structure() == "pair<game::Stats{might:i32,wits:i32},list<game::Stats>>");
    CHECK(both == AnyType::of<std::pair<Stats, std::vector<Stats>>>());
}

TEST_CASE("building one type again gives the same key, and a type that holds itself meets its own") {
    CHECK(stats_type().key() == stats_type().key());
    const auto tree = AnyType::parse("Tree{children:list<Tree>}");
    CHECK(tree.parts()[0].type.parts()[0].type.key() == tree.key());
    CHECK(AnyType::of(TypeKind::optional, {tree}).structure() == "optional<Tree{children:list<Tree>}>");
}

TEST_CASE("a type that no save could hold is refused with the cause") {
    const auto refusal = [](auto build) { return message_of<yore::Error>(build); };
    CHECK_THAT(refusal([] { return AnyType::of(TypeKind::map, {i32_type()}); }), says("map<i32>"));
    CHECK_THAT(refusal([] { return AnyType::of(TypeKind::i32, {i32_type()}); }), says("has no parts"));
    CHECK_THAT(refusal([] { return AnyType::of(TypeKind::record); }), says("use array, record"));
    CHECK_THAT(refusal([] { return AnyType::of(TypeKind::list, {AnyType::of<Boom>()}); }), says("cannot be saved"));
    CHECK_THAT(refusal([] { return AnyType::enumeration("Mood", {"calm", "calm"}); }), says("is not a type"));
    CHECK_THAT(refusal([] { return AnyType::record("", {}); }), says("is not a type"));
    CHECK_THAT(refusal([] { return AnyType::record("A", {{"x:i32,y", i32_type()}}); }), says("punctuation"));
    CHECK_THAT(refusal([] { return AnyType::parse("list<"); }), says("at character 6"));
}

TEST_CASE("a Location compares, prints and saves, and a tool knows it from a save's type alone") {
    using yore::Location;
    const Location stairs{elf, {4, 2}};
    CHECK(Location{orc, {9, 9}} < stairs);
    CHECK(stairs + Int2{1, -1} == Location{elf, {5, 1}});
    CHECK(std::hash<Location>{}(stairs) != std::hash<Location>{}({orc, stairs.cell}));
    CHECK((std::ostringstream{} << stairs).str() == "(4, 2) on level 2");
    CHECK(loaded(bytes_of(holding("stairs", stairs))).at<Location>(yore::global, "stairs") == stairs);
    CHECK(yore::json_of(yore::Value::of(stairs)).str() == R"({"level": 2, "cell": [4, 2]})");

    CHECK(AnyType::parse("Location{level:id,cell:Int2{x:i32,y:i32}}").is_location());
    CHECK_FALSE(AnyType::parse("Location{town:str}").is_location());

    std::istringstream json{R"({"variables": {"stairs": "Location"},
                                "entities": [{}, {"stairs": {"level": 2, "cell": [4, 2]}}]})"};
    CHECK(yore::load_json(json).at<Location>(elf, "stairs") == stairs);
}

}  // namespace game
