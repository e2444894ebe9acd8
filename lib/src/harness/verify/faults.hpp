#pragma once

#include "harness/notation/words.hpp"

#include <yore/harness/invariants.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

namespace yore::detail {

/// The sentence for each broken invariant. Units are given by their positions in the scenario.
template <ScenarioPlace Place>
class Faults {
public:
    explicit Faults(const BasicScenario<Place>& scenario) : scenario_{scenario} {}

    [[nodiscard]] Fault open_ground(std::size_t unit, const Place& place) const {
        return {Invariant::open_ground, fmt::format("{} ends {}.", name(unit), closed_text(scenario_, place))};
    }
    [[nodiscard]] Fault at_or_to(std::size_t unit, const Place& place) const {
        return {Invariant::at_or_to, fmt::format("{} ends at {}, {}, and was not forced.", name(unit), text(place),
                                                 scenario_.rules.sweep ? "which is not on its path"
                                                                       : "where it neither was nor wanted to be")};
    }
    [[nodiscard]] Fault one_per_place(std::size_t one, std::size_t other, const Place& place) const {
        return {Invariant::one_per_place,
                fmt::format("{} and {} both end standing on {}.", name(one), name(other), text(place))};
    }
    [[nodiscard]] Fault free_move(std::size_t unit) const {
        return {Invariant::free_move,
                fmt::format("{} does not get to {}, which is open, and which nobody else is on or wants.", name(unit),
                            text(*scenario_.units[unit].to))};
    }
    [[nodiscard]] Fault through_wall(std::size_t unit, const Place& place) const {
        return {Invariant::clear_path,
                fmt::format("{} passes {}, at {}.", name(unit),
                            scenario_.walls.contains(place) ? "through a wall" : "off the board", text(place))};
    }
    [[nodiscard]] Fault through_unit(std::size_t unit, std::size_t other, const Place& place) const {
        return {Invariant::clear_path,
                fmt::format("{} passes through {}, at {}.", name(unit), name(other), text(place))};
    }
    [[nodiscard]] Fault crossing(std::size_t one, std::size_t other) const {
        return {Invariant::no_crossing, fmt::format("The diagonals of {} and {} cross.", name(one), name(other))};
    }

private:
    [[nodiscard]] std::string name(std::size_t unit) const { return printable(scenario_.units[unit].id); }
    [[nodiscard]] std::string text(const Place& place) const { return place_text(scenario_, place); }

    const BasicScenario<Place>& scenario_;
};

/// `find_fault` where there are bodies or sweeps. The answer is in the order of the units.
template <GridPlace Place>
[[nodiscard]] std::optional<Fault> find_fault_by_cells(const BasicScenario<Place>& scenario,
                                                       const BasicAnswer<Place>& answer);

}  // namespace yore::detail
