#include "conflict/resolution.hpp"

#include <yore/types/detail/mix.hpp>
#include <yore/types/error.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace yore::detail {
namespace {

/// Under `roll`, strengths and holds are fixed-point numbers, whose fraction is the draw that breaks ties.
constexpr unsigned fraction_bits = 29;
constexpr std::int64_t one_pip = std::int64_t{1} << fraction_bits;

/// docs/conflicts.md gives this formula to resolvers in other languages, and recorded games depend on it.
std::int64_t throw_of(std::uint64_t lot, std::uint64_t turn_key, int die) {
    const auto bits = splitmix(turn_key, lot);
    const auto pips = 1 + ((bits >> 32U) * static_cast<std::uint64_t>(die) >> 32U);
    return static_cast<std::int64_t>(pips << fraction_bits | (bits & (one_pip - 1)));
}

}  // namespace

void check_headcount(std::size_t count) {
    constexpr std::size_t most = 200'000'000;
    if (count > most) throw Error{fmt::format("cannot settle {} at once; the limit is {}", count, most)};
}

std::string id_text(const Contender& unit) {
    return unit.name.data() != nullptr ? quote(unit.name) : std::to_string(unit.id.number());
}

void refuse_duplicate(const char* entries, std::size_t first, const Contender& twice) {
    throw Error{fmt::format("the {} at positions {} and {} both have the id {}; give each its own", entries, first,
                            twice.index, id_text(twice))};
}

Resolution::Resolution(std::span<Mover> all, Ordinal places, const UnitSource& who, const Rules& how, Dice& dice)
    : movers{all},
      sites(places),
      source{who},
      rules{how},
      throws_{dice.throws},
      chosen_(all.size(), boost::container::default_init) {
    if (rules.reach < 0) throw Error{fmt::format("the rule \"reach\" must be 0 or more, found {}", rules.reach)};
    if (rules.die < 1) throw Error{fmt::format("the rule \"die\" must be 1 or more, found {}", rules.die)};
    if (rules.contest != Contest::roll) return;
    const auto turn_key = splitmix(dice.luck.seed, static_cast<std::uint64_t>(dice.luck.turn));
    for (Ordinal i = 0; i < size(); ++i) {
        const std::uint64_t earlier = throws_.empty() ? 0 : throws_[i].earlier;
        const auto thrown = throw_of(source.lot(i) + (earlier << 32U), turn_key, rules.die);
        movers[i].strength = (movers[i].strength * one_pip) + thrown;
        movers[i].hold = (movers[i].hold * one_pip) + thrown;
    }
}

bool Resolution::allied(Ordinal a, Ordinal b) const {
    const auto team = source.contender(a).team;
    return team && team == source.contender(b).team;
}

Ordinal Resolution::judged_among(Ordinal first) const {
    std::vector<Contender> rivals;
    for (auto i = first; i != no_ordinal; i = movers[i].rival) {
        rivals.push_back(source.contender(i));
        if (rules.contest == Contest::roll) rivals.back().strength = movers[i].strength >> fraction_bits;
    }
    std::sort(rivals.begin(), rivals.end(), [&](const Contender& a, const Contender& b) {
        return goes_first(static_cast<Ordinal>(a.index), static_cast<Ordinal>(b.index));
    });
    const auto chosen = rules.judge(rivals);
    if (!chosen) return no_ordinal;
    if (*chosen >= rivals.size()) {
        throw Error{
            fmt::format("the judge chose position {} among {} rivals; return a position in the span that it "
                        "is given, or nothing",
                        *chosen, rivals.size())};
    }
    return static_cast<Ordinal>(rivals[*chosen].index);
}

Ordinal Resolution::winner_among(Ordinal first) const {
    if (rules.judge) return judged_among(first);
    if (rules.contest == Contest::bounce) return no_ordinal;
    auto best = first;
    bool tied = false;
    for (auto i = movers[first].rival; i != no_ordinal; i = movers[i].rival) {
        if (rules.contest == Contest::first ? goes_first(i, best) : beats(i, best, movers[best].strength)) {
            best = i;
            tied = false;
        } else if (rules.contest == Contest::strongest && movers[i].strength == movers[best].strength) {
            tied = true;
        }
    }
    return tied ? no_ordinal : best;
}

void Resolution::hold_contest(Site& site) {
    const auto first = site.suitors;
    const auto second = movers[first].rival;
    for (auto i = second; i != no_ordinal && !throws_.empty(); i = movers[i].rival) use_throws(first, i);
    site.winner = second == no_ordinal ? first : winner_among(first);
    if (site.winner == no_ordinal && movers[second].rival == no_ordinal) {
        block(first, Reason::contest, second);
        block(second, Reason::contest, first);
        return;
    }
    for (auto i = first; i != no_ordinal; i = movers[i].rival) {
        if (i != site.winner) block(i, Reason::contest, site.winner);
    }
}

void Resolution::hold_contests() {
    for (const auto i : those_who([](const Mover& mover) { return mover.to != no_ordinal; })) {
        auto& mover = movers[i];
        auto& site = sites[mover.to];
        mover.stage = Mover::Stage::pending;
        mover.rival = site.suitors;
        site.suitors = site.winner = i;
    }
    for (const auto i : those_who([](const Mover& mover) { return mover.rival != no_ordinal; })) {
        if (auto& site = sites[movers[i].to]; site.suitors == i) hold_contest(site);
    }
}

void Resolution::repeat_contest(Site& site, Ordinal absent) {
    for (auto* link = &site.suitors; *link != no_ordinal;) {
        auto& suitor = movers[*link];
        if (*link == absent) {
            *link = suitor.rival;
        } else {
            suitor.stage = Mover::Stage::pending;
            link = &suitor.rival;
        }
    }
    site.winner = no_ordinal;
    if (site.suitors != no_ordinal) hold_contest(site);
}

void settle_claims(std::span<Mover> movers, Ordinal places, const UnitSource& source, const Rules& rules, Dice& dice) {
    Resolution{movers, places, source, rules, dice}.hold_contests();
}

}  // namespace yore::detail
