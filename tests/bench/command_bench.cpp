#include "child.hpp"
#include "compare.hpp"
#include "support/files.hpp"

#include <yore/yore.hpp>

#include <fmt/format.h>

namespace bench {
namespace {

using yore::Draft;
using yore::Id;

struct Command {
    const char* name;
    const char* arguments;
    int most_entities;  ///< JSON of a million entities is not sensible.
};

constexpr std::array<Command, 8> commands{{{"info", "a.yore", 1'000'000},
                                           {"show", "a.yore", 1'000'000},
                                           {"history", "a.yore --id 1", 1'000'000},
                                           {"diff", "a.yore b.yore; test $? = 1", 1'000'000},
                                           {"prune", "a.yore --turns 10 -o out.yore", 1'000'000},
                                           {"check", "a.yore", 1'000'000},
                                           {"export", "a.yore -o a.json", 100'000},
                                           {"import", "a.json -o out.yore", 100'000}}};

/// Each entity has an integer, a point and a string, of `variables` in all. Each of 100 turns moves 1% of them.
/// The second save goes on for one more turn.
void write_saves(const Scratch& folder, int entities, int variables) {
    const auto name = [&](const char* stem, int n) { return stem + std::to_string(n % (variables / 3)); };
    yore::World world = yore::World{}.step([&](Draft& next) {
        for (int n = 0; n < entities; ++n) {
            const Id id = next.spawn();
            next.set(id, name("health", n), n % 100);
            next.set(id, name("place", n), yore::Int2{n % 1000, n / 1000});
            next.set(id, name("kind", n), "goblin " + std::to_string(n % 50));
        }
    });
    for (int turn = 0; turn <= 100; ++turn) {
        if (turn == 100) yore::save(world, folder / "a.yore");
        world = std::move(world).step([&](Draft& next) {
            for (int n = turn; n < entities; n += 100)
                next.set(Id{static_cast<std::uint32_t>(n + 1)}, name("place", n), yore::Int2{turn, -1});
        });
    }
    yore::save(world, folder / "b.yore");
}

/// All commands run on a save once it is made, in their order, and are remembered.
double seconds(const Command& wanted, int entities, int variables = 3) {
    static std::map<std::pair<int, int>, std::map<std::string_view, double>> measured;
    auto& all = measured[{entities, variables}];
    if (all.empty()) {
        const Scratch folder;
        write_saves(folder, entities, variables);
        for (const auto& [name, arguments, most_entities] : commands) {
            if (entities > most_entities) continue;
            all[name] = seconds_to_run(
                fmt::format("cd '{}' && '{}' >/dev/null {} {}", folder.path().string(), YORE_COMMAND, name, arguments));
        }
    }
    return all.at(wanted.name);
}

const Rows command_rows{[] {
    for (const Command& command : commands) {
        const auto title = [&](auto setting) { return fmt::format("yore {}, {}", command.name, setting); };
        // A person notices a tenth of a second, and loses their thread after a whole one.
        add(Figure{title(2'000), "ms", 100, [&] { return 1e3 * seconds(command, 2'000); }});
        add(Figure{title(100'000), "ms", 1'000, [&] { return 1e3 * seconds(command, 100'000); }});
        add(Figure{title(fmt::format("{} against a tenth of that", command.most_entities)), "times", 20, [&] {
                       return seconds(command, command.most_entities) / seconds(command, command.most_entities / 10);
                   }});
        add(Figure{title("100000, with 1002 variables against 3"), "times", 3,
                   [&] { return seconds(command, 100'000, 1'002) / seconds(command, 100'000); }});
    }
}};

}  // namespace
}  // namespace bench
