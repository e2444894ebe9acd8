#include "harness/playtest/shorten.hpp"

#include "harness/playtest/repeats.hpp"

#include <algorithm>
#include <bit>

namespace yore::detail {
namespace {

/// What a setup counts as against `shrink_turns`.
constexpr Turn turns_in_setup = 4;
/// How many of a turn's other commands are tried in place of two.
constexpr std::size_t most_replacements = 24;
/// The search of other seeds ends when this many runs, or this many failed runs, bring nothing shorter. Both are for
/// each command that could still be saved.
constexpr Turn most_idle_runs = 40;
constexpr Turn most_idle_failures = 3;

/// What two failures share if they are the same one: ids, turns and amounts change as commands are dropped.
std::string identity_of(const PlaytestFailure& failure) {
    if (failure.check != FailedCheck::exception && failure.check != FailedCheck::schema) return failure.invariant;
    std::string text = failure.message;
    std::erase_if(text, [](char letter) { return letter == '-' || (letter >= '0' && letter <= '9'); });
    return text;
}

class Shortener {
public:
    Shortener(const Runner& runner, const GameRun& failed, const PlaytestFailure& failure)
        : runner_{runner},
          failed_{failed},
          check_{failure.check},
          identity_{identity_of(failure)},
          in_bot_{failure.check == FailedCheck::exception && failure.cause == cause_in_bot},
          left_{runner.options().shrink_turns} {}

    std::optional<GameRun> shortest() {
        auto best = failing(runner_.follow(failed_.seed, failed_.commands, in_bot_));
        if (!best) return best;
        // Shrinking a long run could take all the time there is, when another seed has a short one to offer.
        const Turn quarter = left_ / 4;
        shrink_run(*best, 3 * quarter, /*merges=*/false);
        search_seeds(*best, 2 * quarter, /*shrinks=*/false);
        shrink_run(*best, quarter);
        search_seeds(*best, 0, /*shrinks=*/true);
        shrink_run(*best, 0);
        return best;
    }

private:
    std::optional<GameRun> failing(GameRun run) {
        const Turn cost = turns_in_setup + std::ssize(run.commands);
        left_ -= cost;
        if (!run.failure && check_ > FailedCheck::invariant) {
            left_ -= 2 * cost;
            check_repeats(runner_, run, check_);
        }
        if (!run.failure || run.failure->check != check_ || identity_of(*run.failure) != identity_) return std::nullopt;
        return run;
    }

    /// Puts `with`, or nothing, in place of `count` commands, if the run then fails sooner.
    bool replace(GameRun& run, std::size_t first, std::size_t count, const Value& with = {}) {
        auto commands = run.commands;
        const auto from = commands.begin() + static_cast<std::ptrdiff_t>(first);
        const auto rest =
            commands.erase(from, from + static_cast<std::ptrdiff_t>(std::min(count, commands.size() - first)));
        if (with) commands.insert(rest, {with, true});
        auto shorter = failing(runner_.follow(run.seed, commands, in_bot_));
        if (!shorter || shorter->commands.size() >= run.commands.size()) return false;
        run = *std::move(shorter);
        return true;
    }

    /// These stop once only `spared` turns are left.
    void drop_commands(GameRun& run, Turn spared) {
        for (std::size_t count = std::bit_floor(run.commands.size()); count > 0; count /= 2) {
            for (std::size_t first = 0; first < run.commands.size() && left_ > spared;) {
                // Two commands that undo each other can only go together, wherever they start.
                if (!replace(run, first, count)) first += count > 2 ? count : 1;
            }
        }
    }

    void merge_pairs(GameRun& run, Turn spared) {
        if (!runner_.options().commands) return;
        for (std::size_t first = 0; first + 1 < run.commands.size() && left_ > spared; ++first) {
            const auto listed = runner_.options().commands(run.world.as_of(static_cast<Turn>(first) + 1));
            const std::size_t stride = 1 + (listed.size() / (most_replacements + 1));
            for (std::size_t i = 0; i < listed.size() && left_ > spared; i += stride) {
                if (replace(run, first, 2, listed[i])) break;
            }
        }
    }

    void shrink_run(GameRun& run, Turn spared, bool merges = true) {
        for (std::size_t before = SIZE_MAX; run.commands.size() < before;) {
            before = run.commands.size();
            drop_commands(run, spared);
            if (merges && run.commands.size() == before) merge_pairs(run, spared);
        }
    }

    /// On another seed, the monster that it takes may be next to the hero from the start.
    void search_seeds(GameRun& best, Turn spared, bool shrinks) {
        Turn idle_failures = 0;
        for (Turn idle = 0; left_ > spared; ++idle) {
            const Turn length = std::ssize(best.commands);
            if (idle >= most_idle_runs * (length - 1) || idle_failures >= most_idle_failures * (length - 1)) return;
            // Half the runs are of 4 turns, a quarter of 8, and so on, so that each length gets as much of the time.
            const Turn limit = Turn{4} << std::countr_zero(++tried_);
            const Turn longest = std::min(runner_.options().turns, shrinks ? 4 * length : length - 1);
            auto other = failing(runner_.play(failed_.seed + tried_, std::min(limit, longest), best.commands));
            if (!other) continue;
            if (shrinks) drop_commands(*other, spared);
            ++idle_failures;
            if (other->commands.size() >= best.commands.size()) continue;
            best = *std::move(other);
            idle = idle_failures = 0;
        }
    }

    const Runner& runner_;
    const GameRun& failed_;
    FailedCheck check_;
    std::string identity_;
    bool in_bot_;
    Turn left_;
    std::uint64_t tried_ = 0;
};

}  // namespace

std::optional<GameRun> shortest_like(const Runner& runner, const GameRun& failed) {
    return Shortener{runner, failed, *failed.failure}.shortest();
}

}  // namespace yore::detail
