#pragma once

#include "conflict/resolution.hpp"
#include "types/body_cells.hpp"

#include <yore/conflict/board.hpp>

#include <vector>

namespace yore::detail {

/// What a `Mover` leaves out of a unit on a grid.
struct Piece {
    Int3 at;  ///< Follows the unit as it moves.
    Int3 to;
    std::optional<Int3> back;
    Body body;
    int knockback = 1;
    bool solid = true;
    bool prone = false;    ///< Until it stands.
    bool is_flat = false;  ///< Its z is no direction.

    /// If so it jumps, and drives nobody onwards.
    [[nodiscard]] bool changes_level() const { return is_flat && at.z != to.z; }
};

/// Who stands on which cell. It lasts for all the steps of a turn, so that a step costs only what moves in it.
class Field {
public:
    Field(Resolution& all, std::span<Piece> units, const Board<Int3>& ground);

    [[nodiscard]] BodyCells cells(Ordinal unit, Int3 corner) const { return cells_of(pieces[unit].body, corner); }
    /// Whether every cell that `unit` would cover there is open.
    [[nodiscard]] bool fits(Ordinal unit, Int3 corner) const;

    [[nodiscard]] Ordinal stander(Int3 cell) { return stander_of(cell); }
    /// The first who stands where `unit` would be.
    [[nodiscard]] Ordinal stander_under(Ordinal unit, Int3 corner);
    /// Whether it fits there and nobody stands in the way, itself included.
    [[nodiscard]] bool has_room(Ordinal unit, Int3 corner) {
        return fits(unit, corner) && stander_under(unit, corner) == no_ordinal;
    }

    /// Puts a unit that occupies nothing on cells that have no stander.
    void stand(Ordinal unit, Int3 corner);
    /// Frees the cells that it occupies, if any.
    void lift(Ordinal unit);
    [[nodiscard]] bool stands(Ordinal unit) const { return standing_[unit]; }

    /// Appends every cell of which it was asked who stands there. No unit elsewhere could have mattered.
    void add_cells_asked(std::vector<Int3>& cells) const;

    Resolution& resolution;
    std::span<Piece> pieces;
    const Board<Int3>& board;

private:
    static constexpr Ordinal unasked = no_ordinal - 1;

    [[YORE_ALWAYS_INLINE]] Ordinal& stander_of(Int3 cell) {
        const auto number = cells_.number(cell);
        if (number == standers_.size()) standers_.resize(number + 1, unasked);
        Ordinal& stander = standers_[number];
        if (stander == unasked) stander = no_ordinal;
        return stander;
    }

    Places<Int3> cells_;
    std::vector<Ordinal> standers_;
    std::vector<bool> standing_;
};

/// The summed hold of some defenders, against one attacker's strength.
class Resistance {
public:
    Resistance(const Resolution& resolution, Ordinal attacker)
        : resolution_{resolution}, attacker_{attacker}, spare_{resolution.movers[attacker].strength} {}

    void add(Ordinal defender, std::int64_t defence);
    [[nodiscard]] bool is_overcome() const;
    /// Whether it will not be overcome, whoever else is added.
    [[nodiscard]] bool is_final() const { return count_ > 1 && spare_ < 0; }

private:
    const Resolution& resolution_;
    Ordinal attacker_;
    std::int64_t spare_;  ///< Stops falling once it is below 0, and so cannot overflow.
    std::int64_t latest_ = 0;
    std::size_t count_ = 0;
    bool wins_ties_ = true;
};

}  // namespace yore::detail
