#include "screen/session.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

#include <algorithm>

namespace caves {
namespace {

Game game_on(std::string_view drawing) {
    const Scratch folder;
    put_contents(folder / "map", drawing);
    return rules(load_cave(folder / "map"));
}

/// Plays by names: "go to the stairs", "attack the anemone".
struct Adventure {
    Game game = rules();
    yore::World world = game.start(1);

    [[nodiscard]] Id the(const std::string& called) const {
        auto ids = world.where(name, called);
        std::erase_if(ids, [&](Id id) { return !world.has(id, position); });
        INFO("looking for the " << called);
        REQUIRE_FALSE(ids.empty());
        return std::ranges::min(ids, {}, [&](Id id) { return steps_between(where(id), where(hero_of(world))); });
    }
    [[nodiscard]] Int2 where(Id id) const { return world.at(id, position); }

    void give(const Command& command) {
        INFO(objection(world, command).value_or("allowed"));
        REQUIRE_FALSE(objection(world, command));
        world = game.after(world, command);
    }

    /// A turn on the way to `goal`, or of the fighting and drinking that come first.
    void head_for(Id goal) {
        const Id hero = hero_of(world);
        if (const Command instinct = bot_command(world); instinct.verb <= Verb::use) {
            return give(instinct);
        }
        const auto way = first_step(world.at(global, tiles), where(hero), where(goal));
        give(way ? Command{.verb = Verb::step, .where = *way - where(hero)} : Command{});
    }

    void follow(const std::string& words) {
        INFO(words << ", from turn " << world.turn());
        const auto verb = words.substr(0, words.find(" the "));
        const Id goal = the(words.substr(verb.size() + 5));
        const auto reached = [&] { return verb == "go to" && where(goal) == where(hero_of(world)); };
        for (int patience = 400; world.has(goal, position) && !reached(); --patience) {
            REQUIRE(patience > 0);
            head_for(goal);
        }
        if (words == "go to the stairs") give({.verb = Verb::descend});
    }
};

void type(Session& session, std::string_view keys) {
    for (const char key : keys) {
        session.press(key);
        while (session.walking()) session.walk();
    }
}

std::string screen_of(const Session& session) { return draw(session.scene()).text(); }

constexpr Command east{.verb = Verb::step, .where = {1, 0}};
constexpr Command shove_east{.verb = Verb::shove, .where = {1, 0}};

TEST_CASE("the game can be played from the start to the win") {
    Adventure run;
    for (int cave = 1; cave < deepest; ++cave) {
        REQUIRE(run.world.at(global, depth) == cave);
        run.follow(cave == 2 ? "take the shield" : "attack the anemone");
        while (!run.world.query(loot, position).empty()) {
            const auto [id, at, called] = *run.world.query(loot, position, name).begin();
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
    const Game game = game_on("@>!");
    Session session{game, game.timeline()};

    type(session, ">xjjj[");

    CHECK_THAT(screen_of(session), says("Cave 1") && says("Darkness"));
}

TEST_CASE("all of a generated cave can be reached") {
    const auto world = rules().start(GENERATE(range(0U, 10U)));
    const Tiles map = world.at(global, tiles);
    const Distances walk{map, world.at(hero_of(world), position), map.width()};

    CHECK(walk.cells().size() == open_cells(map).size());
    CHECK(walk.from(world.at(world.only(stairs).value(), position)) > 10);
}

TEST_CASE("rats queue in a tunnel, and only the first bites") {
    Adventure run{game_on("@rr..")};
    const Id first = run.world.where(position, {1, 0}).at(0);
    const Id second = run.world.where(position, {2, 0}).at(0);

    run.give({});

    CHECK_THAT(account_of(run.world, second), says("Tried to go west, but " + label(run.world, first) + " was there"));
    const auto wounds = histories_of(run.world, run.the("hero"), 9).front().entries;
    REQUIRE(wounds.size() == 2);
    CHECK(wounds[0].cause == label(run.world, first) + " bites");
}

TEST_CASE("a ram shoves the hero back, and then flat against the rock") {
    Adventure run{game_on("#.@.R")};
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
    Adventure run{game_on("@R~.")};
    const Id ram = run.the("ram");

    run.give(shove_east);

    CHECK(run.world.at(ram, health) == run.world.at(ram, max_health) - 7);
    CHECK((*run.world[ram].changes(health).begin()).cause == "the lava burns");
    CHECK(run.world.at(run.the("hero"), health) == 30);
}

TEST_CASE("an anemone lashes the cell that it marked, whoever is on it") {
    Adventure run{game_on("#a###\nr@...")};
    const Id rat = run.the("rat");
    run.give({});
    REQUIRE(run.world.at(run.the("anemone"), aim) == Int2{1, 1});
    const int before = run.world.at(run.the("hero"), health);

    run.give(east);

    CHECK(run.world.at(run.the("hero"), health) == before);
    CHECK_THAT(histories_of(run.world, rat, 9).front().entries.at(run.world.alive(rat) ? 0 : 1).cause, says("lashes"));
}

TEST_CASE("a fungus spreads until its spores run out") {
    Adventure run{game_on("@~.....\n~~..f..\n.......")};

    for (int turn = 0; turn < 100; ++turn) run.give({});

    CHECK(run.world.where(name, "fungus").size() > 3);
    CHECK(run.world.where(name, "fungus").size() <= 8);
}

TEST_CASE("a walk to the stairs is saved halfway, and resumes") {
    const Scratch folder;
    const Game game = game_on("@.....>!");
    {
        Session session{game, game.open(folder / "run")};
        session.press('>');
        session.walk();
        REQUIRE(session.scene().world.at(hero_of(session.scene().world), position) == Int2{2, 0});
    }
    Session session{game, game.open(folder / "run")};

    while (session.walking()) session.walk();

    CHECK(session.scene().world.at(global, depth) == 2);
    CHECK(session.scene().world.turn() == 8);
}

TEST_CASE("the past before the stairs can be watched, but not played") {
    const Game game = game_on("@.>!");
    Session session{game, game.timeline()};
    type(session, ">.");
    const auto present = session.scene().world.hash();

    type(session, "[[l");
    CHECK_THAT(screen_of(session), says("Cave 1") && says("sealed this past"));

    type(session, "\x1b");
    CHECK(session.scene().world.hash() == present);
}

TEST_CASE("a death is explained, and can be rewound and played differently") {
    const Game game = game_on("@W....");
    Session session{game, game.timeline()};

    type(session, "...............x");
    CHECK_THAT(screen_of(session), says("YOU DIED: warden #2 crushes") && says(" 0 warden #2 crushes"));

    type(session, "\x1b{{l");
    CHECK(session.scene().world.at(global, fate) == Fate::playing);
    CHECK(session.scene().tip.turn() == 2);
}

TEST_CASE("a preview changes nothing until it is committed, and is then exact") {
    const Game game = game_on(".@R..");
    Session session{game, game.timeline()};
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
    const Game game = game_on("@!r#");
    Session session{game, game.timeline()};

    type(session, "l.i");
    CHECK_THAT(screen_of(session), says("› ! potion"));

    type(session, "\nx");
    CHECK_THAT(screen_of(session), says("30 potion #2 heals"));
}

TEST_CASE("the first turn that a pruned run knows can be looked at") {
    const Game game = game_on("@...r");
    const auto looked_at = [&](const yore::World& world, std::string_view keys) {
        Session session{game, yore::Timeline{world.pruned(yore::Keep::current())}};
        type(session, keys);
        return screen_of(session);
    };
    yore::World world = game.after(game.start(), {.verb = Verb::wait});
    CHECK_THAT(looked_at(world, "x\t"), says("Moved west, to get at you."));

    for (int turn = 0; turn < 2; ++turn) world = game.after(world, {.verb = Verb::wait});
    while (world.alive(Id{2})) world = game.after(world, {.verb = Verb::step, .where = {1, 0}});
    CHECK_THAT(looked_at(world, "x"), says("Tried to go east, but met somebody #2 head-on."));
}

TEST_CASE("any keys at any size of screen are safe") {
    const Game game = rules();
    Session session{game, game.timeline({.seed = 3})};
    const std::string_view keys = "hjklyubnhjkl.5so>dipxxm?[]{}\t \n\x1bZ";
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
