#pragma once

#include "conflict/steps/path.hpp"
#include "types/body_cells.hpp"

#include <yore/conflict/detail/places.hpp>
#include <yore/harness/scenario.hpp>

// The cells that the units of a scenario cover and pass through.
namespace yore::detail {

/// The first place under a body at `corner` that is not open.
template <ScenarioPlace Place>
[[nodiscard]] std::optional<Place> closed_under(const Board<Place>& board, [[maybe_unused]] Body body,
                                                const Place& corner) {
    if constexpr (GridPlace<Place>) {
        for (const auto cell : cells_of(body, lifted(corner))) {
            if (!board.open(lowered<Place>(cell))) return lowered<Place>(cell);
        }
        return std::nullopt;
    } else {
        return board.open(corner) ? std::nullopt : std::optional{corner};
    }
}

/// A move to another level is a jump, whatever the rules.
template <GridPlace Place>
[[nodiscard]] bool sweeps(const Unit<Place, std::string>& unit, const Rules& rules) {
    return rules.sweep && !(std::same_as<Place, Location> && unit.to && lifted(*unit.to).z != lifted(unit.at).z);
}

template <GridPlace Place>
[[nodiscard]] Path path_of(const Unit<Place, std::string>& unit, const Rules& rules) {
    return {lifted(unit.at), lifted(unit.to.value_or(unit.at)), sweeps(unit, rules)};
}

}  // namespace yore::detail
