#include "harness/jobs.hpp"
#include "harness/playtest/runner.hpp"

#include <yore/harness/balance.hpp>
#include <yore/harness/progress.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace yore::detail {
namespace {

/// Beyond it, a sum of squares could overflow.
constexpr double largest_measured = 1e100;

std::vector<Measured> measured_at_end(const World& world, const std::vector<Measure>& measures) {
    std::vector<Measured> values;
    for (const Measure& measure : measures) {
        try {
            values.push_back(measure.take(world));
        } catch (...) {
            throw Error{fmt::format("the measure {} throws: {}", quote(measure.name), what_was_thrown())};
        }
        const double* number = std::get_if<double>(&values.back());
        if (number != nullptr && (std::isnan(*number) || std::abs(*number) > largest_measured)) {
            throw Error{fmt::format("the measure {} gives {}, which cannot be averaged; give std::nullopt for no value",
                                    quote(measure.name), *number)};
        }
    }
    return values;
}

}  // namespace

BalanceReport balance(const UntypedGame& game, const BalanceOptions<Value>& options) {
    const PlaytestOptions<Value> playing{.commands = options.commands,
                                         .bot = options.bot,
                                         .runs = options.runs,
                                         .turns = options.turns,
                                         .inputs = options.inputs};
    const Runner checked{game, playing, Runner::Purpose::balance};
    BalanceReport report;
    for (const Measure& measure : options.measures) {
        if (std::ranges::count(options.measures, measure.name, &Measure::name) > 1)
            throw Error{fmt::format("two measures are called {}", quote(measure.name))};
        report.measures.push_back(measure.name);
    }
    if (report.measures.empty()) throw Error{"there is nothing to tally: give at least one measure"};
    const auto runs = static_cast<std::uint64_t>(options.runs);
    report.runs.resize(static_cast<std::size_t>(jobs_in(options.shard, runs)));

    Progress line{"runs"};
    Sweep sweep{options.threads, options.shard, options.progress};
    if (!sweep.progress) sweep.progress = [&](std::uint64_t done, std::uint64_t total) { line.show(done, total); };
    FirstFailure<std::string> first;
    static_cast<void>(run_jobs(runs, sweep, [&]() -> Job {
        return [&, own = Runner{game, playing, Runner::Purpose::balance}](std::uint64_t number, std::uint64_t place) {
            const GameRun run = own.play(options.seed + number, options.turns);
            try {
                if (run.failure) throw Error{fmt::format("in turn {}, {}", run.failure->turn, run.failure->message)};
                report.runs[static_cast<std::size_t>(place)] = {run.seed, run.finished,
                                                                measured_at_end(run.world, options.measures)};
                return true;
            } catch (const Error& error) {
                first.offer(number, fmt::format("the run with seed {} failed: {}", run.seed, error.what()));
                return false;
            }
        };
    }));
    if (const auto failure = first.take()) throw Error{*failure};
    return report;
}

}  // namespace yore::detail
