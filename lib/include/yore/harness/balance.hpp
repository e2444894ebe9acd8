#pragma once

#include <yore/harness/balance_report.hpp>
#include <yore/harness/bot.hpp>
#include <yore/harness/verify.hpp>
#include <yore/timeline/game.hpp>
#include <yore/types/detail/compiler.hpp>

namespace yore {
namespace detail {

template <class T>
[[nodiscard]] Measured measured(const T& value) {
    if constexpr (std::is_same_v<T, Measured>) {
        return value;
    } else if constexpr (is_a<T, std::optional>) {
        return value ? measured(*value) : Measured{};
    } else if constexpr (Name<T>) {
        return std::string{std::string_view{value}};
    } else if constexpr (Whole<T> || std::is_floating_point_v<T>) {
        return static_cast<double>(value);
    } else {
        static_assert(kind_of<T>() != Kind::unsavable,
                      "a measure gives a number, text, or a savable value; describe an enum with YORE_ENUM");
        return show(Value::of<T>(value));
    }
}

}  // namespace detail

/// Something to note at the end of each run, from a world that has all of that run's past.
struct Measure {
    /// `read` gives a number, which is averaged; text or another savable value, which is counted; or an optional one.
    template <std::invocable<const World&> Read>
    Measure(std::string called, Read read)
        : name{std::move(called)},
          take{[from = std::move(read)](const World& world) { return detail::measured(from(world)); }} {}

    std::string name;
    std::function<Measured(const World&)> take;
};

/// How `balance` plays. With several threads, these functions and the game's are called concurrently.
template <class Command>
struct BalanceOptions {
    /// Those to choose from, each as likely. None ends a run.
    std::function<std::vector<Command>(const World&)> commands = {};
    /// If there is one, it makes every choice.
    Bot<Command> bot = {};
    std::vector<Measure> measures = {};
    int runs = 1000;
    Turn turns = 500;        ///< The most commands in a run.
    std::uint64_t seed = 0;  ///< Of the first run. Each next run adds 1, and a run depends only on its seed.
    Inputs inputs = {};      ///< For each run's setup, such as the prefabs to try.
    unsigned threads = 0;    ///< 0 is one for each core.
    Shard shard = {};
    /// Called on the caller's thread. Without it, a `Progress` line is shown.
    std::function<void(std::uint64_t done, std::uint64_t total)> progress = {};
};

namespace detail {

[[nodiscard]] YORE_API BalanceReport balance(const UntypedGame& game, const BalanceOptions<Value>& options);

}  // namespace detail

/// Plays runs of the game, and measures each at its end. The report is the same on any number of threads.
/// If the game, the bot or a measure throws, so does this, with an `Error` that names the earliest such run's seed.
template <class Command>
[[nodiscard]] BalanceReport balance(const Game<Command>& game,
                                    const std::type_identity_t<BalanceOptions<Command>>& options) {
    return detail::balance(
        game.untyped(),
        {detail::untyped_commands(options.commands), detail::untyped_bot(options.bot), options.measures, options.runs,
         options.turns, options.seed, options.inputs, options.threads, options.shard, options.progress});
}

}  // namespace yore
