#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/types/id.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace yore {

/// Who wins a place that several want.
enum class Contest {
    strongest,  ///< The strictly strongest.
    bounce,     ///< Nobody.
    first,      ///< The lowest rank.
    roll,       ///< The strongest, once each has added a throw of the die to its strength and hold. Never a tie.
};

/// Whether two units heading into each other pass.
enum class Swap { block, allow };

/// Whether a unit may enter a place that its occupant leaves.
enum class Follow {
    always,
    never,
    earlier,  ///< Only behind a unit of earlier rank, as if they moved one at a time.
};

/// What a strictly stronger mover does to an occupant that stays.
enum class Occupied {
    block,     ///< Nothing.
    push,      ///< The occupant gives way, or falls prone.
    dislodge,  ///< The occupant is reported, and left for the game to place or remove.
    shove,     ///< The occupant and all in a row behind it are pushed, or else the mover stays. Only on grids.
};

/// One of those who want a place or a thing, as a `Judge` sees it.
struct Contender {
    Id id;                      ///< `Id{}` if units go by name.
    std::string_view name;      ///< Empty if units go by `Id`.
    std::int64_t strength = 1;  ///< Under `Contest::roll`, with the throw added.
    int rank = 0;
    std::optional<int> team;
    std::size_t index = 0;  ///< Its position in the input, for looking up whatever else the game knows.
};

/// A game's own contest. It gets two or more rivals in order of rank, then id, and returns the winner's position
/// among them, or nothing if all fail. It must depend on nothing but its rivals: it may be asked twice of one place.
using Judge = std::function<std::optional<std::size_t>(std::span<const Contender> rivals)>;

/// How simultaneous moves are settled. docs/conflicts.md has the exact steps.
struct Rules {
    Contest contest = Contest::strongest;
    Swap swap = Swap::block;
    Follow follow = Follow::always;
    bool rotate = true;  ///< Whether a closed ring of three or more turns.
    Occupied occupied = Occupied::block;
    int reach = 1;  ///< How many steps a unit that gives way may scatter before it falls prone.
    int die = 20;   ///< The sides of the die of `Contest::roll`.
    int knockback =
        1;  ///< How many cells `push` or `shove` drives a unit, unless its attacker has a number of its own.
    bool sweep = false;  ///< Whether a move passes through every cell on its way, one step at a time.
    Judge judge;         ///< If set, it decides contests in place of `contest`.

    /// The rules of a known game. An unknown name throws `Error`, with the nearest right one.
    [[nodiscard]] static YORE_API Rules preset(std::string_view name);
    [[nodiscard]] static YORE_API std::span<const std::string> preset_names();
};

/// All that `Contest::roll` draws from, beside each unit's id.
struct Luck {
    std::uint64_t seed = 0;
    Turn turn = 0;
};

}  // namespace yore
