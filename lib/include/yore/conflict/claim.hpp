#pragma once

#include <yore/conflict/detail/core.hpp>
#include <yore/conflict/rules.hpp>
#include <yore/conflict/unit.hpp>

#include <optional>
#include <span>
#include <vector>

namespace yore {

/// Somebody wants a thing: an item, a target, a seat. One claimant may want several.
template <AnyPlace Thing = Id, UnitName Name = Id>
struct Claim {
    Name id{};
    Thing thing{};
    int strength = 1;
    int rank = 0;             ///< Lower goes first; equal ranks go by id.
    std::optional<int> team;  ///< Matters only to a `Judge`.
};

/// The answer to a claim.
template <AnyPlace Thing = Id, UnitName Name = Id>
struct Award {
    Name id{};
    Thing thing{};
    bool won = false;
    std::optional<Name> by;  ///< Who won in its stead or, if nobody did, its only rival.

    friend bool operator==(const Award&, const Award&) = default;
};

namespace detail {

template <AnyPlace Thing, UnitName Name>
void check_claims_differ(std::span<const yore::Claim<Thing, Name>> claims, std::span<const Mover> movers,
                         const UnitSource& source) {
    Numbering<decltype(key_of(Name{}))> ids;
    Numbering<std::uint64_t> pairs;
    ids.reserve(claims.size());
    pairs.reserve(claims.size());
    for (Ordinal i = 0; i < claims.size(); ++i) {
        const auto first = pairs.number(std::uint64_t{ids.number(key_of(claims[i].id))} << 32U | movers[i].to);
        if (first != i) refuse_duplicate("claims to one thing", first, source.contender(i));
    }
}

template <AnyPlace Thing, UnitName Name>
[[nodiscard]] std::vector<Award<Thing, Name>> settle_with(std::span<const yore::Claim<Thing, Name>> claims,
                                                          const Rules& rules, Dice& dice) {
    const UnitSourceOf source{claims};
    Places<Thing> things{claims.size(), [&](auto visit) {
                             for (const auto& claim : claims) visit(claim.thing);
                         }};
    std::vector<Mover> movers(claims.size());
    for (std::size_t i = 0; i < claims.size(); ++i) {
        movers[i].strength = claims[i].strength;
        movers[i].rank = claims[i].rank;
        movers[i].to = things.number(claims[i].thing);
    }
    if (!source.in_id_order) check_claims_differ(claims, movers, source);
    settle_claims(movers, things.size(), source, rules, dice);

    std::vector<Award<Thing, Name>> awards;
    awards.reserve(claims.size());
    for (std::size_t i = 0; i < claims.size(); ++i) {
        auto& award = awards.emplace_back();
        award.id = claims[i].id;
        award.thing = claims[i].thing;
        award.won = movers[i].stage == Mover::Stage::pending;
        if (movers[i].by != no_ordinal) award.by = claims[movers[i].by].id;
    }
    return awards;
}

}  // namespace detail

/// Who gets each thing, by the contest that `resolve` holds for a place: one award for each claim, in their order.
///
/// Of the rules, `contest`, `die` and `judge` matter. A claimant's one throw of the die counts for all its claims, and
/// for its move under the same `luck`. Takes O(claims), and never depends on their order.
/// Throws `Error` if somebody claims one thing twice.
template <AnyPlace Thing, UnitName Name>
[[nodiscard]] std::vector<Award<Thing, Name>> settle(std::span<const Claim<Thing, Name>> claims,
                                                     const Rules& rules = {}, Luck luck = {}) {
    detail::Dice dice{luck, {}};
    return detail::settle_with(claims, rules, dice);
}

template <AnyPlace Thing, UnitName Name>
[[nodiscard]] std::vector<Award<Thing, Name>> settle(const std::vector<Claim<Thing, Name>>& claims,
                                                     const Rules& rules = {}, Luck luck = {}) {
    return settle(std::span{claims}, rules, luck);
}

}  // namespace yore
