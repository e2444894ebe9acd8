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
