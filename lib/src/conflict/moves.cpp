#include "conflict/field.hpp"

namespace yore::detail {
namespace {

/// Returns whether anybody is stacked or lying.
bool seat_occupants(Field& field) {
    bool untidy = false;
    for (Ordinal i = 0; i < field.size(); ++i) {
        const auto& mover = field.movers[i];
        untidy = untidy || mover.stance == Mover::Stance::lying;
        if (mover.stance != Mover::Stance::standing) continue;
        auto& occupant = field.sites[mover.at].occupant;
        if (occupant != no_ordinal) {
            untidy = true;
            field.use_throws(i, occupant);
        }
        if (occupant == no_ordinal || field.holds_better(i, occupant)) occupant = i;
    }
    return untidy;
}

void block_moves_onto_later_ranks(Field& field) {
    for (Ordinal i = 0; i < field.size(); ++i) {
        auto& to = field.movers[i].to;
        if (to == no_ordinal) continue;
        if (const auto occupant = field.sites[to].occupant; occupant != no_ordinal && field.goes_first(i, occupant)) {
            field.block(i, Reason::occupied, occupant);
            to = no_ordinal;
        }
    }
}

void let_in(Mover& mover) {
    mover.stage = Mover::Stage::settled;
    mover.result = Result::moved;
    mover.reason = Reason::none;
    mover.by = no_ordinal;
}

void displace(Field& field, Ordinal attacker, Ordinal defender) {
    let_in(field.movers[attacker]);
    field.block(defender, Reason::displaced, attacker);
    field.movers[defender].result = Result::dislodged;
}

constexpr auto is_pending = [](const Mover& mover) { return mover.stage == Mover::Stage::pending; };

/// At most one of a pair is the stronger, so the order in which the two are met does not matter.
void fight_head_on(Field& field) {
    for (const auto i : field.those_who(is_pending)) {
        const auto& mover = field.movers[i];
        if (!is_pending(mover)) continue;
        const auto other = field.sites[mover.to].occupant;
        if (other == no_ordinal || field.movers[other].to != mover.at || field.sites[mover.at].occupant != i) continue;
        if (field.displaces(i, other, field.movers[other].strength)) {
            displace(field, i, other);
            field.repeat_contest(field.sites[mover.at], other);
        } else {
            field.block(i, Reason::head_on, other);
        }
    }
}

/// Settles a winner whose place has no occupant, or one that is settled.
void try_to_enter(Field& field, Ordinal winner) {
    const auto occupant = field.sites[field.movers[winner].to].occupant;
    const bool vacated = occupant != no_ordinal && field.movers[occupant].result == Result::moved;
    if (occupant == no_ordinal || (vacated && field.rules.follow != Follow::never)) {
        let_in(field.movers[winner]);
    } else if (!vacated && field.displaces(winner, occupant, field.movers[occupant].hold)) {
        displace(field, winner, occupant);
    } else {
        field.block(winner, Reason::occupied, occupant);
    }
}

/// Each winner waits on at most one occupant, and each occupant keeps at most one winner waiting. So winners form
/// plain queues and rings: walk to the head, and settle them on the way back, where `Site::winner` leads.
void advance_queue(Field& field, Ordinal last) {
    auto head = last;
    std::size_t length = 1;
    bool ring = false;
    for (;; ++length) {
        const auto ahead = field.sites[field.movers[head].to].occupant;
        ring = ahead == last;
        if (ring || ahead == no_ordinal || !is_pending(field.movers[ahead])) break;
        head = ahead;
    }
    // A ring of two gets this far only if swaps are allowed.
    const bool turns = length == 2 || field.rules.rotate;
    for (auto i = head;; i = field.sites[field.movers[i].at].winner) {
        if (!ring) {
            try_to_enter(field, i);
        } else if (turns) {
            let_in(field.movers[i]);
        } else {
            field.block(i, Reason::ring, no_ordinal);
        }
        if (i == last) return;
    }
}

}  // namespace

void settle_moves(std::span<Mover> movers, Ordinal places, const Cast& cast, Terrain& terrain, const Rules& rules,
                  Dice& dice) {
    Field field{movers, places, cast, rules, dice};
    const bool untidy = seat_occupants(field);
    if (rules.follow == Follow::earlier) block_moves_onto_later_ranks(field);
    field.hold_contests();
    if (rules.swap == Swap::block) fight_head_on(field);
    for (const auto i : field.those_who(is_pending)) {
        if (is_pending(movers[i])) advance_queue(field, i);
    }
    if (untidy || rules.occupied == Occupied::push) give_way(field, terrain, untidy);
}

}  // namespace yore::detail
