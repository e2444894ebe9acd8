#include "support/game.hpp"

using namespace game;

TEST_CASE("Keep::turns keeps exactly what as_of needs") {
    const auto whole = poisoned(9);
    const auto world = whole.pruned(Keep::turns(3));
    const auto oldest = listed(world[orc].changes(health)).back();

    CHECK(world.hash() == whole.hash());
    CHECK(world.as_of(7).hash() == whole.as_of(7).hash());
    CHECK_THAT(message_of<yore::Pruned>([&] { return world.as_of(6); }), says("from turn 7"));
    CHECK_THAT(message_of<yore::Pruned>([&] { return world.get_as_of(orc, health, 6); }),
               says("\"health\" (i32) of entity 1 at turn 6"));
    CHECK(listed(world[orc].history(health)) == Ints{91, 92, 93, 94});
    CHECK(std::tuple{oldest.pruned, oldest.turn, oldest.value} == std::tuple{true, 7, 94});
    CHECK(listed(whole[orc].history(health)).size() == 10);
}

TEST_CASE("under Keep::last, only reading what was pruned throws") {
    const auto past = poisoned(9).pruned(Keep::last(2)).as_of(5);

    CHECK(past.get(orc, desc) == "orc");
    CHECK(past.get(elf, health) == 50);
    CHECK_FALSE(past.get(Id{3}, health));
    CHECK_THROWS_AS(past.get(orc, health), yore::Pruned);
    CHECK_THROWS_AS(past[orc].has(health), yore::Pruned);
    CHECK_THROWS_AS(past.query(health), yore::Pruned);
    CHECK_THROWS_AS(past.query(desc, yore::without(health)), yore::Pruned);
    CHECK_THROWS_AS(past.where(health, 1), yore::Pruned);
    CHECK_THROWS_AS(past.hash(), yore::Pruned);
    CHECK_THROWS_AS(loaded(bytes_of(past)).get(orc, health), yore::Pruned);
}

TEST_CASE("Keep::last and Keep::current forget the dead") {
    const auto whole = poisoned(2, poisoned(2).step([](Draft& next) { next.destroy(elf); }));
    const auto world = whole.pruned(GENERATE(Keep::last(100), Keep::current()));

    CHECK(world.hash() == whole.hash());
    CHECK(world[elf].history(health).empty());
    CHECK_THROWS_AS(world.as_of(3), yore::Pruned);
    CHECK_THROWS_AS(world.get_as_of(elf, health, 3), yore::Pruned);
    CHECK(world.step([](Draft& next) { CHECK(next.spawn() == Id{3}); }).size() == 2);
}

TEST_CASE("an exception overrides one variable") {
    const auto whole = poisoned(3).step([](Draft& next) { next.set(orc, desc, "sick orc"); });
    const auto world = whole.pruned(Keep::current().except(health, Keep::all()));

    CHECK(listed(world[orc].history(health)) == Ints{97, 98, 99, 100});
    CHECK(listed(world[orc].history(desc)) == Strings{"sick orc"});
    CHECK(world.as_of(2).get(orc, health) == 99);
    CHECK_THROWS_AS(world.as_of(2).get(orc, desc), yore::Pruned);
    CHECK_THROWS_AS(Keep::last(-1), yore::Error);
}

TEST_CASE("an erasure that was forgotten with its dead owner never reads as no change") {
    const auto world = arena()
                           .step([](Draft& next) { next.erase(orc, health); })
                           .step([](Draft& next) { next.destroy(orc); })
                           .step([](Draft& next) { next.set(elf, health, 1); });
    const auto pruned = world.pruned(Keep::all().except(health, Keep::last(5)));

    CHECK(ids_of(world.as_of(2).query(yore::changed(health))) == Ids{orc});
    CHECK_THROWS_AS(pruned.as_of(2).query(yore::changed(health)), yore::Pruned);
    CHECK(pruned.as_of(3).get(elf, health) == 50);
}

TEST_CASE("a variable whose whole history was pruned is undone, redone and pruned again once it is written") {
    yore::Timeline game{arena(), {.keep = Keep::turns(2)}};
    const auto pass = [&](int turns) {
        for (int turn = 0; turn < turns; ++turn) game.step(poison);
    };
    pass(5);
    game.step([](Draft& next) { next.set(orc, desc, "troll"); });

    REQUIRE(game.undo());
    CHECK(game.world().at(orc, desc) == "orc");
    REQUIRE(game.redo());
    CHECK(listed(game.world()[orc].history(desc)) == Strings{"troll", "orc"});
    pass(2);
    CHECK(listed(game.world()[orc].history(desc)) == Strings{"troll"});
}
