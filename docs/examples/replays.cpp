#include <yore/yore.hpp>

#include <iostream>
#include <random>

enum class Command { rest, fight };
YORE_ENUM(Command, rest, fight);

int main() {
    const auto file = std::filesystem::temp_directory_path() / (std::to_string(std::random_device{}()) + ".replay");
    const yore::Var<int> health{"health"};

    const auto setup = [&](yore::Draft& next) { next.set(next.spawn(), health, 20); };
    const auto play = [&](yore::Draft& next, Command command) {
        next.because(command == Command::rest ? "healing" : "combat");
        const int change = command == Command::rest ? 1 : -next.rng("combat").range(1, 6);
        for (auto [id, hp] : next.query(health)) next.set(id, health, hp + change);
    };
    const yore::Game<Command> game{.schema = yore::Schema{"arena"}, .rules_version = 1, .setup = setup, .play = play};

    auto run = game.timeline({.seed = 7});  // or game.open("run.yore"), which autosaves
    game.step(run, Command::fight);
    game.step(run, Command::fight);
    run.undo();
    game.step(run, Command::rest);
    yore::save(yore::replay_of(run.world()), file);  // fight, rest

    auto replay = yore::load_replay(file);
    const auto honest = game.check(replay);  // true
    replay.turns[1].command = yore::Value::of(Command::rest);
    const auto edited = game.check(replay, run.world());  // false, at turn 2

    std::cout << edited << '\n';
    std::filesystem::remove(file);
    const bool ok = honest && honest.world.hash() == run.world().hash() && edited.turn == 2 &&
                    edited.message.find("and 21 (by \"healing\") when played again") != std::string::npos;
    return ok ? 0 : 1;
}
