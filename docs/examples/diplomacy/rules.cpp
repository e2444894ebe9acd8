// When an order succeeds. Each rule is a plain function that asks for the results of other orders, and
// `yore::adjudicate` finds the order in which to work them out.

#include "diplomacy.hpp"

#include <yore/conflict/orders.hpp>

#include <algorithm>

namespace diplomacy {
namespace {

using yore::Id;

/// The rules, for one run of one order's function.
struct Rules {
    const yore::View& world;
    const Map& map;
    yore::Ask<Id>& succeeds;

    [[nodiscard]] bool order_succeeds(Id unit) const {
        if (world.has(unit, attacks)) return move_succeeds(unit);
        if (world.has(unit, supports)) return support_is_given(unit);
        return std::ranges::none_of(attackers_of(unit), std::ref(succeeds));
    }

    [[nodiscard]] bool move_succeeds(Id unit) const {
        if (!has_path(unit)) return false;
        const int attack = attack_strength(unit);
        const auto opponent = head_to_head(unit);
        if (attack <= (opponent ? strength(*opponent) : hold_strength(defender_against(unit)))) return false;
        return std::ranges::all_of(world.where(attacks, world.at(unit, attacks)),
                                   [&](Id rival) { return rival == unit || attack > prevent_strength(rival); });
    }

    /// Any foreign attack cuts a support. One from the place that the support is aimed at must dislodge it.
    [[nodiscard]] bool support_is_given(Id unit) const {
        return std::ranges::none_of(attackers_of(unit), [&](Id attacker) {
            if (allied(attacker, unit)) return false;
            const bool from_target = world.get(unit, supports_into) == world.at(attacker, province);
            return from_target ? succeeds(attacker) : has_path(attacker);
        });
    }

    /// No power dislodges its own unit, or helps another to.
    [[nodiscard]] int attack_strength(Id unit) const {
        const auto defender = defender_against(unit);
        if (!defender || (!head_to_head(unit) && leaves(*defender))) return strength(unit);
        return allied(unit, *defender) ? 0 : strength(unit, world.at(*defender, power));
    }

    [[nodiscard]] int hold_strength(std::optional<Id> unit) const {
        if (!unit || leaves(*unit)) return 0;
        return world.has(*unit, attacks) ? 1 : strength(*unit);
    }

    /// With which a move keeps others out of its destination.
    [[nodiscard]] int prevent_strength(Id unit) const {
        if (!has_path(unit)) return 0;
        const auto opponent = head_to_head(unit);
        return opponent && succeeds(*opponent) ? 0 : strength(unit);
    }

    [[nodiscard]] int strength(Id unit, const std::string& without_power = {}) const {
        const auto counts = [&](Id supporter) {
            return world.get(supporter, supports_into) == world.get(unit, attacks) &&
                   world.at(supporter, power) != without_power && succeeds(supporter);
        };
        return 1 + static_cast<int>(std::ranges::count_if(world.where(supports, unit), counts));
    }

    /// The unit that comes the other way, unless either passes the other by sea.
    [[nodiscard]] std::optional<Id> head_to_head(Id unit) const {
        const auto other = defender_against(unit);
        if (!other || world.get(*other, attacks) != world.at(unit, province)) return std::nullopt;
        return goes_by_sea(unit) || goes_by_sea(*other) ? std::nullopt : other;
    }

    /// An army that could walk takes a convoy if its own power offers one and that holds.
    [[nodiscard]] bool goes_by_sea(Id unit) const {
        if (world.has(unit, needs_convoy)) return true;
        const auto own = [&](Id carrier) { return allied(carrier, unit); };
        return std::ranges::any_of(world.where(convoys, unit), own) && is_convoyed(unit);
    }

    [[nodiscard]] bool has_path(Id unit) const { return !world.has(unit, needs_convoy) || is_convoyed(unit); }

    [[nodiscard]] bool is_convoyed(Id unit) const {
        return sea_route(world, map, world.at(unit, province), world.at(unit, attacks),
                         [&](Id carrier) { return world.get(carrier, convoys) == unit && succeeds(carrier); });
    }

    [[nodiscard]] bool leaves(Id unit) const { return world.has(unit, attacks) && succeeds(unit); }
    [[nodiscard]] bool allied(Id one, Id other) const { return world.at(one, power) == world.at(other, power); }
    [[nodiscard]] std::vector<Id> attackers_of(Id unit) const { return world.where(attacks, world.at(unit, province)); }
    [[nodiscard]] std::optional<Id> defender_against(Id unit) const { return unit_in(world, world.at(unit, attacks)); }
};

/// Szykman's rule: the convoys in a paradox carry nobody. A cycle with no convoy is a ring of moves, and it turns.
void break_cycle(const yore::View& world, yore::OrderCycle<Id>& cycle) {
    const auto is_convoy = [&](Id unit) { return world.has(unit, convoys); };
    const bool paradox = std::ranges::any_of(cycle.orders(), is_convoy);
    for (const Id unit : cycle.orders()) {
        if (paradox && is_convoy(unit)) cycle.settle(unit, false);
        if (!paradox && world.has(unit, attacks)) cycle.settle(unit, true);
    }
}

}  // namespace

void carry_out_orders(yore::Draft& next, const Map& map) {
    const auto results = yore::adjudicate(
        next.ids(), [&](Id unit, yore::Ask<Id>& ask) { return Rules{next, map, ask}.order_succeeds(unit); },
        [&](yore::OrderCycle<Id>& cycle) { break_cycle(next, cycle); });

    for (const auto [unit, target] : next.query(attacks)) {
        const auto defender = unit_in(next, target);
        if (!results[unit] || !defender || (next.has(*defender, attacks) && results[*defender])) continue;
        next.because("dislodged", unit);
        next.set(*defender, dislodged_by, unit);
    }
    next.because("orders");
    for (const Id unit : next.ids()) {
        // A convoy in a paradox has done as it was told, if it is still there.
        const bool done = next.has(unit, convoys) ? !next.has(unit, dislodged_by) : results[unit];
        next.set(unit, succeeded, done && !next.has(unit, void_order));
        next.set(unit, rested_on, results.rests_on(unit));
        if (!done || !next.has(unit, attacks)) continue;
        next.set(unit, region, next.at(unit, destination));
        next.set(unit, province, next.at(unit, attacks));
    }
}

}  // namespace diplomacy
