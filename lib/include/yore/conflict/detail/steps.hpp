#pragma once

#include <yore/conflict/board.hpp>
#include <yore/conflict/detail/core.hpp>
#include <yore/types/body.hpp>
#include <yore/types/detail/compiler.hpp>

#include <span>
#include <vector>

// Bodies, shoves, knock-back and sweeps have a resolver of their own, so that other moves pay nothing for them. Where
// none of them is used, it gives the same answers as the other.
namespace yore::detail {

/// These throw that a unit's body or knock-back, or a rule, needs a grid.
[[noreturn]] YORE_API void refuse_unit_on_graph(const Contender& unit, Body body);
[[noreturn]] YORE_API void refuse_rules_on_graph(const Rules& rules);

inline bool needs_steps(const Rules& rules) {
    return rules.sweep || rules.knockback != 1 || rules.occupied == Occupied::shove;
}

template <AnyPlace Place, UnitName Name>
bool needs_steps(const Unit<Place, Name>& unit) {
    return unit.body != Body{} || unit.knockback;
}

template <AnyPlace Place, UnitName Name>
bool needs_steps(std::span<const Unit<Place, Name>> units, const Rules& rules) {
    for (const auto& unit : units) {
        if (needs_steps(unit)) return true;
    }
    return needs_steps(rules);
}

/// `resolve`, for units whose ids differ. Adds to `cells_asked`, unless that is null, each cell on which a further
/// unit might have changed the answer.
template <class Place, class Name>
using StepResolver = std::vector<Outcome<Place, Name>>(std::span<const Unit<Place, Name>> units, const Rules& rules,
                                                       const Board<Place>& board, Dice& dice,
                                                       std::vector<Int3>* cells_asked);

// Overloads, since compilers do not agree on the symbol of a constrained template.
YORE_API StepResolver<Int2, Id> resolve_in_steps;
YORE_API StepResolver<Int2, std::string> resolve_in_steps;
YORE_API StepResolver<Int3, Id> resolve_in_steps;
YORE_API StepResolver<Int3, std::string> resolve_in_steps;
YORE_API StepResolver<Location, Id> resolve_in_steps;
YORE_API StepResolver<Location, std::string> resolve_in_steps;

}  // namespace yore::detail
