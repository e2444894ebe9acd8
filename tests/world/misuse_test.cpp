#include "support/game.hpp"

using namespace game;
using yore::Timeline;

TEST_CASE("a query, an iterator and a random stream throw once their step has ended") {
    Timeline game{arena()};
    std::optional<yore::Rng> loot;
    std::optional<decltype(World{}.query(health))> living;
    decltype(living->begin()) at;
    const bool cancel = GENERATE(false, true);
    game.step([&](Draft& next) {
        loot = next.rng("loot");
        static_cast<void>(loot->bits());
        at = living.emplace(next.query(health)).begin();
        if (cancel) next.cancel();
    });
    const auto use_all = [&] {
        CHECK_THAT(message_of<yore::Error>([&] { return living->count(); }), says("step that has ended"));
        CHECK_THROWS_AS(*at, yore::Error);
        CHECK_THROWS_AS(++at, yore::Error);
        CHECK_THROWS_AS(loot->bits(), yore::Error);
    };
    use_all();
    game.step([&](Draft&) { use_all(); });
}

TEST_CASE("a chain of worlds that hold each other is freed without recursion") {
    World world = arena();
    for (int turn = 0; turn < 30'000; ++turn)
        world = std::move(world).step([](Draft& next) { next.set(elf, "foe", std::vector{next[orc]}); });
    CHECK(world.at<std::vector<Ent>>(elf, "foe").at(0).at(health) == 100);
}

TEST_CASE("a stored Ent does not keep alive the past that a Keep has dropped") {
    const yore::Var<std::shared_ptr<int>> token{"token"};
    const yore::Var<Ent> foe{"foe"};
    Timeline game{arena(), {.keep = Keep::current()}};
    auto first = std::make_shared<int>();
    const std::weak_ptr watch = first;
    game.step([&](Draft& next) { next.set(yore::global, token, std::move(first)); });
    for (int turn = 0; turn < 20; ++turn) {
        game.step([&](Draft& next) {
            next.set(elf, foe, next[orc]);
            next.set(yore::global, token, nullptr);
        });
    }
    CHECK(watch.expired());
    game.step([&](Draft& next) { next.put(next.at(elf, foe).extend(health, next.at(elf, foe).at(health) + 1)); });
    CHECK(game.world().at(orc, health) == 101);
}

TEST_CASE("get_or throws where the entity has that name only as another kind of number") {
    const World world =
        arena().step([](Draft& next) { next.set(orc, "vigour", 7.5), next.set(elf, "vigour", "high"); });
    const auto refusal = message_of<yore::MissingVar>([&] { return world.get_or(orc, "vigour", 11); });
    CHECK_THAT(refusal, says("has no \"vigour\" (i32); it has \"vigour\" (f64)"));
    CHECK_THROWS_AS(world[orc].get_or("vigour", 11), yore::MissingVar);
    CHECK_THROWS_AS(Ent{}.extend("vigour", 11).get_or("vigour", 1.0F), yore::MissingVar);
    CHECK_FALSE(world.has<int>(orc, "vigour"));
    CHECK(world.get_or(elf, "vigour", 11) == 11);
    CHECK(world[orc].without<double>("vigour").get_or("vigour", 11) == 11);
}

TEST_CASE("update throws there too, and is false where the entity has no number of that name") {
    static_cast<void>(arena().step([](Draft& next) {
        const auto halve = [](double value) { return value / 2; };
        const auto refusal =
            message_of<yore::MissingVar>([&] { return next.update(orc, yore::Var<double>{"health"}, halve); });
        CHECK_THAT(refusal, says("has no \"health\" (f64); it has \"health\" (i32)"));
        CHECK_FALSE(next.update(next.spawn(), yore::Var<double>{"health"}, halve));
    }));
}

TEST_CASE("undo leaves no transient value from an undone turn, and keeps those from before") {
    const yore::Var<std::string> sprite{"sprite"};
    const auto keep = Keep::all().except(sprite, GENERATE(Keep::current(), Keep::turns(1), Keep::last(1)));
    Timeline game{arena(), {.schema = yore::Schema{}.transient(sprite), .keep = keep}};
    game.step([&](Draft& next) { next.set(orc, sprite, "orc.png"); });
    game.step([&](Draft& next) { next.set(next.spawn(), sprite, "rat.png"), next.set(elf, sprite, "elf.png"); });
    game.step(poison);
    REQUIRE(game.seek(2));
    game.step([](Draft& next) { next.spawn(); });
    CHECK(ids_of(game.world().query(sprite)) == Ids{orc});
}
