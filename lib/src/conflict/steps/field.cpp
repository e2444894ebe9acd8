#include "conflict/steps/field.hpp"

#include <algorithm>

namespace yore::detail {

namespace {

std::optional<Int3> far_corner(Body body, Int3 corner) {
    return shifted(corner, {body.width - 1, body.height - 1, body.depth - 1});
}

Places<Int3> places_under(std::span<const Piece> pieces) {
    constexpr std::size_t most = std::size_t{1} << 24U;
    std::size_t covered = 0;
    for (const auto& piece : pieces)
        covered = std::min(most, covered + (std::size_t{piece.body.width} * piece.body.height * piece.body.depth));
    return {2 * covered, [&](auto visit) {
                for (const auto& piece : pieces) {
                    visit(piece.at);
                    visit(far_corner(piece.body, piece.at).value_or(piece.at));
                }
            }};
}

}  // namespace

Field::Field(Resolution& all, std::span<Piece> units, const Board<Int3>& ground)
    : resolution{all},
      pieces{units},
      board{ground},
      cells_{places_under(units)},
      standers_(cells_.size(), unasked),
      standing_(units.size()) {}

bool Field::fits(Ordinal unit, Int3 corner) const {
    const Body body = pieces[unit].body;
    return far_corner(body, corner) && all_cells(body, corner, [&](Int3 cell) { return board.open(cell); });
}

Ordinal Field::stander_under(Ordinal unit, Int3 corner) {
    Ordinal other = no_ordinal;
    all_cells(pieces[unit].body, corner, [&](Int3 cell) { return (other = stander(cell)) == no_ordinal; });
    return other;
}

void Field::stand(Ordinal unit, Int3 corner) {
    pieces[unit].at = corner;
    pieces[unit].prone = false;
    standing_[unit] = true;
    each_cell(pieces[unit].body, corner, [&](Int3 cell) {
        if (!board.stacks(cell)) stander_of(cell) = unit;
    });
}

void Field::lift(Ordinal unit) {
    if (!standing_[unit]) return;
    standing_[unit] = false;
    each_cell(pieces[unit].body, pieces[unit].at, [&](Int3 cell) { stander_of(cell) = no_ordinal; });
}

void Field::add_cells_asked(std::vector<Int3>& cells) const {
    for (Ordinal number = 0; number < standers_.size(); ++number) {
        if (standers_[number] != unasked) cells.push_back(cells_[number]);
    }
}

void Resistance::add(Ordinal defender, std::int64_t defence) {
    resolution_.use_throws(attacker_, defender);
    if (spare_ >= 0) spare_ -= std::max<std::int64_t>(defence, 0);
    latest_ = defence;
    ++count_;
    wins_ties_ = wins_ties_ && resolution_.goes_first(attacker_, defender);
}

bool Resistance::is_overcome() const {
    const auto margin = count_ == 1 ? resolution_.movers[attacker_].strength - latest_ : spare_;
    return margin > 0 || (margin == 0 && wins_ties_ && resolution_.rules.contest == Contest::roll);
}

}  // namespace yore::detail
