#pragma once

#include "harness/footprint.hpp"
#include "harness/notation/words.hpp"
#include "types/json/json.hpp"

#include <yore/conflict/detail/places.hpp>
#include <yore/types/error.hpp>
#include <yore/types/text.hpp>

// What the readers of the two notations and of answers share.
namespace yore::detail {

[[nodiscard]] std::vector<AnyScenario> read_json_scenarios(std::string_view text, std::string_view file);
[[nodiscard]] std::vector<AnyScenario> read_ascii_scenarios(std::string_view text, std::string_view file);

/// What `read` returns, with the line of `json` before the message of any `Error`.
template <class Read>
auto located(Json json, const Read& read) {
    try {
        return read();
    } catch (const Error& error) {
        json.fail(error.what());
    }
}

/// Throws `Error` if any cell of the unit is not open.
template <ScenarioPlace Place>
void check_start(const BasicScenario<Place>& scenario, const Board<Place>& board,
                 const Unit<Place, std::string>& unit) {
    if (const auto closed = closed_under(board, unit.body, unit.at))
        throw Error{"unit " + quote(unit.id) + " starts " + closed_text(scenario, *closed)};
}

/// Gives each named team a number that no numbered team has.
class Teams {
public:
    int number(std::string_view name) {
        return numbers_.try_emplace(std::string{name}, farthest + 1 + static_cast<int>(numbers_.size())).first->second;
    }

private:
    std::unordered_map<std::string, int> numbers_;
};

template <GridPlace Place>
[[nodiscard]] Place read_grid_cell(Json json, int lowest = -farthest) {
    const auto parts = json.items();
    if (parts.size() != (std::same_as<Place, Int2> ? 2 : 3))
        json.must_be(std::same_as<Place, Int2> ? "[x, y]" : "[x, y, z]");
    const auto part = [&](std::size_t i) { return i < parts.size() ? parts[i].integer(lowest, farthest) : 0; };
    return lowered<Place>({part(0), part(1), part(2)});
}

template <ScenarioPlace Place>
[[nodiscard]] std::vector<std::string> ids_in(const BasicScenario<Place>& scenario) {
    std::vector<std::string> ids;
    ids.reserve(scenario.units.size());
    for (const auto& unit : scenario.units) ids.push_back(unit.id);
    return ids;
}

}  // namespace yore::detail
