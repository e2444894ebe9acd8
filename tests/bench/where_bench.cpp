#include "fixture.hpp"

#include <cmath>
#include <unordered_map>

namespace bench {
namespace {

using yore::Timeline;

/// Every entity asks who is on the cell that it wants, and moves there: within a step or two, or anywhere on the map.
void add_where(int size, bool teleports) {
    static const yore::Var<Int2> place{"place"};
    const auto spot = [=, side = static_cast<std::uint64_t>(2 * std::sqrt(size))](int n, int turn) {
        const auto among = [](std::uint64_t bits, std::uint64_t width) {
            return Int2{static_cast<int>((bits & UINT32_MAX) * width >> 32U),
                        static_cast<int>((bits >> 32U) * width >> 32U)};
        };
        const auto bits = draw(n + ((1UL + turn) * size));
        return teleports ? among(bits, side) : among(draw(n), side) + among(bits, 3);
    };
    add({fmt::format("where and a {}, {}", teleports ? "teleport" : "step", size), "unordered_multimap", 1, 1.0 * size,
         [=]() -> Work {
             const auto game = std::make_shared<Timeline>(World{yore::Schema{}.index(place)},
                                                          yore::TimelineOptions{.keep = Keep::turns(4)});
             game->step([&](Draft& next) {
                 for (int n = 0; n < size; ++n) next.set(next.spawn(), place, spot(n, 0));
             });
             return [=, turn = 0]() mutable {
                 std::uint64_t found = 0;
                 ++turn;
                 game->step([&](Draft& next) {
                     for (int n = 0; n < size; ++n) {
                         const Int2 to = spot(n, turn);
                         found += next.where(place, to).size();
                         next.set(Id(n + 1), place, to);
                     }
                 });
                 return found;
             };
         },
         [=]() -> Work {
             std::unordered_multimap<Int2, int> grid;
             std::vector<Int2> places;
             for (int n = 0; n < size; ++n) grid.emplace(places.emplace_back(spot(n, 0)), n);
             return [=, turn = 0]() mutable {
                 std::uint64_t found = 0;
                 ++turn;
                 for (int n = 0; n < size; ++n) {
                     const Int2 to = spot(n, turn);
                     found += grid.count(to);
                     auto own = grid.equal_range(places[n]).first;
                     while (own->second != n) ++own;
                     grid.erase(own);
                     grid.emplace(places[n] = to, n);
                 }
                 return found;
             };
         }});
}

const Rows rows{[] {
    for (const int size : {100, 2'000, 100'000, 1'000'000}) {
        add_where(size, false);
        add_where(size, true);
    }
}};

}  // namespace
}  // namespace bench
