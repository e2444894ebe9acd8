#include "conflict/steps/step.hpp"

#include <algorithm>

namespace yore::detail {

MoveStep::MoveStep(Field& field)
    : field_{field},
      resolution_{field.resolution},
      rules_{field.resolution.rules},
      attempt_numbers_(field.pieces.size(), no_ordinal),
      last_moved_(field.pieces.size()),
      in_row_(field.pieces.size()),
      firm_rows_{field} {
    attempts_.reserve(field.pieces.size());
    wants_.reserve(field.pieces.size());
}

void MoveStep::settle(std::span<const Ordinal> stacked) {
    stop_losers();
    settle_entries();
    if (rules_.occupied == Occupied::shove) take_turns_to_shove();
    make_room(stacked);

    for (const auto& attempt : attempts_) attempt_numbers_[attempt.unit] = no_ordinal;
    attempts_.clear();
    wants_.clear();
    displaced_.clear();
    ++number_;
}

SmallVector<Ordinal> MoveStep::occupants_before(const Attempt& attempt) {
    SmallVector<Ordinal> occupants;
    for (const auto& want : wants_of(attempt)) {
        if (want.occupant != no_ordinal &&
            std::find(occupants.begin(), occupants.end(), want.occupant) == occupants.end())
            occupants.push_back(want.occupant);
    }
    return occupants;
}

bool MoveStep::is_stronger(Ordinal a, Ordinal b) const {
    const auto movers = resolution_.movers;
    return movers[a].strength != movers[b].strength ? movers[a].strength > movers[b].strength
                                                    : resolution_.goes_first(a, b);
}

std::int64_t MoveStep::defence_against(const Attempt& attempt, Ordinal defender) {
    const auto wanted = wants_of(attempt);
    const auto beaten = [&](const Want& want) { return want.occupant == defender && want.beats_occupant; };
    const auto& mover = resolution_.movers[defender];
    return std::any_of(wanted.begin(), wanted.end(), beaten) ? mover.strength : mover.hold;
}

void MoveStep::stop(Attempt& attempt, Reason reason, Ordinal by) {
    attempt.stage = Stage::stopped;
    resolution_.block(attempt.unit, reason, by);
}

void MoveStep::let_in(Attempt& attempt) {
    attempt.stage = Stage::entered;
    last_moved_[attempt.unit] = number_;
    resolution_.movers[attempt.unit].let_in();
}

}  // namespace yore::detail
