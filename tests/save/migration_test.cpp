#include "support/game.hpp"
#include "support/saves.hpp"

#include <yore/save/migration.hpp>

using namespace game;

namespace migrating {
namespace {

using yore::Migration;
using yore::Schema;

World migrated(const World& world, const std::function<void(Migration&)>& step) {
    return loaded(bytes_of(world), Schema{"", 1}.migration(0, step));
}

TEST_CASE("a schema refuses a migration that could never run, and a second from one version") {
    const auto refusal = [](Schema schema, int from) {
        return message_of<yore::Error>([&] { return schema.migration(from, [](Migration&) {}); });
    };
    CHECK_THAT(refusal(Schema{"cave", 2}, 2), says("no place in a schema at version 2"));
    CHECK_THAT(refusal(Schema{"cave", 2}.migration(1, [](Migration&) {}), 1), says("two migrations from version 1"));
}

TEST_CASE("a migration's name that looks like a slip for a saved one is refused") {
    using Call = void (*)(Migration&);
    const Call call = GENERATE(
        as<Call>{}, [](Migration& save) { save.rename("helth", "life"); }, [](Migration& save) { save.drop("helth"); },
        [](Migration& save) { save.retype<int, bool>("helth", [](int hp) { return hp > 0; }); });
    CHECK_THAT(unreadable([&] { return migrated(arena(), call); }).what(),
               says("names \"helth\", which the save lacks; did you mean \"health\"?"));
    CHECK(loaded(bytes_of(arena()), Schema{"", 1}.declare(health).migration(0, call)).at(orc, health) == 100);
}

TEST_CASE("a migration may name what the save lacks, beside a like name that is numbered or that it names too") {
    const World back = migrated(holding("slot2", 5, arena()), [](Migration& save) {
        save.drop("mana");
        save.drop("slot1");
        save.rename("wealth", "gold");
        save.rename("health", "life");
    });
    CHECK(back.get<int>(orc, "life") == 100);
    CHECK(back.get<int>(yore::global, "slot2") == 5);
}

TEST_CASE("a rename never overwrites a variable") {
    const World world = holding("life", 3, arena());
    CHECK_THAT(
        unreadable([&] { return migrated(world, [](Migration& save) { save.rename("life", "health"); }); }).what(),
        says("two saved variables would both be \"health\" (i32)"));
}

TEST_CASE("of two types under one name, a retype takes its own and a declaration takes neither") {
    const World world = holding("gold", std::int16_t{3}, holding("gold", std::int8_t{4}));
    const World back = migrated(world, [](Migration& save) {
        save.retype<std::int8_t, std::string>("gold", [](std::int8_t gold) { return std::to_string(gold); });
    });
    CHECK(back.get<std::string>(yore::global, "gold") == "4");
    CHECK(back.get<std::int16_t>(yore::global, "gold") == 3);
    CHECK_THAT(unreadable([&] { return loaded(bytes_of(world), Schema{}.declare(yore::Var<int>{"gold"})); }).what(),
               says("two saved variables would both be"));
}

TEST_CASE("an edit that reads a variable of another type is refused until it is used") {
    const World world = holding("gold", std::int16_t{3});
    const yore::Var<int> gold{"gold"};
    const auto doubling = [&](Draft& now) { now.set(yore::global, gold, 2 * now.get_or(yore::global, gold, 0)); };

    CHECK_THAT(unreadable([&] { return migrated(world, [&](Migration& save) { save.edit(doubling); }); }).what(),
               says("call use() on it first"));
    const World back = migrated(world, [&](Migration& save) {
        save.use(gold);
        save.edit(doubling);
    });
    CHECK(back.get(yore::global, gold) == 6);
}

TEST_CASE("a step that throws anything at all, and a declared type that cannot be loaded, are refused") {
    const auto thrown = unreadable([] { return migrated(arena(), [](Migration&) { throw Boom{}; }); });
    CHECK(thrown.reason() == yore::UnreadableSave::Reason::migration);
    CHECK_THAT(unreadable([] { return loaded(bytes_of(arena()), Schema{}.declare(yore::Var<int*>{"health"})); }).what(),
               says("drop it in a migration"));
}

TEST_CASE("a derive from several variables makes their whole history, so undo survives it") {
    const yore::Var<int> x{"x"};
    const yore::Var<std::int16_t> y{"y"};
    const yore::Var<Int2> place{"place"};
    yore::Timeline old{arena()};
    old.step([&](Draft& next) { next.set(orc, x, 1), next.set(orc, y, 2), next.set(elf, y, 7); });
    old.step([&](Draft& next) { next.because("walk"), next.set(orc, y, 3); });
    old.step([&](Draft& next) { next.set(orc, x, 4), next.set(elf, x, 6); });
    old.step([&](Draft& next) { next.destroy(orc); });
    const auto merging = [](Migration& save) {
        save.derive<int, int, Int2>({"x", "y"}, "place", [](std::optional<int> across, std::optional<int> down) {
            return across && down ? std::optional{Int2{*across, *down}} : std::nullopt;
        });
        save.drop("x");
        save.drop("y");
    };
    const World back = migrated(old.world(), merging);

    CHECK(listed(back[orc].history(place)) == std::vector<Int2>{{4, 3}, {1, 3}, {1, 2}});
    CHECK(listed(back.as_of(3)[orc].changes(place)).at(0).cause == "walk");
    CHECK_FALSE(back.has(orc, place));
    CHECK_FALSE(back.as_of(3).has(elf, place));
    CHECK(back.get(elf, place) == Int2{6, 7});
    CHECK(yore::Timeline{back}.earliest() == 0);

    const World partly_known = migrated(old.world().as_of(4).pruned(Keep::all().except(y, Keep::turns(1))), merging);
    CHECK(yore::Timeline{partly_known}.earliest() == 3);
    CHECK(partly_known.get_as_of(orc, place, 3) == Int2{1, 3});
    CHECK_THROWS_AS(partly_known.get_as_of(orc, place, 2), yore::Pruned);
}

TEST_CASE("an edit of a rewound autosave is made at its cursor, and drops the turns ahead") {
    const auto store = std::make_shared<yore::MemoryStore>();
    {
        auto run = yore::Timeline::open(store);
        run.restore(poisoned(3));
        run.rest();
        run.seek(2);
    }
    const SaveLog log;
    const auto healing = [](Draft& now) { now.set(orc, health, now.at(orc, health) + 10); };
    const auto schema = Schema{"", 1}.migration(0, [&](Migration& save) { save.edit(healing); });
    auto run = yore::Timeline::open(store, {.schema = schema});

    CHECK(listed(run.world()[orc].history(health)) == Ints{109, 99, 100});
    CHECK(std::pair{run.earliest(), run.latest()} == std::pair<yore::Turn, yore::Turn>{2, 2});
    CHECK_THAT(log.text(), says("2 undone turns"));
    CHECK(yore::Timeline::open(store, {.schema = schema}).world().hash() == run.world().hash());
}

}  // namespace
}  // namespace migrating
