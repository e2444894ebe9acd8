#include "property/model.hpp"
#include "save/container/container.hpp"
#include "support/saves.hpp"

namespace schema_routes {
namespace {

using namespace model;
using yore::Migration;
using yore::Schema;
using yore::Timeline;

/// Version 1 has the model's word under another name, and its number in a narrower type.
Schema old_schema() {
    return Schema{"model", 1}.migration(0, [](Migration& save) {
        save.rename("word", "text");
        save.retype<int, std::int8_t>("number", [](int number) { return static_cast<std::int8_t>(number); });
    });
}

/// Version 2 is the model's again. Its index declares the number, which converts it.
Schema new_schema(const char* game = "model", int version = 2, bool edits = false) {
    auto schema = Schema{game, version}.index(std::get<0>(variables));
    if (version < 2) return schema;
    return schema.migration(1, [edits](Migration& save) {
        save.rename("text", "word");
        if (edits) save.edit([](Draft&) {});
    });
}

std::shared_ptr<yore::Store> store_of(const World& world) {
    const auto store = std::make_shared<yore::MemoryStore>();
    const auto contents = yore::detail::unpack_save(bytes_of(world), "the save");
    store->replace(contents.header, contents.payloads.at(0));
    return store;
}

constexpr int route_count = 12;

World by_route(int route, const World& world, const Schema& schema) {
    const yore::Game<int> idle{.schema = schema, .play = [](Draft& next, int) { next.cancel(); }};
    std::stringstream stream;
    switch (route) {
        case 0: return loaded(bytes_of(world), schema);
        case 1: yore::save_json(world, stream); return yore::load_json(stream, schema);
        case 2: yore::save(world, stream); return yore::detail::load_like(World{schema}, stream);
        case 3: return Timeline{world, {.schema = schema}}.world();
        case 4: return Timeline{loaded(bytes_of(world)), {.schema = schema}}.world();
        case 5: return Timeline::open(store_of(world), {.schema = schema}).world();
        case 6: return idle.after(loaded(bytes_of(world)), 0);
        default: break;
    }
    // These end with what the store holds, since that is what a wrong version would spoil for good.
    const auto store = route == 7 ? store_of(world) : std::make_shared<yore::MemoryStore>();
    auto run = Timeline::open(store, {.schema = route < 9 ? std::nullopt : std::optional{schema}});
    if (route > 7) run.restore(route == 9 ? world : loaded(bytes_of(world)));
    if (route < 9) idle.step(run, 0);
    return route == 11 ? run.world() : Timeline::open(store, {.schema = schema}).world();
}

TEST_CASE("by every route an old world is migrated and keeps its barrier, and a newer or a foreign one is refused") {
    const int seed = GENERATE(range(0, seed_count(3)));
    CAPTURE(seed);
    Dice dice{static_cast<std::uint64_t>(seed)};
    Timeline run{World{Schema{"model"}}};
    Plain plain{.hashes = {World{}.hash()}};
    const Turn barrier = 1 + dice(10);
    while (plain.turn < 12) {
        run.step([&](Draft& next) { play(next, plain, dice); });
        plain.hashes.push_back(run.world().hash());
        if (plain.turn == barrier) run.barrier();
    }
    const World old = loaded(bytes_of(run.world()), old_schema());

    for (int route = 0; route < route_count; ++route) {
        CAPTURE(route);
        const World world = by_route(route, old, new_schema());
        compare(world, plain, dice(plain.turn));
        CHECK(world.schema().version() == 2);
        CHECK(Timeline{world}.earliest() == barrier);
        CHECK(Timeline{loaded(bytes_of(by_route(route, old, new_schema("model", 2, true))))}.earliest() == plain.turn);

        using Reason = yore::UnreadableSave::Reason;
        const auto refusal = [&](const Schema& schema) {
            return unreadable([&] { return by_route(route, old, schema); }).reason();
        };
        CHECK(refusal(new_schema("model", 0)) == Reason::newer_schema);
        CHECK(refusal(new_schema("chess")) == Reason::foreign);
        CHECK(refusal(new_schema("model", 3)) == Reason::migration);
    }
}

TEST_CASE("a world that this build made with no schema is not migrated, but its save is") {
    const auto doubling = [](Migration& save) { save.retype<int, int>("health", [](int hp) { return 2 * hp; }); };
    const auto schema = Schema{"cave", 1}.migration(0, doubling);

    CHECK(Timeline{arena(), {.schema = schema}}.world().get(orc, health) == 100);
    CHECK(Timeline{loaded(bytes_of(arena())), {.schema = schema}}.world().get(orc, health) == 200);
    CHECK(Timeline{loaded(bytes_of(arena()), Schema{}), {.schema = schema}}.world().get(orc, health) == 200);
}

}  // namespace
}  // namespace schema_routes
