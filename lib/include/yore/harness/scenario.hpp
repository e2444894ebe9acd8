#pragma once

#include <yore/conflict/board.hpp>
#include <yore/conflict/rules.hpp>
#include <yore/conflict/unit.hpp>
#include <yore/types/detail/compiler.hpp>

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace yore {

/// The places of scenarios: `[x, y]`, `[x, y, z]`, `{"level": 1, "cell": [x, y]}` or a name.
template <class T>
concept ScenarioPlace = GridPlace<T> || std::same_as<T, std::string>;

/// What a resolver says of a scenario: an outcome for each unit, in any order.
template <ScenarioPlace Place>
using BasicAnswer = std::vector<Outcome<Place, std::string>>;
using Answer = BasicAnswer<Int2>;

/// What one unit's outcome should be. Only the fields that are given count.
template <ScenarioPlace Place>
struct Expectation {
    std::string id;
    std::optional<Place> at;
    std::optional<Result> result;
    std::optional<Reason> reason;
    std::optional<std::string> by;
};

/// One turn of simultaneous moves, with all that decides it.
template <ScenarioPlace Place>
struct BasicScenario {
    std::string name;
    Rules rules;
    Luck luck;
    std::optional<std::conditional_t<std::same_as<Place, Location>, Int2, Place>>
        size;  ///< Bounds a grid, or each level.
    std::set<Place> walls;
    std::set<Place> stackable;
    std::vector<std::pair<Place, Place>> links;  ///< A graph's edges, each good both ways.
    std::vector<Unit<Place, std::string>> units;
    std::vector<Expectation<Place>> expect;
    /// The ids are numbers, and so are ordered and throw dice as entities with those `Id`s would.
    bool numbered = false;
    /// A unit may enter a grid from a named place outside it. It then starts on a far cell of its own, named here.
    std::map<Place, std::string> entrances;
    bool climbable = false;  ///< On a grid with levels, a unit that scatters may step up or down anywhere.

    /// Refers to this scenario, which must outlive it.
    [[nodiscard]] YORE_API Board<Place> board() const&;
    Board<Place> board() const&& = delete;
};

/// A scenario on a flat grid, which is what the harness generates.
using Scenario = BasicScenario<Int2>;
using AnyScenario = std::variant<Scenario, BasicScenario<Int3>, BasicScenario<std::string>, BasicScenario<Location>>;

/// yore's own answer, in the order of the units.
template <class Place>
[[nodiscard]] YORE_API BasicAnswer<Place> resolve(const BasicScenario<Place>& scenario);

}  // namespace yore
