#include "support/game.hpp"

using namespace game;
using yore::NoSuchEntity;

namespace {

const yore::Var<Id> wields{"wields"};
const yore::Var<std::map<std::string, std::vector<std::optional<Id>>>> grudges{"grudges"};

/// The orc wields the elf.
World armed() {
    return arena().step([](Draft& next) { next.set(orc, wields, elf); });
}

World after_spawning(const World& world, const Ent& ent) {
    return world.step([&](Draft& next) { next.spawn(ent); });
}

World after_putting(const World& world, const Ent& ent) {
    return world.step([&](Draft& next) { next.put(ent.extend(health, 7)); });
}

Ent saved_and_loaded(const Ent& ent) {
    std::stringstream bytes;
    yore::save(ent, bytes);
    return yore::load_ent(bytes);
}

}  // namespace

TEST_CASE("put takes a snapshot of the same entity from any turn or fork, and none of a stranger") {
    const World base = arena();
    const World later = poisoned(3, base);
    CHECK(after_putting(later, base[orc]).at(orc, health) == 7);
    CHECK(after_putting(base, later[orc]).at(orc, health) == 7);
    CHECK_THAT(message_of<NoSuchEntity>([&] { return after_putting(arena(), base[orc]); }), says("another world"));

    const Id third{3};
    const World one = after_spawning(base, {});
    const World other = after_spawning(base, {});
    CHECK_THROWS_AS(after_putting(other, one[third]), NoSuchEntity);
    CHECK(after_putting(other, one[elf]).at(elf, health) == 7);
    CHECK(after_putting(yore::merge(base, later, one), one[third]).at(third, health) == 7);
}

TEST_CASE("a snapshot whose spawn was undone never writes on a later spawn, and is good again after a redo") {
    yore::Timeline game{arena()};
    const auto spawn = [](Draft& next) { next.spawn(); };
    game.step(spawn);
    const Ent first = game.world()[Id{3}];
    game.undo();
    game.step([](Draft& next) { next.spawn(), next.cancel(); });
    game.redo();
    CHECK(after_putting(game.world(), first).at(Id{3}, health) == 7);
    game.undo();
    game.step(spawn);
    CHECK_THROWS_AS(after_putting(game.world(), first), NoSuchEntity);
}

TEST_CASE("a snapshot stays good through any number of forks that spawn") {
    World world = after_spawning(arena(), {});
    const Ent old = world[Id{3}];
    for (int turn = 0; turn < 600; ++turn) {
        static_cast<void>(after_spawning(world, {}));
        world = after_spawning(world, {});
    }
    CHECK(after_putting(world, old).at(Id{3}, health) == 7);
}

TEST_CASE("after any number of undone spawns, put tells an undone one from a living one") {
    yore::Timeline game{arena(), {.keep = GENERATE(Keep::all(), Keep::turns(3))}};
    std::vector<Ent> undone;
    std::vector<Ent> living{game.world()[orc]};
    Ent avenger;
    for (int round = 0; round < 3000; ++round) {
        Id id;
        game.step([&](Draft& next) { id = next.spawn(); });
        const Ent lost = game.world()[id];
        game.undo();
        game.step([&](Draft& next) { next.set(orc, wields, next.spawn()); });
        if (round == 7) avenger = game.world()[orc];
        if (round % 100 == 0) {
            undone.push_back(lost);
            living.push_back(game.world()[id]);
        } else {
            game.step([&](Draft& next) { next.destroy(id); });
        }
    }
    for (const Ent& ent : undone) CHECK_THROWS_AS(after_putting(game.world(), ent), NoSuchEntity);
    for (const Ent& ent : living) CHECK(after_putting(game.world(), ent).at(ent.id(), health) == 7);
    CHECK(after_spawning(game.world(), avenger).at(Id{3003}, wields) == Id{10});
}

TEST_CASE("an Ent brings its ids only into a world where they name the same entities") {
    const World home = armed();
    const std::array ghosts{home[orc], home[orc].detached(), home[orc].pruned(Keep::current())};
    const Ent& ghost = ghosts.at(GENERATE(0U, 1U, 2U));
    CHECK(after_spawning(poisoned(1, home), ghost).at(Id{3}, wields) == elf);

    const auto refusal = message_of<NoSuchEntity>([&] { return after_spawning(arena(), ghost); });
    CHECK_THAT(refusal, says("\"wields\" (id) holds entity 2") && says("extend()"));
    CHECK_THROWS_AS(after_spawning(arena(), saved_and_loaded(ghost)), NoSuchEntity);
}

TEST_CASE("another world's ids are found at any depth, and can be replaced or dropped, history and all") {
    const World home = armed().step([](Draft& next) {
        next.set(elf, grudges, {{"old", {std::nullopt, orc}}});
        next.set(elf, wields, Id{});
    });
    CHECK_THROWS_AS(after_spawning(arena(), home[elf]), NoSuchEntity);
    CHECK(after_spawning(arena(), home[elf].without(grudges)).at(Id{3}, wields) == Id{});

    const World away = after_spawning(arena(), saved_and_loaded(home[orc]).extend(wields, orc));
    CHECK(listed(away[Id{3}].history(wields)) == Ids{orc});
    CHECK(away.at(Id{3}, health) == 100);
}
