#include "types/round_trip.hpp"

namespace enums {

using namespace round_trip;

enum class Moves : unsigned { none = 0, flies = 1, swims = 2, digs = 4 };
enum class Reordered : std::int8_t { digs = 1, climbs = 2, swims = 8, flies = -128, all = -1 };
enum class Counted { flies, swims, digs, climbs };
enum class Serial : std::uint64_t {};
enum class Letter : char { a = 'a' };

struct Glyph {
    enum Shape : char { wall = '#' } shape = wall;
    bool operator==(const Glyph&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & shape;
    }
};

template <class Enum, class Number>
Enum as(Number number) {
    return static_cast<Enum>(number);
}

}  // namespace enums

YORE_ENUM(enums::Moves, none, flies, swims, digs);
YORE_ENUM(enums::Reordered, digs, climbs, swims, flies, all);
YORE_ENUM(enums::Counted, flies, swims, digs, climbs);
YORE_ENUM(enums::Serial);
YORE_ENUM(enums::Letter, a);
YORE_TYPE(enums::Glyph);

namespace enums {

TEST_CASE("every value of an enum comes back, listed or not") {
    std::vector<std::pair<Reordered, Letter>> all;
    for (int number = -128; number < 128; ++number) all.emplace_back(as<Reordered>(number), as<Letter>(number));
    survives(all);
    survives(std::tuple{as<Moves>(UINT32_MAX), as<Counted>(INT32_MIN), as<Counted>(7), as<Serial>(0),
                        as<Serial>(UINT64_MAX)});
    survives(std::map<Moves, int>{{as<Moves>(3), 1}, {Moves::digs, 2}, {as<Moves>(64), 3}});
}

TEST_CASE("flags are shown by name, and other unlisted values as numbers") {
    CHECK(shown(std::tuple{as<Moves>(3), as<Moves>(9), as<Moves>(16), as<Counted>(7), as<Counted>(-1)}) ==
          "(flies|swims, flies|8, 16, 7, -1)");
    CHECK(json_of(std::pair{as<Moves>(6), as<Counted>(7)}) == R"(["digs|swims", "7"])");
}

TEST_CASE("JSON gives an enum as names or as a number in its range") {
    const auto refusal = [](const std::string& json, const Type& type) {
        return message_of<yore::Error>([&] { return parsed(json, type); });
    };

    CHECK(parsed(R"("Swims | flies")", type_of<Moves>()).as<Moves>() == as<Moves>(3));
    CHECK(parsed("5", type_of<Moves>()).as<Moves>() == as<Moves>(5));
    CHECK_THAT(refusal(R"("flies|swins")", type_of<Moves>()), says("did you mean \"swims\""));
    CHECK_THAT(refusal(R"("swims|digs")", type_of<Counted>()), says("is no enums::Counted"));
    CHECK_THAT(refusal("-1", type_of<Moves>()), says("in its range"));
    CHECK_THAT(refusal("256", type_of<Reordered>()), says("in its range"));
}

TEST_CASE("flags keep their names and their hash when they are reordered and renumbered") {
    const auto was = as<Moves>(3);
    const auto is = loaded_as<Reordered>(Value::of(was));

    CHECK(is == as<Reordered>(-128 + 8));
    CHECK(canonical_bytes(type_of<Reordered>(), &is) == canonical_bytes(type_of<Moves>(), &was));
}

TEST_CASE("a flag or a plain number takes a new enumerator's name, and never an old one's") {
    const std::string old = "Moves(flies,swims,digs)";

    CHECK(loaded_as<Counted>("Counted()", "3") == Counted::climbs);
    CHECK(loaded_as<Counted>("Counted(flies)", "9") == as<Counted>(9));
    CHECK(loaded_as<Reordered>(old, "2") == Reordered::climbs);
    CHECK(loaded_as<Counted>(old, R"("swims|digs")") == Counted::climbs);
    CHECK(loaded_as<Reordered>(old, R"("digs|2")") == as<Reordered>(3));
    CHECK_THAT(misfit_of<Reordered>(old, "8"), says("it is 8") && says("add a migration"));
    CHECK_THAT(misfit_of<Reordered>(old, R"("digs|8")"), says("as it is now numbered"));
    CHECK_THAT(misfit_of<Reordered>(old, "300"), says("as it is now numbered"));
    CHECK_THAT(misfit_of<Counted>(old, R"("flies|swims")"), says("as it is now numbered"));
    CHECK_THAT(misfit_of<Moves>("Moves(flies,burns)", R"("flies|burns")"), says("includes \"burns\""));
}

TEST_CASE("what may be an enumerator that was left out never takes another's name") {
    CHECK_THAT(misfit_of<Counted>("Counted(flies,swims,digs)", "3"), says("need not mean \"climbs\""));
    CHECK_THAT(misfit_of<Counted>("Counted(flies,swims)", "2"), says("need not mean \"digs\""));
}

TEST_CASE("an enum of char is signed on every platform, and loads from where it was not") {
    const Glyph glyph{as<Glyph::Shape>(-56)};

    CHECK(shown(as<Letter>(-56)) == "-56");
    CHECK(json_of(glyph) == R"({"version": 0, "items": [["i8", -56]]})");
    CHECK(loaded_as<Glyph>("enums::Glyph@", R"({"items": [["u8", 200]]})") == glyph);
}

}  // namespace enums
