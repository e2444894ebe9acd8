#include <yore/harness/boards.hpp>

#include "harness/footprint.hpp"
#include "harness/verify/layouts.hpp"

#include <yore/conflict/detail/steps.hpp>
#include <yore/types/detail/mix.hpp>
#include <yore/types/error.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace yore {
namespace {

using detail::add_unit;
using detail::BoardUnit;
using detail::four_ways;
using detail::id_letters;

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

BoardOptions checked(BoardOptions options) {
    if (options.most_units.value_or(1) >= 1) return options;
    throw Error{fmt::format("most_units must be 1 or more, found {}", *options.most_units)};
}

}  // namespace

Boards Boards::exhaustive(Int2 size, Rules rules, BoardOptions options) {
    constexpr int most_cells = 16;
    if (size.x < 1 || size.y < 1 || std::int64_t{size.x} * size.y > most_cells) {
        throw Error{fmt::format("cannot go through every {}x{} board: the limit is 1 to {} cells; use random boards",
                                size.x, size.y, most_cells)};
    }
    Boards boards;
    boards.rules_ = std::move(rules);
    boards.grid_ = size;
    if (options.bodies || options.most_units || detail::needs_steps(boards.rules_)) {
        boards.layouts_ = std::make_shared<detail::Layouts>(size, boards.rules_, checked(options));
        boards.count_ = boards.layouts_->size();
        return boards;
    }
    boards.count_ = 1;
    for (int cell = 0; cell < size.x * size.y; ++cell) boards.count_ *= 6;
    return boards;
}

Boards Boards::random(std::uint64_t count, Rules rules, std::uint64_t seed, Variety variety, BoardOptions options) {
    Boards boards;
    boards.rules_ = std::move(rules);
    boards.count_ = count;
    boards.seed_ = seed;
    boards.variety_ = variety;
    boards.options_ = checked(options);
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
    if (layouts_) return layouts_->fill(index, scenario);
    if (grid_) {
        fill_enumerated(scenario, *grid_, index);
        return;
    }
    scenario.units.clear();
    scenario.walls.clear();
    scenario.stackable.clear();
    detail::fill_at_random(scenario, detail::splitmix(seed_, index), variety_, options_);
}

bool is_plain(const Scenario& scenario) {
    std::set<Int3> taken;
    const auto plain = [&](const BoardUnit& unit) {
        const auto to = unit.to.value_or(unit.at);
        const auto steps = std::abs(std::int64_t{to.x} - unit.at.x) + std::abs(std::int64_t{to.y} - unit.at.y);
        const auto cells = detail::cells_of(unit.body, detail::lifted(unit.at));
        return (steps <= 1 || scenario.rules.sweep) && unit.solid && !unit.prone && !unit.hold && !unit.team &&
               !unit.back && !unit.knockback &&
               std::all_of(cells.begin(), cells.end(), [&](Int3 cell) { return taken.insert(cell).second; });
    };
    return scenario.stackable.empty() && std::all_of(scenario.units.begin(), scenario.units.end(), plain);
}

}  // namespace yore
