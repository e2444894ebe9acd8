#include "support/files.hpp"
#include "support/game.hpp"
#include "support/saves.hpp"

#include <yore/save/json.hpp>

using namespace game;

namespace shapes {

/// Small enough to lie inline, with padding between members of different types.
struct Mote {
    char glyph = ' ';
    std::int16_t weight = 0;
    float glow = 0;
    friend bool operator==(const Mote&, const Mote&) = default;
};

struct Satchel {
    int coins = 0;
    std::string owner;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & coins & owner;
    }
};

}  // namespace shapes

YORE_STRUCT(shapes::Mote, glyph, weight, glow);
YORE_TYPE(shapes::Satchel);

namespace shapes {
namespace {

using yore::Schema;
using Loot = std::variant<bool, int, double, std::string, Int2>;

const yore::Var<Satchel> satchel{"satchel"};
const yore::Var<Loot> loot{"loot"};

World from_json(const std::string& text) {
    const Scratch folder;
    put_contents(folder / "save.json", text);
    return yore::load_json(folder / "save.json", Schema{}.declare(satchel, loot));
}

std::string entity_refusal(const std::string& fields) {
    return message_of<yore::Error>([&] { return from_json(R"({"entities": [{)" + fields + "}]}"); });
}

/// A save of a world that has only `value`, made from JSON so that its type need not be one of this program's.
std::string saved_as(const std::string& name, const std::string& type, const std::string& value) {
    std::istringstream text{R"({"variables": {")" + name + R"(": ")" + type + R"("}, "entities": [{")" + name +
                            "\": " + value + "}]}"};
    return bytes_of(yore::load_json(text));
}

TEST_CASE("a column of small structs with padding comes back whole") {
    const yore::Var<Mote> mote{"mote"};
    const auto nth = [](int n) {
        return Mote{static_cast<char>('a' + (n % 26)), static_cast<std::int16_t>(-n), 0.5F * static_cast<float>(n)};
    };
    const World world = World{}.step([&](Draft& next) {
        for (int n = 1; n <= 200; ++n) next.set(next.spawn(), mote, nth(n));
    });
    const World back = loaded(bytes_of(world));

    for (std::uint32_t n = 1; n <= 200; ++n) REQUIRE(back.at(Id{n}, mote) == nth(static_cast<int>(n)));
}

TEST_CASE("a value finds its alternative by its tag, when a variant is reordered or first declared") {
    const yore::Var<std::variant<std::string, int>> prize{"prize"};
    const auto read = [&](const std::string& type, const std::string& value) {
        return loaded(saved_as("prize", type, value), Schema{}.declare(prize)).at(orc, prize);
    };
    CHECK(std::get<int>(read("variant<i32,str>", R"({"i32": 5})")) == 5);
    CHECK(std::get<int>(read("i32", "6")) == 6);
    CHECK(unreadable([&] { return read("bool", "true"); }).reason() == yore::UnreadableSave::Reason::wrong_shape);
}

TEST_CASE("in JSON, a plain value stands for the only alternative that it could be") {
    const World world =
        from_json(R"({"entities": [{"loot": true}, {"loot": 0.5}, {"loot": "gem"}, {"loot": [1, 2]}]})");
    std::vector<Loot> all;
    for (const auto [id, held] : world.query(loot)) all.push_back(held);

    CHECK((all == std::vector<Loot>{true, 0.5, std::string{"gem"}, Int2{1, 2}}));
    CHECK_THAT(entity_refusal(R"("loot": 3)"), says("an object that names one alternative"));
}

TEST_CASE("a class goes through JSON by its serialize function") {
    std::ostringstream text;
    yore::save_json(holding("satchel", Satchel{12, "Ann"}), text);
    const Satchel back = from_json(text.str()).at(yore::global, satchel);

    CHECK(back.coins == 12);
    CHECK(back.owner == "Ann");
}

TEST_CASE("a class that reads more or less than was saved is refused") {
    const std::string few = R"({"items": [["i32", 1]]})";
    const std::string many = R"({"items": [["i32", 1], ["str", "Ann"], ["u8", 4]]})";
    const auto refusal = [](const std::string& value) {
        return std::string{unreadable([&] { return loaded(saved_as("satchel", "shapes::Satchel@", value)); }).what()};
    };
    CHECK_THAT(refusal(few), says("serialize reads more than was saved"));
    CHECK_THAT(refusal(many), says("serialize reads less than was saved"));
    CHECK_THAT(entity_refusal(R"("satchel": )" + few), says("serialize reads more items"));
    CHECK_THAT(entity_refusal(R"("satchel": )" + many), says("does not read this item"));
}

TEST_CASE("JSON that leaves a variable or a change in doubt is refused with the cause") {
    const auto [text, cause] = GENERATE(table<std::string, std::string>({
        {R"({"variables": {"a": "i32", "b": {"name": "a", "type": "i32"}}, "entities": []})", "is given twice"},
        {R"({"variables": {"a": "str"}, "entities": [{"a": {"hex": "xy"}}]})", "pairs of hexadecimal digits"},
        {R"({"entities": [{}], "history": [{"turn": 1, "variable": "a", "changes": [[1]]}]})",
         "no value that shows its type"},
        {R"({"entities": [{}], "history": [{"turn": 1, "variable": "a", "changes": [[]]}]})", "[id, value], or [id]"},
    }));
    CHECK_THAT(message_of<yore::Error>([&, &json = text] { return from_json(json); }), says(cause));
}

TEST_CASE("an Ent with a pruned past goes to a file and back, and a world is no Ent") {
    const Scratch folder;
    yore::save(poisoned(5).pruned(Keep::turns(2))[orc], folder / "orc.yore");
    yore::save(arena(), folder / "arena.yore");

    CHECK(listed(yore::load_ent(folder / "orc.yore").history(health)) == Ints{95, 96, 97});
    CHECK_THAT(unreadable([&] { return yore::load_ent(folder / "arena.yore"); }).what(), says("use load()"));
}

}  // namespace
}  // namespace shapes
