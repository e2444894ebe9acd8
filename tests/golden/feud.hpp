#pragma once

// The feud in the golden files: what format 3 added. Never change it: make another.

#include <yore/world/world.hpp>

#include <bitset>
#include <chrono>
#include <list>

namespace feud {
enum class Moves : std::uint8_t { flies = 1, swims = 2, digs = 4 };
enum class Floor : std::int8_t { ground };
}  // namespace feud

YORE_ENUM(feud::Moves, flies, swims, digs);
YORE_ENUM(feud::Floor, ground);

namespace feud {

using Lines = std::vector<std::string>;
using Kinds = std::tuple<std::list<int>, std::multiset<int>, std::multimap<int, char>, std::unordered_multiset<int>,
                         std::unordered_multimap<int, char>, std::bitset<10>, std::chrono::milliseconds, Moves, Floor>;

inline Kinds kinds() {
    return {{3, 1},
            {2, 2},
            {{1, 'b'}, {1, 'a'}},
            {5, 4, 5},
            {{7, 'x'}},
            0x201,
            std::chrono::milliseconds{-90},
            static_cast<Moves>(11),
            static_cast<Floor>(-2)};
}

inline Lines saga(int count) {
    Lines lines;
    for (int n = 0; n < count; ++n) lines.push_back("blow number " + std::to_string(n));
    return lines;
}

/// Turn 3. In turn 2 the causes come in another order than their variables' names, and the saga gains a line a turn.
inline yore::World world() {
    using yore::Draft;
    using yore::Id;
    yore::World made = yore::World{}.step([](Draft& next) {
        next.set(next.spawn(), "kinds", kinds());
        next.spawn();
        next.set(yore::global, "saga", saga(30));
    });
    made = made.step([](Draft& next) {
        next.because("bite", Id{2});
        next.set(Id{1}, "wounds", 1);
        next.because("rage", Id{1}, [&] { next.set(Id{1}, "anger", 9); });
        next.set(Id{1}, "wounds", 2);
        next.because("song");
        next.set(yore::global, "saga", saga(31));
    });
    return made.step([](Draft& next) { next.set(yore::global, "saga", saga(32)); });
}

}  // namespace feud
