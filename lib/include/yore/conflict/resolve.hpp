#pragma once

#include <yore/conflict/board.hpp>
#include <yore/conflict/detail/core.hpp>
#include <yore/conflict/detail/steps.hpp>
#include <yore/conflict/detail/terrain.hpp>
#include <yore/conflict/rules.hpp>
#include <yore/conflict/unit.hpp>

#include <array>
#include <span>
#include <type_traits>
#include <vector>

namespace yore {
namespace detail {

template <AnyPlace Place, UnitName Name>
void check_ids_differ(std::span<const Unit<Place, Name>> units, const UnitSource& source) {
    if (source.in_id_order) return;
    // A handful is sooner compared in pairs than hashed.
    if (units.size() <= 12) {
        for (Ordinal i = 1; i < units.size(); ++i) {
            for (Ordinal first = 0; first < i; ++first) {
                if (same_id(units[first].id, units[i].id)) refuse_duplicate("units", first, source.contender(i));
            }
        }
        return;
    }
    Numbering<decltype(key_of(Name{}))> ids;
    ids.reserve(units.size());
    for (Ordinal i = 0; i < units.size(); ++i) {
        if (const auto first = ids.number(key_of(units[i].id)); first != i) {
            refuse_duplicate("units", first, source.contender(i));
        }
    }
}

/// Settles at once what the board alone decides: walls, stackable places and units that are not solid.
template <AnyPlace Place, UnitName Name>
[[YORE_ALWAYS_INLINE]] inline void enlist(Mover& mover, const Unit<Place, Name>& unit, const Board<Place>& board,
                                          Places<Place>& places) {
    mover.strength = unit.strength;
    mover.hold = unit.hold.value_or(unit.strength);
    mover.rank = unit.rank;
    mover.at = places.number(unit.at);
    if (unit.solid && !board.stacks(unit.at))
        mover.stance = unit.prone ? Mover::Stance::lying : Mover::Stance::standing;
    if (!unit.to) return;
    const auto to = places.number(*unit.to);
    const bool moves = to != mover.at;
    if (!board.open(*unit.to)) {
        mover.result = moves ? Result::blocked : Result::held;
        mover.reason = moves ? Reason::wall : Reason::none;
    } else if (!unit.solid || board.stacks(*unit.to)) {
        mover.result = moves ? Result::moved : Result::held;
    } else {
        mover.to = moves ? to : no_ordinal;
    }
}

/// Converts to an outcome, so that a vector builds it in place and no name is copied twice.
template <AnyPlace Place, UnitName Name>
struct Ending {
    std::span<const Unit<Place, Name>> units;
    const Places<Place>& places;
    const Unit<Place, Name>& unit;
    const Mover& mover;

    [[YORE_ALWAYS_INLINE]] operator Outcome<Place, Name>() const {
        // Who moves is as good as random, so a look-up beats a branch.
        const std::array<const Place*, 2> ends{&unit.at, unit.to ? &*unit.to : &unit.at};
        const auto& unforced = *ends[mover.result == Result::moved ? 1 : 0];
        return {unit.id, mover.result == Result::forced ? places[mover.to] : unforced, mover.result, mover.reason,
                mover.by != no_ordinal ? std::optional<Name>{units[mover.by].id} : std::optional<Name>{}};
    }
};

template <AnyPlace Place, UnitName Name>
[[nodiscard]] std::vector<Outcome<Place, Name>> resolve_or_refuse_steps(std::span<const Unit<Place, Name>> units,
                                                                        [[maybe_unused]] const UnitSource& source,
                                                                        const Rules& rules,
                                                                        [[maybe_unused]] const Board<Place>& board,
                                                                        [[maybe_unused]] Dice& dice) {
    if constexpr (GridPlace<Place>) {
        return resolve_in_steps(units, rules, board, dice, nullptr);
    } else {
        for (Ordinal i = 0; i < units.size(); ++i) {
            if (needs_steps(units[i])) refuse_unit_on_graph(source.contender(i), units[i].body);
        }
        refuse_rules_on_graph(rules);
    }
}

template <AnyPlace Place, UnitName Name>
[[nodiscard]] std::vector<Outcome<Place, Name>> resolve_with(std::span<const Unit<Place, Name>> units,
                                                             const Rules& rules, const Board<Place>& board,
                                                             Dice& dice) {
    const UnitSourceOf source{units};
    check_ids_differ(units, source);
    if (needs_steps(rules)) return resolve_or_refuse_steps(units, source, rules, board, dice);
    auto places = places_of(units);
    std::vector<Mover> movers(units.size());
    auto mover = movers.begin();
    for (const auto& unit : units) {
        // Here it costs no pass of its own.
        if (needs_steps(unit)) [[unlikely]]
            return resolve_or_refuse_steps(units, source, rules, board, dice);
        enlist(*mover++, unit, board, places);
    }

    TerrainOf<Place, Name> terrain{units, board, places};
    settle_moves(movers, places.size(), source, terrain, rules, dice);

    std::vector<Outcome<Place, Name>> outcomes;
    outcomes.reserve(units.size());
    mover = movers.begin();
    for (const auto& unit : units) outcomes.emplace_back(Ending<Place, Name>{units, places, unit, *mover++});
    return outcomes;
}

}  // namespace detail

/// Where each unit ends when all move at once, and why: one outcome for each, in the order of `units`.
///
/// A pure function, whose answer never depends on that order. It takes O(units) without recursion; those who give way
/// are also sorted, and search up to `rules.reach` steps. A unit that starts in a wall may stay or leave.
/// With bodies, shoves, knock-back or sweeps it takes O(n log n) in the cells covered and stepped through.
/// Throws `Error` if two units have one id, if a rule or a body makes no sense, or if a graph is asked for any of
/// those.
template <AnyPlace Place, UnitName Name>
[[nodiscard]] std::vector<Outcome<Place, Name>> resolve(std::span<const Unit<Place, Name>> units,
                                                        const Rules& rules = {},
                                                        const Board<std::type_identity_t<Place>>& board = {},
                                                        Luck luck = {}) {
    detail::Dice dice{luck, {}};
    return detail::resolve_with(units, rules, board, dice);
}

template <AnyPlace Place, UnitName Name>
[[nodiscard]] std::vector<Outcome<Place, Name>> resolve(const std::vector<Unit<Place, Name>>& units,
                                                        const Rules& rules = {},
                                                        const Board<std::type_identity_t<Place>>& board = {},
                                                        Luck luck = {}) {
    return resolve(std::span{units}, rules, board, luck);
}

}  // namespace yore
