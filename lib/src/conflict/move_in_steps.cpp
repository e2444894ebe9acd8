#include "conflict/steps/path.hpp"
#include "types/body_cells.hpp"

#include <yore/conflict/movement.hpp>

#include <algorithm>
#include <unordered_set>

namespace yore {

// The resolver is run on the units found so far, and says which cells it asked about. Once those hold no further unit,
// its answer is the one that the whole world would give.
template <AnyPlace Place>
Move<Place> Movement<Place>::move_in_steps(Draft& next, Id id, const Place& from, const Place& to) const {
    Units units;
    std::unordered_set<Id> known;
    std::vector<Int3> asked;
    const auto admit = [&](Id one) {
        if (!known.insert(one).second) return;
        enlist(units, next, one, next.at(one, position));
        read_body_and_knockback(next, std::span{&units.back(), 1});
        // Its own cells, and those of a whole row, are worth a look before the resolver has to ask.
        const Int3 onwards = detail::direction_between(detail::lifted(from), detail::lifted(to));
        for (const Int3 cell : detail::cells_of(units.back().body, detail::lifted(units.back().at))) {
            asked.push_back(cell);
            const auto beyond =
                rules.occupied == Occupied::shove && one != id ? detail::shifted(cell, onwards) : std::nullopt;
            if (beyond) asked.push_back(*beyond);
        }
    };
    admit(id);
    units[0].to = to;
    // Somebody who lies prone is in nobody's way, and tries to get up only where the move starts or would end.
    auto ends_of_move = detail::cells_of(units[0].body, detail::lifted(from));
    for (const Int3 cell : detail::cells_of(units[0].body, detail::lifted(to))) ends_of_move.push_back(cell);
    asked.assign(ends_of_move.begin(), ends_of_move.end());

    detail::Numbering<Int3> searched;
    const auto finds_more = [&] {
        const auto before = units.size();
        while (!asked.empty()) {
            const Int3 cell = asked.back();
            asked.pop_back();
            if (const auto count = searched.size(); searched.number(cell) != count) continue;
            const bool is_end = std::find(ends_of_move.begin(), ends_of_move.end(), cell) != ends_of_move.end();
            next.each_where(position, detail::lowered<Place>(cell), [&](Id other) {
                if (is_solid(next, other) && (is_end || !next.has(other, prone))) admit(other);
            });
        }
        return units.size() != before;
    };

    const auto ground = board ? board(next) : Board<Place>{};
    Settled ends;
    finds_more();
    for (bool again = true; again;) {
        ends.dice = detail::dice_for(next, rules, units);
        ends.outcomes = detail::resolve_in_steps(std::span<const Unit<Place>>{units}, rules, ground, ends.dice, &asked);
        again = find_ways_back(next, units, ends);
        again = finds_more() || again;
    }
    for (std::size_t i = 0; i < units.size(); ++i) apply(next, units[i], ends, i);
    return move_of(units[0], ends.outcomes[0]);
}

template Move<Int2> Movement<Int2>::move_in_steps(Draft&, Id, const Int2&, const Int2&) const;
template Move<Int3> Movement<Int3>::move_in_steps(Draft&, Id, const Int3&, const Int3&) const;
template Move<Location> Movement<Location>::move_in_steps(Draft&, Id, const Location&, const Location&) const;

}  // namespace yore
