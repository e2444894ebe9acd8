// Caves, speeds, things that hold things, and what comes from outside a run.

#include "data.hpp"
#include "demo/adventure.hpp"

#include <yore/save/migration.hpp>
#include <yore/save/save.hpp>

namespace caves {
namespace {

std::string prefabs_with(std::string_view old, std::string_view fresh) {
    std::string text{prefabs_json};
    return text.replace(text.find(old), old.size(), fresh);
}

int blows_in_last_turn(const yore::World& world, Id by) {
    return static_cast<int>(std::ranges::count_if(world[hero_of(world)].changes(health), [&](const auto& change) {
        return change.turn == world.turn() && change.by == by;
    }));
}

TEST_CASE("a cave stands still while the hero is below, and is there to climb back to") {
    Adventure run{"@>......r"};
    const Id first = cave_of(run.world);
    run.give(east);
    const Id rat = run.the("rat");
    run.give({.verb = Verb::descend});
    const Int2 left_at = run.where(rat);

    for (int turn = 0; turn < 5; ++turn) run.give({});
    CHECK(initiative.paused(run.world, rat));
    run.give({.verb = Verb::ascend});

    CHECK(cave_of(run.world) == first);
    CHECK(run.where(rat) == left_at);
    run.give({});
    CHECK(run.where(rat) == left_at - Int2{1, 0});
    run.give({.verb = Verb::descend});
    CHECK(run.world.query(tiles).count() == 2);
    CHECK(run.world.at(hero_of(run.world), max_health) == 35);
}

TEST_CASE("a bat acts twice in a turn and the warden in every other, and one undo takes back a whole turn") {
    Adventure cornered{"#b@#"};
    int most = 0;
    for (int turn = 0; turn < 10; ++turn) {
        cornered.give({});
        most = std::max(most, blows_in_last_turn(cornered.world, cornered.the("bat")));
    }
    CHECK(most == 2);

    Session session = session_on("@......W");
    const auto start = session.scene().world.hash();
    type(session, "....");
    CHECK(cell_of(session.scene().world, Id{3}) == Int2{5, 0});
    type(session, "[[[[");
    CHECK(session.scene().world.hash() == start);
}

TEST_CASE("haste doubles the hero's actions until it wears off") {
    Adventure run{"@%."};
    const Id hero = hero_of(run.world);
    const Id draught = run.the("quicksilver");
    run.give(east);

    run.give({.verb = Verb::use, .item = draught});
    int hasted = 0;
    for (; stat_of(run.world, hero, speed) == 200; ++hasted) run.give({});

    CHECK(hasted == 16);
    CHECK(run.world.at(hero, speed) == 100);
    CHECK(run.world.linked_to(hero, affects).empty());
}

TEST_CASE("venom hurts after the blow, and is named as the cause") {
    Adventure run{"a@......"};
    for (int turn = 0; turn < 2; ++turn) run.give({});
    const int struck = run.world.at(hero_of(run.world), health);

    for (int turn = 0; turn < 5; ++turn) run.give(east);

    CHECK(run.world.at(hero_of(run.world), health) == struck - 2);
    CHECK_THAT(histories_of(run.world, hero_of(run.world), 1).front().entries.at(0).cause, says("venom"));
}

TEST_CASE("gear counts only while it is in use, and one hand holds one weapon") {
    Adventure run{"@|T/"};
    const Id hero = hero_of(run.world);
    const Id maul = run.the("maul");
    for (int turn = 0; turn < 3; ++turn) run.give(east);
    CHECK(stat_of(run.world, hero, edge) == 2);

    run.give({.verb = Verb::use, .item = maul});
    CHECK(stat_of(run.world, hero, edge) == 7);
    CHECK(stat_of(run.world, hero, speed) == 50);

    run.give({.verb = Verb::stow, .item = maul});
    CHECK(stat_of(run.world, hero, edge) == 1);
    CHECK(objection(run.world, {.verb = Verb::use, .item = maul}) == "Take it out of the bag first.");
}

TEST_CASE("a bag goes into another with all that is in it, and never into itself") {
    Session session = session_on("@!(");
    type(session, "lis");
    CHECK_THAT(screen_of(session), says("pack (!)"));
    type(session, "is");
    CHECK_THAT(screen_of(session), says("no bag to put that in"));

    type(session, "lijsi");

    CHECK_THAT(screen_of(session), says("pack ((!))") && says("      ! potion"));
}

TEST_CASE("a run with a ghost and a reload replays from its save alone") {
    const Scratch folder;
    const RunFiles files{.prefabs = folder / "prefabs.json", .map = folder / "map", .bones = folder / "bones"};
    put_contents(files.prefabs, prefabs_json);
    put_contents(files.map, "@|...W");
    {
        Session session{rules(), rules().open(folder / "run", {}, files.for_new_run()), files};
        type(session, "l" + std::string(30, '.'));
        REQUIRE(session.scene().world.at(global, fate) == Fate::dead);
        put_contents(files.map, "@.....>!");
        type(session, "RY");
        const Id ghost = session.scene().world.where(name, "ghost").at(0);
        CHECK(session.scene().world.descendants(ghost, inside).size() == 2);
        CHECK(stat_of(session.scene().world, ghost, edge) == 1);

        put_contents(files.prefabs,
                     prefabs_with(R"("health": 20, "max_health": 20)", R"("health": 1, "max_health": 1)"));
        type(session, "r");
        CHECK(session.scene().world.at(ghost, health) == 1);
        type(session, "[");
        CHECK(session.scene().world.at(ghost, health) == 20);
        type(session, "]llllll");
        CHECK_FALSE(session.scene().world.alive(ghost));
        type(session, "oo");
        CHECK(stat_of(session.scene().world, hero_of(session.scene().world), edge) == 1);
    }
    for (const auto& file : {files.prefabs, files.map, files.bones}) std::filesystem::remove(file);

    const auto check = rules().check(yore::replay_of(yore::load(folder / "run", schema())));
    INFO(check.message);
    CHECK(check);
}

TEST_CASE("a mistake in the prefabs is named, and costs nothing") {
    const auto [old, fresh, cause] =
        GENERATE(table<std::string, std::string, std::string>({{R"("health": 5)", R"("helth": 5)", "did you mean"},
                                                               {R"("prefab": "rat")", R"("prefab": "rot")", "rot"},
                                                               {R"("player": true,)", "", "hero"},
                                                               {R"("1d3")", R"("a lot")", "a lot"}}));
    const Scratch folder;
    put_contents(folder / "prefabs", prefabs_with(old, fresh));
    Session session = session_on("@r", {.prefabs = folder / "prefabs"});
    const auto start = session.scene().world.hash();

    type(session, "r");

    CHECK_THAT(screen_of(session), says("Something is wrong") && says(cause));
    CHECK(session.scene().tip.hash() == start);
}

/// `file` is a save of the bot's from yore 0.2.
void check_old_run(const std::filesystem::path& file) {
    const Scratch folder;
    put_contents(folder / "run", contents_of(file));
    const yore::World old = yore::load(file, yore::Schema{"caves", 2}.migration(1, [](yore::Migration& save) {
        for (const auto* changed_type : {"event:position", "habit"}) save.drop(changed_type);
    }));
    Session session{rules(), rules().open(folder / "run")};
    const yore::World& world = session.scene().world;

    CHECK(yore::violations(world).empty());
    CHECK(world.ids() == old.ids());
    for (const yore::Turn turn : {old.turn(), old.turn() - 100}) {
        const yore::World then = world.as_of(turn);
        const Id hero = hero_of(then);
        CHECK(cell_of(then, hero) == old.get_as_of<Int2>(hero, "position", turn));
        for (const auto& stat : {edge, armour}) CHECK(stat_of(then, hero, stat) == old.get_as_of(hero, stat, turn));
        CHECK(pack_of(then) == old.as_of(turn).where(Var<Id>{"owner"}, hero));
    }
    type(session, "{{{x");
    CHECK_THAT(screen_of(session), says("THE PAST"));
    type(session, "\x1b.r.");
    CHECK(world.turn() == old.turn() - 27);
    const yore::World later = [&] {
        yore::World played = world;
        for (int turn = 0; turn < 150; ++turn) played = rules().after(played, bot_command(played));
        return played;
    }();
    CHECK(later.turn() == world.turn() + 150);
    CHECK(cave_of(later) != global);
}

TEST_CASE("a save of yore 0.2 opens with its past, and can be played on") {
    check_old_run(source_file("tests/demo/caves-1.yore"));
}

TEST_CASE("so do longer ones", "[.outside-data]") {
    if (const auto file = outside_file(GENERATE("saves/run3.yore", "saves/run7.yore"))) check_old_run(*file);
}

TEST_CASE("a replay of the first rules opens, and is not checked against these") {
    const auto replay = yore::load_replay(source_file("tests/demo/playthrough-1.replay"));

    CHECK(replay.turns.size() == 378);
    CHECK_THROWS_WITH(rules().check(replay), says("version 1"));
}

}  // namespace
}  // namespace caves
