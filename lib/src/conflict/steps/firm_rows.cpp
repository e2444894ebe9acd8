#include "conflict/steps/firm_rows.hpp"

#include "conflict/steps/path.hpp"

#include <algorithm>

namespace yore::detail {
namespace {

/// More than any strength, and far from overflowing.
constexpr std::int64_t most_summed_hold = std::int64_t{1} << 62U;

}  // namespace

bool FirmRows::faces_only(Ordinal unit, Int3 direction, Ordinal ahead) {
    const auto cells = field_.cells(unit, field_.pieces[unit].at);
    return std::all_of(cells.begin(), cells.end(), [&](Int3 cell) {
        const auto next = shifted(cell, direction);
        const auto other = next ? field_.stander(*next) : no_ordinal;
        return other == unit || other == ahead;
    });
}

void FirmRows::prepend(std::size_t number, Ordinal unit) {
    forget_row_of(unit);
    Row& row = rows_[number];
    const std::int64_t hold = row.first != no_ordinal ? field_.resolution.movers[row.first].hold : 0;
    row.hold_ahead = std::min(row.hold_ahead + std::max<std::int64_t>(hold, 0), most_summed_hold);
    row.first = unit;
    row_numbers_[unit] = number;
}

void FirmRows::add(std::span<const Ordinal> row, Int3 direction, bool has_mover, Ordinal shover) {
    if (row.size() < 2) return;
    for (std::size_t i = 0; i + 1 < row.size(); ++i) {
        if (!faces_only(row[i], direction, row[i + 1])) return;
    }
    rows_.push_back({no_ordinal, row.back(), direction, 0, has_mover});
    for (auto left = row.size(); left-- != 0;) prepend(rows_.size() - 1, row[left]);
    extend(row.front(), shover);
}

std::optional<FirmRows::Known> FirmRows::find(Ordinal first, Int3 direction, Ordinal shover) {
    const auto found = row_numbers_.find(first);
    if (found == row_numbers_.end()) return std::nullopt;
    const Row& row = rows_[found->second];
    if (row.first != first || row.direction != direction) return std::nullopt;
    if (const auto own = row_numbers_.find(shover); own != row_numbers_.end() && own->second == found->second)
        return std::nullopt;
    const auto next = shifted(field_.pieces[row.last].at, direction);
    const bool is_whole = faces_only(row.last, direction, no_ordinal);
    return Known{row.hold_ahead, is_whole && (row.has_mover || !next || !field_.fits(row.last, *next))};
}

void FirmRows::extend(Ordinal first, Ordinal shover) {
    const auto number = row_numbers_.at(first);
    if (field_.stands(shover) && faces_only(shover, rows_[number].direction, first)) prepend(number, shover);
}

void FirmRows::forget_row_of(Ordinal unit) {
    if (const auto found = row_numbers_.find(unit); found != row_numbers_.end())
        rows_[found->second].first = no_ordinal;
}

void FirmRows::clear() {
    if (rows_.empty()) return;
    rows_.clear();
    row_numbers_ = decltype(row_numbers_){};
}

}  // namespace yore::detail
