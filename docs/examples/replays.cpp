#include <yore/yore.hpp>

#include <iostream>
#include <random>

enum class Command { rest, fight };
YORE_ENUM(Command, rest, fight);

struct Sheet {
    std::string name;
    int health = 0;
};
YORE_STRUCT(Sheet, name, health);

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

    const yore::Input<Sheet> sheet{"sheet"};
    const yore::Input<yore::World> bones{"bones"};
    const yore::Input<yore::Prefabs> monsters{"monsters"};

    const auto enter = [&](yore::Draft& next) {
        next.set(next.spawn(), health, sheet.at(next).health);
        if (const yore::World* earlier = bones.find(next)) next.adopt(*earlier);
    };
    const auto delve = [&](yore::Draft& next, Command command) {
        if (monsters.changed(next)) yore::rebalance(next, monsters.at(next));
        if (command == Command::fight) next.spawn(monsters.at(next)["orc"]);
    };
    const yore::Game<Command> crypt{.setup = enter, .play = delve, .inputs = {sheet, bones, monsters}};

    const yore::World remains = run.world().extract(yore::Id{1});
    auto second = crypt.timeline({.seed = 8}, {sheet({.name = "Ann", .health = 30}), bones(remains),
                                               monsters(yore::parse_prefabs(R"({"orc": {"health": 10}})"))});
    crypt.step(second, Command::fight);
    crypt.step(second, Command::rest, {monsters(yore::parse_prefabs(R"({"orc": {"health": 12}})"))});
    crypt.step(second, Command::fight);

    const yore::Replay record = yore::replay_of(second.world());
    yore::World watched = crypt.start(record.seed, record.inputs_at(1));
    for (const Command command : crypt.commands(record))
        watched = crypt.after(watched, command, record.inputs_at(watched.turn() + 1));

    std::cout << edited << '\n';
    std::filesystem::remove(file);
    const bool ok = honest && honest.world.hash() == run.world().hash() && edited.turn == 2 &&
                    edited.message.find("and 21 (by \"healing\") when played again") != std::string::npos &&
                    crypt.check(record) && watched.hash() == second.world().hash() &&
                    watched.at(yore::Id{3}, health) == 12 && watched.at(yore::Id{4}, health) == 12;
    return ok ? 0 : 1;
}
