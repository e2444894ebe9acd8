#include <yore/harness/boards.hpp>

#include <yore/types/detail/mix.hpp>
#include <yore/types/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace yore {
namespace {

using BoardUnit = Unit<Int2, std::string>;

/// Clockwise, so that the steps in this order close a ring.
constexpr std::array<Int2, 4> four_ways{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

constexpr std::string_view id_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

BoardUnit& add_unit(Scenario& scenario, Int2 at) {
    return scenario.units.emplace_back(BoardUnit{{id_letters.at(scenario.units.size())}, at});
}

/// The digits of `index` in base 6 are the cells, row by row. It writes over the units of the board before.
void fill_enumerated(Scenario& scenario, Int2 size, std::uint64_t index) {
    scenario.size = size;
    scenario.luck.seed = index;
    std::size_t count = 0;
    for (Int2 cell; index != 0; index /= 6) {
        if (const auto digit = static_cast<unsigned>(index % 6); digit != 0) {
            auto& unit = count < scenario.units.size() ? scenario.units[count] : add_unit(scenario, cell);
            unit.id[0] = id_letters[count++];
            unit.at = cell;
            unit.to = digit == 1 ? std::nullopt : std::optional{cell + four_ways.at(digit - 2)};
        }
        if (++cell.x == size.x) cell = {0, cell.y + 1};
    }
    scenario.units.resize(count);
}

class RandomBoard {
public:
    RandomBoard(Scenario& scenario, std::uint64_t key) : scenario_{scenario}, key_{key} {}

    void fill(Variety variety) {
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
        for (int i = 1; i < std::ssize(units); ++i) std::swap(units[i], units[below(i + 1)]);
    }

private:
    int below(std::int64_t limit) { return static_cast<int>(detail::splitmix(key_, draws_++) % limit); }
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

    Scenario& scenario_;
    std::uint64_t key_;
    std::uint64_t draws_ = 0;
    Int2 size_;
};

}  // namespace

Boards Boards::exhaustive(Int2 size, Rules rules) {
    constexpr int most_cells = 16;
    if (size.x < 1 || size.y < 1 || std::int64_t{size.x} * size.y > most_cells) {
        throw Error{fmt::format("cannot go through every {}x{} board: the limit is 1 to {} cells; use random boards",
                                size.x, size.y, most_cells)};
    }
    Boards boards;
    boards.rules_ = std::move(rules);
    boards.grid_ = size;
    boards.count_ = 1;
    for (int cell = 0; cell < size.x * size.y; ++cell) boards.count_ *= 6;
    return boards;
}

Boards Boards::random(std::uint64_t count, Rules rules, std::uint64_t seed, Variety variety) {
    Boards boards;
    boards.rules_ = std::move(rules);
    boards.count_ = count;
    boards.seed_ = seed;
    boards.variety_ = variety;
    return boards;
}

Scenario Boards::operator[](std::uint64_t index) const {
    Scenario scenario;
    fill(index, scenario);
    return scenario;
}

void Boards::fill(std::uint64_t index, Scenario& scenario) const {
    if (index >= count_) throw Error{fmt::format("there is no board {} among {}", index, count_)};
    if (!scenario.size) scenario.rules = rules_;
    if (grid_) {
        fill_enumerated(scenario, *grid_, index);
        return;
    }
    scenario.units.clear();
    scenario.walls.clear();
    scenario.stackable.clear();
    RandomBoard{scenario, detail::splitmix(seed_, index)}.fill(variety_);
}

bool is_plain(const Scenario& scenario) {
    std::set<Int2> taken;
    const auto plain = [&](const BoardUnit& unit) {
        const auto to = unit.to.value_or(unit.at);
        const auto steps = std::abs(std::int64_t{to.x} - unit.at.x) + std::abs(std::int64_t{to.y} - unit.at.y);
        return steps <= 1 && unit.solid && !unit.prone && !unit.hold && !unit.team && !unit.back &&
               taken.insert(unit.at).second;
    };
    return scenario.stackable.empty() && std::all_of(scenario.units.begin(), scenario.units.end(), plain);
}

}  // namespace yore
