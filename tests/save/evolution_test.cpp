#include "save/container/container.hpp"
#include "support/game.hpp"
#include "support/saves.hpp"

#include <yore/save/migration.hpp>

using namespace game;
using yore::Migration;
using yore::Schema;
using Reason = yore::UnreadableSave::Reason;

// Each v1 type stands for last year's code. `aged` gives it, in a save, the name of its v2 twin.
namespace v1 {
enum class Mood { calm, cross, sleepy };
struct Hero {
    short might = 0;
    std::string motto;
    Mood mood{};
    std::set<int> scars;
};
struct Gem {
    double weight = 0;
};
struct Chest {
    template <class Archive>
    void serialize(Archive& /*archive*/, unsigned /*version*/) {}
};
}  // namespace v1

namespace v2 {
enum class Mood { bold, cross, calm };
struct Hero {
    Mood mood{};
    std::optional<std::int64_t> might;
    std::vector<double> scars;
};
struct Gem {
    int weight = 0;
};
struct Chest : v1::Chest {};
}  // namespace v2

YORE_ENUM(v1::Mood, calm, cross, sleepy);
YORE_ENUM(v2::Mood, bold, cross, calm);
YORE_STRUCT(v1::Hero, might, motto, mood, scars);
YORE_STRUCT(v2::Hero, mood, might, scars);
YORE_STRUCT(v1::Gem, weight);
YORE_STRUCT(v2::Gem, weight);
YORE_TYPE(v1::Chest);
YORE_TYPE(v2::Chest);
BOOST_CLASS_VERSION(v1::Chest, 3)

namespace {

std::string aged(const World& world, std::string_view now = "v2::") {
    auto contents = yore::detail::unpack_save(bytes_of(world), "the save");
    auto& payload = contents.payloads.at(0);
    for (auto at = payload.find("v1::"); at != std::string::npos; at = payload.find("v1::", at))
        payload.replace(at, 4, now);
    return yore::detail::pack_save(contents.header, payload);
}

const yore::Var<v2::Hero> hero{"hero"};
const yore::Var<v2::Gem> gem{"gem"};
const yore::Var<v2::Chest> chest{"chest"};

}  // namespace

TEST_CASE("members may be removed, reordered and widened, and enumerators added and reordered") {
    const auto back =
        loaded(aged(holding("hero", v1::Hero{12, "onward", v1::Mood::calm, {2, 1}}))).at(yore::global, hero);

    CHECK(back.mood == v2::Mood::calm);
    CHECK(back.might == 12);
    CHECK(back.scars == std::vector{1.0, 2.0});
}

TEST_CASE("a change that could lose a value is refused at load, with its place") {
    const auto narrowed = unreadable([] { return loaded(aged(holding("gem", v1::Gem{2.5}))); });
    const auto newer = unreadable([] { return loaded(aged(holding("chest", v1::Chest{}))); });

    CHECK(narrowed.reason() == Reason::wrong_shape);
    CHECK_THAT(narrowed.what(), says("\"gem\"") && says("v2::Gem.weight") && says("f64"));
    CHECK_THAT(unreadable([] { return loaded(aged(holding("hero", v1::Hero{.mood = v1::Mood::sleepy}))); }).what(),
               says("\"sleepy\""));
    CHECK(std::tuple{newer.reason(), newer.saved_version(), newer.schema_version()} ==
          std::tuple{Reason::newer_schema, 3, 0});
}

TEST_CASE("a variable of an unknown type is carried through, history and all") {
    const auto bytes = aged(holding("ghost", v1::Hero{2, "boo"}, holding("ghost", v1::Hero{1}, arena())), "v9::");
    const auto world = loaded(bytes);

    CHECK(bytes_of(world) == bytes);
    CHECK(yore::show(loaded(bytes_of(poisoned(1, world)))[yore::global].values().at(0).second) ==
          R"({might: 2, motto: "boo", mood: calm, scars: []})");
}

TEST_CASE("a name saved under another type is another variable, and the log says so once") {
    const SaveLog log;
    const auto bytes = bytes_of(holding("mana", short{5}));
    const auto world = loaded(bytes);

    CHECK_FALSE(world.get<int>(yore::global, "mana"));
    const auto said = log.text();
    CHECK_FALSE(world.get<int>(yore::global, "mana"));
    CHECK_THAT(said, says("\"mana\" only as i16"));
    CHECK(log.text() == said);
    CHECK(loaded(bytes, Schema{}.declare(yore::Var<int>{"mana"})).get<int>(yore::global, "mana") == 5);
    CHECK(unreadable([&] { return loaded(bytes, Schema{}.declare(yore::Var<bool>{"mana"})); }).reason() ==
          Reason::wrong_shape);
    CHECK_THROWS_AS(holding("health", 1.5, World{Schema{}.declare(health)}), yore::SchemaViolation);
}

TEST_CASE("a save made with no schema loads through migrations written afterwards") {
    const auto bytes = aged(holding("gem", v1::Gem{2.5}, poisoned(2)));
    Schema schema{"cave", 3};
    schema.migration(0, [](Migration& save) {
        save.rename("health", "life");
        save.drop("desc");
    });
    schema.migration(1, [](Migration& save) {
        save.retype<int, double>("life", [](int life) { return life / 2.0; });
        save.retype<v1::Gem, v2::Gem>("gem", [](v1::Gem old) { return v2::Gem{static_cast<int>(old.weight * 1000)}; });
    });
    schema.migration(2, [](Migration& save) {
        save.edit([](Draft& now) { now.set(elf, armour, now.at(yore::global, gem).weight); });
    });
    const auto world = loaded(bytes, schema);

    CHECK(listed(world[orc].history<double>("life")) == std::vector{49.0, 49.5, 50.0});
    CHECK((*world[orc].changes<double>("life").begin()).cause == "poison");
    CHECK_FALSE(world.has(orc, health));
    CHECK(world[orc].history(desc).empty());
    CHECK(world.get(elf, armour) == 2500);
    CHECK(world.turn() == 4);
    CHECK(loaded(bytes_of(world), schema).hash() == world.hash());
}

TEST_CASE("a newer save, a missing step, a step that throws and a wrong shape are refused with both versions") {
    const auto bytes = bytes_of(arena(World{Schema{"cave", 2}}));
    const auto refusal = [&](const Schema& schema) {
        const auto error = unreadable([&] { return loaded(bytes, schema); });
        CHECK(std::pair{error.saved_version(), error.schema_version()} == std::pair{2, schema.version()});
        return error;
    };

    CHECK_THAT(refusal(Schema{"cave", 1}).what(),
               says("saved at schema version 2, and this build reads up to 1; update the game"));
    CHECK_THAT(refusal(Schema{"cave", 3}).what(), says("from version 2 to 3 is missing"));
    CHECK_THAT(refusal(Schema{"cave", 3}.migration(2, [](Migration&) { throw std::runtime_error{"oops"}; })).what(),
               says("threw: oops"));
    CHECK(refusal(Schema{"cave", 3}.declare(yore::Var<char>{"health"}).migration(2, [](Migration&) {})).reason() ==
          Reason::wrong_shape);
    CHECK(refusal(Schema{"chess", 2}).reason() == Reason::foreign);
    CHECK(bytes_of(loaded(bytes)) == bytes);
}

TEST_CASE("a transient variable is neither saved nor hashed, and a schema's Keep prunes the file") {
    const yore::Var<int*> cache{"cache"};
    const auto schema = Schema{}.transient(cache).transient(armour).keep(health, Keep::last(2));
    const auto plain = poisoned(5, arena(World{schema}));
    const auto world = plain.step([&](Draft& next) {
        next.set(orc, cache, nullptr);
        next.set(orc, armour, 1);
    });
    const auto back = loaded(bytes_of(world), schema);

    CHECK(world.hash() == plain.hash());
    CHECK_FALSE(back.has(orc, armour));
    CHECK(listed(back[orc].history(health)) == Ints{95, 96});
    CHECK(listed(world[orc].history(health)).size() == 6);
}
