#pragma once

#include "rules/rules.hpp"
#include "screen/canvas.hpp"

namespace caves {

enum class Mode { play, shove, preview, look, pack, log, help, restart, error };

/// All that the screen shows.
struct Scene {
    yore::World world;       ///< The turn on show: the present, the past, or a fork.
    yore::World tip;         ///< The latest turn that was played.
    yore::Turn barrier = 0;  ///< Earlier turns can be watched, but not played on from.
    Mode mode = Mode::play;
    Int2 cursor;     ///< The cell that is looked at.
    int choice = 0;  ///< The row of the pack, or the variable that is looked at.
    std::string notice;
    std::string error;  ///< Why the last key could not be obeyed.
};

inline constexpr Int2 least_screen{80, 24};

[[nodiscard]] Canvas draw(const Scene& scene, Int2 size = least_screen);

/// The past of one variable in words, newest first.
struct Chronicle {
    struct Entry {
        yore::Turn turn;
        std::string value;
        std::string cause;
    };
    std::string variable;
    std::vector<Entry> entries;
};

/// The newest `most` changes of each variable that a player might wonder about, health first.
[[nodiscard]] std::vector<Chronicle> histories_of(const View& world, Id id, int most);
/// "rat #12 bites": a change's cause, after whoever was responsible.
[[nodiscard]] std::string reason_for(const View& world, std::string_view cause, Id by);
/// What the map shows on a cell, given the cells in sight. Only lifeless things are remembered.
[[nodiscard]] std::optional<Id> shown_at(const View& world, const std::vector<Int2>& sight, Int2 cell);
/// Why it moved in the latest turn, or failed to.
[[nodiscard]] std::string account_of(const View& world, Id id);

/// The words on the screen. Lines that start with no space are headings.
[[nodiscard]] std::string banner_of(const Scene& scene);
[[nodiscard]] std::string remarks_on(const Scene& scene);
[[nodiscard]] std::string keys_for(const Scene& scene);
extern const std::string_view help_page;

}  // namespace caves
