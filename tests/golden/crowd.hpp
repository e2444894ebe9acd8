#pragma once

// The crowd in the golden files: enough entities for pages, planes of every width, and strings that repeat.
// Never change it: make another.

#include <yore/world/world.hpp>

namespace crowd {

/// Turn 3, known from turn 2, with 201 entities.
inline yore::World world() {
    using yore::Draft;
    using yore::Id;
    using Mixed = std::tuple<bool, char, std::int16_t, std::uint64_t, float, double, Id>;
    yore::World made = yore::World{}.step([](Draft& next) {
        for (int n = 1; n <= 300; ++n) {
            const Id id = next.spawn();
            next.set(id, "place", yore::Int2{n, -3 * n});
            next.set(id, "kind", "kind " + std::to_string(n % 7));
            if (n % 2 == 0) next.set(id, "asleep", yore::Tag{});
            if (n % 50 == 0) next.set(id, "tale", std::string(250 + (n / 100 * 3), 'z'));
            if (n % 9 != 0) continue;
            next.set(id, "bag", std::vector{n, 1});
            next.set(id, "mixed",
                     Mixed{n % 2 == 0, static_cast<char>(n), static_cast<std::int16_t>(n * 10),
                           std::uint64_t{1} << (n % 64), static_cast<float>(n) / 4, -n * 0.5, n < 99 ? Id{} : id});
        }
    });
    made = made.step([](Draft& next) {
        for (std::uint32_t n = 101; n < 200; ++n) next.destroy(Id{n});
    });
    made = made.step([](Draft& next) {
        for (std::uint32_t n = 1; n <= 20; ++n) {
            next.set(Id{n}, "place", yore::Int2{7, static_cast<int>(n)});
            next.set(Id{n}, "kind", std::string{n % 2 == 0 ? "kind 1" : "ghost"});
        }
    });
    return made.pruned(yore::Keep::turns(1));
}

}  // namespace crowd
