#include "reports/first_divergence.hpp"

#include "io/console.hpp"

#include <yore/tools/changes.hpp>
#include <yore/tools/facts.hpp>

#include <algorithm>
#include <set>

namespace yore::cli {

std::pair<Turn, Turn> turns_in_common(const SaveFile& a, const SaveFile& b) {
    return {std::max(facts_of(a.world()).whole_from, facts_of(b.world()).whole_from),
            std::min(a.world().turn(), b.world().turn())};
}

std::optional<FirstDivergence> first_divergence(SaveFile& a, SaveFile& b) {
    const auto [from, to] = turns_in_common(a, b);
    if (from > to) return std::nullopt;
    std::set<Turn> turns{from};
    for (const SaveFile* save : {&a, &b}) {
        for (const Turn turn : turns_with_changes(save->world())) {
            if (turn > from && turn <= to) turns.insert(turn);
        }
    }
    Progress progress{"turns"};
    for (const Turn turn : turns) {
        progress.show(turn - from, to - from);
        FirstDivergence found{turn, turn == from && from > 0, a.world_at(turn), b.world_at(turn)};
        if (found.a.hash() != found.b.hash()) return found;
    }
    return std::nullopt;
}

}  // namespace yore::cli
