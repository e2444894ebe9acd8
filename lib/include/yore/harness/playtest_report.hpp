#pragma once

#include <yore/timeline/replay.hpp>
#include <yore/types/detail/compiler.hpp>

namespace yore {

/// What went wrong in a playtest, and where.
struct PlaytestFailure {
    /// What found it.
    enum class Check : std::uint8_t {
        exception,  ///< The game, `commands` or the bot threw, or the bot is stuck.
        schema,     ///< A value breaks the schema, in any mode, or a link dangles.
        invariant,
        played_twice,
        undo_and_redo,
        save_and_load,
        keep,
        member_order,
    };

    Check check = Check::exception;
    Turn turn = 0;
    std::string message;
    std::string invariant = {};  ///< Its name, if one broke.

    /// The write that is to blame, as far as that can be told. An exception has only a cause.
    std::optional<Id> entity = {};
    std::string variable = {};  ///< Empty for a spawn or a destroy.
    std::string cause = {};
};

/// A `PlaytestReport` without the type of its commands. True if no run failed.
struct AnyPlaytestReport {
    std::uint64_t runs = 0;   ///< How many passed before the first failure.
    std::uint64_t turns = 0;  ///< How many commands those played.
    std::optional<PlaytestFailure> failure;

    std::uint64_t first_seed = 0;  ///< Of the run that failed.
    std::size_t first_length = 0;  ///< How many commands that took.
    std::uint64_t seed = 0;        ///< Of the shortest run found. Shrinking tries other seeds too.
    /// That run, for `save` and `Game::check`. A command that throws is in it too, with the hash 0.
    Replay replay;
    /// Its last whole turn, with all its past, for `save` and the inspector.
    World world;

    explicit operator bool() const { return !failure; }
};

/// What broke, the seed, and the commands.
YORE_API std::ostream& operator<<(std::ostream& out, const AnyPlaytestReport& report);

}  // namespace yore
