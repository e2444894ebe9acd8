#include <yore/harness/scenario.hpp>

#include "types/text/number.hpp"

#include <yore/conflict/resolve.hpp>

#include <unordered_map>

namespace yore {
namespace {

template <ScenarioPlace Place>
BasicAnswer<Place> resolve_numbered(const BasicScenario<Place>& scenario) {
    std::vector<Unit<Place>> units;
    units.reserve(scenario.units.size());
    for (const auto& [id, at, to, strength, hold, rank, team, solid, prone, back, body, knockback] : scenario.units) {
        const auto number = static_cast<std::uint32_t>(detail::parse_number("an id", id, 0, INT32_MAX));
        units.push_back({Id{number}, at, to, strength, hold, rank, team, solid, prone, back, body, knockback});
    }
    BasicAnswer<Place> answer;
    answer.reserve(units.size());
    for (const auto& [id, at, result, reason, by] : resolve(units, scenario.rules, scenario.board(), scenario.luck)) {
        answer.push_back({std::to_string(id.number()), at, result, reason});
        if (by) answer.back().by = std::to_string(by->number());
    }
    return answer;
}

}  // namespace

template <ScenarioPlace Place>
Board<Place> BasicScenario<Place>::board() const& {
    Board<Place> ground;
    if (!walls.empty()) ground.wall = [this](const Place& place) { return walls.contains(place); };
    if (!stackable.empty()) ground.stackable = [this](const Place& place) { return stackable.contains(place); };
    if constexpr (GridPlace<Place>) {
        ground.size = size;
        if (climbable) ground.climbable = [](Place, Place) { return true; };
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

template <class Place>
BasicAnswer<Place> resolve(const BasicScenario<Place>& scenario) {
    if (scenario.numbered) return resolve_numbered(scenario);
    return resolve(scenario.units, scenario.rules, scenario.board(), scenario.luck);
}

template struct BasicScenario<Int2>;
template struct BasicScenario<Int3>;
template struct BasicScenario<Location>;
template struct BasicScenario<std::string>;
template BasicAnswer<Int2> resolve(const BasicScenario<Int2>&);
template BasicAnswer<Int3> resolve(const BasicScenario<Int3>&);
template BasicAnswer<Location> resolve(const BasicScenario<Location>&);
template BasicAnswer<std::string> resolve(const BasicScenario<std::string>&);

}  // namespace yore
