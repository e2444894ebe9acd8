#include "support/game.hpp"
#include "world/access.hpp"

using namespace game;

namespace {

/// The causes of the latest turn over all variables, in the order that the world remembers.
std::string causes_in_order(const World& world) {
    std::map<yore::detail::Moment, std::string> causes;
    for (const auto* column : yore::detail::Access::state(world).changed_after(world.turn() - 1)) {
        column->edits(column->log.marks_through(world.turn() - 1), [&](const yore::detail::Edit& edit) {
            causes[*edit.mark] = yore::detail::text_of(edit.mark->cause);
        });
    }
    std::string text;
    for (const auto& [moment, cause] : causes) text += cause + ';';
    return text;
}

void brawl(Draft& next) {
    next.because("bite", elf);
    next.set(orc, health, 0);
    next.because("fall");
    next.set(orc, prone);
    next.because("bite", orc);
    next.set(orc, armour, 1);
}

World through_json(const World& world) {
    std::stringstream text;
    yore::save_json(world, text);
    return yore::load_json(text);
}

}  // namespace

TEST_CASE("a turn remembers the order of its causes, and who was responsible, in saves and after undo") {
    yore::Timeline game{arena()};
    game.step(brawl);
    game.undo();
    game.redo();
    const World world = GENERATE_REF(game.world(), loaded(bytes_of(game.world())), through_json(game.world()),
                                     game.world().pruned(Keep::last(1)));
    CHECK(causes_in_order(world) == "bite;fall;bite;");
    CHECK((*world[orc].changes(health).begin()).by == elf);
    CHECK((*world[orc].changes(prone).begin()).by == Id{});
    CHECK((*world[orc].detached().changes(armour).begin()).by == orc);
}

TEST_CASE("merged forks and simultaneous systems keep that order, the first side's first") {
    const auto heal = [](Draft& next) {
        next.because("potion");
        next.set(elf, health, 1);
        next.because("charm");
        next.set(elf, armour, 1);
    };
    const World base = arena();
    const World merged = yore::merge(base, base.step(heal), base.step(brawl));
    CHECK(causes_in_order(merged) == "potion;charm;bite;fall;bite;");
    CHECK((*merged[orc].changes(health).begin()).by == elf);

    const auto turn =
        yore::Schedule{}.together(yore::Schedule{}.add("a", brawl).add("b", heal)).add("after", [](Draft& next) {
            next.set(elf, desc, "healed");
        });
    CHECK(causes_in_order(base.step(turn)) == "bite;fall;bite;potion;charm;after;");
}

TEST_CASE("a scoped cause holds for its own writes, and the outer one resumes even after a throw") {
    const World world = arena().step([](Draft& next) {
        next.because("walk", orc);
        next.because("trap", elf, [&] { next.set(orc, health, 1); });
        CHECK_THROWS_AS(next.because("dud", elf, [] { throw Boom{}; }), Boom);
        next.set(orc, armour, 1);
    });
    CHECK(causes_in_order(world) == "trap;walk;");
    CHECK((*world[orc].changes(health).begin()).by == elf);
    CHECK((*world[orc].changes(armour).begin()).by == orc);
}

TEST_CASE("a fork in which a death comes before a spawn merges into a world that saves and loads") {
    const auto loot = [](Draft& next) {
        next.because("die");
        next.destroy(orc);
        next.because("loot");
        next.set(next.spawn(), health, 1);
    };
    const World base = arena();
    const auto at_once = yore::Schedule{}.together(yore::Schedule{}.add("idle", [](Draft&) {}).add("loot", loot));
    const World world = GENERATE(false, true) ? base.step(at_once) : yore::merge(base, base, base.step(loot));
    for (const World& back : {loaded(bytes_of(world)), through_json(world)}) {
        CHECK(back.hash() == world.hash());
        CHECK((*back[orc].changes(health).begin()).cause == "die");
    }
}

TEST_CASE("update_all of a variable that nobody has is no change") {
    yore::Timeline game{arena().step([](Draft& next) {
        next.set(yore::global, armour, 1);
        next.set(orc, armour, 1);
        next.erase(orc, armour);
    })};
    std::vector<bool> changed;
    game.on_commit([&](const yore::Commit& commit) { changed.push_back(commit.changed(armour)); });
    game.step([](Draft& next) { next.update_all(armour, [](int old) { return old + 1; }); });
    CHECK(changed == std::vector{false});
}

TEST_CASE("each write has its own cause, among more variables and causes than a draft keeps open") {
    std::vector<yore::Var<int>> vars;
    vars.reserve(40);
    for (int n = 0; n < 40; ++n) vars.emplace_back("one of many " + std::to_string(n));
    const int causes = GENERATE(range(1, 200));
    Id id;

    const World world = World{}.step([&](Draft& next) {
        id = next.spawn();
        next.because("first");
        for (const auto& var : vars) next.set(id, var, 0);
        for (int n = 0; n < causes; ++n) next.because(std::to_string(n));
        for (const int value : {1, 2}) {
            for (const auto& var : vars) next.set(id, var, value);
        }
    });

    const auto last = std::to_string(causes - 1);
    const auto expected = '2' + last + ";1" + last + ";0first;";
    for (const auto& var : vars) {
        std::string story;
        for (const auto& change : world[id].changes(var))
            story.append(std::to_string(*change.value)).append(change.cause) += ';';
        REQUIRE(story == expected);
    }
}

TEST_CASE("long causes outlive the forks and the pruning of a log that began with only short ones") {
    const auto cause_of = [](int turn) {
        return turn > 300 && turn % 3 == 0 ? std::string(70, 'x') + std::to_string(turn) : std::string{"bite"};
    };
    World world = arena();
    std::vector<World> forks;
    for (int turn = 2; turn <= 900; ++turn) {
        if (turn % 97 == 0) forks.push_back(world);
        world = std::move(world)
                    .step([&](Draft& next) {
                        next.because(cause_of(turn));
                        next.set(orc, health, turn);
                    })
                    .pruned(yore::Keep::turns(250));
    }
    forks.push_back(std::move(world));

    for (const World& fork : forks) {
        std::size_t wrong = 0;
        for (const auto& change : fork[orc].changes(health))
            wrong +=
                change.turn > 1 && !change.pruned && change.cause != cause_of(static_cast<int>(change.turn)) ? 1 : 0;
        CHECK(wrong == 0);
    }
}

TEST_CASE("hundreds of variables that are written by turns keep each change under its cause") {
    std::vector<yore::Var<int>> vars;
    vars.reserve(257);
    for (int n = 0; n < 257; ++n) vars.emplace_back("skill " + std::to_string(n));
    // Every 64th competes for one place, in the draft's cache and in the world's table.
    const std::size_t every = GENERATE(1, 64);

    const World world = arena().step([&](Draft& next) {
        for (int round = 0; round < 4; ++round) {
            next.because(round < 3 ? "study" : "rust", round == 2 ? orc : Id{});
            for (std::size_t n = 0; n < vars.size(); n += every) next.set(orc, vars[n], round);
        }
    });

    for (std::size_t n = 0; n < vars.size(); n += every) {
        std::string story;
        for (const auto& change : world[orc].changes(vars[n]))
            story.append(std::to_string(*change.value)).append(change.cause) += change.by == orc ? "!" : ";";
        REQUIRE(story == "3rust;2study!1study;0study;");
    }
}
