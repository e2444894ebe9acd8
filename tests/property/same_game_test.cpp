#include "property/model.hpp"

#include <unordered_map>
#include <unordered_set>

namespace same_game {
namespace {

using namespace model;

const yore::Movement<> movement{.rules = yore::Rules::preset("roguelike")};
const yore::Var<std::unordered_set<int>> marks{"marks"};
const yore::Var<std::unordered_map<std::string, int>> debts{"debts"};
const yore::Var<std::string> sprite{"sprite"};
const yore::Var<std::uint64_t> tally{"tally"};

/// What the rules go by besides movement.
enum class Rules : std::uint8_t { nothing, unordered_containers, transient_variables };

Int2 place(yore::Rng rng) { return {rng.range(0, 3), rng.range(0, 3)}; }

/// The order of the elements goes into the world, as it does wherever a game takes the first that suits it.
void use_unordered_containers(Draft& next, int command) {
    auto marked = next.get_or(yore::global, marks, {});
    auto owed = next.get_or(yore::global, debts, {});
    auto sum = next.get_or(yore::global, tally, 0);
    for (const int mark : marked) sum = (sum * 31) + mark;
    for (const auto& debt : owed) sum = (sum * 31) + debt.second;
    if (command % 3 == 0 && !marked.empty()) marked.erase(marked.begin());
    marked.insert(command);
    owed["creditor " + std::to_string(command % 23)] += command;
    next.set(yore::global, marks, marked);
    next.set(yore::global, debts, owed);
    next.set(yore::global, tally, sum);
}

void play_command(Draft& next, int command, Rules rules) {
    const auto units = next.ids();
    const Id chosen = units[command % units.size()];
    if (command % 7 == 0 && units.size() < 12) {
        next.spawn(next[chosen]);
    } else if (command % 7 == 1 && units.size() > 3) {
        next.destroy(chosen);
    } else if (command % 7 == 2) {
        next.set(chosen, position, place(next.rng("teleports")));
    } else if (command % 7 == 3 && units.size() < 12) {
        const Id born = next.spawn();
        next.set(born, position, place(next.rng("births")));
        // A transient value is gone after a load, so a game can rely only on a new entity having none.
        if (rules == Rules::transient_variables && next.has(born, sprite)) next.set(born, "haunted", true);
        next.set(born, sprite, "egg.png");
    }
    for (const Id id : next.ids()) {
        if (next.rng("wander").range(0, 2) == 0) next.set(id, movement.destination, place(next.rng("wander")));
    }
    // Some turns leave units stacked for the next.
    if (command % 5 != 0) movement(next);
    if (rules == Rules::unordered_containers) use_unordered_containers(next, command);
}

yore::Game<int> game_by(Rules rules) {
    const auto setup = [](Draft& next) {
        for (int unit = 0; unit < 5; ++unit) next.set(next.spawn(), position, place(next.rng("births")));
    };
    return {.schema = yore::Schema{"same game"}.index(position).transient(sprite),
            .setup = setup,
            .play = [rules](Draft& next, int command) { play_command(next, command, rules); }};
}

void check_same_game(Rules rules) {
    const int seed = GENERATE(range(0, seed_count(6)));
    CAPTURE(seed);
    Dice dice{static_cast<std::uint64_t>(seed)};
    const std::array keeps{Keep::all().except(sprite, Keep::current()),
                           Keep::turns(4).except(position, Keep::current()),
                           Keep::turns(4).except(sprite, Keep::current()),
                           Keep::current(),
                           Keep::last(2),
                           Keep::all()};
    const auto game = game_by(rules);
    const Keep& keep = keeps.at(seed % keeps.size());
    World straight = game.start(seed);
    auto run = game.timeline({.seed = seed, .keep = keep});

    for (int round = 0; round < 80; ++round) {
        CAPTURE(round);
        const int interruption = dice(8);
        const World before = run.world();
        if (interruption == 0) {
            run.restore(loaded(bytes_of(before, {.keep = keep})));
        } else if (interruption == 1) {
            std::stringstream json;
            yore::save_json(before, json, {.keep = Keep::current()});
            run.restore(yore::load_json(json));
        } else if (interruption < 5) {
            for (int detour = dice(3); detour >= 0; --detour) game.step(run, dice(1000));
            if (!run.seek(before.turn())) run.restore(before);
        }
        const int command = dice(1000);
        straight = game.after(std::move(straight), command);
        game.step(run, command);
        REQUIRE(run.world().hash() == straight.hash());
    }
    CHECK(game.check(yore::replay_of(run.world())));
}

TEST_CASE("units and their clones move the same under any Keep, after loads and after undone detours") {
    check_same_game(Rules::nothing);
}

TEST_CASE("a game that walks unordered containers is the same under any Keep, after loads and after undone detours") {
    check_same_game(Rules::unordered_containers);
}

TEST_CASE("no transient value of an undone entity reaches a later one") { check_same_game(Rules::transient_variables); }

}  // namespace
}  // namespace same_game
