#include "conflict/resolution.hpp"

namespace yore::detail {
namespace {

/// Returns whether anybody is stacked or lying.
bool seat_occupants(Resolution& resolution) {
    bool untidy = false;
    for (Ordinal i = 0; i < resolution.size(); ++i) {
        const auto& mover = resolution.movers[i];
        untidy = untidy || mover.stance == Mover::Stance::lying;
        if (mover.stance != Mover::Stance::standing) continue;
        auto& occupant = resolution.sites[mover.at].occupant;
        if (occupant != no_ordinal) {
            untidy = true;
            resolution.use_throws(i, occupant);
        }
        if (occupant == no_ordinal || resolution.holds_better(i, occupant)) occupant = i;
    }
    return untidy;
}

void block_moves_onto_later_ranks(Resolution& resolution) {
    for (Ordinal i = 0; i < resolution.size(); ++i) {
        auto& to = resolution.movers[i].to;
        if (to == no_ordinal) continue;
        if (const auto occupant = resolution.sites[to].occupant;
            occupant != no_ordinal && resolution.goes_first(i, occupant)) {
            resolution.block(i, Reason::occupied, occupant);
            to = no_ordinal;
        }
    }
}

void displace(Resolution& resolution, Ordinal attacker, Ordinal defender) {
    resolution.movers[attacker].let_in();
    resolution.block(defender, Reason::displaced, attacker);
    resolution.movers[defender].result = Result::dislodged;
}

constexpr auto is_pending = [](const Mover& mover) { return mover.stage == Mover::Stage::pending; };

/// At most one of a pair is the stronger, so the order in which the two are met does not matter.
void fight_head_on(Resolution& resolution) {
    for (const auto i : resolution.those_who(is_pending)) {
        const auto& mover = resolution.movers[i];
        if (!is_pending(mover)) continue;
        const auto other = resolution.sites[mover.to].occupant;
        if (other == no_ordinal || resolution.movers[other].to != mover.at || resolution.sites[mover.at].occupant != i)
            continue;
        if (resolution.displaces(i, other, resolution.movers[other].strength)) {
            displace(resolution, i, other);
            resolution.repeat_contest(resolution.sites[mover.at], other);
        } else {
            resolution.block(i, Reason::head_on, other);
        }
    }
}

/// Settles a winner whose place has no occupant, or one that is settled.
void try_to_enter(Resolution& resolution, Ordinal winner) {
    const auto occupant = resolution.sites[resolution.movers[winner].to].occupant;
    const bool vacated = occupant != no_ordinal && resolution.movers[occupant].result == Result::moved;
    if (occupant == no_ordinal || (vacated && resolution.rules.follow != Follow::never)) {
        resolution.movers[winner].let_in();
    } else if (!vacated && resolution.displaces(winner, occupant, resolution.movers[occupant].hold)) {
        displace(resolution, winner, occupant);
    } else {
        resolution.block(winner, Reason::occupied, occupant);
    }
}

/// Each winner waits on at most one occupant, and each occupant keeps at most one winner waiting. So winners form
/// plain queues and rings: walk to the head, and settle them on the way back, where `Site::winner` leads.
void advance_queue(Resolution& resolution, Ordinal last) {
    auto head = last;
    std::size_t length = 1;
    bool ring = false;
    for (;; ++length) {
        const auto ahead = resolution.sites[resolution.movers[head].to].occupant;
        ring = ahead == last;
        if (ring || ahead == no_ordinal || !is_pending(resolution.movers[ahead])) break;
        head = ahead;
    }
    // A ring of two gets this far only if swaps are allowed.
    const bool turns = length == 2 || resolution.rules.rotate;
    for (auto i = head;; i = resolution.sites[resolution.movers[i].at].winner) {
        if (!ring) {
            try_to_enter(resolution, i);
        } else if (turns) {
            resolution.movers[i].let_in();
        } else {
            resolution.block(i, Reason::ring, no_ordinal);
        }
        if (i == last) return;
    }
}

}  // namespace

void settle_moves(std::span<Mover> movers, Ordinal places, const UnitSource& source, Terrain& terrain,
                  const Rules& rules, Dice& dice) {
    Resolution resolution{movers, places, source, rules, dice};
    const bool untidy = seat_occupants(resolution);
    if (rules.follow == Follow::earlier) block_moves_onto_later_ranks(resolution);
    resolution.hold_contests();
    if (rules.swap == Swap::block) fight_head_on(resolution);
    for (const auto i : resolution.those_who(is_pending)) {
        if (is_pending(movers[i])) advance_queue(resolution, i);
    }
    if (untidy || rules.occupied == Occupied::push) give_way(resolution, terrain, untidy);
}

}  // namespace yore::detail
