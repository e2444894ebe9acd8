#include "conflict/steps/step.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

namespace yore::detail {

void MoveStep::add(Ordinal unit, Int3 to) {
    auto& piece = field_.pieces[unit];
    if (!field_.fits(unit, to)) return resolution_.block(unit, Reason::wall, no_ordinal);
    if (!piece.solid) {
        piece.at = to;
        resolution_.movers[unit].result = Result::moved;
        return;
    }
    const auto first = wants_.size();
    const auto covered = field_.cells(unit, to);
    for (const auto cell : covered) {
        const auto occupant = field_.stander(cell);
        if (occupant == unit || field_.board.stacks(cell)) continue;
        if (rules_.follow == Follow::earlier && occupant != no_ordinal && resolution_.goes_first(unit, occupant)) {
            wants_.resize(first);
            return resolution_.block(unit, Reason::occupied, occupant);
        }
        wants_.push_back({{cell}, unit, occupant});
    }
    const auto direction = piece.changes_level() ? Int3{} : direction_between(piece.at, to);
    if (rules_.sweep && std::abs(direction.x) + std::abs(direction.y) + std::abs(direction.z) > 1) {
        for (const auto cell : covered) {
            const auto before = shifted(cell, -direction);
            if (const auto point = before ? midpoint_of(*before, cell) : std::nullopt) wants_.push_back({*point, unit});
        }
    }
    attempt_numbers_[unit] = static_cast<Ordinal>(attempts_.size());
    attempts_.push_back({unit, piece.at, to, direction, first, wants_.size()});
}

void MoveStep::hold_contest(std::span<Want* const> rivals) {
    const auto in_line = [&](const Want* want) { return want->spot.line == rivals[0]->spot.line; };
    if (rivals.size() == 1 || (!rivals[0]->is_cell() && std::all_of(rivals.begin(), rivals.end(), in_line))) return;
    auto first = no_ordinal;
    for (const Want* want : rivals) {
        resolution_.use_throws(rivals[0]->unit, want->unit);
        resolution_.movers[want->unit].rival = std::exchange(first, want->unit);
    }
    const auto winner = resolution_.winner_among(first);
    for (Want* want : rivals) {
        const Want* other = rivals[want == rivals[0] ? 1 : 0];
        want->lost = want->unit != winner;
        want->lost_to = winner == no_ordinal && rivals.size() == 2 ? other->unit : winner;
    }
}

void MoveStep::hold_contests() {
    SmallVector<Want*> sorted;
    for (auto& want : wants_) {
        want.lost = false;
        if (!want.left_out) sorted.push_back(&want);
    }
    const auto before = [](const Want* a, const Want* b) {
        return std::tie(a->spot.low, a->spot.axes) < std::tie(b->spot.low, b->spot.axes);
    };
    std::sort(sorted.begin(), sorted.end(), before);
    for (std::size_t first = 0, end = 0; first < sorted.size(); first = end) {
        while (end < sorted.size() && !before(sorted[first], sorted[end])) ++end;
        hold_contest({&sorted[first], end - first});
    }
}

bool MoveStep::is_head_on(const Attempt& attempt, Ordinal other) {
    const Attempt* theirs = attempt_of(other);
    if (rules_.swap == Swap::allow || theirs == nullptr) return false;
    const auto wanted = wants_of(*theirs);
    return offset_between(attempt.from, attempt.to) != offset_between(theirs->from, theirs->to) &&
           std::any_of(wanted.begin(), wanted.end(), [&](const Want& want) { return want.occupant == attempt.unit; });
}

/// Returns whether it beat anybody.
bool MoveStep::fight_head_on(const Attempt& attempt) {
    const auto wanted = wants_of(attempt);
    if (rules_.swap == Swap::allow ||
        std::any_of(wanted.begin(), wanted.end(), [](const Want& want) { return want.lost; }))
        return false;
    bool beat = false;
    for (const auto other : occupants_before(attempt)) {
        if (!is_head_on(attempt, other) ||
            !resolution_.displaces(attempt.unit, other, resolution_.movers[other].strength))
            continue;
        beat = true;
        for (auto& want : wanted) want.beats_occupant = want.beats_occupant || want.occupant == other;
        for (auto& want : wants_of(*attempt_of(other))) want.left_out = want.left_out || want.occupant == attempt.unit;
    }
    return beat;
}

void MoveStep::stop_losers() {
    hold_contests();
    bool any_left_out = false;
    for (const auto& attempt : attempts_) any_left_out = fight_head_on(attempt) || any_left_out;
    if (any_left_out) hold_contests();
    for (auto& attempt : attempts_) {
        const auto wanted = wants_of(attempt);
        const auto lost = std::find_if(wanted.begin(), wanted.end(), [](const Want& want) { return want.lost; });
        const auto faced = std::find_if(wanted.begin(), wanted.end(), [&](const Want& want) {
            return !want.beats_occupant && is_head_on(attempt, want.occupant);
        });
        if (lost != wanted.end()) {
            stop(attempt, lost->is_cell() ? Reason::contest : Reason::crossing, lost->lost_to);
        } else if (faced != wanted.end()) {
            stop(attempt, Reason::head_on, faced->occupant);
        }
    }
}

}  // namespace yore::detail
