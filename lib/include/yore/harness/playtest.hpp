#pragma once

#include <yore/harness/bot.hpp>
#include <yore/harness/playtest_report.hpp>
#include <yore/harness/verify.hpp>
#include <yore/timeline/game.hpp>
#include <yore/types/detail/compiler.hpp>

namespace yore {

/// What must be true of the world after the setup and after every turn.
struct GameInvariant {
    std::string name;
    std::function<bool(const World&)> holds;
};

/// The ways in which `playtest` plays each run again, to see that every turn comes out the same.
struct PlaytestChecks {
    bool played_twice = true;
    bool undo_and_redo = true;
    bool save_and_load = true;
    /// The least past that the game must play the same with.
    std::optional<Keep> keep = Keep::current();
    /// Of each `together` group.
    bool member_order = true;
};

/// How `playtest` plays. With several threads, these functions and the game's are called concurrently.
template <class Command>
struct PlaytestOptions {
    /// Those to choose from at random. None ends a run.
    std::function<std::vector<Command>(const World&)> commands = {};
    /// Chooses instead. If there are `commands` too, each run mixes the two in its own proportion.
    Bot<Command> bot = {};
    std::vector<GameInvariant> invariants = {};
    int runs = 200;
    Turn turns = 500;        ///< The most commands in a run.
    std::uint64_t seed = 0;  ///< Of the first run. Each next run adds 1, and a run depends only on its seed.
    Inputs inputs = {};      ///< For each run's setup.
    /// What to give with a command that is about to be played on that world.
    std::function<Inputs(const World&, const Command&)> inputs_with = {};
    PlaytestChecks checks = {};
    Turn shrink_turns = 50'000;  ///< About how many turns may be played in looking for a shorter failure.
    unsigned threads = 0;        ///< 0 is one for each core.
    Shard shard = {};
    std::function<void(std::uint64_t done, std::uint64_t total)> progress = {};  ///< Called on the caller's thread.
};

/// What `playtest` found. True if no run failed.
template <class Command>
struct PlaytestReport : AnyPlaytestReport {
    std::vector<Command> commands;  ///< The fewest found that show the failure, from `game.start(seed, inputs)`.
};

namespace detail {

[[nodiscard]] YORE_API AnyPlaytestReport playtest(const UntypedGame& game, const PlaytestOptions<Value>& options);

}  // namespace detail

/// Plays runs of the game, checks every turn, and shrinks the failure of the earliest run that has one. The report is
/// the same on any number of threads. Throws `Error` only for options that make no sense.
template <class Command>
[[nodiscard]] PlaytestReport<Command> playtest(const Game<Command>& game,
                                               const std::type_identity_t<PlaytestOptions<Command>>& options) {
    std::function<Inputs(const World&, const Value&)> inputs_with;
    if (options.inputs_with) {
        inputs_with = [&](const World& world, const Value& command) {
            return options.inputs_with(world, *command.as<Command>());
        };
    }
    PlaytestReport<Command> report{
        detail::playtest(game.untyped(),
                         {detail::untyped_commands(options.commands), detail::untyped_bot(options.bot),
                          options.invariants, options.runs, options.turns, options.seed, options.inputs, inputs_with,
                          options.checks, options.shrink_turns, options.threads, options.shard, options.progress}),
        {}};
    if (!report) report.commands = game.commands(report.replay);
    return report;
}

}  // namespace yore
