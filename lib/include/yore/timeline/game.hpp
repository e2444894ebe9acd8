#pragma once

#include <yore/save/save.hpp>
#include <yore/timeline/replay.hpp>
#include <yore/timeline/timeline.hpp>
#include <yore/types/detail/compiler.hpp>

namespace yore {
namespace detail {

/// A `Game` with the type of its commands as data. It refers to that game.
struct UntypedGame {
    const Schema& schema;
    int rules_version;
    const std::function<void(Draft&)>& setup;
    std::function<void(Draft&, const Value&)> play;
    const Variable& command;
    bool keep_replay;
    std::span<const AnyInput> inputs;

    /// `record_version` is as in `Replay::version`.
    [[nodiscard]] YORE_API World start(std::uint64_t seed, const Inputs& given,
                                       int record_version = Replay::newest_version) const;
    [[nodiscard]] YORE_API World after(World world, const Value& chosen, const Inputs& given) const;
    YORE_API bool step(Timeline& line, const Value& chosen, const Inputs& given) const;
    [[nodiscard]] YORE_API Timeline timeline(const std::filesystem::path* path, TimelineOptions options,
                                             const Inputs& given) const;
    [[nodiscard]] YORE_API std::vector<Value> commands(const Replay& replay) const;
    [[nodiscard]] YORE_API ReplayCheck check(const Replay& replay, const World* save) const;
};

}  // namespace detail

/// A game as a function of a world and a command, which is of any savable type. Each turn's command, inputs and
/// hash are written into the world, so the record undoes, forks, saves and resumes with it; `replay_of` reads it back.
template <class Command>
struct Game {
    Schema schema;
    /// Raise it whenever the same commands would play differently.
    int rules_version = 0;
    /// Makes turn 1. It may be left out. Like `play`, it must depend only on the draft, its streams and its inputs.
    std::function<void(Draft&)> setup;
    /// Makes one turn. A command that it cancels costs no turn, and is not recorded.
    std::function<void(Draft&, const Command&)> play;
    /// The record outlasts any `Keep`, and so grows with each turn. If false, it is pruned with the rest.
    bool keep_replay = true;
    /// Each `Input` that the rules read. The calls below take values for any of them, which are recorded with the turn.
    std::vector<AnyInput> inputs = {};

    /// The world at turn 1.
    [[nodiscard]] World start(std::uint64_t seed = 0, const Inputs& given = {}) const {
        return untyped().start(seed, given);
    }

    /// The world after one command, or the same world if that was cancelled. A world that was loaded without this
    /// game's schema first meets it, as in `load`.
    [[nodiscard]] World after(World world, Command command, const Inputs& given = {}) const {
        return untyped().after(std::move(world), Value::of(std::move(command)), given);
    }

    /// A timeline in memory at turn 1, past which it cannot be undone.
    [[nodiscard]] Timeline timeline(const TimelineOptions& options = {}, const Inputs& given = {}) const {
        return untyped().timeline(nullptr, options, given);
    }
    /// The same on a file, which it loads or starts as `Timeline::open` does. A run that it loads keeps its own
    /// inputs, as it does its seed.
    [[nodiscard]] Timeline open(const std::filesystem::path& path, const TimelineOptions& options = {},
                                const Inputs& given = {}) const {
        return untyped().timeline(&path, options, given);
    }

    /// False if the command was cancelled. A timeline that lacks this game's schema first meets it, which observers
    /// hear as a restore.
    bool step(Timeline& line, Command command, const Inputs& given = {}) const {
        return untyped().step(line, Value::of(std::move(command)), given);
    }

    /// The commands of turn 2 and on, as for watching a replay. Throws `Error` for another game or rules version.
    [[nodiscard]] std::vector<Command> commands(const Replay& replay) const {
        std::vector<Command> all;
        for (const Value& command : untyped().commands(replay)) all.push_back(*command.as<Command>());
        return all;
    }

    /// Plays it again, as far as the first turn that differs. Throws `Error` for another game or rules version.
    [[nodiscard]] ReplayCheck check(const Replay& replay) const { return untyped().check(replay, nullptr); }
    /// Holds it to a save of the same run too, and so names the entities, variables and systems that differ.
    [[nodiscard]] ReplayCheck check(const Replay& replay, const World& save) const {
        return untyped().check(replay, &save);
    }

    /// @cond
    [[nodiscard]] detail::UntypedGame untyped() const {
        if (!play) throw Error{"this game has no play function; give it one"};
        return {schema,
                rules_version,
                setup,
                [this](Draft& next, const Value& command) { play(next, detail::read_cell<Command>(command.cell())); },
                Var<Command>{detail::command_name}.variable(),
                keep_replay,
                inputs};
    }
    /// @endcond
};

}  // namespace yore
