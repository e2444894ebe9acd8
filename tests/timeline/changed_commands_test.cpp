#include "save/container/container.hpp"
#include "save/loading/loading.hpp"
#include "support/files.hpp"
#include "support/game.hpp"
#include "support/saves.hpp"

using namespace game;

// yore 0.2 wrote golden/errands-2.* with `variant<Walk, Rest>`, where `Walk` was `{short way;}` and `Rest` was
// `{int hours;}`. Its seed was 7, and its commands were Walk{3}, Rest{8} and Walk{-1}. The save has no barrier.
namespace errands {
struct Walk {
    int speed = 1;
    int way = 0;
};
struct Rest {};
struct Zap {};
struct Stroll {
    int heading = 0;
};
}  // namespace errands

YORE_STRUCT(errands::Walk, speed, way);
YORE_STRUCT(errands::Rest);
YORE_STRUCT(errands::Zap);
YORE_STRUCT(errands::Stroll, heading);

namespace errands {
namespace {

using First = std::variant<Walk, Rest>;
using Second = std::variant<Zap, Rest, Walk>;
using Third = std::variant<Rest, Walk, int, Zap>;

const yore::Var<int> distance{"distance"};

void walk(Draft& next, int way) {
    next.set(yore::global, distance, next.get_or(yore::global, distance, 0) + (way * next.rng("legs").range(1, 9)));
}

template <class Command>
yore::Game<Command> rules(const yore::Schema& schema = yore::Schema{"errands"}) {
    const auto play = [](Draft& next, const Command& command) {
        const auto act = [&]<class T>(const T& order) {
            if constexpr (std::is_same_v<T, Walk>) walk(next, order.way);
            if constexpr (std::is_same_v<T, Stroll>) walk(next, order.heading);
        };
        std::visit(act, command);
    };
    return {.schema = schema, .setup = [](Draft& next) { next.spawn(); }, .play = play};
}

yore::Replay through_file(const yore::Replay& replay) {
    const Scratch folder;
    yore::save(replay, folder / "run.replay");
    return yore::load_replay(folder / "run.replay");
}

TEST_CASE(
    "a replay of 0.2 checks after members were added, widened and removed, and alternatives added and reordered") {
    const auto replay = yore::load_replay(source_file("tests/golden/errands-2.replay"));
    const auto check = rules<Second>().check(replay);

    CHECK(replay.version == 1);
    CHECK(check.message == "every turn agrees, up to turn 4");
    CHECK(rules<First>().check(through_file(replay)));
    CHECK(rules<Third>().check(through_file(yore::replay_of(check.world))));
    CHECK(std::get<Walk>(rules<Third>().commands(replay).at(2)).way == -1);
}

TEST_CASE("a run that each build resumes with other commands keeps one replay, in which an edit still shows") {
    const Scratch folder;
    const auto path = folder / "run.yore";
    const bool from_0_2 = GENERATE(true, false);
    if (from_0_2) {
        std::filesystem::copy_file(source_file("tests/golden/errands-2.yore"), path);
    } else {
        auto run = rules<First>().open(path);
        for (const First command : {First{Walk{1, 3}}, First{Rest{}}, First{Walk{1, -1}}})
            rules<First>().step(run, command);
    }
    {
        auto run = rules<Second>().open(path, {.keep = Keep::turns(2)});
        rules<Second>().step(run, Zap{});
        rules<Second>().step(run, Walk{2, 2});
        CHECK(run.undo());
    }
    auto run = rules<Third>().open(path);
    CHECK(run.redo());
    const World world = rules<Third>().after(run.world(), 5);
    auto replay = through_file(yore::replay_of(world));
    const auto check = rules<Third>().check(replay, world);

    CHECK(replay.version == (from_0_2 ? 1 : 2));
    CHECK(check.message == "every turn agrees, up to turn 7");
    CHECK(check.world.hash() == world.hash());
    replay.turns[2].command = yore::Value::of(Third{Zap{}});  // It plays as the Rest did.
    CHECK(rules<Third>().check(replay).turn == 3);
}

TEST_CASE("a game converts the record of a world or a timeline that was loaded without its schema") {
    const auto bytes = bytes_of(rules<First>().after(rules<First>().start(), Walk{1, 3}));
    yore::Timeline run{loaded(bytes)};
    rules<Second>().step(run, Zap{});

    CHECK(rules<Second>().check(yore::replay_of(run.world())).message == "every turn agrees, up to turn 3");
    CHECK(rules<Second>().after(loaded(bytes), Zap{}).hash() == run.world().hash());
}

TEST_CASE("reading the commands of a save under a later type leaves its replay good") {
    const auto saved = yore::detail::read_save(source_file("tests/golden/errands-2.yore"));
    yore::Timeline run{yore::detail::load_timeline_as_saved(saved, "the save").world};
    CHECK(std::get<Walk>(run.world().at<First>(yore::global, "replay.command")).way == -1);
    REQUIRE(run.undo());
    rules<First>().step(run, Rest{});

    CHECK(rules<First>().check(yore::replay_of(run.world())).message == "every turn agrees, up to turn 4");
}

TEST_CASE("a replay's commands go through the migrations that a save's do") {
    const auto old_game = rules<std::variant<Stroll, Rest>>();
    const World old = old_game.after(old_game.start(), Stroll{4});
    auto replay = through_file(yore::replay_of(old));
    if (GENERATE(false, true)) replay.schema_version.reset();
    const auto game = rules<First>(yore::Schema{"errands", 1}.migration(0, [](yore::Migration& save) {
        save.rename_type("errands::Stroll", "errands::Walk");
        save.rename_member("errands::Walk", "heading", "way");
        save.edit([](Draft& now) { static_cast<void>(now.at(yore::global, distance)); });
    }));

    CHECK(std::get<Walk>(game.commands(replay).at(0)).way == 4);
    CHECK(game.check(replay));
    CHECK(game.check(yore::replay_of(game.after(old, Rest{}))));
    CHECK_THAT(message_of<yore::Error>([&] { return rules<First>().check(replay); }), says("turn 2") && says("Stroll"));
}

TEST_CASE("a replay whose turns are hashed in a newer way is refused") {
    auto replay = yore::replay_of(rules<First>().start());
    replay.version = yore::Replay::newest_version + 1;

    CHECK_THAT(message_of<yore::Error>([&] { return rules<First>().check(replay); }), says("update the game"));
    CHECK(unreadable([&] { return through_file(replay); }).reason() == yore::UnreadableSave::Reason::newer_format);
}

TEST_CASE("a game's setup cannot be undone, even in a save of 0.2 that has no barrier") {
    const Scratch folder;
    std::filesystem::copy_file(source_file("tests/golden/errands-2.yore"), folder / "old.yore");
    static_cast<void>(rules<First>().open(folder / "new.yore", {.keep = Keep::current()}));
    yore::Timeline restored;
    restored.restore(yore::load(folder / "old.yore"));

    CHECK(restored.earliest() == 1);
    CHECK(yore::Timeline{yore::load(folder / "old.yore")}.earliest() == 1);
    CHECK(rules<First>().open(folder / "old.yore").earliest() == 1);
    CHECK_FALSE(yore::Timeline::open(folder / "new.yore").undo());
    CHECK_FALSE(yore::Timeline{rules<First>().start()}.undo());
}

}  // namespace
}  // namespace errands
