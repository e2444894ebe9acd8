#include "support/links.hpp"
#include "support/saves.hpp"

namespace linked::saved_links_test {

using yore::Timeline;

std::string json_of(const World& world) {
    std::ostringstream out;
    yore::save_json(world, out);
    return out.str();
}

World from_json(const std::string& text) {
    std::istringstream in{text};
    return yore::load_json(in);
}

TEST_CASE("a save that is loaded with no schema keeps its links, even those that have no value") {
    const World world =
        GENERATE(loaded(bytes_of(hoard())), loaded(bytes_of(hoard()), Schema{}), from_json(json_of(hoard())));

    CHECK(world.step(destroying(chest)).hash() == hoard().step(destroying(chest)).hash());
    CHECK_THROWS_AS(world.step([](Draft& next) { next.set(hero, leader, Id{}); }), SchemaViolation);
    CHECK(bytes_of(world) == bytes_of(hoard()));
    CHECK_THAT(json_of(world), says(R"("leader": {"type": "id", "link": "refuse"})"));
}

TEST_CASE("a game's schema replaces the links of its save") {
    const World world = loaded(bytes_of(hoard()), Schema{}.link(inside, OnDestroy::erase)).step(destroying(chest));

    CHECK(world.size() == 5);
    CHECK(loaded(bytes_of(world)).step(destroying(bag)).size() == 4);
}

TEST_CASE("an autosave records a link that is new, and one entity's save records none") {
    const auto store = std::make_shared<yore::MemoryStore>();
    Timeline::open(store).restore(hoard({}));
    Timeline::open(store, {.schema = with_links()}).step([](Draft&) {});

    CHECK(Timeline::open(store).world().step(destroying(chest)).size() == 2);
    std::stringstream stream;
    yore::save(hoard()[coin], stream);
    CHECK(yore::load_ent(stream).get(inside) == bag);
}

TEST_CASE("an old save's links to nobody are settled as it meets a schema, which is logged") {
    const World old = hoard({}).step([](Draft& next) {
        next.destroy(bag);
        next.set(hero, inside, Id{});
    });
    const SaveLog log;
    const World world = loaded(bytes_of(old), with_links());

    CHECK(world.ids() == Ids{hero, chest, gem, thief});
    CHECK(world.at(thief, foes) == Ids{hero, gem});
    CHECK_FALSE(world.has(hero, inside));
    CHECK((*world[coin].changes(desc).begin()).cause == "migration");
    CHECK(Timeline{world}.earliest() == 2);
    CHECK_THAT(log.text(), says("destroys 1 of its entities"));
    CHECK(yore::violations(world).empty());
    CHECK(loaded(bytes_of(world)).hash() == world.hash());
}

TEST_CASE("undo and redo stop short of the turns in which a new link was broken") {
    const auto store = std::make_shared<yore::MemoryStore>();
    {
        auto run = Timeline::open(store);
        run.restore(hoard({}));
        run.step([](Draft& next) { next.set(chest, inside, coin); });
        run.step([](Draft& next) { next.erase(chest, inside); });
        run.step([](Draft& next) { next.set(gem, inside, hero); });
        run.step([](Draft& next) { next.destroy(hero); });
        run.undo();
    }
    const SaveLog log;
    const auto run = Timeline::open(store, {.schema = with_links()});

    CHECK(run.world().turn() == 4);
    CHECK(run.earliest() == 3);
    CHECK(run.latest() == 4);
    CHECK_THAT(log.text(), says("undo stops at turn 3") && says("1 undone turns are dropped"));
    CHECK(Timeline{loaded(bytes_of(hoard({}).step([](Draft&) {})), with_links())}.earliest() == 0);
}

TEST_CASE("a cycle, or a link to nobody that refuses, locks nobody out of a save") {
    const auto bytes = bytes_of(hoard({}).step([](Draft& next) {
        next.set(thief, leader, hero);
        next.destroy(hero);
        next.set(chest, needs, {coin, gem, thief});
    }));
    const SaveLog log;
    const World world = loaded(bytes, with_links());

    CHECK(world.size() == 5);
    CHECK_FALSE(world.has(thief, leader));
    CHECK(world.at(chest, needs).contains(thief));
    CHECK(yore::violations(world).empty());
    CHECK_THAT(log.text(), says("destroys 0 of its entities"));
}

TEST_CASE("what a migration destroys cascades") {
    const SaveLog log;
    const auto burn = [](yore::Migration& save) { save.edit([](Draft& next) { next.destroy(chest); }); };

    CHECK(loaded(bytes_of(hoard()), with_links(Schema{"", 1}.migration(0, burn))).ids() == Ids{hero, thief});
}

TEST_CASE("a link follows a migration that renames or retypes it") {
    const yore::Var<std::optional<Id>> owner{"owner"};
    const auto schema = Schema{"", 1}.link(owner, OnDestroy::cascade).migration(0, [](yore::Migration& save) {
        save.rename("inside", "owner");
    });
    const World world = loaded(bytes_of(hoard()), schema);

    CHECK(world.descendants(chest, owner) == Ids{bag, coin, gem});
    CHECK(world.step(destroying(bag)).size() == 4);
}

TEST_CASE("JSON that is written by hand may state links, and a wrong one is refused with its line") {
    const auto json = [](const std::string& entry) {
        return "{\"entities\": [{}, {\"inside\": 1}],\n\"variables\": {\"inside\": " + entry + "}}";
    };
    CHECK(from_json(json(R"({"type": "id", "link": "Cascade"})")).step(destroying(Id{1})).size() == 0);
    CHECK_THAT(message_of<yore::Error>([&] { return from_json(json(R"({"type": "id", "link": "cascde"})")); }),
               says(":2:") && says(R"(did you mean "cascade")"));
    CHECK_THAT(message_of<yore::Error>([&] { return from_json(json(R"({"type": "i32", "link": "erase"})")); }),
               says(":2:") && says("cannot be a link"));
}

}  // namespace linked::saved_links_test
