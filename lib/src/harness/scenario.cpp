#include <yore/harness/scenario.hpp>

#include "harness/words.hpp"
#include "types/input.hpp"

#include <yore/conflict/resolve.hpp>
#include <yore/harness/notation.hpp>
#include <yore/types/error.hpp>

namespace yore {
namespace {

template <ScenarioPlace Place>
BasicAnswer<Place> resolve_numbered(const BasicScenario<Place>& scenario) {
    std::vector<Unit<Place>> units;
    units.reserve(scenario.units.size());
    for (const auto& [id, at, to, strength, hold, rank, team, solid, prone, back] : scenario.units) {
        const auto number = static_cast<std::uint32_t>(detail::parse_number("an id", id, 0, INT32_MAX));
        units.push_back({Id{number}, at, to, strength, hold, rank, team, solid, prone, back});
    }
    BasicAnswer<Place> answer;
    answer.reserve(units.size());
    for (const auto& [id, at, result, reason, by] : resolve(units, scenario.rules, scenario.board(), scenario.luck)) {
        answer.push_back({std::to_string(id.number()), at, result, reason});
        if (by) answer.back().by = std::to_string(by->number());
    }
    return answer;
}

/// Whether the first thing after blanks and `//` comments opens JSON. No line of the ASCII notation starts so.
bool looks_like_json(std::string_view text) {
    auto start = text.find_first_not_of(" \t\r\n");
    while (start != std::string_view::npos && text.substr(start).starts_with("//")) {
        start = text.find_first_not_of(" \t\r\n", text.find_first_of("\r\n", start));
    }
    return start != std::string_view::npos && std::string_view{"{[/"}.find(text[start]) != std::string_view::npos;
}

}  // namespace

template <ScenarioPlace Place>
Board<Place> BasicScenario<Place>::board() const& {
    Board<Place> ground;
    if (!walls.empty()) ground.wall = [this](const Place& place) { return walls.contains(place); };
    if (!stackable.empty()) ground.stackable = [this](const Place& place) { return stackable.contains(place); };
    if constexpr (GridPlace<Place>) {
        ground.size = size;
    } else {
        std::unordered_map<Place, std::vector<Place>> linked;
        for (const auto& [one, other] : links) {
            linked[one].push_back(other);
            linked[other].push_back(one);
        }
        ground.neighbours = [linked = std::move(linked)](const Place& place) {
            const auto found = linked.find(place);
            return found != linked.end() ? found->second : std::vector<Place>{};
        };
    }
    return ground;
}

template <ScenarioPlace Place>
BasicAnswer<Place> resolve(const BasicScenario<Place>& scenario) {
    if (scenario.numbered) return resolve_numbered(scenario);
    return resolve(scenario.units, scenario.rules, scenario.board(), scenario.luck);
}

template struct BasicScenario<Int2>;
template struct BasicScenario<Int3>;
template struct BasicScenario<std::string>;
template BasicAnswer<Int2> resolve(const BasicScenario<Int2>&);
template BasicAnswer<Int3> resolve(const BasicScenario<Int3>&);
template BasicAnswer<std::string> resolve(const BasicScenario<std::string>&);

std::vector<AnyScenario> parse_scenarios(std::string_view text, std::string_view file) {
    text = detail::as_text(text, file);
    return looks_like_json(text) ? detail::read_json_scenarios(text, file) : detail::read_ascii_scenarios(text, file);
}

Scenario parse_scenario(std::string_view text) {
    auto all = parse_scenarios(text);
    if (all.size() == 1 && std::holds_alternative<Scenario>(all.front()))
        return std::get<Scenario>(std::move(all.front()));
    throw Error{"the text is not one scenario on a flat grid; read it with parse_scenarios"};
}

}  // namespace yore
