#include "tools/built.hpp"

#include <bitset>
#include <chrono>
#include <unordered_set>

namespace game {
namespace {

/// The value made anew as `type` from its smallest parts, as a binding would after a trip through its language.
Value rebuilt(AnyType type, const Value& value) {
    const auto kind = type.kind();
    if (kind <= TypeKind::id || kind == TypeKind::duration) return type.from_number(yore::number_of(value));
    if (kind == TypeKind::string || kind == TypeKind::enumeration || kind == TypeKind::bitset)
        return type.from_text(yore::text_of(value));
    const auto part_types = type.parts();
    std::vector<Value> parts;
    if (kind == TypeKind::grid) {
        const Int2 size = yore::size_of(value);
        parts.reserve(size.x * size.y);
        for (int at = 0; at < size.x * size.y; ++at)
            parts.push_back(rebuilt(part_types[0].type, yore::cell_of(value, {at % size.x, at / size.x})));
        return type.from_cells(size, parts[0], parts);
    }
    if (kind == TypeKind::variant) {
        const auto index = yore::alternative_of(value);
        return type.from_alternative(index, rebuilt(part_types[index].type, yore::parts_of(value).at(0)));
    }
    for (const Value& part : yore::parts_of(value))
        parts.push_back(rebuilt(part_types[parts.size() % part_types.size()].type, part));
    return type.from_parts(parts);
}

World world_with(AnyVar var, const Value& value) {
    return World{}.step([&](Draft& next) { var.set(next, next.spawn(), value); });
}

World through_a_save(const World& world) {
    std::stringstream file;
    yore::save(world, file);
    return yore::load(file);
}

template <class T>
void check_same_as_cpp(const T& wanted) {
    const AnyType cpp_type = AnyType::of<T>();
    CAPTURE(cpp_type.tag());
    const AnyType type = AnyType::parse(cpp_type.structure());
    const Value built = rebuilt(type, Value::of(wanted));
    CHECK(yore::equal_values(built, Value::of(wanted)));
    CHECK(yore::show(built) == yore::show(Value::of(wanted)));
    CHECK((rebuilt(cpp_type, built).as<T>() == wanted));
    CHECK((cpp_type.from_json(yore::json_of(built).str()).template as<T>() == wanted));

    const auto name = "a " + type.tag();
    const World world = world_with({name, type}, built);
    CHECK(world.hash() == World{}.step([&](Draft& next) { next.set(next.spawn(), name, wanted); }).hash());
    CHECK((through_a_save(world).get<T>(orc, name) == wanted));
}

}  // namespace

TEST_CASE("a value built at run time equals the C++ one, hashes like it, and loads as it") {
    check_same_as_cpp(true);
    check_same_as_cpp('\xe9');
    check_same_as_cpp(std::int8_t{-128});
    check_same_as_cpp(std::uint64_t{UINT64_MAX});
    check_same_as_cpp(0.1F);
    check_same_as_cpp(Id{});
    check_same_as_cpp(yore::Tag{});
    check_same_as_cpp(std::string{"not UTF-8: \xff"});
    check_same_as_cpp(Faction::elf);
    check_same_as_cpp(static_cast<Faction>(7));
    check_same_as_cpp(std::tuple<Int2, std::string, double>{{1, 2}, "orc", -0.5});
    check_same_as_cpp(std::array<std::optional<Faction>, 2>{std::nullopt, Faction::elf});
    check_same_as_cpp(std::vector<bool>{true, false, true});
    check_same_as_cpp(std::unordered_set<int>{5, -1, 300});
    check_same_as_cpp(std::map<std::string, std::vector<Stats>>{{"orcs", {{1, 2}, {3, 4}}}, {"elves", {}}});
    check_same_as_cpp(std::variant<int, Strings>{Strings{"a", "b"}});
    check_same_as_cpp(std::bitset<5>{9});
    check_same_as_cpp(std::chrono::milliseconds{-40});
    check_same_as_cpp(yore::Grid<std::string>{9, 2, "floor"}.with({8, 1}, "door"));
}

TEST_CASE("a built set or map is in the order of C++, whatever order it was given in") {
    using Key = std::tuple<std::optional<int>, Strings, Faction>;
    const std::set<Key> wanted{{std::nullopt, {"z"}, Faction::orc},
                               {-300, {}, Faction::orc},
                               {2, {"a"}, Faction::orc},
                               {2, {"a"}, Faction::elf},
                               {2, {"a", "a"}, Faction::orc},
                               {2, {"b"}, Faction::orc}};
    auto keys = yore::parts_of(Value::of(wanted));
    std::ranges::reverse(keys);
    const Value built = AnyType::parse(AnyType::of<std::set<Key>>().structure()).from_parts(keys);
    CHECK(yore::saved_bytes_of(built) == yore::saved_bytes_of(Value::of(wanted)));

    const Value map = AnyType::parse("multimap<i32,str>")
                          .from_parts({number_value(2), text_value("b"), number_value(-1), text_value("c"),
                                       number_value(2), text_value("a")});
    CHECK(yore::show(map) == R"({-1: "c", 2: "b", 2: "a"})");
}

TEST_CASE("the parts of a value outlive it") {
    const auto from_cpp = yore::parts_of(Value::of(Strings{std::string(100, 'x')}));
    const auto from_built = yore::parts_of(AnyType::parse("list<str>").from_parts(from_cpp));
    CHECK(from_cpp.at(0).as<std::string>() == std::string(100, 'x'));
    CHECK(from_built.at(0).as<std::string>() == std::string(100, 'x'));
}

TEST_CASE("a class is walked as the items that it saves") {
    const Value purse = AnyType::parse("Purse@").from_json(R"({"items": [["i32", 7], ["str", "gold"]]})");
    const auto items = yore::parts_of(purse);
    REQUIRE(items.size() == 2);
    CHECK(items[0].as<int>() == 7);
    CHECK(yore::text_of(items[1]) == "gold");
}

TEST_CASE("values are equal only with equal types and contents") {
    CHECK(yore::equal_values({}, {}));
    CHECK_FALSE(yore::equal_values({}, number_value(0)));
    CHECK_FALSE(yore::equal_values(number_value(1), Value::of(std::int64_t{1})));
    CHECK_FALSE(yore::equal_values(stats_value(1, 2), Value::of(Stats{1, 3})));
}

TEST_CASE("convert follows the rules for loading") {
    CHECK(AnyType::of<std::int64_t>().convert(number_value(5)).as<std::int64_t>() == 5);
    CHECK(AnyType::of<Stats>().convert(stats_value(3, 4)).as<Stats>() == Stats{3, 4});
    CHECK_THROWS_AS(AnyType::of<std::int8_t>().convert(number_value(5)), TypeMismatch);
}

TEST_CASE("what a type cannot hold is refused with the cause") {
    const auto refusal = [](auto make) { return message_of<TypeMismatch>(make); };
    const Value one = number_value(1);
    CHECK(refusal([] { return AnyType::of<std::uint8_t>().from_number(256); }) ==
          "u8 cannot be made from the number 256");
    CHECK_THAT(refusal([] { return AnyType::of<std::uint64_t>().from_number(-1); }), says("-1"));
    CHECK_THAT(refusal([] { return AnyType::of<bool>().from_number(2); }), says("bool"));
    CHECK_THAT(refusal([] { return AnyType::of<float>().from_number(1e300); }), says("f32"));
    CHECK_THAT(refusal([] { return i32_type().from_number(1.5); }), says("1.5"));
    CHECK_THAT(refusal([] { return text_type().from_number(1); }), says("str"));
    CHECK_THAT(refusal([] { return i32_type().from_text("1"); }), says("from text"));
    CHECK_THAT(refusal([] { return faction_type().from_text("elv"); }), says("did you mean \"elf\""));
    CHECK_THAT(refusal([] { return i32_type().from_json("\"ten\""); }), says("must be i32"));
    CHECK_THAT(refusal([&] { return stats_type().from_parts({one}); }), says("from 1 part"));
    CHECK(refusal([&] { return stats_type().from_parts({one, text_value("ten")}); }) ==
          "game::Stats.wits must be i32, found str");
    CHECK_THAT(refusal([&] { return AnyType::of<Ints>().from_parts({Value{}}); }), says("found no value"));
    CHECK_THAT(refusal([&] { return AnyType::parse("set<i32>").from_parts({one, one}); }), says("key 1 twice"));
    CHECK_THAT(refusal([&] { return AnyType::of<std::set<int>>().from_parts({one, one}); }), says("key 1 twice"));
    CHECK_THAT(refusal([&] { return AnyType::parse("map<i32,i32>").from_parts({one}); }), says("key with no value"));
    CHECK_THAT(refusal([&] { return AnyType::parse("variant<i32>").from_alternative(1, one); }), says("alternative 1"));
    CHECK_THAT(refusal([&] { return AnyType::parse("grid<i32>").from_cells({2, 2}, one, {one}); }), says("2 by 2"));
    CHECK_THAT(refusal([] { return AnyType::of<Boom>().from_parts({}); }), says("cannot be saved"));
}

TEST_CASE("reading a value as another kind throws") {
    CHECK_THROWS_AS(yore::number_of(text_value("1")), TypeMismatch);
    CHECK_THROWS_AS(yore::text_of(number_value(1)), TypeMismatch);
    CHECK_THROWS_AS(yore::parts_of(number_value(1)), TypeMismatch);
    CHECK_THROWS_AS(yore::alternative_of(stats_value(1, 1)), TypeMismatch);
    CHECK_THROWS_AS(yore::cell_of(number_value(1), {}), TypeMismatch);
    CHECK_THROWS_AS(yore::saved_bytes_of(Value::of(Boom{})), TypeMismatch);
    CHECK_THROWS_AS(AnyType::of(Value{}), TypeMismatch);
    CHECK_THROWS_AS(yore::cell_of(Value::of(yore::Grid<int>{1, 1, 0}), {1, 0}), yore::Error);
}

}  // namespace game
