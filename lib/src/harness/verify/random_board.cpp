#include "harness/footprint.hpp"
#include "harness/verify/layouts.hpp"

#include <yore/conflict/detail/steps.hpp>
#include <yore/types/detail/mix.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

class RandomBoard {
public:
    RandomBoard(Scenario& scenario, std::uint64_t key) : scenario_{scenario}, key_{key} {}

    void fill(Variety variety, BoardOptions options) {
        size_ = {1 + below(6), 1 + below(5)};
        scenario_.size = size_;
        scenario_.luck = {static_cast<std::uint64_t>(below(INT32_MAX)), below(100)};
        scatter_units();
        if (below(3) == 0) plant_ring();
        auto& units = scenario_.units;
        if (variety == Variety::full && below(2) == 0 && !units.empty()) add_oddities();
        const bool unequal = below(2) == 0;
        const bool ranked = below(2) == 0;
        for (auto& unit : units) {
            if (unequal) unit.strength = 1 + below(3);
            if (ranked) unit.rank = below(4);
        }
        if (options.bodies) grow_bodies(variety);
        if (options.bodies || needs_steps(scenario_.rules)) vary_steps(variety);
        for (int i = 1; i < std::ssize(units); ++i) std::swap(units[i], units[below(i + 1)]);
        if (options.most_units && std::ssize(units) > *options.most_units) units.resize(*options.most_units);
    }

private:
    int below(std::int64_t limit) { return static_cast<int>(splitmix(key_, draws_++) % limit); }
    Int2 any_cell() { return {below(size_.x), below(size_.y)}; }

    void scatter_units() {
        const int walls = below(3) * 10;
        const int crowd = 30 + below(71);
        for (int y = 0; y < size_.y; ++y) {
            for (int x = 0; x < size_.x; ++x) {
                if (below(100) < walls) {
                    scenario_.walls.insert({x, y});
                } else if (below(100) < crowd) {
                    auto& unit = add_unit(scenario_, {x, y});
                    if (below(6) != 0) unit.to = unit.at + four_ways.at(below(4));
                }
            }
        }
    }

    /// Chance alone seldom closes one.
    void plant_ring() {
        auto cell = any_cell();
        for (const auto step : four_ways) {
            for (auto& unit : scenario_.units) {
                if (unit.at == cell) unit.to = cell + step;
            }
            cell += step;
        }
    }

    void add_oddities() {
        auto& units = scenario_.units;
        for (int spawns = below(4); spawns > 0; --spawns) add_unit(scenario_, units[below(std::ssize(units))].at);
        if (const auto cell = any_cell(); below(3) == 0 && !scenario_.walls.contains(cell))
            scenario_.stackable.insert(cell);
        for (auto& unit : units) {
            if (below(6) == 0) unit.to = any_cell();
            if (below(4) == 0) unit.back = any_cell();
            if (below(4) == 0) unit.hold = 1 + below(3);
            if (below(3) == 0) unit.team = 1 + below(2);
            unit.solid = below(12) != 0;
            unit.prone = below(10) == 0 && unit.solid;
        }
    }

    /// A body takes the place of those under it, or on a full board sometimes stands on them.
    void grow_bodies(Variety variety) {
        static const std::array shapes{Body{2, 1},
                                       Body{1, 2},
                                       Body{2, 2},
                                       Body{2, 2},
                                       Body{3, 1},
                                       Body{2, 2}.without({0, 0}),
                                       Body{2, 3}.without({1, 1})};
        auto& units = scenario_.units;
        const auto board = scenario_.board();
        for (int tries = below(6); tries > 0 && !units.empty(); --tries) {
            auto& chosen = units[below(std::ssize(units))];
            const Body body = shapes.at(below(std::ssize(shapes)));
            if (closed_under(board, body, chosen.at)) continue;
            chosen.body = body;
            if (variety == Variety::full && below(4) == 0) continue;
            std::erase_if(units, [grown = chosen](const BoardUnit& unit) {
                const auto cells = cells_of(unit.body, lifted(unit.at));
                return unit.id != grown.id && std::any_of(cells.begin(), cells.end(), [&](Int3 cell) {
                           return covers(grown.body, lifted(grown.at), cell);
                       });
            });
        }
    }

    /// Moves worth sweeping, and units strong enough to push several.
    void vary_steps(Variety variety) {
        const auto& rules = scenario_.rules;
        const bool drives = rules.occupied == Occupied::push || rules.occupied == Occupied::shove;
        for (auto& unit : scenario_.units) {
            if (const int far = 1 + below(3); rules.sweep && below(2) == 0)
                unit.to = unit.at + Int2{below((2 * far) + 1) - far, below((2 * far) + 1) - far};
            if (below(4) == 0) unit.strength = 3 + below(6);
            if (variety == Variety::full && drives && below(6) == 0) unit.knockback = 1 + below(3);
        }
    }

    Scenario& scenario_;
    std::uint64_t key_;
    std::uint64_t draws_ = 0;
    Int2 size_;
};

}  // namespace

void fill_at_random(Scenario& scenario, std::uint64_t key, Variety variety, BoardOptions options) {
    RandomBoard{scenario, key}.fill(variety, options);
}

}  // namespace yore::detail
