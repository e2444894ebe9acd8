#include "harness/playtest/runner.hpp"

#include "harness/playtest/commands.hpp"
#include "storage/codec/codec.hpp"
#include "systems/schedule_hook.hpp"
#include "timeline/replay_record.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace yore::detail {
namespace {

constexpr int most_runs = 10'000'000;
constexpr int most_refusals = 100;

/// Lends `use` a stream that depends only on the seed.
void with_choices_of(std::uint64_t seed, Callback<void(Rng&)> use) {
    static_cast<void>(World{{}, seed}.step([&](Draft& scratch) {
        Rng rng = scratch.rng("the player's choices");
        use(rng);
    }));
}

}  // namespace

/// One run while it is being played.
class Runner::Player final : ScheduleHook {
public:
    Player(const Runner& runner, std::uint64_t seed, Rng& rng)
        : runner_{runner}, options_{runner.options_}, rng_{rng}, run_{.seed = seed} {
        if (is_playtest()) {
            // Choosing evenly seldom goes far in any one direction, and a bot alone does nothing foolish.
            repeats_in_8_ = rng.pick({0, 0, 4, 7});
            if (options_.commands) bot_turns_in_8_ = rng.pick({0, 4, 7, 8});
        }
        attempt("the setup", [&] {
            run_.world = runner.game_.start(seed, runner.inputs_);
            check_turn();
        });
    }

    [[nodiscard]] bool goes_on() const { return !run_.failure && !run_.finished; }
    [[nodiscard]] GameRun take() && { return std::move(run_); }

    /// Chooses a command, and unless `only_asks`, plays it.
    void choose(bool only_asks, std::span<const PlayedCommand> hints) {
        const bool by_bot = options_.bot && rng_.chance(bot_turns_in_8_, 8);
        std::vector<Value> listed = by_bot && !is_playtest() ? std::vector<Value>{} : list();
        if (!goes_on() || (!only_asks && take_hint(listed, hints))) return;
        if (by_bot) return ask_bot(listed, only_asks);
        if (!only_asks && !repeat_last(listed) && !play_any(std::move(listed))) run_.finished = true;
    }

    void ask_bot(const std::vector<Value>& listed, bool only_asks) {
        for (int refusals = 0; refusals < most_refusals; ++refusals) {
            std::optional<Value> command;
            if (!attempt_in(cause_in_bot, [&] { command = options_.bot(run_.world, rng_); })) return;
            run_.finished = !command;
            if (!command || only_asks || play({*command, is_listed(listed, *command)})) return;
            if (refusals + 1 < most_refusals) continue;
            fail(FailedCheck::exception,
                 fmt::format("the bot is stuck: the game cancelled {} of its commands in a row, the last being {}",
                             most_refusals, show(*command)));
            run_.failure->cause = cause_in_bot;
        }
    }

    void follow(const PlayedCommand& played) {
        const auto listed = list();
        if (!goes_on()) return;
        !played.listed || is_listed(listed, played.command) ? play(played)
                                                            : play_any(commands_like(listed, played.command));
    }

    /// Ends the run if there are none.
    std::vector<Value> list() {
        std::vector<Value> listed;
        if (options_.commands && attempt_in(cause_in_commands, [&] { listed = options_.commands(run_.world); }))
            run_.finished = listed.empty();
        return listed;
    }

private:
    [[nodiscard]] bool is_playtest() const { return runner_.purpose_ == Purpose::playtest; }

    /// These three are false if they played nothing.
    bool take_hint(const std::vector<Value>& listed, std::span<const PlayedCommand> hints) {
        if (hints.empty() || rng_.chance(1, 3)) return false;
        // The last is the one that is sure to matter.
        return play_any(commands_like(listed, (rng_.chance(2, 3) ? hints.back() : rng_.pick(hints)).command));
    }

    bool repeat_last(const std::vector<Value>& listed) {
        if (run_.commands.empty() || !rng_.chance(repeats_in_8_, 8)) return false;
        const Value last = run_.commands.back().command;
        return is_listed(listed, last) && play({last, true});
    }

    bool play_any(std::vector<Value> listed) {
        for (; !listed.empty(); listed.pop_back()) {
            std::swap(listed[rng_.below(listed.size())], listed.back());
            if (play({listed.back(), true})) return true;
        }
        return false;
    }

    /// False if it was cancelled.
    bool play(PlayedCommand played) {
        bool cancelled = false;
        thrown_by_.reset();
        played.inputs.clear();
        attempt("the command", [&] {
            if (options_.inputs_with)
                played.inputs = inputs_to_record(runner_.game_, options_.inputs_with(run_.world, played.command));
            cancelled = !Access::advance(run_.world, [&](Draft& next) {
                try {
                    play_turn(runner_.game_, next, played.command, played.inputs);
                } catch (...) {
                    system_threw(next);
                    throw;
                }
            });
            if (!cancelled) check_turn();
        });
        if (!cancelled) run_.commands.push_back(std::move(played));
        return !cancelled;
    }

    void check_turn() {
        if (!is_playtest()) return;
        run_.hashes.push_back(run_.world.hash());
        const Schema& schema = run_.world.schema();
        // A strict schema has thrown already. The others only log, and only once.
        if (schema.mode() != Schema::Mode::strict && schema.warned() != nullptr) {
            if (const auto found = violations(run_.world); !found.empty())
                return fail(FailedCheck::schema, found.front(), run_.world.turn());
        }
        for (const GameInvariant& invariant : options_.invariants) {
            std::string how = "is broken";
            try {
                if (invariant.holds(run_.world)) continue;
            } catch (...) {
                how = "throws: " + what_was_thrown();
            }
            fail(FailedCheck::invariant, fmt::format("the invariant {} {}", quote(invariant.name), how),
                 run_.world.turn());
            run_.failure->invariant = invariant.name;
            return;
        }
    }

    /// False, with the failure noted, if `action` throws.
    bool attempt(std::string_view what, Callback<void()> action) {
        try {
            action();
            return true;
        } catch (const SchemaViolation&) {
            fail(FailedCheck::schema, what_was_thrown());
        } catch (...) {
            fail(FailedCheck::exception, fmt::format("{} throws: {}", what, what_was_thrown()));
        }
        run_.failure->cause = thrown_by_.value_or("");
        return false;
    }

    bool attempt_in(std::string_view chooser, Callback<void()> action) {
        if (attempt(chooser, action)) return true;
        run_.failure->cause = chooser;
        return false;
    }

    /// In the turn that was being made, unless another is given.
    void fail(FailedCheck check, std::string message, std::optional<Turn> turn = {}) {
        run_.failure = {check, turn.value_or(run_.world.turn() + 1), std::move(message)};
    }

    void run_group(Draft& next, std::size_t size, RunMember run_member) override {
        run_.has_groups = true;
        run_together(next, size, run_member);
    }

    void system_threw(const Draft& next) override {
        if (!thrown_by_) thrown_by_ = text_of(Access::cause(next).shared());
    }

    const Runner& runner_;
    const PlaytestOptions<Value>& options_;
    Rng& rng_;
    GameRun run_;
    int repeats_in_8_ = 0;
    int bot_turns_in_8_ = 8;
    std::optional<std::string> thrown_by_;
};

Runner::Runner(const UntypedGame& game, const PlaytestOptions<Value>& options, Purpose purpose)
    : game_{game}, options_{options}, purpose_{purpose}, inputs_{inputs_to_record(game, options.inputs)} {
    if (!options.commands && !options.bot) throw Error{"nobody is there to play: give commands or a bot"};
    if (options.runs < 1 || options.runs > most_runs)
        throw Error{fmt::format("cannot play {} runs: the number must be from 1 to {}", options.runs, most_runs)};
    if (options.turns < 0) throw Error{fmt::format("cannot play {} turns: it must not be negative", options.turns)};
    for (const GameInvariant& invariant : options.invariants) {
        if (!invariant.holds) throw Error{fmt::format("the invariant {} has no function", quote(invariant.name))};
    }
    static_cast<void>(recording_schema(game));
    for (InputValue& input : inputs_)
        input.value = convert(*input.value.type(), input.value.address(), *input.value.type());
}

GameRun Runner::play(std::uint64_t seed, Turn turns, std::span<const PlayedCommand> hints) const {
    GameRun run;
    with_choices_of(seed, [&](Rng& rng) {
        Player player{*this, seed, rng};
        for (Turn played = 0; played <= turns && player.goes_on(); ++played) player.choose(played == turns, hints);
        run = std::move(player).take();
    });
    return run;
}

GameRun Runner::follow(std::uint64_t seed, std::span<const PlayedCommand> commands, bool ask_bot) const {
    GameRun run;
    with_choices_of(seed, [&](Rng& rng) {
        Player player{*this, seed, rng};
        for (const PlayedCommand& played : commands) {
            if (player.goes_on()) player.follow(played);
        }
        const auto listed = player.goes_on() ? player.list() : std::vector<Value>{};
        if (ask_bot && player.goes_on()) player.ask_bot(listed, false);
        run = std::move(player).take();
    });
    return run;
}

std::string what_was_thrown() {
    try {
        throw;
    } catch (const std::exception& error) {
        return printable(error.what());
    } catch (...) {
        return "something that is no std::exception";
    }
}

}  // namespace yore::detail
