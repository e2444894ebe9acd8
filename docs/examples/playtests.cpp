#include <yore/harness/balance.hpp>
#include <yore/harness/playtest.hpp>
#include <yore/yore.hpp>

#include <iostream>
#include <random>

enum class Command { fight, drink, buy };
YORE_ENUM(Command, fight, drink, buy);

namespace {

constexpr yore::Id hero{1};
const yore::Var<int> health{"health"};
const yore::Var<int> gold{"gold"};
const yore::Var<int> potions{"potions"};
const yore::Input<yore::Prefabs> monsters{"monsters"};

/// A potion is offered at 4 gold, but costs `price`.
yore::Game<Command> arena(int price) {
    const auto setup = [](yore::Draft& next) {
        next.spawn(yore::Ent{}.extend(health, 12).extend(gold, 0).extend(potions, 0));
    };
    const auto play = [price](yore::Draft& next, Command command) {
        const auto add = [&](const yore::Var<int>& var, int amount) {
            next.set(hero, var, next.at(hero, var) + amount);
        };
        if (command == Command::fight) {
            const std::string foe = next.rng().pick({"orc", "rat"});
            const yore::Prefabs* prefabs = monsters.find(next);
            next.because(foe);
            add(health, -next.rng().range(0, prefabs != nullptr ? (*prefabs)[foe].at<int>("bite") : 3));
            add(gold, 2);
        } else if (command == Command::drink) {
            next.because("potion");
            add(potions, -1);
            add(health, 3);
        } else {
            next.because("shop");
            add(gold, -price);
            add(potions, 1);
        }
    };
    return {.setup = setup, .play = play, .inputs = {monsters}};
}

std::vector<Command> legal(const yore::World& world) {
    if (world.at(hero, health) <= 0) return {};
    std::vector<Command> all{Command::fight};
    if (world.at(hero, potions) > 0) all.push_back(Command::drink);
    if (world.at(hero, gold) >= 4) all.push_back(Command::buy);
    return all;
}

bool finds_the_bug() {
    const auto folder = std::filesystem::temp_directory_path() / std::to_string(std::random_device{}());
    std::filesystem::create_directory(folder);
    const auto game = arena(5);

    const auto solvent = [](const yore::World& world) { return world.at(hero, gold) >= 0; };
    const auto report = yore::playtest(game, {.commands = legal, .invariants = {{"gold is never negative", solvent}}});
    if (!report) std::cout << report;

    yore::save(report.replay, folder / "bug.replay");  // for game.check, as a regression test
    yore::save(report.world, folder / "bug.yore");     // for `yore view` and `yore history`

    std::filesystem::remove_all(folder);
    return !report && report.commands == std::vector{Command::fight, Command::fight, Command::buy};
}

bool tallies() {
    const auto game = arena(4);

    const auto bot = [](const yore::World& world) -> std::optional<Command> {
        const auto all = legal(world);
        if (all.empty() || world.turn() == 30) return std::nullopt;
        return all.back();
    };
    const auto killer = [](const yore::World& world) -> std::optional<std::string> {
        if (world.at(hero, health) > 0) return std::nullopt;
        return (*world[hero].changes(health).begin()).cause;
    };
    const auto turn = [](const yore::World& world) { return world.turn(); };

    yore::BalanceOptions<Command> options{.bot = bot, .measures = {{"killer", killer}, {"turn", turn}}, .runs = 200};
    options.inputs = {monsters(yore::parse_prefabs(R"({"orc": {"bite": 7}, "rat": {"bite": 3}})"))};
    const auto before = yore::balance(game, options);
    std::cout << before;

    options.inputs = {monsters(yore::parse_prefabs(R"({"orc": {"bite": 5}, "rat": {"bite": 3}})"))};
    const auto change = yore::compare(before, yore::balance(game, options));
    std::cout << change;

    const auto& rows = change.rows;
    return std::any_of(rows.begin(), rows.end(),
                       [](const auto& row) { return row.outcome == "orc" && row.change.high < 0; });
}

}  // namespace

int main() { return finds_the_bug() && tallies() ? 0 : 1; }
