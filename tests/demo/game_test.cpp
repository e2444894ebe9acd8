#include "demo/adventure.hpp"

#include <algorithm>

namespace caves {
namespace {

TEST_CASE("the game can be played from the start to the win") {
    Adventure run;
    for (int cave = 1; cave < deepest; ++cave) {
        REQUIRE(run.world.at(cave_of(run.world), depth) == cave);
        run.follow(cave == 2 ? "take the shield" : "attack the anemone");
        while (!run.world.query(loot, yore::on(position, cave_of(run.world))).empty()) {
            const auto [id, called] = *run.world.query(loot, name, yore::on(position, cave_of(run.world))).begin();
            run.follow("take the " + called);
        }
        run.follow("go to the stairs");
    }
    run.follow("attack the warden");
    run.follow("take the hourglass");

    CHECK(run.world.at(global, fate) == Fate::won);
    CHECK(run.game.check(yore::replay_of(run.world)));
}

TEST_CASE("the recorded playthrough still plays, in under 100 bytes a turn") {
    const auto file = source_file("tests/demo/playthrough.replay");
    const auto replay = yore::load_replay(file);

    const auto check = rules().check(replay);

    INFO(check.message);
    CHECK(check);
    CHECK(check.world.at(global, fate) == Fate::won);
    CHECK(std::filesystem::file_size(file) < 100 * replay.turns.size());
}

TEST_CASE("the schema refuses a misspelt variable") {
    const auto typo = [](Draft& next) { next.set(hero_of(next), "helth", 1); };

    CHECK_THROWS_AS(rules().start().step(typo), yore::SchemaViolation);
}

TEST_CASE("looking keeps working when time takes the cursor off the map") {
    Session session = session_on("@>!");

    type(session, ">xjjj[");

    CHECK_THAT(screen_of(session), says("Cave 1") && says("Darkness"));
}

TEST_CASE("all of a generated cave can be reached") {
    const auto world = rules().start(GENERATE(range(0U, 10U)));
    const Tiles map = map_of(world);
    const Distances walk{map, cell_of(world, hero_of(world)), map.width()};

    CHECK(walk.cells().size() == open_cells(map).size());
    CHECK(walk.from(cell_of(world, world.only(stairs).value())) > 10);
}

TEST_CASE("rats queue in a tunnel, and only the first bites") {
    Adventure run{"@rr.."};
    const Id first = run.at({1, 0});
    const Id second = run.at({2, 0});

    run.give({});

    CHECK_THAT(account_of(run.world, second), says("Tried to go west, but " + label(run.world, first) + " was there"));
    const auto wounds = histories_of(run.world, run.the("hero"), 9).front().entries;
    REQUIRE(wounds.size() == 2);
    CHECK(wounds[0].cause == label(run.world, first) + " bites");
}

TEST_CASE("a ram shoves the hero back, and then flat against the rock") {
    Adventure run{"#.@.R"};
    const Id hero = run.the("hero");

    run.give({});
    run.give({});
    CHECK(run.where(hero) == Int2{1, 0});
    CHECK_THAT(draw({run.world, run.world}).text(), says("@⇐R←"));

    while (run.world.at(run.the("ram"), strength) == 1) run.give({});
    run.give({});
    CHECK(run.world.has(hero, prone));
    CHECK_THAT(account_of(run.world, hero), says("knocked prone by ram"));

    run.give(east);
    CHECK_FALSE(run.world.has(hero, prone));
}

TEST_CASE("a shove deals no blow, but lava burns") {
    Adventure run{"@R~."};
    const Id ram = run.the("ram");

    run.give(shove_east);

    CHECK(run.world.at(ram, health) == run.world.at(ram, max_health) - 7);
    CHECK((*run.world[ram].changes(health).begin()).cause == "the lava burns");
    CHECK(run.world.at(run.the("hero"), health) == 30);
}

TEST_CASE("an anemone lashes the cell that it marked, whoever is on it") {
    Adventure run{"#a###\nr@..."};
    const Id rat = run.the("rat");
    run.give({});
    REQUIRE(run.world.at(run.the("anemone"), aim).cell == Int2{1, 1});
    const int before = run.world.at(run.the("hero"), health);

    run.give(east);

    CHECK(run.world.at(run.the("hero"), health) == before);
    CHECK_THAT(histories_of(run.world, rat, 9).front().entries.at(run.world.alive(rat) ? 0 : 1).cause, says("lashes"));
}

TEST_CASE("a fungus spreads until its spores run out") {
    Adventure run{"@~.....\n~~..f..\n......."};

    for (int turn = 0; turn < 100; ++turn) run.give({});

    CHECK(run.world.where(name, "fungus").size() > 3);
    CHECK(run.world.where(name, "fungus").size() <= 8);
}

TEST_CASE("a walk to the stairs is saved halfway, and resumes") {
    const Scratch folder;
    const Game game = rules();
    {
        Session session{game, game.open(folder / "run", {}, {first_cave("@.....>!")})};
        session.press('>');
        session.walk();
        REQUIRE(cell_of(session.scene().world, hero_of(session.scene().world)) == Int2{2, 0});
    }
    Session session{game, game.open(folder / "run")};

    while (session.walking()) session.walk();

    CHECK(session.scene().world.at(cave_of(session.scene().world), depth) == 2);
    CHECK(session.scene().world.turn() == 8);
}

TEST_CASE("the past before the stairs can be watched, but not played") {
    Session session = session_on("@.>!");
    type(session, ">.");
    const auto present = session.scene().world.hash();

    type(session, "[[l");
    CHECK_THAT(screen_of(session), says("Cave 1") && says("sealed this past"));

    type(session, "\x1b");
    CHECK(session.scene().world.hash() == present);
}

TEST_CASE("a death is explained, and can be rewound and played differently") {
    Session session = session_on("@W....");

    type(session, "...............x");
    CHECK_THAT(screen_of(session), says("YOU DIED: warden #3 crushes") && says(" 0 warden #3 crushes"));

    type(session, "\x1b{{l");
    CHECK(session.scene().world.at(global, fate) == Fate::playing);
    CHECK(session.scene().tip.turn() == 2);
}

TEST_CASE("a preview changes nothing until it is committed, and is then exact") {
    Session session = session_on(".@R..");
    const auto start = session.scene().world.hash();

    type(session, "phl");
    const auto foreseen = session.scene().world.hash();
    CHECK(foreseen != start);
    type(session, "\x1b");
    CHECK(session.scene().world.hash() == start);

    type(session, "pl\n");
    CHECK(session.scene().tip.hash() == foreseen);
}

TEST_CASE("a potion is picked up, shown in the pack, and drunk") {
    Session session = session_on("@!r#");

    type(session, "l.i");
    CHECK_THAT(screen_of(session), says("› ! potion"));

    type(session, "\nx");
    CHECK_THAT(screen_of(session), says("30 potion #3 heals"));
}

TEST_CASE("the first turn that a pruned run knows can be looked at") {
    const Game game = rules();
    const auto looked_at = [&](const yore::World& world, std::string_view keys) {
        Session session{game, yore::Timeline{world.pruned(yore::Keep::current())}};
        type(session, keys);
        return screen_of(session);
    };
    yore::World world = game.after(game.start(0, {first_cave("@...r")}), {.verb = Verb::wait});
    CHECK_THAT(looked_at(world, "x\t"), says("Moved west, to get at you."));

    for (int turn = 0; turn < 2; ++turn) world = game.after(world, {.verb = Verb::wait});
    while (world.alive(Id{3})) world = game.after(world, {.verb = Verb::step, .where = {1, 0}});
    CHECK_THAT(looked_at(world, "x"), says("Tried to go east, but met somebody #3 head-on."));
}

TEST_CASE("any keys at any size of screen are safe") {
    const Game game = rules();
    Session session{game, game.timeline({.seed = 3})};
    const std::string_view keys = "hjklyubnhjkl.5sso><diipxxm?[]{}\t \n\x1bZ";
    std::uint64_t luck = 1;

    for (int i = 0; i < 400; ++i) {
        luck = (luck * 6364136223846793005U) + 1442695040888963407U;
        session.press(keys[(luck >> 33U) % keys.size()]);
        const Int2 size{70 + (i % 50), 22 + (i % 13)};
        if (i % 3 == 0) REQUIRE(std::ranges::count(draw(session.scene(), size).text(), '\n') == size.y);
    }
    CHECK(session.scene().tip.turn() > 1);
}

}  // namespace
}  // namespace caves
