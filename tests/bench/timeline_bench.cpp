#include "bench/child.hpp"
#include "fixture.hpp"
#include "support/files.hpp"

#include <unistd.h>

#include <chrono>
#include <limits>

namespace bench {
namespace {

using T = Int2;
using yore::Timeline;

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

/// A death, a spawn and 20 moves. Returns how long the step took by the clock, in milliseconds.
double busy_turn(Timeline& game, std::vector<Id>& ids, int turn) {
    const auto start = std::chrono::steady_clock::now();
    game.step([&](Draft& next) {
        Id& victim = ids[draw(turn) % ids.size()];
        next.destroy(victim);
        victim = Yore<T>::spawn(next, turn, turn % 10 == 0);
        nudge(next, ids.size(), [&](std::size_t n) { return ids[n]; });
    });
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// Of a million autosaved turns, and of a thousand more once the file has been closed and opened again.
double longest_pause(int size, const Keep& keep) {
    const Scratch folder;
    Yore<T> side{{size}};
    double longest = 0;
    int turn = 0;
    for (const int end : {1'000'000, 1'001'000}) {
        auto game = Timeline::open(folder / "run.yore", {.keep = keep});
        if (turn == 0) game.restore(std::move(side.world));
        for (; turn < end; ++turn) longest = std::max(longest, busy_turn(game, side.ids, turn));
    }
    return longest;
}

struct LongRun {
    std::array<double, 2> heap{};  ///< The most in the second tenth of the run, and in the last.
    std::array<double, 2> file{};
};

/// A million autosaved turns under `Keep::turns(100)`.
LongRun play_long() {
    LongRun seen;
    const Scratch folder;
    Yore<T> side{{2'000}};
    auto game = Timeline::open(folder / "run.yore", {.keep = Keep::turns(100)});
    game.restore(std::move(side.world));
    for (int turn = 0; turn < 1'000'000; ++turn) {
        busy_turn(game, side.ids, turn);
        if (turn % 97 != 0 || (turn / 100'000 != 1 && turn / 100'000 != 9)) continue;
        const auto late = turn / 900'000;
        seen.heap.at(late) = std::max(seen.heap.at(late), heap_bytes());
        seen.file.at(late) =
            std::max(seen.file.at(late), static_cast<double>(std::filesystem::file_size(folder / "run.yore")));
    }
    return seen;
}

const LongRun& long_run() {
    static const auto run = [] {
        // What is not the game's is counted afterwards, since zstd may meanwhile free what earlier saves left it.
        auto seen = play_long();
        for (double& bytes : seen.heap) bytes -= heap_bytes();
        return seen;
    }();
    return run;
}

const Rows rows{[] {
    for (const int size : {100, 2'000, 100'000, 1'000'000}) {
        add(Figure{fmt::format("undo of a turn of 20 changes, {}", size), "of the turn's time", 2,
                   [=] { return undo_over_turn(size); }});
    }
    add(Figure{"an autosaved turn of 20 changes, 1000000", "of the time at 2000", 2, [] {
                   return in_a_child([] { return autosaved_turn(1'000'000); }) /
                          in_a_child([] { return autosaved_turn(2'000); });
               }});
    add(Figure{"a million autosaved turns: memory at the end", "of that at 200,000", 1.1,
               [] { return long_run().heap[1] / long_run().heap[0]; }});
    add(Figure{"a million autosaved turns: file at the end", "of that at 200,000", 1.1,
               [] { return long_run().file[1] / long_run().file[0]; }});
    const auto add_pause = [](std::string_view setting, int size, const Keep& keep) {
        add(Figure{fmt::format("a million autosaved turns: longest pause, {}", setting), "ms", 20,
                   [=] { return in_a_child([&] { return longest_pause(size, keep); }); }});
    };
    add_pause("all history kept", 2'000, Keep::all());
    add_pause("100 turns kept", 2'000, Keep::turns(100));
    add_pause("100 turns of 100,000 entities kept", 100'000, Keep::turns(100));
}};

}  // namespace
}  // namespace bench
