#pragma once

#include <yore/conflict/board.hpp>
#include <yore/conflict/core.hpp>
#include <yore/conflict/rules.hpp>
#include <yore/conflict/terrain.hpp>
#include <yore/conflict/unit.hpp>

#include <span>
#include <type_traits>
#include <vector>

namespace yore {
namespace detail {

template <AnyPlace Place, UnitName Name>
void check_ids_differ(std::span<const Unit<Place, Name>> units, const Cast& cast) {
    if (cast.in_id_order) return;
    Numbering<decltype(key_of(Name{}))> ids;
    ids.reserve(units.size());
    for (Ordinal i = 0; i < units.size(); ++i) {
        if (const auto first = ids.number(key_of(units[i].id)); first != i) {
            refuse_duplicate("units", first, cast.contender(i));
        }
    }
}

/// Settles at once what the board alone decides: walls, stackable places and units that are not solid.
template <AnyPlace Place, UnitName Name>
void enlist(Mover& mover, const Unit<Place, Name>& unit, const Board<Place>& board, Places<Place>& places) {
    mover.strength = unit.strength;
    mover.hold = unit.hold.value_or(unit.strength);
    mover.rank = unit.rank;
    mover.at = places.number(unit.at);
    if (unit.solid && !board.stacks(unit.at))
        mover.stance = unit.prone ? Mover::Stance::lying : Mover::Stance::standing;
    if (!unit.moves()) return;
    if (!board.open(*unit.to)) {
        mover.result = Result::blocked;
        mover.reason = Reason::wall;
    } else if (!unit.solid || board.stacks(*unit.to)) {
        mover.result = Result::moved;
    } else {
        mover.to = places.number(*unit.to);
    }
}

}  // namespace detail

/// Where each unit ends when all move at once, and why: one outcome for each, in the order of `units`.
///
/// A pure function, whose answer never depends on that order. It takes O(units) without recursion; those who give way
/// are also sorted, and search up to `rules.reach` steps. A unit that starts in a wall may stay or leave.
/// Throws `Error` if two units have one id, or if `reach` or `die` makes no sense.
template <AnyPlace Place, UnitName Name>
[[nodiscard]] std::vector<Outcome<Place, Name>> resolve(std::span<const Unit<Place, Name>> units,
                                                        const Rules& rules = {},
                                                        const Board<std::type_identity_t<Place>>& board = {},
                                                        Luck luck = {}) {
    const detail::CastOf cast{units};
    detail::check_ids_differ(units, cast);
    detail::Places<Place> places{units};
    std::vector<detail::Mover> movers;
    movers.reserve(units.size());
    for (const auto& unit : units) detail::enlist(movers.emplace_back(), unit, board, places);

    detail::TerrainOf<Place, Name> terrain{units, board, places};
    detail::settle_moves(movers, places.size(), cast, terrain, rules, luck);

    std::vector<Outcome<Place, Name>> outcomes(units.size());
    for (std::size_t i = 0; i < units.size(); ++i) {
        const auto& mover = movers[i];
        auto& outcome = outcomes[i];
        outcome.id = units[i].id;
        outcome.at = mover.result == Result::moved ? *units[i].to : units[i].at;
        if (mover.result == Result::forced) outcome.at = places[mover.to];
        outcome.result = mover.result;
        outcome.reason = mover.reason;
        if (mover.by != detail::no_ordinal) outcome.by = units[mover.by].id;
    }
    return outcomes;
}

template <AnyPlace Place, UnitName Name>
[[nodiscard]] std::vector<Outcome<Place, Name>> resolve(const std::vector<Unit<Place, Name>>& units,
                                                        const Rules& rules = {},
                                                        const Board<std::type_identity_t<Place>>& board = {},
                                                        Luck luck = {}) {
    return resolve(std::span{units}, rules, board, luck);
}

}  // namespace yore
