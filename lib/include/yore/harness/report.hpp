#pragma once

#include <yore/harness/scenario.hpp>
#include <yore/types/detail/compiler.hpp>

#include <iosfwd>
#include <string>
#include <vector>

// Text for people, in UTF-8. Names from a scenario are made safe for a terminal.
namespace yore {

/// Whether text has a terminal's colour codes.
enum class Colour { off, on };

/// The board before and after, with single arrows for moves (green) and double ones for forced movement (red).
/// Graphs, and grids too large to draw, are listed a unit a line. Any answer can be drawn, however wrong.
template <class Place>
[[nodiscard]] YORE_API std::string draw(const BasicScenario<Place>& scenario, const BasicAnswer<Place>& answer,
                                        Colour colour = Colour::off);

/// A sentence for each outcome that has a reason.
template <class Place>
[[nodiscard]] YORE_API std::vector<std::string> explain(const BasicScenario<Place>& scenario,
                                                        const BasicAnswer<Place>& answer);

/// A sentence for each field under `scenario.expect` that the answer does not meet.
template <class Place>
[[nodiscard]] YORE_API std::vector<std::string> unmet(const BasicScenario<Place>& scenario,
                                                      const BasicAnswer<Place>& answer);

/// As JSON.
YORE_API std::ostream& operator<<(std::ostream& out, const Scenario& scenario);

namespace detail {
template <class Place>
YORE_API std::ostream& print_outcome(std::ostream& out, const Outcome<Place, std::string>& outcome);
}  // namespace detail

template <ScenarioPlace Place>
std::ostream& operator<<(std::ostream& out, const Outcome<Place, std::string>& outcome) {
    return detail::print_outcome(out, outcome);
}

}  // namespace yore
