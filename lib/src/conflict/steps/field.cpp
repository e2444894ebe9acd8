#include "conflict/steps/field.hpp"

#include <algorithm>

namespace yore::detail {

Field::Field(Resolution& all, std::span<Piece> units, const Board<Int3>& ground)
    : resolution{all}, pieces{units}, board{ground}, standing_(units.size()) {
    cells_.reserve((2 * units.size()) + 16);
    standers_.reserve((2 * units.size()) + 16);
}

bool Field::fits(Ordinal unit, Int3 corner) const {
    const Body body = pieces[unit].body;
    if (!shifted(corner, {body.width - 1, body.height - 1, body.depth - 1})) return false;
    const auto covered = cells(unit, corner);
    return std::all_of(covered.begin(), covered.end(), [&](Int3 cell) { return board.open(cell); });
}

Ordinal& Field::stander_of(Int3 cell) {
    const auto number = cells_.number(cell);
    if (number == standers_.size()) standers_.push_back(no_ordinal);
    return standers_[number];
}

Ordinal Field::stander_under(Ordinal unit, Int3 corner) {
    for (const auto cell : cells(unit, corner)) {
        if (const auto other = stander(cell); other != no_ordinal) return other;
    }
    return no_ordinal;
}

void Field::stand(Ordinal unit, Int3 corner) {
    pieces[unit].at = corner;
    pieces[unit].prone = false;
    standing_[unit] = true;
    for (const auto cell : cells(unit, corner)) {
        if (!board.stacks(cell)) stander_of(cell) = unit;
    }
}

void Field::lift(Ordinal unit) {
    if (!standing_[unit]) return;
    standing_[unit] = false;
    for (const auto cell : cells(unit, pieces[unit].at)) stander_of(cell) = no_ordinal;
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
