#include "support/files.hpp"
#include "support/game.hpp"
#include "support/saves.hpp"

#include <yore/content/rebalance.hpp>
#include <yore/tools.hpp>

using namespace game;

namespace outside {

enum class Verb { spawn, haunt, train, refuse };

}  // namespace outside

YORE_ENUM(outside::Verb, spawn, haunt, train, refuse);

namespace outside {
namespace {

const yore::Var<Id> inside{"inside"};
const yore::Input<Stats> sheet{"sheet"};
const yore::Input<World> bones{"bones"};
const yore::Input<yore::Prefabs> kinds{"kinds"};

yore::Prefabs orcs_of(int hp) {
    return yore::parse_prefabs(R"({"orc": {"health": )" + std::to_string(hp) + R"(, "loot": [2, 3]}})");
}

World hero_of(int hp) {
    const auto die = [&](Draft& next) {
        next.spawn();
        const Id hero = next.spawn(Ent{}.extend(health, hp));
        next.spawn(Ent{}.extend(desc, "sword").extend(inside, hero));
    };
    return World{yore::Schema{"crypt"}.link(inside, yore::OnDestroy::cascade)}.step(die).extract(Id{2});
}

yore::Game<Verb> crypt(yore::Schema schema = yore::Schema{"crypt"}) {
    return {.schema = std::move(schema).link(inside, yore::OnDestroy::cascade),
            .setup = [](Draft& next) { next.set(next.spawn(), health, sheet.at(next).might); },
            .play =
                [](Draft& next, Verb verb) {
                    if (kinds.changed(next)) yore::rebalance(next, kinds.at(next));
                    if (verb == Verb::spawn) next.spawn(kinds.at(next)["orc"]);
                    if (verb == Verb::haunt) next.adopt(bones.at(next));
                    if (verb == Verb::refuse) next.cancel();
                    if (sheet.changed(next)) next.set(Id{1}, health, sheet.at(next).might);
                },
            .inputs = {sheet, bones, kinds}};
}

Ints healths(const World& world) {
    Ints all;
    for (const auto [id, hp] : world.query(health)) all.push_back(hp);
    return all;
}

const Ints at_the_end{30, 9, 77, 9, 9, 88};

/// Ends with `at_the_end`. `between` is called after each turn.
void play_crypt(yore::Timeline& run, const std::function<void()>& between = [] {}) {
    const std::vector<std::pair<Verb, yore::Inputs>> turns{{Verb::spawn, {}},
                                                           {Verb::haunt, {bones(hero_of(77))}},
                                                           {Verb::spawn, {kinds(orcs_of(9))}},
                                                           {Verb::spawn, {}},
                                                           {Verb::train, {sheet({30, 1}), bones(hero_of(88))}},
                                                           {Verb::haunt, {}}};
    for (const auto& [verb, given] : turns) {
        CHECK(crypt().step(run, verb, given));
        between();
    }
}

yore::Inputs first_inputs() { return {sheet({20, 1}), kinds(orcs_of(5))}; }

World played_crypt() {
    auto run = crypt().timeline({.seed = 3}, first_inputs());
    play_crypt(run);
    return run.world();
}

void check_replays(const World& world) {
    const Scratch folder;
    yore::save(yore::replay_of(world), folder / "run.replay");
    for (const auto& replay : {yore::replay_of(world), yore::load_replay(folder / "run.replay")}) {
        const auto check = crypt().check(replay, world);
        CHECK(check.message == "every turn agrees, up to turn 7");
        CHECK(healths(check.world) == at_the_end);
        CHECK(check.world.linked_to(Id{7}, inside) == Ids{Id{8}});
        CHECK(check.world.hash() == world.hash());
    }
}

TEST_CASE("a run with inputs replays from its save alone, and from a replay file") {
    const World world = played_crypt();
    CHECK(healths(world) == at_the_end);
    check_replays(world);
    check_replays(loaded(bytes_of(world)));
    check_replays(loaded(bytes_of(world, {.keep = Keep::current()})));
}

TEST_CASE("inputs outlast any Keep, with the autosave reopened after each turn") {
    for (const Keep& keep : {Keep::all(), Keep::current(), Keep::turns(1), Keep::last(1)}) {
        const Scratch folder;
        std::optional run{crypt().open(folder / "run.yore", {.keep = keep}, first_inputs())};
        play_crypt(*run, [&] {
            run.reset();
            run = crypt().open(folder / "run.yore", {.keep = keep}, {sheet({1, 1})});
        });
        check_replays(run->world());
        check_replays(yore::load(folder / "run.yore"));
    }
}

TEST_CASE("inputs outlast the compaction of an autosave") {
    const Scratch folder;
    const yore::Input<std::string> note{"note"};
    auto game = crypt();
    game.inputs.push_back(note);
    game.play = [&](Draft& next, Verb) { next.set(Id{1}, desc, noise(20'000, next.rng().bits()) + note.at(next)); };
    auto run = game.open(folder / "run.yore", {.keep = Keep::current()}, first_inputs());
    for (int i = 0; i < 30; ++i) game.step(run, Verb::train, {note(std::to_string(i))});
    run.flush();

    REQUIRE(std::filesystem::file_size(folder / "run.yore") < 400'000);
    CHECK(game.check(yore::replay_of(yore::load(folder / "run.yore"))).message == "every turn agrees, up to turn 31");
}

TEST_CASE("inputs outlast JSON, and a tool that prunes the save") {
    const Scratch folder;
    yore::save(played_crypt(), folder / "run.yore");
    auto file = yore::SaveFile::open(folder / "run.yore");
    file.prune(Keep::current());
    std::ostringstream json;
    file.write_json(json);
    const World world = loaded(yore::SaveFile::from_json(json.str(), "run.json").save.to_bytes("out"));

    CHECK_THROWS_AS(world.as_of(2), yore::Pruned);
    check_replays(world);
    const auto shown = (std::ostringstream{} << world[yore::global]).str();
    CHECK_THAT(shown, says("replay.input.sheet: {might: 30, wits: 1}"));
    CHECK_THAT(shown, says("replay.input.bones: a save of "));
}

TEST_CASE("undo takes an input back, and a cancelled command takes none") {
    auto run = crypt().timeline({}, first_inputs());
    crypt().step(run, Verb::spawn, {kinds(orcs_of(9))});
    CHECK(kinds.changed(run.world()));
    run.undo();
    CHECK(kinds.at(run.world())["orc"].at(health) == 5);
    run.redo();
    CHECK(kinds.at(run.world())["orc"].at(health) == 9);
    run.undo();
    CHECK_FALSE(crypt().step(run, Verb::refuse, {kinds(orcs_of(7))}));
    crypt().step(run, Verb::spawn);

    const World world = run.world();
    CHECK_FALSE(kinds.changed(world));
    CHECK(bones.find(world) == nullptr);
    CHECK(healths(world) == Ints{20, 5});
    CHECK(yore::replay_of(world).inputs.size() == 1);
    CHECK(crypt().check(yore::replay_of(world)));
}

TEST_CASE("a replay is watched with the inputs of each turn, and an edited input shows at its turn") {
    auto replay = yore::replay_of(played_crypt());
    World world = crypt().start(replay.seed, replay.inputs_at(1));
    for (const Verb verb : crypt().commands(replay))
        world = crypt().after(world, verb, replay.inputs_at(world.turn() + 1));
    CHECK(healths(world) == at_the_end);

    replay.inputs[4] = {kinds(orcs_of(10))};
    CHECK(crypt().check(replay).turn == 4);
    replay.inputs.erase(3);
    CHECK_THAT(crypt().check(replay).message, says("turn 3 differs") && says("\"bones\" has not been given"));
}

TEST_CASE("a prefab's field of a type that the program first uses later can still be read") {
    // As if another process had read the file: this one has never heard of the variable.
    auto saved = kinds(orcs_of(5)).value.as<yore::detail::EmbeddedSave>().value();
    saved.payload.replace(saved.payload.find("loot"), 4, "l00t");
    const World world = crypt().start(0, {sheet({}), {"kinds", yore::Value::of(saved)}});
    CHECK(kinds.at(world)["orc"].at<Ints>("l00t") == Ints{2, 3});
}

TEST_CASE("a recorded world or prefab is migrated with the save that holds it") {
    const yore::Var<int> life{"life"};
    const auto later =
        crypt(yore::Schema{"crypt", 1}.migration(0, [&](yore::Migration& m) { m.rename("health", "life"); }));
    const World old = loaded(bytes_of(played_crypt()));
    CHECK(kinds.at(old)["orc"].at(health) == 9);

    const World world = later.after(later.after(old, Verb::spawn), Verb::haunt);
    CHECK(world.at(Id{9}, life) == 9);
    CHECK(world.at(Id{10}, life) == 88);
    CHECK(healths(world).empty());
}

TEST_CASE("an input that a game cannot take is refused by name, and costs no turn") {
    auto run = crypt().timeline({}, first_inputs());
    const auto refusal = [&](const yore::Inputs& given) {
        return message_of<yore::Error>([&] { return crypt().step(run, Verb::train, given); });
    };
    CHECK_THAT(refusal({yore::Input<int>{"luck"}(1)}), says("no input \"luck\"; list it in Game::inputs"));
    CHECK_THAT(refusal({yore::Input<int>{"sheet"}(1)}), says("cannot take the input \"sheet\""));
    CHECK_THAT(refusal({sheet({}), sheet({})}), says("\"sheet\" is given twice"));
    CHECK_THAT(refusal({{"sheet", {}}}), says("\"sheet\" is given no value"));
    CHECK_THAT(refusal({bones(World{yore::Schema{"crypt", 4}})}), says("\"bones\" was saved at schema version 4"));
    CHECK(run.world().turn() == 1);
    CHECK_THAT(message_of<yore::MissingVar>([] { return crypt().start(); }), says("\"sheet\" has not been given"));

    auto game = crypt();
    game.inputs.push_back(yore::Input<int>{"sheet"});
    CHECK_THAT(message_of<yore::Error>([&] { return game.start(); }), says("two inputs that are called \"sheet\""));
    game.inputs.back() = yore::Input<Boom>{"boom"};
    CHECK_THAT(message_of<yore::Error>([&] { return game.start(); }), says("inputs must be savable"));
}

TEST_CASE("a game that keeps no replay still has its present inputs") {
    auto game = crypt();
    game.keep_replay = false;
    auto run = game.timeline({.keep = Keep::current()}, first_inputs());
    game.step(run, Verb::spawn, {kinds(orcs_of(9))});
    game.step(run, Verb::spawn);

    CHECK(healths(run.world()) == Ints{20, 9, 9});
    CHECK_THROWS_AS(yore::replay_of(run.world()), yore::Pruned);
}

}  // namespace
}  // namespace outside
