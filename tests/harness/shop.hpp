#pragma once

#include "support/game.hpp"

#include <yore/harness/playtest.hpp>

/// A small game for playtests, in which a test replaces one rule.
namespace shop {

enum class Deed { work, buy, rest, sell };

}  // namespace shop

YORE_ENUM(shop::Deed, work, buy, rest, sell);

namespace shop {

using namespace game;
using Deeds = std::vector<Deed>;
using Check = yore::PlaytestFailure::Check;
using Options = yore::PlaytestOptions<Deed>;
using Rule = std::function<void(Draft&, Deed)>;

inline constexpr Id hero{1};
inline const yore::Var<int> gold{"gold"};
inline const yore::Var<int> swords{"swords"};

/// Work earns 1, and a sword costs 3 and sells for 2. The rules trust that a deed is legal. `extra` ends each turn.
inline yore::Game<Deed> shop_game(const Rule& extra = [](Draft&, Deed) {}, yore::Schema schema = yore::Schema{"shop"}) {
    return {.schema = std::move(schema),
            .setup = [](Draft& next) { next.spawn(Ent{}.extend(gold, 0).extend(swords, 0).extend(health, 10)); },
            .play =
                [extra](Draft& next, Deed deed) {
                    const int bought = deed == Deed::buy ? 1 : (deed == Deed::sell ? -1 : 0);
                    const int earned = deed == Deed::work ? 1 : (bought > 0 ? -3 : -2 * bought);
                    next.because("trade");
                    next.set(hero, gold, next.at(hero, gold) + earned);
                    next.set(hero, swords, next.at(hero, swords) + bought);
                    next.because("extra");
                    extra(next, deed);
                }};
}

inline Deeds legal_deeds(const World& world) {
    Deeds deeds{Deed::work, Deed::rest};
    if (world.at(hero, gold) >= 3) deeds.push_back(Deed::buy);
    if (world.at(hero, swords) > 0) deeds.push_back(Deed::sell);
    return deeds;
}

inline const yore::GameInvariant solvent{"gold is never negative",
                                         [](const World& world) { return world.at(hero, gold) >= 0; }};

/// The only way to a sale in five turns, and there is none in fewer.
inline const Deeds quickest_sale{Deed::work, Deed::work, Deed::work, Deed::buy, Deed::sell};

inline Options shop_options() {
    return {
        .commands = legal_deeds, .invariants = {solvent}, .runs = 6, .turns = 40, .shrink_turns = 2'000, .threads = 1};
}

template <class Report>
std::string printed(const Report& report) {
    std::ostringstream out;
    out << report;
    return out.str();
}

}  // namespace shop
