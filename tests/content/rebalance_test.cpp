#include "support/game.hpp"

using namespace game;

namespace {

const yore::Var<Stats> body{"body"};

yore::Prefabs kinds(const std::string& orc_fields, const yore::Schema& schema = yore::Schema{}.declare(body)) {
    return yore::parse_prefabs(R"({"orc": {)" + orc_fields + R"(}, "chief": {"extends": "orc", "health": 25}})",
                               {.schema = schema});
}

/// Two orcs and a chief.
World warband(const yore::Prefabs& prefabs, World world = {}) {
    return std::move(world).step([&](Draft& next) {
        for (const auto* name : {"orc", "orc", "chief"}) next.spawn(prefabs[name]);
    });
}

World rebalanced(World world, const yore::Prefabs& prefabs) {
    return std::move(world).step([&](Draft& next) { yore::rebalance(next, prefabs); });
}

constexpr Id second{2};
constexpr Id chief{3};

}  // namespace

TEST_CASE("a rebalance brings edits to the living, and leaves what the game changed") {
    const auto before = kinds(R"("health": 10, "armour": 1, "desc": "orc", "prone": {}, "body": {})");
    const auto after = kinds(R"("health": 12, "armour": 2, "player": {}, "body": {"might": 5, "wits": 6})");
    World world = warband(before).step([](Draft& next) {
        next.set(second, health, 7);
        next.erase(second, armour);
        next.set(second, desc, "Grishnak");
        next.set(second, body, {1, 9});
        next.spawn(Ent{}.extend(health, 10));
    });
    const auto keep = GENERATE(Keep::all(), Keep::current());
    world = world.pruned(keep);
    if (GENERATE(false, true)) world = loaded(bytes_of(world));

    world = std::move(world).step([&](Draft& next) {
        next.because("reload");
        CHECK(yore::rebalance(next, after).changed == Ids{orc, second, chief});
        CHECK(yore::rebalance(next, after).changed.empty());
    });

    CHECK(world[orc].all(health, armour, body, player) == std::tuple{12, 2, Stats{5, 6}, yore::Tag{}});
    CHECK(world[orc].values().size() == 4);
    CHECK(world[second].all(health, desc, body) == std::tuple{7, std::string{"Grishnak"}, Stats{5, 9}});
    CHECK_FALSE(world.has(second, armour));
    CHECK(world[chief].all(health, armour) == std::tuple{25, 2});
    CHECK(world.at(Id{4}, health) == 10);
    CHECK(listed(world[orc].changes(health)).at(0).cause == "rebalance");
    CHECK(yore::prefab_of(world, chief) == "chief");
    CHECK_FALSE(yore::prefab_of(world, Id{4}));
}

TEST_CASE("a rebalance is undone, and can then be made again") {
    yore::Timeline line{warband(kinds(R"("health": 10)")), {.keep = Keep::turns(1)}};
    const auto edit = [](Draft& next) { yore::rebalance(next, kinds(R"("health": 12)")); };
    line.step(edit);
    line.undo();
    CHECK(line.world().at(orc, health) == 10);
    line.step(edit);
    CHECK(line.world().at(orc, health) == 12);
}

TEST_CASE("the game's own value stays its own when an edit happens to equal it") {
    auto world = warband(kinds(R"("health": 10, "armour": 1)")).step([](Draft& next) {
        next.set(orc, health, 8);
        next.erase(orc, armour);
    });
    world = rebalanced(rebalanced(world, kinds(R"("health": 8)")), kinds(R"("health": 12, "armour": 3)"));
    CHECK(world.at(orc, health) == 8);
    CHECK_FALSE(world.has(orc, armour));
    CHECK(world[second].all(health, armour) == std::tuple{12, 3});
}

TEST_CASE("instances of several versions, copies and extended spawns each know what they were given") {
    auto world = warband(kinds(R"("health": 11)"), warband(kinds(R"("health": 10)"))).step([](Draft& next) {
        next.set(second, health, 11);
        next.spawn(next[orc]);
        next.spawn(kinds(R"("health": 10)")["orc"].extend(health, 30));
        next.clone(orc);
        next.adopt(loaded(bytes_of(warband(kinds(R"("health": 9)")).extract(orc))));
    });
    world = rebalanced(world, kinds(R"("health": 12)"));
    Ints all;
    for (const auto& [id, value] : world.query(health)) all.push_back(value);
    CHECK(all == Ints{12, 11, 25, 12, 12, 25, 12, 30, 12, 12});
}

TEST_CASE("a value follows its field to another type") {
    auto world = warband(kinds(R"("pace": 2)")).step([](Draft& next) { next.set(second, "pace", 3); });
    const double pace = GENERATE(2.0, 2.5);
    world = rebalanced(world, kinds(R"("pace": )" + std::string{pace > 2 ? "2.5" : "2.0"}));
    CHECK(world.at<double>(orc, "pace") == pace);
    CHECK(world[orc].values().size() == 1);
    CHECK(world.at<int>(second, "pace") == 3);
    CHECK(world[second].values().size() == 1);
}

TEST_CASE("a strict schema allows instances, and a kind's default is no change by the game") {
    const auto schema = yore::Schema{}.mode(yore::Schema::Mode::strict).kind(health, armour).default_value(armour, 1);
    const auto plain = kinds(R"("health": 10)", schema);
    auto world = rebalanced(warband(plain, World{schema}), kinds(R"("health": 10, "armour": 4)", schema));
    CHECK(world.at(orc, armour) == 4);
    CHECK(rebalanced(loaded(bytes_of(world), schema), plain).at(orc, armour) == 1);
    CHECK(yore::violations(world).empty());
}

TEST_CASE("an instance whose prefab is gone is left alone") {
    const auto world = warband(kinds(R"("health": 10)")).step([](Draft& next) {
        const auto [changed, orphans] = yore::rebalance(next, yore::Prefabs{{{"chief", Ent{}.extend(health, 30)}}});
        CHECK(changed == Ids{chief});
        CHECK(orphans == Ids{orc, second});
    });
    CHECK(world.at(orc, health) == 10);
}

TEST_CASE("an instance hashes and compares as if it were made by hand") {
    const World by_hand = World{}.step([](Draft& next) {
        for (const int value : {10, 10, 25}) next.spawn(Ent{}.extend(health, value));
    });
    const World spawned = warband(kinds(R"("health": 10)"));
    CHECK(spawned.hash() == by_hand.hash());
    CHECK(yore::diff(by_hand, spawned).empty());
}

TEST_CASE("entities that do not know their prefabs are recognised by a key") {
    const auto* const file =
        R"([{"name": "orc", "health": 10, "armour": 1}, {"name": "elf", "health": 8, "armour": 1}])";
    const auto before = yore::parse_prefabs(file);
    const auto after = yore::parse_prefabs({{file, "game"}, {R"({"orc": {"health": 12, "armour": 2}})", "edit"}});
    const yore::Var<std::string> name{"name"};
    const World old = World{}.step([&](Draft& next) {
        for (const auto* called : {"orc", "Ann"})
            next.spawn(Ent{}.extend(name, called).extend(health, 6).extend(armour, 1));
    });

    const World world = old.step([&](Draft& next) { yore::rebalance(next, after, before, name); });
    CHECK(world[orc].all(health, armour) == std::tuple{6, 2});
    CHECK(world[second].all(health, armour) == std::tuple{6, 1});
    CHECK(rebalanced(world, before).hash() == old.hash());

    const auto error = [&](const auto& key) {
        return message_of<yore::Error>(
            [&] { return old.step([&](Draft& next) { yore::rebalance(next, after, before, key); }); });
    };
    CHECK_THAT(error(armour), says(R"(entity 1 may be "elf" or "orc")"));
    CHECK_THAT(error(desc), says("no earlier prefab has \"desc\""));
}

TEST_CASE("a value of another type is not taken for the prefab's, though it is written alike") {
    const yore::Var<Faction> faction{"faction"};
    const auto untyped = kinds(R"("desc": "orc", "faction": "elf")");
    const auto world = World{}.step([&](Draft& next) {
        next.spawn(Ent{}.extend(desc, "orc").extend(faction, Faction::elf));
        yore::rebalance(next, untyped, yore::Prefabs{{{"orc", untyped["orc"]}}}, desc);
    });
    CHECK(world.get(orc, faction) == Faction::elf);
}

TEST_CASE("a mark is as the format describes it, so that saved instances keep following") {
    CHECK(kinds(R"("desc": "orc", "body": {"might": 5})")["orc"].at<std::string>("yore.prefab") ==
          "orc#JspwyJeIFcuhPLI7AAAAAAkx7qPiNfDW7qsPy32sdbEL");
}

TEST_CASE("a mark that is none is refused") {
    const auto* const text = GENERATE("orc", "orc#abc", "orc#abcde!ghijk");
    const auto world = warband(kinds("")).step([&](Draft& next) { next.set(orc, "yore.prefab", text); });
    CHECK_THAT(message_of<yore::Error>([&] { return rebalanced(world, kinds("")); }), says("is no mark of a prefab"));
}
