#pragma once

#include <yore/conflict/claim.hpp>
#include <yore/conflict/detail/dice.hpp>
#include <yore/world/detail/per_turn.hpp>
#include <yore/world/draft.hpp>

namespace yore {

/// Applies `settle` to the entities that want something. It is a system, as `Movement` is.
template <AnyPlace Thing = Id>
struct Claiming {
    Rules rules;

    Var<Thing> wants{"wants"};  ///< Erased once it is settled.
    /// These are the fields of `Claim`, and an entity that lacks one has that field's default.
    Var<int> strength{"strength"};
    Var<int> rank{"rank"};
    Var<int> team{"team"};

    /// What an entity won in the latest turn, gone with the next step. Handing it over is left to the game.
    Var<Thing> won{detail::event_name(wants.name())};

    /// Returns every claim's award, in order of id. O(claims). Throws of the die are drawn as `Movement`'s are.
    std::vector<Award<Thing>> operator()(Draft& next) const {
        std::vector<Claim<Thing>> claims;
        for (const auto& [id, thing] : next.query(wants))
            claims.push_back({id, thing, next.get_or(id, strength, 1), next.get_or(id, rank, 0), next.get(id, team)});
        auto dice = detail::dice_for(next, rules, claims);
        auto awards = detail::settle_with<Thing, Id>(claims, rules, dice);
        for (std::size_t i = 0; i < awards.size(); ++i) {
            const auto& award = awards[i];
            if (dice.used(i)) detail::count_throw(next, award.id);
            next.erase(award.id, wants);
            if (award.won) next.set(award.id, won, award.thing);
        }
        return awards;
    }
};

}  // namespace yore
