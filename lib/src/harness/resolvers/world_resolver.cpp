#include <yore/harness/world_resolver.hpp>

#include <yore/world/schema.hpp>
#include <yore/world/world.hpp>

#include <algorithm>

namespace yore {
namespace {

using ScenarioUnit = Unit<Int2, std::string>;

/// It has only the fields that are not at their defaults, as a game's own entities would.
Id spawn_unit(Draft& next, const ScenarioUnit& unit, const Movement<>& names) {
    const ScenarioUnit usual;
    const Id id = next.spawn();
    next.set(id, names.position, unit.back.value_or(unit.at));
    if (unit.to) next.set(id, names.destination, *unit.to);
    if (unit.strength != usual.strength) next.set(id, names.strength, unit.strength);
    if (unit.hold) next.set(id, names.hold, *unit.hold);
    if (unit.rank != usual.rank) next.set(id, names.rank, unit.rank);
    if (unit.team) next.set(id, names.team, *unit.team);
    if (!unit.solid) next.set(id, names.solid, false);
    if (unit.prone) next.set(id, names.prone);
    return id;
}

Outcome<Int2, std::string> outcome_in(const World& world, Id id, const ScenarioUnit& unit, const Movement<>& names) {
    const auto at = world.get(id, names.position);
    if (!at) return {unit.id, unit.at, Result::dislodged};
    if (world.has(id, names.prone)) return {unit.id, *at, Result::prone};
    if (const auto told = world.get(id, names.outcome)) return {unit.id, *at, told->result, told->reason};
    return {unit.id, *at, *at != unit.at ? Result::moved : (unit.moves() ? Result::blocked : Result::held)};
}

}  // namespace

Resolver world_resolver(MovementSystem system, const Movement<>& names) {
    return [system = std::move(system), names](const Scenario& scenario) {
        // A system meets entities in order of id, so that order must not follow the order of the units.
        auto units = scenario.units;
        std::ranges::sort(units, {}, [&](const ScenarioUnit& unit) {
            return std::pair<std::size_t, std::string_view>{scenario.numbered ? unit.id.size() : 0, unit.id};
        });
        std::vector<Id> ids;
        World world = World{{}, scenario.luck.seed}.step([&](Draft& next) {
            for (const auto& unit : units) ids.push_back(spawn_unit(next, unit, names));
        });
        world = std::move(world).step([&](Draft& next) {
            for (std::size_t i = 0; i < units.size(); ++i) {
                if (units[i].back) next.set(ids[i], names.position, units[i].at);
            }
            system(next, scenario);
        });

        Answer answer;
        for (std::size_t i = 0; i < units.size(); ++i) {
            auto& outcome = answer.emplace_back(outcome_in(world, ids[i], units[i], names));
            const auto by = std::ranges::find(ids, world.get_or(ids[i], names.outcome, {}).by);
            if (by != ids.end()) outcome.by = units[by - ids.begin()].id;
        }
        return answer;
    };
}

}  // namespace yore
