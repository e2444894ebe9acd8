#include "support/files.hpp"
#include "support/game.hpp"
#include "support/saves.hpp"

using namespace game;

namespace replayed {

enum class Verb { wait, hit, refuse, open_door };
struct Order {
    Verb verb = Verb::wait;
    Int2 at;
};

}  // namespace replayed

YORE_ENUM(replayed::Verb, wait, hit, refuse, open_door);
YORE_STRUCT(replayed::Order, verb, at);

namespace replayed {
namespace {

const yore::Var<Int2> errand{"errand"};
const yore::Var<Int2> opened{"opened"};

/// The orc walks right, a cell a turn, to the door of its errand, and then opens it.
void run_errand(Draft& next) {
    const auto door = next.get(orc, errand);
    if (!door) return;
    if (next.at(orc, position) != *door) return next.set(orc, position, next.at(orc, position) + Int2{1, 0});
    next.set(yore::global, opened, *door);
    next.erase(orc, errand);
}

yore::Game<Order> duel(int bonus = 0) {
    return {.schema = yore::Schema{"duel"}.declare(health, position, errand, opened).mode(yore::Schema::Mode::strict),
            .rules_version = 3,
            .setup = [](Draft& next) { next.spawn(Ent{}.extend(health, 1000).extend(position, {0, 0})); },
            .play =
                [bonus](Draft& next, const Order& order) {
                    if (order.verb == Verb::refuse) next.cancel();
                    if (order.verb == Verb::open_door) next.set(orc, errand, order.at);
                    run_errand(next);
                    if (order.verb != Verb::hit) return;
                    next.because("combat");
                    next.set(orc, health, next.at(orc, health) - next.rng("combat").range(1, 6) - bonus);
                }};
}

/// Turns 2 to 6, of which 4 and 6 are hits.
World fought(std::uint64_t seed = 7) {
    World world = duel().start(seed);
    for (const auto verb : {Verb::wait, Verb::wait, Verb::hit, Verb::wait, Verb::hit})
        world = duel().after(world, {verb});
    return world;
}

std::vector<Verb> verbs_of(const World& world) {
    std::vector<Verb> verbs;
    for (const auto& order : duel().commands(yore::replay_of(world))) verbs.push_back(order.verb);
    return verbs;
}

TEST_CASE("a replay file plays again to the same world") {
    const Scratch folder;
    const auto world = fought(UINT64_MAX);
    yore::save(yore::replay_of(world), folder / "run.replay");
    const auto check = duel().check(yore::load_replay(folder / "run.replay"), loaded(bytes_of(world)));

    CHECK(check.message == "every turn agrees, up to turn 6");
    CHECK(check.world.hash() == world.hash());
    yore::save(yore::replay_of(duel().start()), folder / "new.replay");
    CHECK(duel().check(yore::load_replay(folder / "new.replay")));
}

TEST_CASE("a replay leaves out what was undone or cancelled, and outlasts pruning and quitting") {
    const Scratch folder;
    const auto keep = GENERATE(Keep::all(), Keep::turns(2), Keep::last(3));
    {
        auto line = duel().open(folder / "run.yore", {.keep = keep});
        CHECK_FALSE(line.undo());
        for (int turn = 0; turn < 200; ++turn) duel().step(line, {Verb::hit});
        CHECK_FALSE(duel().step(line, {Verb::refuse}));
        REQUIRE(line.undo());
    }
    auto line = duel().open(folder / "run.yore", {.keep = keep});
    duel().step(line, {Verb::wait});

    std::vector expected(199, Verb::hit);
    expected.push_back(Verb::wait);
    CHECK(verbs_of(line.world()) == expected);
    CHECK(verbs_of(loaded(bytes_of(line.world(), {.keep = Keep::current()}))) == expected);
    CHECK(duel().check(yore::replay_of(line.world()), line.world()));
}

TEST_CASE("keeping the record keeps nothing else, and a game may let the record go too") {
    auto game = duel();
    game.keep_replay = GENERATE(true, false);
    game.play = [](Draft& next, const Order&) { next.destroy(next.spawn()); };
    auto line = game.timeline({.keep = Keep::turns(2)});
    for (int turn = 0; turn < 100; ++turn) game.step(line, {});
    std::stringstream json;
    yore::save_json(line.world(), json);
    const World unpruned = game.after(game.after(game.start(), {}), {});

    for (const World& world : {line.world(), loaded(bytes_of(line.world())), yore::load_json(json),
                               loaded(bytes_of(unpruned, {.keep = Keep::current()}))}) {
        CHECK_THAT(message_of<yore::Pruned>([&] { return world.as_of(2); }), says("knows its entities from turn"));
        if (game.keep_replay) {
            CHECK(game.check(yore::replay_of(world), world));
        } else {
            CHECK_THROWS_AS(yore::replay_of(world), yore::Pruned);
        }
    }
}

TEST_CASE("an edited replay shows at the turn of the edit") {
    auto replay = yore::replay_of(fought());
    const auto turn_with = [&](Order order) {
        replay.turns[2].command = yore::Value::of(order);
        return duel().check(replay).turn;
    };
    SECTION("a command") {
        CHECK(turn_with({Verb::hit}) == 3);
        CHECK(turn_with({Verb::wait, {1, 1}}) == 3);
        CHECK(turn_with({Verb::refuse}) == 3);
        CHECK_THAT(duel().check(replay).message, says("refuses its command, {verb: refuse"));
    }
    SECTION("a hash") {
        replay.turns[4].hash ^= 1U;
        CHECK(duel().check(replay).turn == 5);
        CHECK_THAT(duel().check(replay, fought()).message, says("the replay's hash is what is wrong"));
    }
    SECTION("the seed") {
        ++replay.seed;
        CHECK(duel().check(replay).turn == 1);
    }
}

TEST_CASE("given the save, a check names the entity, the variable and the system") {
    const auto save = loaded(bytes_of(fought()));
    const auto replay = yore::replay_of(save);
    const auto check = duel(10).check(replay, save);

    CHECK(check.turn == 4);
    REQUIRE(check.divergences.size() == 1);
    const auto& [difference, saved_cause, replayed_cause] = check.divergences[0];
    CHECK(difference.id == orc);
    CHECK(difference.name == "health");
    CHECK(*difference.before.as<int>() - *difference.after.as<int>() == 10);
    CHECK(saved_cause == "combat");
    CHECK(replayed_cause == "combat");
    CHECK_THAT(check.message, says("entity 1 \"health\" is 99"));
    CHECK_THAT(check.message, says("(by \"combat\") when played again"));

    CHECK_THAT(duel(10).check(replay, save.pruned(Keep::turns(1))).message, says("that turn is pruned"));
    CHECK_THAT(duel(10).check(replay, save.as_of(2)).message, says("the save ends before it"));
    CHECK(duel().check(replay, duel().after(save.as_of(2), {Verb::hit})).turn == 3);
    CHECK_FALSE(duel().check(replay, fought(8).pruned(Keep::current())));
}

TEST_CASE("a game that throws on a replay's command differs at that turn") {
    auto broken = duel();
    broken.play = [](Draft& next, const Order&) { next.destroy(elf); };
    CHECK_THAT(broken.check(yore::replay_of(fought())).message, says("turn 2 differs: its command"));
}

TEST_CASE("another game's or rules version's replay is refused") {
    const auto replay = yore::replay_of(fought());
    auto other = duel();
    other.rules_version = 4;
    CHECK_THAT(message_of<yore::Error>([&] { return other.check(replay); }),
               says("recorded under rules version 3, and this build plays version 4"));
    CHECK_THAT(message_of<yore::Error>([&] { return yore::replay_of(other.after(fought(), {})); }),
               says("version 3 and then 4"));
    other.schema = yore::Schema{"chess"};
    CHECK_THAT(message_of<yore::Error>([&] { return other.check(replay); }), says("\"duel\", not of \"chess\""));
}

TEST_CASE("a world whose record has holes gives no replay") {
    const auto refusal = [](const World& world) {
        return message_of<yore::Error>([&] { return yore::replay_of(world); });
    };
    CHECK_THAT(refusal(arena()), says("no yore::Game started it"));
    CHECK_THAT(refusal(duel().after(fought().step(poison), {})), says("turn 7 had no command"));
    CHECK_THAT(refusal(fought().pruned(Keep::last(2))), says("commands were pruned"));
    CHECK_THAT(refusal(fought().pruned(Keep::turns(2))), says("commands were pruned"));
    CHECK_THAT(message_of<yore::Error>([] { return duel().after(World{}, {}); }), says("not been set up"));
}

TEST_CASE("a replay is no save, a save is no replay, and any damage is refused") {
    const Scratch folder;
    const auto file = folder / "run.replay";
    yore::save(fought(), file);
    CHECK_THAT(unreadable([&] { return yore::load_replay(file); }).what(), says("is a save, not a replay"));

    yore::save(yore::replay_of(fought()), file);
    const auto bytes = contents_of(file);
    CHECK_THAT(unreadable([&] { return yore::load(file); }).what(), says("is a replay, not a save"));
    CHECK_THROWS_AS(duel().open(file), yore::UnreadableSave);
    CHECK(contents_of(file) == bytes);
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        for (const auto& bad : {with_flip(bytes, at), bytes.substr(0, at), bytes + 'x'}) {
            put_contents(file, bad);
            CHECK_THROWS_AS(yore::load_replay(file), yore::UnreadableSave);
        }
    }
}

TEST_CASE("a replay takes a few bytes a turn besides the hash") {
    const Scratch folder;
    auto line = duel().timeline({.seed = 5});
    for (int turn = 0; turn < 1000; ++turn) duel().step(line, {Verb::hit, {turn, turn % 7}});
    yore::save(yore::replay_of(line.world()), folder / "run.replay");

    CHECK(std::filesystem::file_size(folder / "run.replay") < 1000 * 14);
    CHECK(yore::load_replay(folder / "run.replay").seed == 5);
}

TEST_CASE("an action of several turns saves and resumes") {
    const Scratch folder;
    auto straight = duel().after(duel().start(1), {Verb::open_door, {3, 0}});
    for (int turn = 0; turn < 3; ++turn) straight = duel().after(straight, {});
    {
        auto line = duel().open(folder / "run.yore", {.seed = 1});
        duel().step(line, {Verb::open_door, {3, 0}});
        duel().step(line, {});
    }
    auto line = duel().open(folder / "run.yore");
    CHECK(line.world().at(orc, position) == Int2{2, 0});
    CHECK_FALSE(line.world().has(yore::global, opened));
    duel().step(line, {});
    duel().step(line, {});

    CHECK(line.world().at(yore::global, opened) == Int2{3, 0});
    CHECK(line.world().hash() == straight.hash());
}

TEST_CASE("a check names the entities that only one side has, and tells of the first ten differences") {
    const auto breeding = [](int young) {
        return yore::Game<int>{.play = [young](Draft& next, int) {
            next.because("birth");
            for (int i = 0; i < young; ++i) next.spawn();
        }};
    };
    const World save = breeding(0).after(breeding(0).start(), 1);
    const auto check = breeding(12).check(yore::replay_of(save), save);

    CHECK(check.divergences.size() == 12);
    CHECK_THAT(check.message, says(R"(entity 1 is not alive (not written) in the save, and alive (by "birth") when)") &&
                                  says("and 2 more"));
}

TEST_CASE("a game that cannot be recorded, and a replay that cannot be saved or played, are refused with the cause") {
    const Scratch folder;
    const yore::Game<int*> pointing{.play = [](Draft&, int*) {}};
    const yore::Game<int> reluctant{.setup = [](Draft& next) { next.cancel(); }, .play = [](Draft&, int) {}};
    CHECK_THAT(message_of<yore::Error>([&] { return pointing.start(); }), says("commands must be savable"));
    CHECK_THAT(message_of<yore::Error>([&] { return reluctant.start(); }), says("setup cannot be cancelled"));

    auto replay = yore::replay_of(fought());
    replay.turns[2].command = yore::Value::of(std::string{"north"});
    CHECK_THAT(message_of<yore::Error>([&] { return duel().check(replay); }),
               says("turn 3 of the replay has a command that this game cannot take"));
    CHECK_THROWS_AS(yore::save(replay, folder / "run.replay"), yore::SaveFailed);
    CHECK_FALSE(std::filesystem::exists(folder / "run.replay"));
}

}  // namespace
}  // namespace replayed
