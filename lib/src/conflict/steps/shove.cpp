#include "conflict/steps/step.hpp"

#include <algorithm>
#include <queue>

namespace yore::detail {
namespace {

/// Stands the whole row where it was before its first `moved` members took `step`.
void put_back(Field& field, std::span<const Ordinal> row, std::size_t moved, Int3 step) {
    for (const auto member : row) field.lift(member);
    for (std::size_t i = 0; i < row.size(); ++i)
        field.stand(row[i], field.pieces[row[i]].at - (i < moved ? step : Int3{}));
}

/// Moves the whole row by one step, or else none of it.
bool step_row(Field& field, std::span<const Ordinal> row, Int3 step) {
    for (const auto member : row) field.lift(member);
    for (std::size_t i = 0; i < row.size(); ++i) {
        const auto next = shifted(field.pieces[row[i]].at, step);
        if (!next || !field.has_room(row[i], *next)) {
            put_back(field, row, i, step);
            return false;
        }
        field.stand(row[i], *next);
    }
    return true;
}

}  // namespace

/// Adds all its other members to a row that holds those in the mover's way, unless it is too heavy. It then holds
/// those who were weighed.
bool MoveStep::overcomes_row(const Attempt& attempt, SmallVector<Ordinal>& row) {
    Resistance resistance{resolution_, attempt.unit};
    for (const auto member : row) in_row_[member] = true;
    std::size_t weighed = 0;
    while (weighed < row.size() && !resistance.is_final()) {
        const auto member = row[weighed++];
        resistance.add(member, defence_against(attempt, member));
        for (const auto cell : field_.cells(member, field_.pieces[member].at)) {
            const auto next = shifted(cell, attempt.direction);
            const auto other = next ? field_.stander(*next) : no_ordinal;
            if (other == no_ordinal || other == attempt.unit || in_row_[other]) continue;
            in_row_[other] = true;
            row.push_back(other);
        }
    }
    for (const auto member : row) in_row_[member] = false;
    row.resize(weighed);
    return resistance.is_overcome();
}

/// Moves the row and the mover, or else returns false with the field as it was.
bool MoveStep::drive_row(const Attempt& attempt, std::span<const Ordinal> row) {
    const auto unit = attempt.unit;
    if (std::any_of(row.begin(), row.end(), [&](Ordinal i) { return has_moved(i) || resolution_.allied(unit, i); }))
        return false;
    const bool stood = field_.stands(unit);
    field_.lift(unit);
    const bool stepped = step_row(field_, row, attempt.direction);
    if (!stepped || !field_.has_room(unit, attempt.to)) {
        if (stepped) put_back(field_, row, row.size(), attempt.direction);
        if (stood) field_.stand(unit, attempt.from);
        return false;
    }
    field_.stand(unit, attempt.to);
    for (int steps = 1; steps < field_.pieces[unit].knockback && !row.empty(); ++steps) {
        if (!step_row(field_, row, attempt.direction)) break;
    }
    return true;
}

/// Stops the mover if what is known of the row in its way settles that, so a queue weighs its row only once.
bool MoveStep::fails_as_before(Attempt& attempt, Ordinal front) {
    const auto known = firm_rows_.find(front, attempt.direction, attempt.unit);
    if (!known) return false;
    const auto margin = resolution_.movers[attempt.unit].strength - known->hold_ahead -
                        std::max<std::int64_t>(defence_against(attempt, front), 0);
    if (margin == 0 || (margin > 0 && !known->is_stuck)) return false;
    resolution_.use_throws(attempt.unit, front);
    stop(attempt, margin < 0 ? Reason::too_heavy : Reason::jammed, front);
    firm_rows_.extend(front, attempt.unit);
    return true;
}

void MoveStep::try_to_shove(Attempt& attempt) {
    SmallVector<Ordinal> row;
    for (const auto& want : wants_of(attempt)) {
        if (rules_.follow == Follow::never && want.occupant != no_ordinal && has_moved(want.occupant))
            return stop(attempt, Reason::occupied, want.occupant);
        const auto other = want.is_cell() ? field_.stander(want.spot.low) : no_ordinal;
        if (other == no_ordinal || std::find(row.begin(), row.end(), other) != row.end()) continue;
        if (has_moved(other) || resolution_.allied(attempt.unit, other)) return stop(attempt, Reason::occupied, other);
        row.push_back(other);
    }
    if (row.size() == 1 && fails_as_before(attempt, row.front())) return;
    const bool overcomes = row.empty() || overcomes_row(attempt, row);
    if (!overcomes || !drive_row(attempt, {row.data(), row.size()})) {
        const bool has_mover = std::any_of(row.begin(), row.end(), [&](Ordinal i) { return has_moved(i); });
        firm_rows_.add({row.data(), row.size()}, attempt.direction, has_mover, attempt.unit);
        return stop(attempt, overcomes ? Reason::jammed : Reason::too_heavy, row.front());
    }
    let_in(attempt);
    firm_rows_.forget_row_of(attempt.unit);
    for (const auto member : row) {
        firm_rows_.forget_row_of(member);
        last_moved_[member] = number_;
        resolution_.block(member, Reason::displaced, attempt.unit);
        resolution_.movers[member].result = Result::forced;
    }
}

void MoveStep::take_turns_to_shove() {
    const auto is_weaker = [&](Ordinal a, Ordinal b) { return is_stronger(b, a); };
    std::priority_queue<Ordinal, std::vector<Ordinal>, decltype(is_weaker)> ready{is_weaker};
    SmallVector<Ordinal> turns_ahead(attempts_.size());
    SmallVector<std::pair<Ordinal, Ordinal>> followers;  // Each is a unit, and one that waits for it.
    for (const auto& attempt : attempts_) {
        if (attempt.stage != Stage::may_shove) continue;
        auto& waits = turns_ahead[attempt_numbers_[attempt.unit]];
        for (const auto other : occupants_before(attempt)) {
            if (const Attempt* ahead = attempt_of(other); ahead == nullptr || ahead->stage != Stage::may_shove)
                continue;
            followers.emplace_back(other, attempt.unit);
            ++waits;
        }
        if (waits == 0) ready.push(attempt.unit);
    }
    std::sort(followers.begin(), followers.end());
    while (!ready.empty()) {
        const auto unit = ready.top();
        ready.pop();
        if (!has_moved(unit)) try_to_shove(*attempt_of(unit));
        for (auto behind = std::lower_bound(followers.begin(), followers.end(), std::pair{unit, Ordinal{0}});
             behind != followers.end() && behind->first == unit; ++behind) {
            if (--turns_ahead[attempt_numbers_[behind->second]] == 0) ready.push(behind->second);
        }
    }
    firm_rows_.clear();
}

}  // namespace yore::detail
