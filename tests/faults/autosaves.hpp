#pragma once

// What the tests of running autosaves share.

#include "save/files/compaction.hpp"
#include "support/files.hpp"
#include "support/game.hpp"
#include "support/saves.hpp"

#include <set>

namespace autosaves {

using Names = std::set<std::string>;

inline Names names_in(const std::filesystem::path& folder) {
    Names names;
    for (const auto& entry : std::filesystem::directory_iterator{folder})
        names.insert(entry.path().filename().string());
    return names;
}

/// Adds about `bytes` to the save. Causes and variables come in an order that shifts with the turn, so that a payload
/// read with the wrong definitions shows.
inline void scribble(yore::Draft& next, std::size_t bytes) {
    const auto turn = next.turn();
    next.because("cause " + std::to_string(turn % 7));
    next.set(yore::global, yore::Var<int>{"count " + std::to_string(turn % 5)}, static_cast<int>(turn));
    next.set(yore::global, game::desc, noise(bytes, turn));
}

inline void play(yore::Timeline& line, int turns, std::size_t bytes = 10) {
    while (turns-- > 0) line.step([&](yore::Draft& next) { scribble(next, bytes); });
}

/// While it lives, even the smallest store is compacted as a large one is.
class SmallCompactions {
public:
    explicit SmallCompactions(bool use_threads) {
        yore::detail::compaction_limits() = {.inline_bytes = 0, .catch_up_bytes = 0, .use_threads = use_threads};
    }
    SmallCompactions(const SmallCompactions&) = delete;
    SmallCompactions& operator=(const SmallCompactions&) = delete;
    ~SmallCompactions() { yore::detail::compaction_limits() = {}; }
};

}  // namespace autosaves
