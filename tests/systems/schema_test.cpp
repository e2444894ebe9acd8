#include "support/game.hpp"

#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>

#include <cmath>

using namespace game;

namespace {

using yore::Schema;
using yore::SchemaViolation;

const yore::Var<yore::Tag> monster{"monster"};

Schema ruled(Schema::Mode mode) {
    return Schema{}
        .mode(mode)
        .declare(player, prone)
        .range(health, 0, 100)
        .range(position, {0, 0}, {9, 9})
        .check(desc, "filled in", [](const std::string& text) { return !text.empty(); })
        .default_value(armour, 2)
        .kind(monster, health, armour);
}

std::string refusal(const std::function<void(Draft&)>& step) {
    World world = arena(World{ruled(Schema::Mode::strict)});
    const auto before = world.hash();
    auto message = message_of<SchemaViolation>([&] { return std::move(world).step(step); });
    CHECK(world.hash() == before);  // NOLINT(bugprone-use-after-move): a failed step leaves it whole
    CHECK(world.turn() == 1);
    return message;
}

/// What is logged over two turns that each misspell a name and break a range.
std::string logged_under(Schema::Mode mode) {
    std::ostringstream out;
    auto logger = std::make_shared<spdlog::logger>("yore", std::make_shared<spdlog::sinks::ostream_sink_mt>(out));
    logger->set_formatter(std::make_unique<spdlog::pattern_formatter>("%v", spdlog::pattern_time_type::local, "\n"));
    spdlog::register_logger(logger);
    World world = arena(World{ruled(mode)});
    for (const Id id : {orc, elf}) {
        world = world.step([&](Draft& next) {
            next.set(id, "helth", 1);
            next.set(id, health, 101);
        });
    }
    spdlog::drop("yore");
    CHECK(world.at(elf, health) == 101);
    return out.str();
}

}  // namespace

TEST_CASE("a strict schema rolls back a step that breaks it, and says how") {
    CHECK(refusal([](Draft& next) { next.set(orc, "helth", 5); }) ==
          R"(entity 1 has "helth" (i32), which the schema does not declare; did you mean "health"?)");
    CHECK(refusal([](Draft& next) {
              next.because("trap");
              next.set(elf, health, -1);
          }) == R"("health" of entity 2 must be from 0 to 100, but is -1 (by "trap"))");
    CHECK_THAT(refusal([](Draft& next) { next.set(orc, position, {1, 10}); }), says("\"position\" of entity 1"));
    CHECK_THAT(refusal([](Draft& next) { next.set(yore::global, desc, ""); }), says("must be filled in"));
    CHECK(refusal([](Draft& next) { next.spawn(Ent{}.extend(monster)); }) ==
          R"(entity 3 has "monster", so it needs "health" (i32))");
}

TEST_CASE("only what a step leaves behind is checked") {
    const World world = arena(World{ruled(Schema::Mode::strict)}).step([](Draft& next) {
        next.set(orc, monster);
        next.set(orc, health, -5);
        next.destroy(orc);
        next.set(elf, health, 200);
        next.set(elf, health, 100);
        static_cast<void>(next.rng().bits());
    });
    CHECK(world.ids() == Ids{elf});
}

TEST_CASE("a kind is given its defaults, and cannot lose what it needs") {
    const World world = arena(World{ruled(Schema::Mode::strict)}).step([](Draft& next) {
        CHECK(next.at(next.spawn(Ent{}.extend(monster).extend(health, 1)), armour) == 2);
        CHECK(next.at(next.spawn(Ent{}.extend(monster).extend(health, 1).extend(armour, 7)), armour) == 7);
        next.set(orc, monster);
    });
    CHECK(world.at(orc, armour) == 2);
    CHECK_FALSE(world.has(elf, armour));
    CHECK(world.get_or_default(elf, armour) == 2);
    CHECK_THROWS_AS(world.get_or_default(elf, position), yore::MissingVar);
    CHECK_THROWS_AS(world.step([](Draft& next) { next.erase(orc, armour); }), SchemaViolation);
}

TEST_CASE("looser modes log each problem once") {
    const std::string range = "\"health\" of entity 1 must be from 0 to 100, but is 101\n";
    CHECK(logged_under(Schema::Mode::open) == range);
    CHECK(logged_under(Schema::Mode::warn) ==
          range + "entity 1 has \"helth\" (i32), which the schema does not declare; did you mean \"health\"?\n");
}

TEST_CASE("a range holds no NaN, and its bounds must be in order") {
    const yore::Var<double> speed{"speed"};
    const World world{Schema{}.mode(Schema::Mode::strict).range(speed, 0, 1)};
    CHECK_THROWS_AS(holding("speed", std::nan(""), world), SchemaViolation);
    CHECK_THAT(message_of<yore::Error>([] { Schema{}.range(health, 5, 1); }), says("from 5 to 1"));
}

TEST_CASE("a prototype's save loads under a strict schema, which can list what is amiss") {
    const World old = arena().step([](Draft& next) {
        next.set(orc, "helth", 5);
        next.set(elf, monster);
    });
    const World world = loaded(bytes_of(old), ruled(Schema::Mode::strict));
    const auto found = yore::violations(world);
    REQUIRE(found.size() == 2);
    CHECK_THAT(found[0], says("helth"));
    CHECK_THAT(found[1], says("needs \"armour\""));
    CHECK(yore::violations(world.step([](Draft& next) { next.destroy(orc); })).size() == 1);
}

TEST_CASE("outcomes and events need no declaring") {
    const yore::Event<int> noise{"noise"};
    const yore::Movement<> movement;
    const World world = arena(World{ruled(Schema::Mode::strict)}).step([&](Draft& next) {
        next.set(orc, movement.destination, {2, 2});
        movement(next);
        noise.emit(next, 3);
    });
    const World back = loaded(bytes_of(world), ruled(Schema::Mode::strict));
    CHECK(back.at(orc, movement.outcome).at == Int2{2, 2});
    CHECK(noise.in(back) == Ints{3});
    CHECK(yore::violations(back).empty());
}

TEST_CASE("a default does not come back for a value that was erased on purpose") {
    auto schema = Schema{}.declare(health, position, desc).mode(Schema::Mode::strict);
    schema.kind(player, armour).default_value(armour, 1);
    const auto strip = [](Draft& next) {
        next.erase(elf, armour);
        next.set(elf, player);
    };
    CHECK_THAT(message_of<yore::SchemaViolation>([&] { return arena(World{schema}).step(strip); }),
               says("so it needs \"armour\""));
}
