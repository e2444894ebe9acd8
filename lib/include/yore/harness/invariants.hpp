#pragma once

#include <yore/harness/scenario.hpp>
#include <yore/types/detail/compiler.hpp>

#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

namespace yore {

/// What holds under every rule set, and what else `verify` asks of a resolver.
enum class Invariant {
    one_outcome,    ///< Each unit has exactly one outcome.
    open_ground,    ///< None ends in a wall or off the board.
    at_or_to,       ///< A unit that was not forced ends on its `at` or its `to`.
    one_per_place,  ///< No two solid, standing units end on one place, unless it is stackable.
    free_move,      ///< A move to an open place that nobody else is on or wants succeeds.
    any_order,      ///< Shuffling the units changes nothing.
    same_answer,    ///< It agrees with the resolver or the rules that it is held against.
    no_throw,       ///< It throws nothing.
    protocol,       ///< An outside resolver answers each line, in time and in the right form.
    clear_path,     ///< Under `sweep`, none passes through a wall, or shares a cell on its way.
    no_crossing,    ///< Under `sweep`, no two diagonals cross in one step.
    custom,         ///< One of `Trial::invariants`.
};

[[nodiscard]] YORE_API std::string_view name_of(Invariant invariant);
YORE_API std::ostream& operator<<(std::ostream& out, Invariant invariant);

/// A broken invariant, and a sentence that names the units.
struct Fault {
    Invariant broken{};
    std::string message;
    std::string custom_name;  ///< Which one, if it is `custom`.
};

/// The name of the invariant that is broken, be it yore's or a custom one.
[[nodiscard]] YORE_API std::string_view name_of(const Fault& fault);

/// The first invariant that one answer breaks, of those up to `free_move` and the two of `sweep`.
/// Takes O(units), or O(n log n) in the cells of bodies and sweeps.
template <class Place>
[[nodiscard]] YORE_API std::optional<Fault> find_fault(const BasicScenario<Place>& scenario,
                                                       const BasicAnswer<Place>& answer);

}  // namespace yore
