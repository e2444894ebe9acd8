#pragma once

// The rules of the long game, which both sides play to the same state. Each turn every actor gains energy. Those with
// enough, oldest first, step to a neighbouring cell or strike the actor there. Some blows poison. The dead drop an
// item and are replaced, and old items decay. A hundred turns can be undone.

#include "fixture.hpp"

#include <cmath>

namespace bench::long_game {

inline constexpr int turns_kept = 100;
inline constexpr int energy_to_act = 100;
inline constexpr int poison_turns = 3;
inline constexpr int item_turns = 20;
/// It is timed once this many times the population has died, and the history is full.
inline constexpr int turnovers = 8;
inline constexpr std::uint64_t seed = 7;

struct Species {
    const char* name;
    int health, speed, attack, defence, team, bounty;
};

inline constexpr std::array<Species, 4> species{{{"a giant cave rat", 14, 100, 3, 0, 0, 2},
                                                 {"a goblin skirmisher", 20, 80, 4, 1, 1, 5},
                                                 {"an orc with a cleaver", 28, 60, 5, 1, 1, 9},
                                                 {"a troll", 40, 40, 7, 2, 2, 20}}};
inline constexpr const char* item_name = "a heap of bones";

/// A square that wraps around, with four cells for each actor.
struct Arena {
    int side;

    explicit Arena(int actors) : side{static_cast<int>(std::sqrt(actors * 4)) + 1} {}

    [[nodiscard]] int cells() const { return side * side; }
    [[nodiscard]] Int2 cell(int number) const { return {number % side, number / side}; }
    [[nodiscard]] Int2 beside(Int2 at, int way) const {
        static constexpr std::array<Int2, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
        const auto wrapped = [&](int n) { return n < 0 ? side - 1 : (n == side ? 0 : n); };
        return {wrapped(at.x + steps[way].x), wrapped(at.y + steps[way].y)};
    }
};

inline int damage(int attack, int defence) { return std::max(1, attack - defence); }

/// One entity's share of the digest of a whole game, which is a sum.
inline std::uint64_t share(const std::string& name, Int2 at, std::initializer_list<int> numbers) {
    std::uint64_t mixed = yore::detail::hash_bytes(name, std::hash<Int2>{}(at));
    for (const int number : numbers) mixed = yore::detail::mix(mixed + number);
    return mixed;
}

/// Each call plays a turn. The first gives the digest of the state after it.
template <class Game>
Work turns_of(const std::shared_ptr<Game>& game) {
    return [game, first = true]() mutable {
        game->play();
        return std::exchange(first, false) ? game->digest() : 0;
    };
}

template <class Game>
std::shared_ptr<Game> played_in(int actors) {
    auto game = std::make_shared<Game>(actors);
    for (int turn = 0; turn < turns_kept || game->deaths < turnovers * actors; ++turn) game->play();
    return game;
}

}  // namespace bench::long_game
