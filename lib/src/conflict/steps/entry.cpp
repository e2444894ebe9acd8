#include "conflict/steps/step.hpp"

#include <algorithm>

namespace yore::detail {

/// Whoever is still pending is in the same ring, and is supposed to move.
bool MoveStep::has_cleared(const Attempt& attempt, Ordinal occupant) {
    const Attempt* theirs = attempt_of(occupant);
    const bool in_ring = theirs != nullptr && theirs->stage == Stage::pending;
    if (!in_ring && (!has_moved(occupant) || rules_.follow == Follow::never)) return false;
    const auto wanted = wants_of(attempt);
    return std::none_of(wanted.begin(), wanted.end(), [&](const Want& want) {
        return want.is_cell() && covers(field_.pieces[occupant].body, theirs->to, want.spot.low);
    });
}

/// The first occupant that has not cleared, unless all such can be displaced.
Ordinal MoveStep::obstacle_to(const Attempt& attempt) {
    auto left = occupants_before(attempt);
    left.erase(std::remove_if(left.begin(), left.end(), [&](Ordinal other) { return has_cleared(attempt, other); }),
               left.end());
    if (left.empty()) return no_ordinal;
    const auto is_safe = [&](Ordinal other) {
        const Attempt* theirs = attempt_of(other);
        return has_moved(other) || (theirs != nullptr && theirs->stage == Stage::pending) ||
               resolution_.allied(attempt.unit, other);
    };
    const bool displaces = rules_.occupied == Occupied::push || rules_.occupied == Occupied::dislodge;
    if (!displaces || std::any_of(left.begin(), left.end(), is_safe)) return left.front();
    Resistance resistance{resolution_, attempt.unit};
    for (const auto other : left) resistance.add(other, defence_against(attempt, other));
    return resistance.is_overcome() ? no_ordinal : left.front();
}

void MoveStep::displace_for(const Attempt& attempt) {
    for (const auto other : occupants_before(attempt)) {
        if (has_moved(other)) continue;
        auto& loser = resolution_.movers[other];
        if (loser.result != Result::dislodged) {
            displaced_.push_back(other);
        } else if (is_stronger(loser.by, attempt.unit)) {
            continue;
        }
        resolution_.block(other, Reason::displaced, attempt.unit);
        loser.result = Result::dislodged;
    }
}

/// Settles a ring or a lone mover, once all that it waits for are settled.
void MoveStep::settle_group(std::span<const Ordinal> group) {
    if (attempts_[group[0]].stage != Stage::pending) return;
    const bool may_turn = group.size() <= 2 || rules_.rotate;
    SmallVector<Ordinal> obstacles;
    for (const auto i : group) obstacles.push_back(may_turn ? obstacle_to(attempts_[i]) : no_ordinal);
    if (may_turn && std::all_of(obstacles.begin(), obstacles.end(), [](Ordinal by) { return by == no_ordinal; })) {
        for (const auto i : group) let_in(attempts_[i]);
        for (const auto i : group) displace_for(attempts_[i]);
        return;
    }
    for (std::size_t i = 0; i < group.size(); ++i)
        stop(attempts_[group[i]], obstacles[i] != no_ordinal ? Reason::occupied : Reason::ring, obstacles[i]);
    if (group.size() == 1 && rules_.occupied == Occupied::shove) attempts_[group[0]].stage = Stage::may_shove;
}

void MoveStep::settle_entries() {
    SmallVector<std::size_t> starts{0};
    SmallVector<Ordinal> waited_for;
    for (const auto& attempt : attempts_) {
        for (const auto& want : wants_of(attempt)) {
            const Attempt* ahead = attempt_of(want.occupant);
            if (attempt.stage == Stage::pending && ahead != nullptr && ahead->stage == Stage::pending)
                waited_for.push_back(attempt_numbers_[want.occupant]);
        }
        starts.push_back(waited_for.size());
    }
    each_strong_component({starts.data(), starts.size()}, {waited_for.data(), waited_for.size()},
                          [&](std::span<const Ordinal> group) { settle_group(group); });

    for (const auto unit : displaced_) field_.lift(unit);
    for (const auto& attempt : attempts_) {
        if (attempt.stage == Stage::entered) field_.lift(attempt.unit);
    }
    for (const auto& attempt : attempts_) {
        if (attempt.stage == Stage::entered) field_.stand(attempt.unit, attempt.to);
    }
}

}  // namespace yore::detail
