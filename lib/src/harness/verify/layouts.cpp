#include "harness/verify/layouts.hpp"

#include "types/body_cells.hpp"

#include <yore/conflict/detail/steps.hpp>
#include <yore/types/error.hpp>

#include <fmt/format.h>

namespace yore::detail {

Layouts::Layouts(Int2 size, const Rules& rules, BoardOptions options)
    : size_{size}, start_{0, 0, options.most_units.value_or(size.x * size.y)} {
    moves_.insert(moves_.end(), four_ways.begin(), four_ways.end());
    for (std::size_t i = 0; i < four_ways.size() && rules.sweep; ++i) {
        moves_.push_back(four_ways.at(i) + four_ways.at((i + 1) % four_ways.size()));
        moves_.push_back(four_ways.at(i) * 2);
    }
    if (options.bodies) bodies_.insert(bodies_.end(), {Body{2, 1}, Body{1, 2}, Body{2, 2}});
    if (rules.occupied != Occupied::block && (options.bodies || needs_steps(rules))) strengths_.push_back(3);
    count(start_);
}

std::optional<Layouts::Progress> Layouts::after_unit(Progress from, Body body) const {
    if (from.units_left == 0 || (from.cell % size_.x) + body.width > size_.x ||
        (from.cell / size_.x) + body.height > size_.y)
        return std::nullopt;
    std::uint32_t cells = 0;
    for (const auto offset : cells_of(body, {})) cells |= 1U << static_cast<unsigned>((offset.y * size_.x) + offset.x);
    if ((cells & from.covered) != 0) return std::nullopt;
    return after_no_unit({from.cell, from.covered | cells, from.units_left - 1});
}

std::uint64_t Layouts::count(Progress from) {
    if (const auto known = counts_.find(from); known != counts_.end()) return known->second;
    if (from.cell == size_.x * size_.y) return counts_[from] = 1;
    const std::uint64_t variants = moves_.size() * strengths_.size();
    auto total = count(after_no_unit(from));
    for (const auto body : bodies_) {
        const auto next = after_unit(from, body);
        const auto rest = next ? count(*next) : 0;
        if (rest > (std::uint64_t{INT64_MAX} - total) / variants) {
            throw Error{
                fmt::format("cannot go through every {}x{} board of this kind: there are more than 2^63; allow "
                            "fewer units, or use random boards",
                            size_.x, size_.y)};
        }
        total += variants * rest;
    }
    return counts_[from] = total;
}

void Layouts::fill(std::uint64_t index, Scenario& scenario) const {
    scenario.size = size_;
    scenario.luck.seed = index;
    scenario.units.clear();
    const std::uint64_t variants = moves_.size() * strengths_.size();
    for (auto from = start_; from.cell < size_.x * size_.y;) {
        auto next = after_no_unit(from);
        auto skipped = counts_.at(next);
        for (auto body = bodies_.begin(); index >= skipped; ++body) {
            const auto with_unit = after_unit(from, *body);
            if (!with_unit) continue;
            index -= skipped;
            skipped = variants * counts_.at(*with_unit);
            if (index >= skipped) continue;
            const auto variant = static_cast<std::size_t>(index % variants);
            auto& unit = add_unit(scenario, {from.cell % size_.x, from.cell / size_.x});
            unit.body = *body;
            unit.strength = strengths_[variant / moves_.size()];
            if (const auto move = moves_[variant % moves_.size()]; move != Int2{}) unit.to = unit.at + move;
            index /= variants;
            next = *with_unit;
        }
        from = next;
    }
}

}  // namespace yore::detail
