#pragma once

#include <yore/tools/save_file.hpp>
#include <yore/types/detail/compiler.hpp>

#include <set>

namespace yore {

/// Reads an autosave while a game writes it, in the types that it describes. It takes no lock, never writes, and has
/// the file open only during a `poll`.
class SaveFollower {
public:
    /// Reads nothing yet, so the file need not exist.
    explicit YORE_API SaveFollower(const std::filesystem::path& path);
    SaveFollower(const SaveFollower&) = delete;
    SaveFollower& operator=(const SaveFollower&) = delete;
    YORE_API ~SaveFollower();

    /// Catches up with the file. Gives nothing if the save is as it was, and otherwise the first turn whose changes or
    /// rest point may differ: one past the last if only the cursor or the barrier moved. Costs O(changes made or
    /// discarded), across a compaction or a restart too. It gives 0 when it has read all of the file: for another game,
    /// after missing many turns of the old file, or to let go of a long past that the game has pruned.
    /// Throws `UnreadableSave` once for each state of the file that cannot be read, a missing one too.
    YORE_API std::optional<Turn> poll();

    /// At the last turn, which is later than the cursor if turns were undone. O(1).
    /// This and the calls below throw `Error` until a `poll` has given a turn, and again once one has thrown.
    [[nodiscard]] YORE_API World world() const;
    /// The turn at which the game stands.
    [[nodiscard]] YORE_API Turn cursor() const;
    [[nodiscard]] YORE_API const std::set<Turn>& rests() const;
    [[nodiscard]] YORE_API std::optional<Turn> barrier() const;
    [[nodiscard]] YORE_API SaveFacts facts() const;

private:
    struct Contents;

    [[nodiscard]] YORE_API Contents& contents() const;

    std::filesystem::path path_;
    std::unique_ptr<Contents> contents_;
};

}  // namespace yore
