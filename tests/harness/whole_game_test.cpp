// One game with links, levels, bodies, the clock, prefabs and inputs, for the faults that lie between them.

#include "support/files.hpp"
#include "support/game.hpp"
#include "support/seeds.hpp"

#include <yore/catch2.hpp>
#include <yore/harness/playtest.hpp>

#include <sstream>

namespace delve {

enum class Deed { east, south, west, climb, loot, copy_level, raze, haunt, reload, brawl };

}  // namespace delve
YORE_ENUM(delve::Deed, east, south, west, climb, loot, copy_level, raze, haunt, reload, brawl);

namespace delve {
namespace {

using yore::Draft;
using yore::global;
using yore::Id;
using yore::Int2;
using yore::Keep;
using yore::Location;
using yore::OnDestroy;
using yore::Var;
using yore::World;

const Var<Location> place{"place"};
const Var<yore::Grid<char>> ground{"ground"};
const Var<std::map<Id, int>> grudges{"grudges"};
const Var<std::set<Id>> enemies{"enemies"};
const Var<Id> holder{"holder"};
const Var<Id> player{"the player"};
const Var<int> life{"life"};
const Var<int> pace{"pace"};
const yore::Event<Id> blows{"blow"};
const yore::Input<yore::Prefabs> bestiary{"bestiary"};
const yore::Input<World> bones{"bones"};
const yore::Clock turns;
const yore::Movement<Location> walk{.rules = {.occupied = yore::Occupied::shove, .knockback = 2, .sweep = true},
                                    .board = yore::board_from(ground, [](char tile) { return tile == '#'; }),
                                    .position = place,
                                    .destination = Var<Location>{"goal"}};

yore::Schema delve_schema(int version = 0) {
    yore::Schema schema{"delve", version};
    schema.mode(yore::Schema::Mode::strict)
        .declare(ground, grudges, pace, yore::body_of(place), walk.destination, walk.prone, walk.strength)
        .index(place)
        .merge(life, yore::policy::add)
        .link(place, OnDestroy::cascade)
        .link(holder, OnDestroy::cascade)
        .link(enemies, OnDestroy::erase)
        .link(player, OnDestroy::refuse);
    return schema;
}

yore::Prefabs beasts(int ogre_pace) {
    const auto* const base = R"({"potion": {"life": 1}, "purse": {"$carries": {"holder": ["potion"]}},
        "orc": {"life": 9, "pace": 70, "strength": 2, "$carries": {"holder": ["purse"]}},
        "ogre": {"extends": "orc", "strength": 5, "place_body": {"width": 2, "height": 2}}})";
    const auto mod = R"({"ogre": {"pace": )" + std::to_string(ogre_pace) + "}}";
    return yore::parse_prefabs({{base, "base"}, {mod, "mod"}}, {.schema = delve_schema()});
}

Id dig_level(Draft& next) {
    const auto& prefabs = bestiary.at(next);
    const auto map = yore::parse_map(
        "o..O...\n.......\n..#.o..\n.......\n",
        yore::Legend<char>{{"#", '#'}, {".", '.'}, {"o", '.', {prefabs["orc"]}}, {"O", '.', {prefabs["ogre"]}}});
    const Id level = next.spawn();
    next.set(level, ground, map.tiles);
    const auto ids = map.spawn(next, place, level);
    for (const Id id : ids) {
        turns.schedule(next, id, next.at(id, pace));
        next.set(id, enemies, {ids.begin(), ids.end()});
        next.set(id, grudges, {{ids[0], 1}, {level, 2}});
    }
    return level;
}

void enter(Draft& next) {
    dig_level(next);
    const Id hero = next.spawn(bestiary.at(next)["orc"].extend(place, {dig_level(next), {0, 3}}));
    next.set(global, player, hero);
}

void brawl(Draft& next, Id level) {
    yore::Schedule fights;
    for (const char* name : {"fists", "fire"}) {
        fights.add(name, yore::rows(life, yore::on(place, level)),
                   [](Draft& side, Id id, int left) { side.set(id, life, left - 2); });
    }
    yore::Schedule{}.together(fights)(next);
    for (const auto [id, left] : next.query(life)) {
        if (left > 0 || id == next.at(global, player) || !next.alive(id)) continue;
        blows.emit(next, id);
        next.destroy(id);
    }
}

void act(Draft& next, Deed deed, Id hero, Location at) {
    std::vector<Id> others;
    for (const auto [level, grid] : next.query(ground)) {
        if (level != at.level) others.push_back(level);
    }
    if (deed <= Deed::west) {
        walk.move(next, hero, at + (deed == Deed::south ? Int2{0, 1} : Int2{deed == Deed::east ? 2 : -1, 0}));
    } else if (deed == Deed::climb) {
        const Id to = others.empty() ? dig_level(next) : next.rng().pick(others);
        if (walk.move(next, hero, {to, at.cell}).at.level != to) return;
        for (const Id id : next.descendants(at.level)) turns.pause(next, id);
        for (const Id id : next.descendants(to)) turns.resume(next, id);
    } else if (deed == Deed::loot) {
        for (const Id near : next.around(place, at, 2)) {
            for (const Id item : next.linked_to(near, holder)) next.set(item, holder, hero);
        }
    } else if (deed == Deed::copy_level && others.size() == 1) {
        next.rng().chance(1, 2) ? next.clone(others[0]) : next.adopt(next.extract(others[0]));
    } else if (deed == Deed::raze && !others.empty()) {
        next.destroy(others[0]);
    } else if (deed == Deed::haunt && bones.find(next) != nullptr && next.where(place, {at.level, {6, 3}}).empty()) {
        next.set(next.adopt(bones.at(next)), place, {at.level, {6, 3}});
    } else if (deed == Deed::brawl) {
        brawl(next, at.level);
    }
}

void play(Draft& next, Deed deed) {
    if (bestiary.changed(next)) yore::rebalance(next, bestiary.at(next));
    const Id hero = next.at(global, player);
    act(next, deed, hero, next.at(hero, place));
    turns.schedule(next, hero, 100);
    while (turns.remaining(next, hero)) {
        for (const Id actor : turns.advance_tick(next)) {
            if (actor == hero) continue;
            const Int2 step{next.rng().range(-2, 2), next.rng().range(-1, 1)};
            next.set(actor, walk.destination, next.at(actor, place) + step);
            turns.schedule(next, actor, next.at(actor, pace));
        }
        walk(next, next.at(hero, place).level);
    }
}

yore::Game<Deed> delve_game(yore::Schema schema = delve_schema()) {
    return {.schema = std::move(schema), .setup = enter, .play = play, .inputs = {bestiary, bones}};
}

yore::Inputs inputs_with(const World& world, Deed deed) {
    if (deed != Deed::reload) return {};
    const auto ogre_pace = 50 + static_cast<int>(world.turn());
    return {bestiary(beasts(ogre_pace)), bones(world.extract(world.at(global, player)))};
}

std::vector<Deed> all_deeds(const World& /*world*/) {
    std::vector<Deed> deeds;
    for (int i = 0; i <= static_cast<int>(Deed::brawl); ++i) deeds.push_back(static_cast<Deed>(i));
    return deeds;
}

/// What indexes and marks say, which no hash covers.
std::string lookups(const World& world) {
    std::ostringstream out;
    for (const Id id : turns.upcoming(world, world.size())) out << id << ' ';
    for (const Id id : world.ids()) {
        out << '\n' << id << yore::prefab_of(world, id).value_or("");
        for (const Id held : world.descendants(id)) out << ' ' << held;
        for (const Id foe : world.linked_to(id, enemies)) out << '!' << foe;
        if (!world.has(id, place)) continue;
        for (const Id near : world.around(place, world.at(id, place), 1)) out << '@' << near;
    }
    return out.str();
}

bool grudges_stay_on_their_level(const World& world) {
    for (const auto& [id, at, held] : world.query(place, grudges)) {
        if (held.size() != 2 || !held.contains(at.level)) return false;
    }
    return true;
}

TEST_CASE("a game with every feature passes its playtest") {
    CHECK_THAT(yore::playtest(delve_game(), {.commands = all_deeds,
                                             .invariants = {{"ids are rewritten", grudges_stay_on_their_level}},
                                             .runs = model::seed_count(3),
                                             .turns = 25,
                                             .inputs = {bestiary(beasts(120))},
                                             .inputs_with = inputs_with}),
               yore::passes_playtest());
}

TEST_CASE("a playtest gives inputs with commands, and its report replays with them") {
    const auto game = delve_game();
    const auto has_no_bones = [](const World& world) { return bones.find(world) == nullptr; };
    const auto report =
        yore::playtest(game, {.commands = [](const World&) { return std::vector{Deed::reload, Deed::loot}; },
                              .invariants = {{"no bones", has_no_bones}},
                              .runs = 1,
                              .turns = 20,
                              .inputs = {bestiary(beasts(120))},
                              .inputs_with = inputs_with});
    CHECK(report.commands == std::vector{Deed::reload});
    CHECK(report.replay.inputs_at(2).size() == 2);
    CHECK(game.check(report.replay));
}

TEST_CASE("a game with every feature is the same after any Keep, undo, reopening, JSON and a migration") {
    const auto game = delve_game();
    const auto later = delve_game(delve_schema(1).migration(0, [](yore::Migration& save) { save.drop("sanity"); }));
    const yore::Inputs first{bestiary(beasts(120))};
    std::uint64_t seed = 0;
    for (const Keep& keep : {Keep::all(), Keep::last(2), Keep::turns(3), Keep::current()}) {
        const Scratch folder;
        const auto file = folder / "run.yore";
        World plain = game.start(++seed, first);
        std::optional<yore::Timeline> run = game.open(file, {.seed = seed, .keep = keep}, first);
        for (int turn = 0; turn < model::seed_count(30); ++turn) {
            CAPTURE(seed, turn);
            const std::uint64_t lot = plain.hash();
            const Deed deed = all_deeds(plain)[static_cast<std::size_t>(lot % 10)];
            const auto inputs = inputs_with(plain, deed);
            const std::string before = lookups(plain);
            plain = game.after(plain, deed, inputs);
            game.step(*run, deed, inputs);
            const bool undone = lot / 10 % 3 == 0 && run->undo();
            if (lot / 30 % 4 == 0) {
                run.reset();
                run = game.open(file, {.keep = keep});
            }
            if (undone) REQUIRE(lookups(run->world()) == before);
            if (undone) REQUIRE((lot / 120 % 2 == 0 ? run->redo() : game.step(*run, deed, inputs)));
            REQUIRE(run->world().hash() == plain.hash());
            REQUIRE(lookups(run->world()) == lookups(plain));
        }
        std::stringstream json;
        yore::save_json(run->world(), json);
        run.reset();
        const World from_json = yore::load_json(json);
        for (const World& loaded : {from_json, yore::load(file)}) {
            CHECK(lookups(loaded) == lookups(plain));
            CHECK(game.check(yore::replay_of(loaded)));
            World migrated = loaded;
            World played = plain;
            for (const Deed deed : all_deeds(plain)) {
                migrated = later.after(migrated, deed);
                played = game.after(played, deed);
            }
            CHECK(lookups(migrated) == lookups(played));
        }
    }
}

}  // namespace
}  // namespace delve
