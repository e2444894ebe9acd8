#include "support/game.hpp"

namespace game::clocks {
namespace {

const yore::Clock game_clock;
constexpr Id bat{3};

/// The orc, the elf and a bat, scheduled in the order given.
World scheduled(const std::vector<std::pair<Id, yore::Ticks>>& delays, World world = {}) {
    return arena(std::move(world)).step([&](Draft& next) {
        next.spawn();
        for (const auto& [id, delay] : delays) game_clock.schedule(next, id, delay);
    });
}

Ids turn_order(const yore::View& world) { return game_clock.upcoming(world, 99); }

}  // namespace

TEST_CASE("the clock takes the earliest, and ties go in the order of scheduling") {
    const World start = scheduled({{bat, 120}, {orc, 5}, {elf, 50}, {orc, 120}});
    CHECK(game_clock.now(start) == 0);
    CHECK(game_clock.due(start, orc) == 120);
    CHECK(game_clock.peek(start) == elf);
    CHECK(game_clock.upcoming(start, 2) == Ids{elf, bat});
    CHECK(game_clock.upcoming(start, 0).empty());

    const World end = start.step([](Draft& next) {
        CHECK(game_clock.advance(next) == elf);
        CHECK(game_clock.now(next) == 50);
        CHECK(game_clock.due(next, elf) == std::nullopt);
        game_clock.schedule(next, elf, 70);
        CHECK(game_clock.advance_tick(next) == Ids{bat, orc, elf});
        CHECK(game_clock.advance(next) == std::nullopt);
        CHECK(game_clock.advance_tick(next).empty());
    });
    CHECK(game_clock.now(end) == 120);
    CHECK(turn_order(start) == Ids{elf, bat, orc});
}

TEST_CASE("the cancelled and the destroyed drop out of the clock, and undo brings them back") {
    yore::Timeline game{scheduled({{orc, 1}, {elf, 2}, {bat, 3}})};
    game.step([](Draft& next) {
        game_clock.cancel(next, elf);
        next.destroy(orc);
    });
    CHECK(turn_order(game.world()) == Ids{bat});
    game.undo();
    CHECK(turn_order(game.world()) == Ids{orc, elf, bat});
    game.redo();
    CHECK(turn_order(loaded(bytes_of(game.world()))) == Ids{bat});
}

TEST_CASE("the paused keep their remaining time and their order") {
    const World paused = scheduled({{bat, 30}, {orc, 30}, {elf, 100}}).step([](Draft& next) {
        for (const Id id : {orc, bat, bat}) game_clock.pause(next, id);
        CHECK(game_clock.advance(next) == elf);
    });
    CHECK(game_clock.paused(paused, orc));
    CHECK(game_clock.due(paused, orc) == std::nullopt);
    CHECK(game_clock.remaining(paused, bat) == 30);
    CHECK(game_clock.peek(paused) == std::nullopt);

    const World resumed = paused.step([](Draft& next) {
        for (const Id id : {orc, elf, bat, orc}) game_clock.resume(next, id);
    });
    CHECK(game_clock.due(resumed, orc) == 130);
    CHECK(turn_order(resumed) == Ids{bat, orc});
}

TEST_CASE("two forks, or two systems at once, schedule as if one after the other") {
    const World base = scheduled({{elf, 10}});
    const auto first = [](Draft& next) {
        game_clock.schedule(next, bat, 5);
        game_clock.schedule(next, bat, 10);
    };
    const auto second = [](Draft& next) { game_clock.schedule(next, orc, 10); };
    const auto at_once = yore::Schedule{}.together(yore::Schedule{}.add("first", first).add("second", second));
    const World in_turn = base.step(first).step(second);

    for (const World& joined : {yore::merge(base, base.step(first), base.step(second)), base.step(at_once)}) {
        CHECK(turn_order(joined) == Ids{elf, bat, orc});
        CHECK(joined.hash() == in_turn.hash());
    }
    CHECK_THROWS_AS(yore::merge(base, base.step(first), base.step(first)), yore::Conflict);
}

TEST_CASE("a merge takes the later time, and whoever is overdue acts now") {
    const World base = scheduled({{orc, 10}, {elf, 50}});
    const World far = base.step([](Draft& next) {
        game_clock.advance(next);
        game_clock.advance(next);
    });
    const World near = base.step([](Draft& next) {
        game_clock.advance(next);
        game_clock.schedule(next, bat, 5);
    });
    for (const World& joined : {yore::merge(base, far, near), yore::merge(base, near, far)}) {
        CHECK(game_clock.due(joined, bat) == 50);
        CHECK(game_clock.now(joined.step([](Draft& next) { CHECK(game_clock.advance(next) == bat); })) == 50);
    }
}

TEST_CASE("a clone is due just after its original") {
    const World world = scheduled({{bat, 10}, {orc, 10}}).step([](Draft& next) { next.clone(bat); });
    CHECK(turn_order(world) == Ids{bat, Id{4}, orc});
}

TEST_CASE("those who travel to another world keep the time that they had left, and their order") {
    const yore::Var<Id> rides{"rides"};
    const World riders{yore::Schema{}.link(rides, yore::OnDestroy::cascade)};
    const World home =
        scheduled({{yore::global, 1000}, {elf, 1020}, {orc, 1020}, {bat, 1005}}, riders).step([&](Draft& next) {
            game_clock.advance(next);
            game_clock.pause(next, bat);
            for (const Id rider : {elf, bat}) next.set(rider, rides, orc);
        });
    const World bones = loaded(bytes_of(home.extract(orc)));
    CHECK(game_clock.due(bones, orc) == 20);

    const World away = scheduled({{orc, 7}, {elf, 1}, {elf, 1}, {elf, 1}, {elf, 27}}).step([&](Draft& next) {
        game_clock.advance(next);
        next.adopt(bones);
        game_clock.schedule(next, orc, 20);
    });
    CHECK(turn_order(away) == Ids{elf, Id{5}, Id{4}, orc});
    CHECK(game_clock.due(away, Id{4}) == 27);
    CHECK(game_clock.paused(away, Id{6}));
    CHECK(game_clock.remaining(away, Id{6}) == 5);
}

TEST_CASE("a game on the clock replays, and goes on from JSON") {
    const auto setup = [](Draft& next) {
        for (const yore::Ticks delay : {30, 10, 20}) game_clock.schedule(next, next.spawn(), delay);
    };
    const auto play = [](Draft& next, int delay) {
        game_clock.schedule(next, game_clock.advance(next).value(), delay);
    };
    const yore::Game<int> game{.setup = setup, .play = play};
    auto run = game.timeline({.seed = 1});
    for (const int delay : {20, 10}) game.step(run, delay);
    CHECK(game.check(yore::replay_of(run.world()), run.world()));

    std::stringstream json;
    yore::save_json(run.world(), json);
    CHECK(turn_order(yore::load_json(json)) == Ids{orc, elf, bat});
}

TEST_CASE("a strict schema need not declare the clock") {
    const auto schema = yore::Schema{}.mode(yore::Schema::Mode::strict).declare(health, position, desc, player);
    const World world = scheduled({{orc, 1}}, World{schema}).step([](Draft& next) { game_clock.advance(next); });
    CHECK(game_clock.now(world) == 1);
    CHECK(yore::violations(world).empty());
}

TEST_CASE("the clock refuses the past, the end of time and the dead") {
    static_cast<void>(scheduled({{orc, 1}}).step([](Draft& next) {
        game_clock.advance(next);
        next.destroy(bat);
        CHECK_THAT(message_of<yore::Error>([&] { game_clock.schedule(next, orc, -1); }), says("must not be negative"));
        CHECK_THAT(message_of<yore::Error>([&] { game_clock.schedule(next, orc, INT64_MAX); }), says("that far"));
        CHECK_THROWS_AS(game_clock.schedule(next, bat, 1), yore::NoSuchEntity);
        CHECK_THROWS_AS(game_clock.pause(next, bat), yore::NoSuchEntity);
        CHECK(turn_order(next).empty());
    }));
}

TEST_CASE("history has one change for each call of the clock, on that entity alone") {
    const World world = scheduled({{orc, 1}, {elf, 2}, {bat, 3}}).step([](Draft& next) {
        game_clock.schedule(next, game_clock.advance(next).value(), 10);
    });
    CHECK(ids_of(world.query(yore::changed(game_clock.entry()))) == Ids{orc});
    CHECK(listed(world[orc].changes(game_clock.entry())).size() == 3);
    CHECK(world.where(game_clock.entry(), {.time = 11, .order = 3}) == Ids{orc});
}

}  // namespace game::clocks
