// Lifts each kind of grid to `Int3`, for which alone the steps are compiled.

#include "conflict/steps/step.hpp"

#include <yore/conflict/detail/steps.hpp>

namespace yore::detail {
namespace {

template <GridPlace Place>
Board<Int3> lifted_board(const Board<Place>& board) {
    if constexpr (std::same_as<Place, Int3>) {
        return board;
    } else {
        Board<Int3> ground{.wall = [&board](Int3 cell) { return !board.open(lowered<Place>(cell)); }};
        if (board.stackable) ground.stackable = [&board](Int3 cell) { return board.stacks(lowered<Place>(cell)); };
        return ground;
    }
}

template <GridPlace Place, UnitName Name>
Piece piece_of(const Unit<Place, Name>& unit, const Rules& rules) {
    Piece piece{.at = lifted(unit.at),
                .to = lifted(unit.to.value_or(unit.at)),
                .body = unit.body,
                .knockback = unit.knockback.value_or(rules.knockback),
                .solid = unit.solid,
                .prone = unit.prone,
                .is_flat = !std::same_as<Place, Int3>};
    if (unit.back) piece.back = lifted(*unit.back);
    return piece;
}

template <GridPlace Place, UnitName Name>
std::vector<Outcome<Place, Name>> resolve_lifted(std::span<const Unit<Place, Name>> units, const Rules& rules,
                                                 const Board<Place>& board, Dice& dice,
                                                 std::vector<Int3>* cells_asked) {
    std::vector<Piece> pieces;
    std::vector<Mover> movers;
    pieces.reserve(units.size());
    movers.reserve(units.size());
    for (const auto& unit : units) {
        pieces.push_back(piece_of(unit, rules));
        movers.push_back({unit.strength, unit.hold.value_or(unit.strength), unit.rank});
    }
    settle_pieces(pieces, movers, UnitSourceOf{units}, lifted_board(board), rules, dice, cells_asked);

    std::vector<Outcome<Place, Name>> outcomes;
    outcomes.reserve(units.size());
    for (std::size_t i = 0; i < units.size(); ++i) {
        outcomes.push_back({units[i].id, lowered<Place>(pieces[i].at), movers[i].result, movers[i].reason});
        if (movers[i].by != no_ordinal) outcomes.back().by = units[movers[i].by].id;
    }
    return outcomes;
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define YORE_RESOLVES_IN_STEPS(Place, Name)                                                                          \
    std::vector<Outcome<Place, Name>> resolve_in_steps(std::span<const Unit<Place, Name>> units, const Rules& rules, \
                                                       const Board<Place>& board, Dice& dice,                        \
                                                       std::vector<Int3>* cells_asked) {                             \
        return resolve_lifted(units, rules, board, dice, cells_asked);                                               \
    }
// NOLINTEND(bugprone-macro-parentheses)
YORE_RESOLVES_IN_STEPS(Int2, Id)
YORE_RESOLVES_IN_STEPS(Int2, std::string)
YORE_RESOLVES_IN_STEPS(Int3, Id)
YORE_RESOLVES_IN_STEPS(Int3, std::string)
YORE_RESOLVES_IN_STEPS(Location, Id)
YORE_RESOLVES_IN_STEPS(Location, std::string)
#undef YORE_RESOLVES_IN_STEPS

}  // namespace yore::detail
