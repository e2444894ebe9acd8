#pragma once

#include <yore/conflict/detail/core.hpp>

#include <boost/container/small_vector.hpp>

#include <span>

namespace yore::detail {

/// Small boards are settled by the million, and so must not allocate.
template <class T>
using SmallVector = boost::container::small_vector<T, 32>;

/// A place while it is being settled.
struct Site {
    Ordinal occupant = no_ordinal;
    Ordinal suitors = no_ordinal;  ///< The first of those who contend for it; `Mover::rival` leads to the rest.
    Ordinal winner = no_ordinal;
};

/// Everybody and every place in one call, and the comparisons that all steps share.
class Resolution {
public:
    /// Checks the rules, and throws the dice if they call for it.
    Resolution(std::span<Mover> all, Ordinal places, const UnitSource& who, const Rules& how, Dice& dice);

    /// Lower rank, then lower id.
    [[nodiscard]] bool goes_first(Ordinal a, Ordinal b) const {
        if (movers[a].rank != movers[b].rank) return movers[a].rank < movers[b].rank;
        return source.in_id_order ? a < b : source.has_lower_id(a, b);
    }

    /// Higher hold, then `goes_first`.
    [[nodiscard]] bool holds_better(Ordinal a, Ordinal b) const {
        return movers[a].hold != movers[b].hold ? movers[a].hold > movers[b].hold : goes_first(a, b);
    }

    /// Whether `attacker` takes the place of `defender`, who resists with `defence`.
    [[nodiscard]] bool displaces(Ordinal attacker, Ordinal defender, std::int64_t defence) const {
        if (rules.occupied == Occupied::block) return false;
        if (!throws_.empty() && !allied(attacker, defender)) use_throws(attacker, defender);
        return beats(attacker, defender, defence) && !allied(attacker, defender);
    }

    /// Notes that something between these two was decided by their throws.
    void use_throws(Ordinal a, Ordinal b) const {
        if (!throws_.empty()) throws_[a].used = throws_[b].used = true;
    }

    void block(Ordinal mover, Reason reason, Ordinal by) {
        auto& blocked = movers[mover];
        blocked.stage = Mover::Stage::settled;
        blocked.result = Result::blocked;
        blocked.reason = reason;
        blocked.by = by;
    }

    /// The movers that pass `test`, until the next call. Skipping the others one by one would cost a mispredicted
    /// branch each, which is most of what a step costs.
    template <class Test>
    [[nodiscard]] std::span<const Ordinal> those_who(const Test& test) {
        std::size_t count = 0;
        for (Ordinal i = 0; i < size(); ++i) {
            chosen_[count] = i;
            count += test(movers[i]) ? 1 : 0;
        }
        return {chosen_.data(), count};
    }

    /// Leaves `lying` prone under `stander`. If that one has only now got up, their holds decided it.
    void keep_prone(Ordinal lying, Ordinal stander, bool stander_got_up) {
        if (stander_got_up) use_throws(lying, stander);
        if (movers[lying].result == Result::held) block(lying, Reason::occupied, stander);
        movers[lying].result = Result::prone;
    }

    [[nodiscard]] bool allied(Ordinal a, Ordinal b) const;
    /// Who wins among two or more rivals, from `first` on along `Mover::rival`.
    [[nodiscard]] Ordinal winner_among(Ordinal first) const;

    /// Holds the contest for every place that movers want. Winners are pending, and the rest blocked.
    void hold_contests();

    /// Holds the contest for one place anew, as if `absent` had never wanted it.
    void repeat_contest(Site& site, Ordinal absent);

    [[nodiscard]] Ordinal size() const { return static_cast<Ordinal>(movers.size()); }

    std::span<Mover> movers;
    SmallVector<Site> sites;
    const UnitSource& source;
    const Rules& rules;

private:
    [[nodiscard]] bool beats(Ordinal attacker, Ordinal defender, std::int64_t defence) const {
        const auto attack = movers[attacker].strength;
        return attack > defence ||
               (rules.contest == Contest::roll && attack == defence && goes_first(attacker, defender));
    }

    [[nodiscard]] Ordinal judged_among(Ordinal first) const;
    void hold_contest(Site& site);

    std::span<Throw> throws_;
    SmallVector<Ordinal> chosen_;
};

/// A unit's number, or its name in quotes.
[[nodiscard]] std::string id_text(const Contender& unit);

/// Finds room for those who were pushed or stacked, and raises those who lie where nobody stands.
/// `untidy` says whether anybody began stacked or lying.
void give_way(Resolution& resolution, Terrain& terrain, bool untidy);

}  // namespace yore::detail
