#include "harness/jobs.hpp"
#include "harness/playtest/blame.hpp"
#include "harness/playtest/repeats.hpp"
#include "harness/playtest/shorten.hpp"

#include <fmt/format.h>

#include <numeric>
#include <ostream>

namespace yore {
namespace detail {
namespace {

constexpr std::size_t most_commands_shown = 40;

Replay replay_of_run(const Runner& runner, const GameRun& run) {
    const UntypedGame& game = runner.game();
    Replay replay{.game = game.schema.game(), .rules_version = game.rules_version, .seed = run.seed, .turns = {{}}};
    replay.schema_version = game.schema.version();
    if (!runner.inputs().empty()) replay.inputs[1] = runner.inputs();
    if (run.world.turn() > 0) replay = replay_of(run.world);
    if (replay.turns.size() != run.commands.size()) return replay;
    const PlayedCommand& thrown = run.commands.back();
    replay.turns.push_back({thrown.command});
    if (!thrown.inputs.empty()) replay.inputs[std::ssize(replay.turns)] = thrown.inputs;
    return replay;
}

void report_failure(AnyPlaytestReport& report, const Runner& runner, GameRun run) {
    report.first_seed = run.seed;
    report.first_length = run.commands.size();
    if (auto shortest = shortest_like(runner, run)) {
        run = *std::move(shortest);
    } else {
        run.failure->message +=
            "\n  The same commands did not fail so again: look for state that is kept outside the world.";
    }
    blame_write(runner, run);
    report.seed = run.seed;
    report.replay = replay_of_run(runner, run);
    report.world = run.world;
    report.failure = std::move(run.failure);
}

std::string count_of(std::uint64_t count, std::string_view thing) {
    return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

}  // namespace

AnyPlaytestReport playtest(const UntypedGame& game, const PlaytestOptions<Value>& options) {
    const Runner runner{game, options, Runner::Purpose::playtest};
    const auto runs = static_cast<std::uint64_t>(options.runs);
    std::vector<std::uint64_t> lengths(static_cast<std::size_t>(jobs_in(options.shard, runs)));
    FirstFailure<GameRun> first;
    AnyPlaytestReport report;
    report.runs = run_jobs(runs, {options.threads, options.shard, options.progress}, [&]() -> Job {
        return [&, own = Runner{game, options, Runner::Purpose::playtest}](std::uint64_t number, std::uint64_t place) {
            GameRun run = own.play(options.seed + number, options.turns);
            check_repeats(own, run);
            lengths[static_cast<std::size_t>(place)] = run.commands.size();
            if (!run.failure) return true;
            first.offer(number, std::move(run));
            return false;
        };
    });
    lengths.resize(static_cast<std::size_t>(report.runs));
    report.turns = std::reduce(lengths.begin(), lengths.end());
    if (auto failed = first.take()) report_failure(report, runner, *std::move(failed));
    return report;
}

}  // namespace detail

std::ostream& operator<<(std::ostream& out, const AnyPlaytestReport& report) {
    using detail::count_of;
    if (report)
        return out << fmt::format("No failure in {} and {}.\n", count_of(report.runs, "run"),
                                  count_of(report.turns, "turn"));
    const auto& turns = report.replay.turns;
    const std::size_t length = turns.empty() ? 0 : turns.size() - 1;
    out << fmt::format("Turn {}: {}\n", report.failure->turn, report.failure->message);
    out << fmt::format("Seed {}, {}", report.seed, count_of(length, "command"));
    if (length < report.first_length)
        out << fmt::format(" (shrunk from {} on seed {})", report.first_length, report.first_seed);
    out << (length == 0 ? ".\n" : ":\n");
    const std::size_t hidden = length - std::min(length, detail::most_commands_shown);
    if (hidden > 0) out << fmt::format("  {} earlier, and then\n", hidden);
    for (std::size_t i = hidden + 1; i <= length; ++i)
        out << fmt::format("  turn {}: {}\n", i + 1, show(turns[i].command));
    return out;
}

}  // namespace yore
