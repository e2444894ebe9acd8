#pragma once

#include <yore/harness/playtest.hpp>

namespace yore::detail {

using FailedCheck = PlaytestFailure::Check;

/// A command that was played.
struct PlayedCommand {
    Value command;
    bool listed = false;  ///< It was among the `commands` of its turn, and so may be legal only where it is.
    Inputs inputs = {};   ///< What it was given, the last time that it was played.
};

/// One run, as far as its first failure.
struct GameRun {
    std::uint64_t seed = 0;
    std::vector<PlayedCommand> commands = {};  ///< The last may have thrown.
    World world = {};                          ///< At its last whole turn, with all its past.
    std::vector<std::uint64_t> hashes = {};    ///< Of that world, from turn 1.
    bool finished = false;                     ///< Nobody had another command to give.
    bool has_groups = false;                   ///< Some turn ran a `together` group.
    std::optional<PlaytestFailure> failure = {};
};

/// Plays runs, for one thread. It shares nothing that it writes to, not even a count of owners, with another runner.
class Runner {
public:
    enum class Purpose : std::uint8_t {
        playtest,  ///< Checks each turn, and plays each run in a style of its own so as to reach more.
        balance,   ///< Plays every run alike, and fails only on an exception.
    };

    /// Throws `Error` for a game or options that cannot be played.
    Runner(const UntypedGame& game, const PlaytestOptions<Value>& options, Purpose purpose);

    /// Makes its own choices, which depend only on the seed and on `hints`: commands to favour, where any like them are
    /// listed.
    [[nodiscard]] GameRun play(std::uint64_t seed, Turn turns, std::span<const PlayedCommand> hints = {}) const;
    /// Plays each command, or if it is no longer legal, any like it that is. With `ask_bot`, the bot then plays one
    /// more.
    [[nodiscard]] GameRun follow(std::uint64_t seed, std::span<const PlayedCommand> commands, bool ask_bot) const;

    [[nodiscard]] const UntypedGame& game() const { return game_; }
    [[nodiscard]] const PlaytestOptions<Value>& options() const { return options_; }
    [[nodiscard]] const Inputs& inputs() const { return inputs_; }

private:
    class Player;

    const UntypedGame& game_;
    const PlaytestOptions<Value>& options_;
    Purpose purpose_;
    Inputs inputs_;
};

/// What the exception that is being handled says, safe for a terminal.
[[nodiscard]] std::string what_was_thrown();

/// The causes that a failure has in place of a system's, if it came from choosing a command.
inline constexpr std::string_view cause_in_bot = "the bot";
inline constexpr std::string_view cause_in_commands = "the list of commands";

}  // namespace yore::detail
