#pragma once

#include <yore/harness/scenario.hpp>
#include <yore/types/detail/compiler.hpp>

#include <string>
#include <string_view>
#include <vector>

// docs/scenarios.md describes the formats. Bad input throws `Error`, with the file, the line and the cause.
namespace yore {

/// The scenarios of a file, in JSON or in the ASCII notation. `file` is for messages.
[[nodiscard]] YORE_API std::vector<AnyScenario> parse_scenarios(std::string_view text,
                                                                std::string_view file = "scenario");

/// The one scenario, on a flat grid, that `text` holds in either format.
[[nodiscard]] YORE_API Scenario parse_scenario(std::string_view text);

/// A preset, single rules, or both, such as "roguelike, reach=2" or "contest=first, swap=allow".
[[nodiscard]] YORE_API Rules parse_rules(std::string_view text);

/// One line that `parse_scenario` reads, with the rules spelled out. A `Judge` cannot be written, and is left out.
[[nodiscard]] YORE_API std::string to_json(const Scenario& scenario);

/// One line, such as `{"name": "", "units": {"a": {"at": [0, 0], "result": "held"}}}`.
template <class Place>
[[nodiscard]] YORE_API std::string to_json(const BasicScenario<Place>& scenario, const BasicAnswer<Place>& answer);

/// Reads such a line. A unit needs only `at`; without a `result`, it moved, held or was blocked.
[[nodiscard]] YORE_API Answer parse_answer(std::string_view line, const Scenario& scenario);

}  // namespace yore
