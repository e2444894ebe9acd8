#pragma once

#include "support/game.hpp"

#include <set>

/// One link of each type and rule, and a small world that uses them.
namespace linked {

using namespace game;
using yore::OnDestroy;
using yore::Schema;
using yore::SchemaViolation;

inline const yore::Var<Id> inside{"inside"};
inline const yore::Var<std::set<Id>> needs{"needs"};
inline const yore::Var<yore::Location> where{"where"};
inline const yore::Var<std::optional<Id>> target{"target"};
inline const yore::Var<Ids> foes{"foes"};
inline const yore::Var<Id> leader{"leader"};

inline Schema with_links(Schema schema = {}) {
    return std::move(schema)
        .link(inside, OnDestroy::cascade)
        .link(needs, OnDestroy::cascade)
        .link(where, OnDestroy::cascade)
        .link(target, OnDestroy::erase)
        .link(foes, OnDestroy::erase)
        .link(leader, OnDestroy::refuse);
}

inline constexpr Id coin{1};
inline constexpr Id hero{2};
inline constexpr Id chest{3};
inline constexpr Id bag{4};
inline constexpr Id gem{5};
inline constexpr Id thief{6};

/// Turn 1: the chest holds the bag and the gem, and the bag the coin. The thief's target is the coin, and its foes are
/// the hero, the gem and the bag.
inline World hoard(Schema schema = with_links()) {
    return World{std::move(schema)}.step([](Draft& next) {
        for (const char* name : {"coin", "hero", "chest", "bag", "gem", "thief"}) next.spawn(Ent{}.extend(desc, name));
        next.set(bag, inside, chest);
        next.set(gem, inside, chest);
        next.set(coin, inside, bag);
        next.set(thief, target, coin);
        next.set(thief, foes, {hero, gem, bag});
    });
}

inline auto destroying(Id id) {
    return [id](Draft& next) {
        next.because("fire", hero);
        next.destroy(id);
    };
}

}  // namespace linked
