#include "compare.hpp"

#include <yore/conflict/resolve.hpp>
#include <yore/harness/verify.hpp>

#include <fmt/format.h>

#include <array>
#include <chrono>
#include <cmath>
#include <ctime>
#include <limits>
#include <numeric>
#include <unordered_map>

namespace {

using yore::Int2;
using Units = std::vector<yore::Unit<>>;

/// A square with two cells in three taken. Four units in five move, and their ids say nothing of their places.
struct Crowd {
    Crowd(int count, std::uint64_t seed) {
        const int side = static_cast<int>(std::ceil(std::sqrt(count * 1.5)));
        board.size = Int2{side, side};
        std::vector<int> cells(side * side);
        std::iota(cells.begin(), cells.end(), 0);
        constexpr std::array<Int2, 5> steps{{{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
        for (int i = 0; i < count; ++i) {
            std::swap(cells[i], cells[i + (yore::detail::splitmix(seed, 2 * i) % (cells.size() - i))]);
            const Int2 at{cells[i] % side, cells[i] / side};
            units.push_back({yore::Id(i + 1), at, at + steps.at(yore::detail::splitmix(seed, (2 * i) + 1) % 5)});
        }
    }

    yore::Board<> board;
    Units units;
};

/// Whoever shares a cell goes back, until nobody does. These are the rules of "lux", which are the least work this way.
std::vector<Int2> resolve_by_repeating(const Crowd& crowd) {
    const auto& units = crowd.units;
    std::vector<Int2> ends;
    ends.reserve(units.size());
    for (const auto& unit : units) ends.push_back(crowd.board.contains(*unit.to) ? *unit.to : unit.at);
    std::unordered_map<Int2, int> counts;
    counts.reserve(units.size());
    for (bool changed = true; changed;) {
        changed = false;
        counts.clear();
        for (const auto end : ends) ++counts[end];
        for (std::size_t i = 0; i < units.size(); ++i) {
            if (ends[i] == units[i].at || counts[ends[i]] == 1) continue;
            ends[i] = units[i].at;
            changed = true;
        }
    }
    return ends;
}

std::uint64_t digest_with(std::uint64_t digest, Int2 end) { return (digest * 31) + (end.x * 4099LL) + end.y; }

/// Small crowds come many at a time, so that the processor cannot learn one by heart.
int crowds_of(int count) { return std::max(1, 20'000 / count); }

template <class Settle>
bench::Work settling(int count, const Settle& settle) {
    std::vector<Crowd> crowds;
    crowds.reserve(crowds_of(count));
    for (int seed = 0; seed < crowds_of(count); ++seed) crowds.emplace_back(count, seed);
    return [crowds = std::move(crowds), settle] {
        return std::accumulate(crowds.begin(), crowds.end(), std::uint64_t{0}, settle);
    };
}

void add_crowd(int count) {
    const auto ours = [rules = yore::Rules::preset("lux")](std::uint64_t digest, const Crowd& crowd) {
        for (const auto& outcome : resolve(crowd.units, rules, crowd.board)) digest = digest_with(digest, outcome.at);
        return digest;
    };
    const auto theirs = [](std::uint64_t digest, const Crowd& crowd) {
        for (const auto end : resolve_by_repeating(crowd)) digest = digest_with(digest, end);
        return digest;
    };
    bench::add(bench::Row{fmt::format("resolve a crowd, {}", count), "hash map, repeated", 5,
                          1.0 * count * crowds_of(count), [=] { return settling(count, ours); },
                          [=] { return settling(count, theirs); }});
}

/// The least processor time per unit, for one queue that a wall stops or one ring that turns.
double time_in_line(int count, bool ring) {
    Units units;
    units.reserve(count);
    for (int i = 0; i < count; ++i) units.push_back({yore::Id(i + 1), {i, 0}, Int2{ring ? (i + 1) % count : i + 1, 0}});
    auto least = std::numeric_limits<double>::max();
    for (int round = 0; round < 7; ++round) {
        const auto start = std::clock();
        const auto outcomes = resolve(units, {}, {.size = Int2{count, 1}});
        least = std::min(least, static_cast<double>(std::clock() - start) / count);
        if ((outcomes.front().result == yore::Result::moved) != ring) return std::numeric_limits<double>::infinity();
    }
    return least;
}

double seconds_to_verify(const std::string& preset) {
    const auto start = std::chrono::steady_clock::now();
    const auto verdict = verify(yore::own_resolver, yore::Boards::exhaustive({3, 3}, yore::Rules::preset(preset)),
                                {.sweep = {.threads = 2}});
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    return verdict ? spent.count() : std::numeric_limits<double>::infinity();
}

const bench::Rows resolve_rows{[] {
    for (const int count : {100, 1'000, 10'000, 100'000, 1'000'000}) add_crowd(count);
    // Linear time gives 1, but for the caches, and quadratic time gives 10.
    for (const bool ring : {false, true}) {
        bench::add(bench::Figure{
            fmt::format("resolve one {}: time per unit at 1,000,000 over that at 100,000", ring ? "ring" : "queue"),
            "times", 3, [ring] { return time_in_line(1'000'000, ring) / time_in_line(100'000, ring); }});
    }
    for (const auto& preset : yore::Rules::preset_names()) {
        bench::add(bench::Figure{"verify every 3x3 board on 2 threads/" + preset, "s", 10,
                                 [preset] { return seconds_to_verify(preset); }});
    }
}};

}  // namespace
