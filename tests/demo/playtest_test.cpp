#include "demo/planted_bugs.hpp"
#include "demo/playtesting.hpp"
#include "support/catch.hpp"
#include "support/seeds.hpp"

#include <yore/catch2.hpp>
#include <yore/content/prefabs.hpp>

namespace caves {
namespace {

/// A hero who took up the knife, and died on the first level.
yore::World bones_with_a_knife() {
    const Game game = rules();
    yore::World world = game.after(game.start(0, {first_cave(crowded_cave)}), {.verb = Verb::step, .where = {1, 0}});
    while (world.at(global, fate) == Fate::playing) world = game.after(world, {.verb = Verb::wait});
    return world.extract(hero_of(world));
}

/// The game's own prefabs, with every creature frailer and quicker.
yore::Prefabs edited_prefabs() {
    std::map<std::string, yore::Ent, std::less<>> all;
    for (const auto& called : own_prefabs().names()) {
        yore::Ent kind = own_prefabs()[called];
        if (const auto most = kind.get(max_health))
            kind = kind.extend(max_health, *most / 2).extend(health, *most / 2).extend(speed, kind.at(speed) + 30);
        all.emplace(called, kind);
    }
    return yore::Prefabs{std::move(all)};
}

TEST_CASE("the rules pass a playtest in dug caves, with a ghost") {
    auto options = playtesting();
    options.runs = model::seed_count(4);
    options.turns = 300;
    options.inputs = {bones(bones_with_a_knife()), content(own_prefabs())};
    CHECK_THAT(yore::playtest(rules(), options), yore::passes_playtest());
}

TEST_CASE("the rules pass a playtest in a crowded cave, with prefabs that are edited back and forth") {
    auto options = playtesting();
    options.runs = model::seed_count(12);
    options.turns = 40;
    options.inputs = {first_cave(crowded_cave)};
    const std::array versions{content(own_prefabs()), content(edited_prefabs())};
    options.inputs_with = [&](const yore::World& world, const Command& command) {
        return command.verb == Verb::reload ? yore::Inputs{versions.at(world.turn() % 2)} : yore::Inputs{};
    };
    CHECK_THAT(yore::playtest(rules(), options), yore::passes_playtest());
}

TEST_CASE("a playtest finds each bug that is planted in the rules, and shrinks it to a handful of commands") {
    const auto bug = GENERATE(from_range(planted_bugs()));
    auto options = playtesting();
    options.turns = 40;
    options.inputs = {first_cave(crowded_cave)};
    options.threads = 1;  // Two of the bugs write to static variables.

    const auto report = yore::playtest(bug.game(), options);

    INFO(bug.name << '\n' << report);
    REQUIRE_FALSE(report);
    CHECK(report.failure->check == bug.check);
    CHECK(report.failure->variable == bug.variable);
    if (bug.check <= Check::invariant) CHECK(report.failure->cause == bug.name);
    CHECK(report.commands.size() <= 5);
}

}  // namespace
}  // namespace caves
