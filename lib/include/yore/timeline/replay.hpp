#pragma once

#include <yore/timeline/input.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/world/diff.hpp>

#include <filesystem>
#include <map>

namespace yore {

/// All that is needed to play a game again, and to see that it went the same way.
/// A hash is not a signature: whoever has the rules can make a replay that checks.
struct Replay {
    /// One turn.
    struct Entry {
        Value command;  ///< None in the first, which is the game's setup.
        std::uint64_t hash = 0;
    };

    static constexpr int newest_version = 2;

    std::string game;
    int rules_version = 0;
    std::uint64_t seed = 0;
    std::vector<Entry> turns;           ///< From turn 1.
    int version = newest_version;       ///< Of the way in which turns are hashed. yore 0.1 and 0.2 recorded version 1.
    std::optional<int> schema_version;  ///< From which its commands are migrated. Those releases did not record it.
    /// For each turn whose command a load has converted, how much more it added to the hash in the type that it had.
    std::map<Turn, std::uint64_t> hash_offsets;
    std::map<Turn, Inputs> inputs;  ///< Of each turn that was given any, in order of name.

    /// What that turn was given, which may be nothing. Turn 1 is the setup.
    [[nodiscard]] YORE_API Inputs inputs_at(Turn turn) const;
};

/// The replay of a world that a `Game` made, up to its turn; what was undone is not in it. O(turns).
/// Throws `Pruned` if its commands or inputs were pruned, and `Error` if a turn had none or the rules version changed.
[[nodiscard]] YORE_API Replay replay_of(const View& world);

/// Atomic and durable. Throws `SaveFailed`.
YORE_API void save(const Replay& replay, const std::filesystem::path& path);

/// Any game's replay. Throws `UnreadableSave` at any cut or damage, and for a save.
[[nodiscard]] YORE_API Replay load_replay(const std::filesystem::path& path);

/// One way in which a turn that was played again differs from the save: `before` is saved and `after` is replayed.
struct Divergence {
    Difference difference;
    /// The system, or other cause, that wrote it in that turn; nothing on a side that did not write it.
    std::optional<std::string> saved_cause;
    std::optional<std::string> replayed_cause;
};

/// What came of playing a replay again. True if every turn agreed.
struct ReplayCheck {
    World world;               ///< After the last turn that was played.
    std::optional<Turn> turn;  ///< The first that differs.
    std::vector<Divergence> divergences;
    std::string message;

    explicit operator bool() const { return !turn; }
};

YORE_API std::ostream& operator<<(std::ostream& out, const ReplayCheck& check);

}  // namespace yore
