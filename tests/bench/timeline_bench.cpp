#include "fixture.hpp"
#include "support/files.hpp"

#include <malloc.h>

#include <chrono>
#include <ctime>
#include <unordered_map>

namespace bench {
namespace {

using T = Int2;
using yore::Timeline;

double heap_bytes() {
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// The heap that the result of `make` holds.
template <class Make>
double bytes_held(Make make) {
    const double before = heap_bytes();
    [[maybe_unused]] const auto made = make();
    return heap_bytes() - before;
}

template <class Action>
double seconds_for(Action action) {
    const auto start = std::clock();
    action();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// One turn of 20 changes to entities picked at random among `count`.
template <class IdAt>
void nudge(Draft& next, std::size_t count, IdAt id_at) {
    for (std::uint64_t i = 0; i < 20; ++i) {
        next.update(id_at(draw((next.turn() * 20) + i) % count), var<T, 0>, [](T value) { return advanced(value); });
    }
}

/// For a world in which nobody has died. It needs no list of ids, whose own cache misses would be timed too.
void nudge(Draft& next) {
    nudge(next, next.size(), [](std::size_t n) { return Id{static_cast<std::uint32_t>(n + 1)}; });
}

double undo_over_turn(int size) {
    Yore<T> side{{size}};
    Timeline game{std::move(side.world)};
    double turns = 1e9;
    double undos = 1e9;
    for (int round = 0; round < 7; ++round) {
        turns = std::min(turns, seconds_for([&] {
                             for (int i = 0; i < 5000; ++i) game.step([&](Draft& next) { nudge(next); });
                         }));
        undos = std::min(undos, seconds_for([&] {
                             for (int i = 0; i < 5000; ++i) game.undo();
                         }));
    }
    return undos / turns;
}

/// Long enough to take in the compactions of either size. Processor time, so waiting for the disk is left out.
double autosaved_turn(int size) {
    const Scratch folder;
    Yore<T> side{{size}};
    auto game = Timeline::open(folder / "run.yore", {.keep = Keep::turns(100)});
    game.restore(std::move(side.world).pruned(Keep::current()));
    return seconds_for([&] {
        for (int i = 0; i < 300'000; ++i) game.step([&](Draft& next) { nudge(next); });
    });
}

struct LongRun {
    std::array<double, 2> heap{};  ///< The most in the second tenth of the run, and in the last.
    std::array<double, 2> file{};
    double longest_pause = 0;
};

/// A million autosaved turns under `Keep::turns(100)`, with a death, a spawn and 20 moves in each.
const LongRun& long_run() {
    static const auto run = [] {
        LongRun seen;
        const Scratch folder;
        const double before = heap_bytes();
        Yore<T> side{{2'000}};
        auto game = Timeline::open(folder / "run.yore", {.keep = Keep::turns(100)});
        game.restore(std::move(side.world));
        for (int turn = 0; turn < 1'000'000; ++turn) {
            const auto start = std::chrono::steady_clock::now();
            game.step([&](Draft& next) {
                Id& victim = side.ids[draw(turn) % side.ids.size()];
                next.destroy(victim);
                victim = Yore<T>::spawn(next, turn, turn % 10 == 0);
                nudge(next, side.ids.size(), [&](std::size_t n) { return side.ids[n]; });
            });
            seen.longest_pause = std::max(
                seen.longest_pause, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
            if (turn % 97 != 0 || (turn / 100'000 != 1 && turn / 100'000 != 9)) continue;
            const auto late = turn / 900'000;
            seen.heap.at(late) = std::max(seen.heap.at(late), heap_bytes() - before);
            seen.file.at(late) =
                std::max(seen.file.at(late), static_cast<double>(std::filesystem::file_size(folder / "run.yore")));
        }
        return seen;
    }();
    return run;
}

void add_memory() {
    add(Figure{"memory per change of an 8-byte value", "bytes", 20, [] {
                   Yore<T> side{{2'000}};
                   return bytes_held([&] {
                              for (int turn = 0; turn < 500; ++turn) {
                                  side.world = std::move(side.world).step([&](Draft& next) {
                                      for (const Id id : side.ids) next.set(id, var<T, 0>, {turn, 0});
                                  });
                              }
                              return 0;
                          }) /
                          (500 * 2'000);
               }});
    for (const Shape shape : {Shape{2'000}, Shape{100'000}, Shape{100'000, true}}) {
        add(Figure{title<T>("memory without history", shape), "of EnTT's", 1.25, [=] {
                       return bytes_held([&] { return Yore<T>{shape}.world.pruned(Keep::current()); }) /
                              bytes_held([&] { return std::move(Entt<T>{shape}.registry); });
                   }});
    }
    add(Figure{"memory of a lone Ent of 10 variables", "bytes", 2048, [] {
                   std::vector<yore::Var<T>> vars;
                   vars.reserve(10);
                   for (int n = 0; n < 10; ++n) vars.emplace_back("struct" + std::to_string(n));
                   return bytes_held([&] {
                              std::vector<yore::Ent> ents(1000);
                              for (auto& ent : ents) {
                                  for (const auto& each : vars) ent = ent.extend(each, {1, 2});
                              }
                              return ents;
                          }) /
                          1000;
               }});
    add(Figure{"memory of each of 10,000 forks with 8 writes, 100000", "KB", 32, [] {
                   const Yore<T> side{{100'000}};
                   return bytes_held([&] {
                              std::vector<World> forks;
                              forks.reserve(10'000);
                              for (std::uint64_t n = 0; n < 10'000; ++n) {
                                  forks.push_back(side.world.step([&](Draft& next) {
                                      for (std::uint64_t i = 0; i < 8; ++i)
                                          next.set(side.ids[draw((n * 8) + i) % side.ids.size()], var<T, 0>, {});
                                  }));
                              }
                              return forks;
                          }) /
                          10'000 / 1024;
               }});
}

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

/// A turn of 20 changes and whatever `after` does, in a world of `size` entities and `extra` more variables.
template <class After>
std::function<Work()> small_turns(int size, int extra, After after) {
    return on<Yore<T>>({size}, [=](Yore<T>& side) {
        const auto game =
            std::make_shared<Timeline>(std::move(side.world), yore::TimelineOptions{.keep = Keep::turns(100)});
        game->step([&](Draft& next) {
            for (int n = 0; n < extra; ++n) next.set(side.ids[n], "extra " + std::to_string(n), n);
        });
        return [game, after] {
            game->step([&](Draft& next) { nudge(next); });
            after(*game);
            return game->latest();
        };
    });
}

const Rows rows{[] {
    for (const int size : {2'000, 100'000}) {
        add_where(size, false);
        add_where(size, true);
    }
    const auto hash = [](const Timeline& game) { static_cast<void>(game.world().hash()); };
    const auto nothing = [](const Timeline&) {};
    add({"a turn of 20 changes and its hash, 1000000", "the same at 2000", 0, 1, small_turns(1'000'000, 0, hash),
         small_turns(2'000, 0, hash)});
    add({"a turn of 20 changes, 10000000", "the same at 1000000", 0, 1, small_turns(10'000'000, 0, nothing),
         small_turns(1'000'000, 0, nothing)});
    add({"a turn of 20 changes among 1,000 variables", "among 5", 0, 1, small_turns(2'000, 1'000, nothing),
         small_turns(2'000, 0, nothing)});
    for (const int size : {100, 2'000, 100'000, 1'000'000}) {
        add(Figure{fmt::format("undo of a turn of 20 changes, {}", size), "of the turn's time", 2,
                   [=] { return undo_over_turn(size); }});
    }
    add(Figure{"an autosaved turn of 20 changes, 1000000", "of the time at 2000", 2,
               [] { return autosaved_turn(1'000'000) / autosaved_turn(2'000); }});
    add(Figure{"a million autosaved turns: memory at the end", "of that at 200,000", 1.1,
               [] { return long_run().heap[1] / long_run().heap[0]; }});
    add(Figure{"a million autosaved turns: file at the end", "of that at 200,000", 1.1,
               [] { return long_run().file[1] / long_run().file[0]; }});
    add(Figure{"a million autosaved turns: longest pause", "ms", 100, [] { return long_run().longest_pause * 1000; }});
    add_memory();
}};

}  // namespace
}  // namespace bench
