#include <yore/harness/world_resolver.hpp>

#include <yore/world/schema.hpp>
#include <yore/world/world.hpp>

#include <algorithm>

namespace yore {
namespace {

using ScenarioUnit = Unit<Int2, std::string>;

/// Puts a scenario into a world, and reads the answer back.
template <class Place>
class ScenarioWorld {
public:
    ScenarioWorld(const Scenario& scenario, const Movement<Place>& names)
        : scenario_{scenario}, names_{names}, units_{scenario.units} {
        // A system meets entities in order of id, so that order must not follow the order of the units.
        std::ranges::sort(units_, {}, [&](const ScenarioUnit& unit) {
            return std::pair<std::size_t, std::string_view>{scenario.numbered ? unit.id.size() : 0, unit.id};
        });
    }

    [[nodiscard]] Answer answer(const LevelMovementSystem& system) const {
        World world = World{{}, scenario_.luck.seed}.step([&](Draft& next) {
            for (const auto& unit : units_) spawn_unit(next, unit);
            if constexpr (std::same_as<Place, Location>) spawn_levels(next);
        });
        world = std::move(world).step([&](Draft& next) {
            for (std::size_t i = 0; i < units_.size(); ++i) {
                if (units_[i].back) next.set(id_of(i), names_.position, place_of(units_[i].at));
            }
            system(next, scenario_, level());
        });

        Answer answer;
        for (std::size_t i = 0; i < units_.size(); ++i) {
            auto& outcome = answer.emplace_back(outcome_in(world, id_of(i), units_[i]));
            const std::size_t by = world.get_or(id_of(i), names_.outcome, {}).by.number() - 1;
            if (by < units_.size()) outcome.by = units_[by].id;
        }
        return answer;
    }

private:
    static Id id_of(std::size_t index) { return Id{static_cast<std::uint32_t>(index + 1)}; }
    /// It comes after the units, whose ids decide their dice.
    [[nodiscard]] Id level() const { return id_of(units_.size()); }
    [[nodiscard]] Place place_of(Int2 cell) const {
        return detail::lowered<Place>(detail::lifted(Location{level(), cell}));
    }

    /// It has only the fields that are not at their defaults, as a game's own entities would.
    void spawn_unit(Draft& next, const ScenarioUnit& unit) const {
        const ScenarioUnit usual;
        const Id id = next.spawn();
        next.set(id, names_.position, place_of(unit.back.value_or(unit.at)));
        if (unit.to) next.set(id, names_.destination, place_of(*unit.to));
        if (unit.strength != usual.strength) next.set(id, names_.strength, unit.strength);
        if (unit.hold) next.set(id, names_.hold, *unit.hold);
        if (unit.rank != usual.rank) next.set(id, names_.rank, unit.rank);
        if (unit.team) next.set(id, names_.team, *unit.team);
        if (!unit.solid) next.set(id, names_.solid, false);
        if (unit.prone) next.set(id, names_.prone);
        if (unit.body != usual.body) next.set(id, body_of(names_.position), unit.body);
        if (unit.knockback) next.set(id, names_.knockback.value_or(Var<int>{"knockback"}), *unit.knockback);
    }

    void spawn_levels(Draft& next) const {
        next.spawn();
        const Id other_level = next.spawn();
        std::set<Int2> cells;
        for (const auto& unit : units_) cells.insert({unit.at, unit.to.value_or(unit.at)});
        for (const Int2 cell : cells) next.set(next.spawn(), names_.position, {other_level, cell});
    }

    [[nodiscard]] Outcome<Int2, std::string> outcome_in(const World& world, Id id, const ScenarioUnit& unit) const {
        const auto place = world.get(id, names_.position);
        const Int2 at = place ? detail::lowered<Int2>(detail::lifted(*place)) : unit.at;
        if (place != place_of(at)) return {unit.id, unit.at, Result::dislodged};
        if (world.has(id, names_.prone)) return {unit.id, at, Result::prone};
        if (const auto told = world.get(id, names_.outcome)) return {unit.id, at, told->result, told->reason};
        return {unit.id, at, at != unit.at ? Result::moved : (unit.moves() ? Result::blocked : Result::held)};
    }

    const Scenario& scenario_;
    const Movement<Place>& names_;
    std::vector<ScenarioUnit> units_;
};

}  // namespace

Resolver world_resolver(MovementSystem system, const Movement<>& names) {
    return [system = std::move(system), names](const Scenario& scenario) {
        return ScenarioWorld{scenario, names}.answer([&](Draft& next, const Scenario&, Id) { system(next, scenario); });
    };
}

Resolver world_resolver(LevelMovementSystem system, const Movement<Location>& names) {
    return [system = std::move(system), names](const Scenario& scenario) {
        return ScenarioWorld{scenario, names}.answer(system);
    };
}

Board<Location> level_board(const Scenario& scenario) {
    const Board<Int2> flat = scenario.board();
    Board<Location> board{.size = flat.size};
    if (flat.wall) board.wall = [wall = flat.wall](Location at) { return wall(at.cell); };
    if (flat.stackable) board.stackable = [stackable = flat.stackable](Location at) { return stackable(at.cell); };
    return board;
}

}  // namespace yore
