#include "conflict/steps/step.hpp"

#include <yore/conflict/detail/steps.hpp>
#include <yore/types/error.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace yore::detail {
namespace {

/// A mover that has steps left.
struct Traveller {
    Ordinal unit;
    Path path;
};

constexpr const char* needs_a_grid = "which needs a grid, but these places are the nodes of a graph";

std::string knockback_range(int found) { return fmt::format("from 1 to {}, found {}", longest_path, found); }

[[noreturn]] void refuse_unit(const Contender& unit, const std::string& cause) {
    throw Error{fmt::format("unit {} {}", id_text(unit), cause)};
}

std::vector<Traveller> travellers_of(const Resolution& resolution, std::span<const Piece> pieces) {
    std::vector<Traveller> travellers;
    travellers.reserve(pieces.size());
    for (Ordinal i = 0; i < pieces.size(); ++i) {
        const auto& piece = pieces[i];
        const auto refuse = [&](const std::string& cause) { refuse_unit(resolution.source.contender(i), cause); };
        if (piece.body != Body{} && !flaw_of(piece.body).empty()) refuse("has a body that " + flaw_of(piece.body));
        if (piece.body.depth > 1 && piece.is_flat) refuse("has a body with a depth, which needs places that are Int3");
        if (piece.knockback < 1 || piece.knockback > longest_path)
            refuse("must have a knockback " + knockback_range(piece.knockback));
        const Path path{piece.at, piece.to, resolution.rules.sweep && !piece.changes_level()};
        if (path.steps() > longest_path)
            refuse(fmt::format("would sweep {} cells, and the limit is {}", path.steps(), longest_path));
        if (path.steps() > 0) travellers.push_back({i, path});
    }
    return travellers;
}

/// The solid units that are prone, or those that are not, in order of hold.
std::vector<Ordinal> solid_by_hold(const Field& field, bool prone) {
    std::vector<Ordinal> units;
    for (Ordinal i = 0; i < field.pieces.size(); ++i) {
        if (field.pieces[i].solid && field.pieces[i].prone == prone) units.push_back(i);
    }
    const auto holds_better = [&](Ordinal a, Ordinal b) { return field.resolution.holds_better(a, b); };
    if (!std::is_sorted(units.begin(), units.end(), holds_better)) std::sort(units.begin(), units.end(), holds_better);
    return units;
}

/// Returns those who are stacked.
std::vector<Ordinal> seat_pieces(Field& field) {
    std::vector<Ordinal> stacked;
    for (const auto i : solid_by_hold(field, false)) {
        if (const auto occupant = field.stander_under(i, field.pieces[i].at); occupant != no_ordinal) {
            field.resolution.use_throws(i, occupant);
            stacked.push_back(i);
        } else {
            field.stand(i, field.pieces[i].at);
        }
    }
    return stacked;
}

void raise_the_prone(Field& field) {
    const auto lying = solid_by_hold(field, true);
    std::vector<bool> got_up(lying.empty() ? 0 : field.pieces.size());
    for (const auto i : lying) {
        const auto stander = field.stander_under(i, field.pieces[i].at);
        got_up[i] = stander == no_ordinal;
        if (got_up[i]) {
            field.stand(i, field.pieces[i].at);
        } else {
            field.resolution.keep_prone(i, stander, got_up[stander]);
        }
    }
}

}  // namespace

void settle_pieces(std::span<Piece> pieces, std::span<Mover> movers, const UnitSource& source, const Board<Int3>& board,
                   const Rules& rules, Dice& dice, std::vector<Int3>* cells_asked) {
    Resolution resolution{movers, 0, source, rules, dice};
    if (rules.knockback < 1 || rules.knockback > longest_path)
        throw Error{"the rule \"knockback\" must be " + knockback_range(rules.knockback)};
    auto travellers = travellers_of(resolution, pieces);
    Field field{resolution, pieces, board};
    auto stacked = seat_pieces(field);
    MoveStep step{field};
    for (std::int64_t number = 1; number == 1 || !travellers.empty(); ++number) {
        for (const auto& [unit, path] : travellers) step.add(unit, path[number]);
        step.settle(stacked);
        stacked.clear();
        std::erase_if(travellers, [&](const Traveller& one) {
            return one.path.steps() == number || movers[one.unit].result != Result::moved;
        });
    }
    raise_the_prone(field);
    if (cells_asked != nullptr) field.add_cells_asked(*cells_asked);
}

void refuse_unit_on_graph(const Contender& unit, Body body) {
    refuse_unit(unit, fmt::format("has a {}, {}", body != Body{} ? "body" : "knockback", needs_a_grid));
}

void refuse_rules_on_graph(const Rules& rules) {
    const char* rule = rules.occupied == Occupied::shove ? "occupied: shove" : "knockback";
    throw Error{fmt::format("the rules ask for \"{}\", {}", rules.sweep ? "sweep" : rule, needs_a_grid)};
}

}  // namespace yore::detail
