#include "fixture.hpp"
#include "support/files.hpp"

#include <chrono>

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

struct LongRun {
    std::array<double, 2> heap{};  ///< The most in the second tenth of the run, and in the last.
    std::array<double, 2> file{};
    double longest_pause = 0;
};

/// A million autosaved turns under `Keep::turns(100)`, with a death, a spawn and 20 moves in each.
LongRun play_long() {
    LongRun seen;
    const Scratch folder;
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
        seen.longest_pause = std::max(seen.longest_pause,
                                      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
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
    add(Figure{"an autosaved turn of 20 changes, 1000000", "of the time at 2000", 2,
               [] { return autosaved_turn(1'000'000) / autosaved_turn(2'000); }});
    add(Figure{"a million autosaved turns: memory at the end", "of that at 200,000", 1.1,
               [] { return long_run().heap[1] / long_run().heap[0]; }});
    add(Figure{"a million autosaved turns: file at the end", "of that at 200,000", 1.1,
               [] { return long_run().file[1] / long_run().file[0]; }});
    add(Figure{"a million autosaved turns: longest pause", "ms", 100, [] { return long_run().longest_pause * 1000; }});
}};

}  // namespace
}  // namespace bench
