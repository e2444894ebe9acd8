// Each test loads a save of variables that the process has not named yet, as a game does before it loads a plugin.

#include "support/game.hpp"

#include <thread>

using namespace game;
using yore::Var;

namespace {

/// At turn 2, entity 1's variable goes from a might of 1 to one of 2. `members` are those of the saved struct.
std::string stats_json(const std::string& name, const std::string& members = "might:i32,wits:i32") {
    return R"({"variables": {")" + name + R"(": "game::Stats{)" + members + R"(}"}, "entities": {"1": {")" + name +
           R"(": {"might": 2}}, "2": {}}, "history": [{"turn": 1, "spawn": [1, 2]}, {"turn": 1, "variable": ")" + name +
           R"(", "changes": [[1, {"might": 1}]]}, {"turn": 2, "variable": ")" + name +
           R"(", "changes": [[1, {"might": 2}]]}]})";
}

World unbound(const std::string& name, const std::string& members = "might:i32") {
    std::istringstream in{stats_json(name, members)};
    return yore::load_json(in);
}

}  // namespace

TEST_CASE("a variable that is first named after the load reads, with its past, by the rules for loading") {
    const World world = unbound("late reads");
    const Var<Stats> stats{"late reads"};
    CHECK(world.get(orc, stats) == Stats{2, 1});
    CHECK(world.get_as_of(orc, stats, 1) == Stats{1, 1});
    CHECK(listed(world[orc].history(stats)) == std::vector{Stats{2, 1}, Stats{1, 1}});
    CHECK(ids_of(world.query(stats)) == Ids{orc});
    CHECK_FALSE(world.has(elf, stats));
}

TEST_CASE("it can be written, undone and saved again, even from a turn that was undone before it was named") {
    const auto store = std::make_shared<yore::MemoryStore>();
    auto game = yore::Timeline::open(store);
    game.restore(unbound("late writes"));
    game.undo();
    const Var<Stats> stats{"late writes"};
    CHECK(game.world().get(orc, stats) == Stats{1, 1});
    REQUIRE(game.redo());
    game.step([&](Draft& next) { next.update(orc, stats, [](Stats& own) { own.wits = 9; }); });
    game.step([&](Draft& next) { next.destroy(orc); });
    game.undo();
    game = yore::Timeline{};

    const World back = yore::Timeline::open(store).world();
    CHECK(listed(back[orc].history(stats)) == std::vector{Stats{2, 9}, Stats{2, 1}, Stats{1, 1}});
}

TEST_CASE("an autosave keeps its original if a late type has no place for a member") {
    const auto store = std::make_shared<yore::MemoryStore>();
    std::istringstream json{R"({"variables": {"late loss": "game::Stats{might:i32,wits:i32,luck:i32}"},
                                "entities": {"1": {"late loss": {"might": 2, "wits": 1, "luck": 7}}, "2": {}}})"};
    yore::Timeline::open(store).restore(yore::load_json(json));
    auto game = yore::Timeline::open(store);
    const Var<Stats> stats{"late loss"};
    REQUIRE(store->copies().empty());
    for (int turn = 0; turn < 2; ++turn) game.step([&](Draft& next) { next.set(elf, stats, Stats{3, 3}); });
    CHECK(store->copies().size() == 1);
    CHECK(game.world().at(orc, stats).might == 2);
}

TEST_CASE("a read in a draft sees what the draft did to the variable before it was named") {
    const World world = unbound("late deaths");
    const Var<Stats> stats{"late deaths"};
    static_cast<void>(world.step([&](Draft& next) {
        const Id twin = next.spawn(next[orc]);
        CHECK(next.get(twin, stats) == Stats{2, 1});
        next.destroy(twin);
        CHECK(ids_of(next.query(stats)) == Ids{orc});
    }));
}

TEST_CASE("a value that does not fit its late type is refused at that use, and never reads as absent") {
    const World world = unbound("late misfit", "might:i64");
    const Var<Stats> stats{"late misfit"};
    CHECK_THAT(message_of<yore::UnreadableSave>([&] { return world.get(orc, stats); }), says("might"));
    CHECK_THROWS_AS(world.query(stats), yore::UnreadableSave);
}

TEST_CASE("threads may name a variable, and read its past, all at once") {
    const World world = poisoned(300, unbound("late threads").step([](Draft& next) { next.set(orc, health, 500); }));
    std::array<bool, 4> right{};
    std::vector<std::thread> threads;
    threads.reserve(right.size());
    for (bool& own : right) {
        threads.emplace_back([&] {
            own = world.get<Stats>(orc, "late threads") == Stats{2, 1} &&
                  std::ranges::distance(poisoned(1, world)[orc].history(health)) == 302 &&
                  std::ranges::distance(world[orc].history(health)) == 301;
        });
    }
    for (auto& thread : threads) thread.join();
    CHECK(right == std::array{true, true, true, true});
}

TEST_CASE("a world finds its variables however many others the process has named") {
    std::vector<Var<int>> own;
    for (int n = 0; n < 4096; ++n) {
        const Var<int> var{"one of many " + std::to_string(n)};
        if (n % 128 == 0) own.push_back(var);
    }
    const World world = World{}.step([&](Draft& next) {
        for (int n = 0; const auto& var : own) next.set(yore::global, var, ++n);
    });
    for (int n = 0; const auto& var : own) CHECK(world.get(yore::global, var) == ++n);
    CHECK_FALSE(world.has<int>(yore::global, "one of many 1"));
}
