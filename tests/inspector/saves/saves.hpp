#pragma once

#include <yore/conflict/move.hpp>
#include <yore/yore.hpp>

/// The saves that the inspector's tests open.
namespace saves {

using namespace yore;  // NOLINT(google-build-using-namespace)
using std::filesystem::path;

inline const Var<int> health{"health"};
inline const Var<Int2> position{"position"};
inline const Var<Grid<char>> tiles{"tiles"};
inline const Var<Move<>> outcome{"outcome"};
inline constexpr Id hero{1};

inline Ent creature(const char* name, char glyph, Int2 at, int points) {
    return Ent{}.extend("name", name).extend("glyph", glyph).extend(position, at).extend(health, points);
}

void write_small_saves(const path& folder);
void write_game_saves(const path& folder);

/// How many entities a crowd has, and how many of their values each turn changes.
struct CrowdSize {
    std::size_t entities = 0;
    int changes = 0;
};
void write_crowd(const path& file, CrowdSize size, Turn turns);
/// Plays a crowd with an autosave. Each line of standard input is a command, and is answered with the turn.
void play_crowd(const path& file, CrowdSize size);

}  // namespace saves
