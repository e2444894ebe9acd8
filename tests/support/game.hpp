#pragma once

#include "support/catch.hpp"

#include <yore/yore.hpp>

#include <sstream>

/// The variables and the small worlds that many tests share.
namespace game {

struct Stats {
    int might = 1;
    int wits = 1;
    friend bool operator==(const Stats&, const Stats&) = default;
};
enum class Faction { orc, elf };
struct Boom {};

}  // namespace game

YORE_STRUCT(game::Stats, might, wits);
YORE_ENUM(game::Faction, orc, elf);

namespace game {

using yore::Draft;
using yore::Ent;
using yore::Id;
using yore::Int2;
using yore::Keep;
using yore::World;
using Ints = std::vector<int>;
using Ids = std::vector<Id>;
using Strings = std::vector<std::string>;

inline const yore::Var<int> health{"health"};
inline const yore::Var<int> armour{"armour"};
inline const yore::Var<Int2> position{"position"};
inline const yore::Var<std::string> desc{"desc"};
inline const yore::Var<yore::Tag> player{"player"};
inline const yore::Var<yore::Tag> prone{"prone"};
inline const yore::Var<yore::Grid<char>> tiles{"tiles"};

inline constexpr Id orc{1};
inline constexpr Id elf{2};

template <class Range>
auto listed(const Range& range) {
    return std::vector<std::iter_value_t<decltype(range.begin())>>(range.begin(), range.end());
}

template <class Query>
Ids ids_of(const Query& query) {
    Ids ids;
    for (const auto& row : query) ids.push_back(std::get<0>(row));
    return ids;
}

/// Turn 1: an orc with 100 health at (1, 2), and an elf, the player, with 50.
inline World arena(World world = {}) {
    return std::move(world).step([](Draft& next) {
        next.spawn(Ent{}.extend(health, 100).extend(position, {1, 2}).extend(desc, "orc"));
        next.spawn(Ent{}.extend(health, 50).extend(player));
    });
}

inline void poison(Draft& next) {
    next.because("poison");
    next.update(orc, health, [](int hp) { return hp - 1; });
}

/// `world` after that many more turns, in each of which the orc loses 1 health.
inline World poisoned(int turns, World world = arena()) {
    for (int turn = 0; turn < turns; ++turn) world = std::move(world).step(poison);
    return world;
}

inline std::string bytes_of(const World& world, const yore::SaveOptions& options = {}) {
    std::ostringstream out;
    yore::save(world, out, options);
    return out.str();
}

inline World loaded(const std::string& bytes) {
    std::istringstream in{bytes};
    return yore::load(in);
}

inline World loaded(const std::string& bytes, const yore::Schema& schema) {
    std::istringstream in{bytes};
    return yore::load(in, schema);
}

/// A world at turn 1 with one global value.
template <class T>
World holding(const std::string& name, T value, World world = {}) {
    return std::move(world).step([&](Draft& next) { next.set(yore::global, name, value); });
}

}  // namespace game
