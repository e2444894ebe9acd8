#include "compare.hpp"

#include <yore/conflict/resolve.hpp>
#include <yore/types/detail/mix.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <unordered_map>
#include <utility>

namespace {

using yore::Int2;
using Places = std::vector<Int2>;

/// Units on a square board, whose ids say nothing of their places.
struct Scene {
    yore::Board<> board;
    std::vector<yore::Unit<>> units;
};

/// Bodies of `width` by `width` cover that share of the board. Four in five go `stride` cells in a straight line.
Scene scattered(int count, std::uint64_t seed, double share, int width, int stride) {
    const int side = static_cast<int>(std::ceil(std::sqrt(count / share)));
    Scene scene{{.size = Int2{side, side} * width}, {}};
    std::vector<int> cells(std::size_t{1} * side * side);
    std::iota(cells.begin(), cells.end(), 0);
    constexpr std::array<Int2, 5> steps{{{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    for (int i = 0; i < count; ++i) {
        const auto bits = yore::detail::splitmix(seed, i);
        std::swap(cells[i], cells[i + (bits / 5 % (cells.size() - i))]);
        const Int2 at = Int2{cells[i] % side, cells[i] / side} * width;
        scene.units.push_back(
            {.id = yore::Id(i + 1), .at = at, .to = at + (steps.at(bits % 5) * stride), .body = {width, width}});
    }
    return scene;
}

/// One unit in four shoves a row of three crates, whose weight it may not manage. No two rows meet.
Scene shoving(int count, std::uint64_t seed) {
    Scene scene = scattered(count / 4, seed, 0.9, 1, 0);
    scene.board.size = Int2{scene.board.size->x * 5, scene.board.size->y};
    for (int i = 0; i < count / 4; ++i) {
        const Int2 at{scene.units[i].at.x * 5, scene.units[i].at.y};
        const int strength = 2 + static_cast<int>(yore::detail::splitmix(seed + 1, i) % 6);
        scene.units[i] = {scene.units[i].id, at, at + Int2{1, 0}, strength};
        for (int crate = 1; crate <= 3; ++crate)
            scene.units.push_back({yore::Id{static_cast<std::uint32_t>(scene.units.size() + 1)}, at + Int2{crate, 0}});
    }
    return scene;
}

/// Whoever shares a cell goes back, until nobody does. These are the rules of "lux".
void bounce(const Scene& scene, const Places& starts, Places& ends) {
    const auto any_cell = [&](std::size_t i, auto test) {
        const yore::Body body = scene.units[i].body;
        for (int y = 0; y < body.height; ++y) {
            for (int x = 0; x < body.width; ++x) {
                if (test(ends[i] + Int2{x, y})) return true;
            }
        }
        return false;
    };
    for (std::size_t i = 0; i < ends.size(); ++i) {
        if (any_cell(i, [&](Int2 cell) { return !scene.board.contains(cell); })) ends[i] = starts[i];
    }
    std::unordered_map<Int2, int> counts;
    counts.reserve(ends.size() * scene.units[0].body.width * scene.units[0].body.height);
    for (bool changed = true; changed;) {
        changed = false;
        counts.clear();
        for (std::size_t i = 0; i < ends.size(); ++i) any_cell(i, [&](Int2 cell) { return ++counts[cell] == 0; });
        for (std::size_t i = 0; i < ends.size(); ++i) {
            if (ends[i] == starts[i] || !any_cell(i, [&](Int2 cell) { return counts[cell] > 1; })) continue;
            ends[i] = starts[i];
            changed = true;
        }
    }
}

/// Each move is taken in that many steps, and a unit that fails one takes no more.
Places bounce_in_steps(const Scene& scene, int steps) {
    Places starts;
    Places strides;
    for (const auto& unit : scene.units) {
        starts.push_back(unit.at);
        strides.push_back({(unit.to->x - unit.at.x) / steps, (unit.to->y - unit.at.y) / steps});
    }
    Places ends(starts.size());
    for (int step = 0; step < steps; ++step) {
        std::ranges::transform(starts, strides, ends.begin(), std::plus{});
        bounce(scene, starts, ends);
        for (std::size_t i = 0; i < ends.size(); ++i) {
            if (std::exchange(starts[i], ends[i]) == ends[i]) strides[i] = {};
        }
    }
    return ends;
}

/// Sokoban's way, which is right only where no two movers meet, as here.
Places shove_one_at_a_time(const Scene& scene) {
    Places ends;
    std::unordered_map<Int2, std::size_t> occupants;
    occupants.reserve(scene.units.size());
    for (const auto& unit : scene.units) occupants.emplace(ends.emplace_back(unit.at), occupants.size());
    std::vector<std::size_t> row;
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const auto& mover = scene.units[i];
        if (!mover.moves()) continue;
        const Int2 step = *mover.to - mover.at;
        int spare = mover.strength;
        Int2 cell = *mover.to;
        row.assign(1, i);
        for (auto next = occupants.find(cell); next != occupants.end(); next = occupants.find(cell += step)) {
            row.push_back(next->second);
            spare -= scene.units[next->second].strength;
        }
        if (spare <= 0 || !scene.board.contains(cell)) continue;
        occupants.erase(mover.at);
        for (const auto member : row) occupants[ends[member] += step] = member;
    }
    return ends;
}

std::uint64_t digest_with(std::uint64_t digest, Int2 end) { return (digest * 31) + (end.x * 4099LL) + end.y; }

/// Small scenes come many at a time, so that the processor cannot learn one by heart.
template <class Make, class Peer>
void add_scenes(const char* name, const char* peer_name, int count, const yore::Rules& rules, Make make, Peer peer) {
    const int scenes = std::max(1, 5'000 / count);
    const auto side = [=](const auto& settle) {
        return [=]() -> bench::Work {
            std::vector<Scene> all;
            all.reserve(scenes);
            for (int seed = 0; seed < scenes; ++seed) all.push_back(make(count, seed));
            return [=] { return std::accumulate(all.begin(), all.end(), std::uint64_t{0}, settle); };
        };
    };
    const auto ours = [=](std::uint64_t digest, const Scene& scene) {
        for (const auto& outcome : resolve(scene.units, rules, scene.board)) digest = digest_with(digest, outcome.at);
        return digest;
    };
    const auto theirs = [=](std::uint64_t digest, const Scene& scene) {
        for (const auto end : peer(scene)) digest = digest_with(digest, end);
        return digest;
    };
    bench::add(
        {fmt::format("resolve {}, {}", name, count), peer_name, 2, 1.0 * count * scenes, side(ours), side(theirs)});
}

const bench::Rows body_rows{[] {
    const auto lux = yore::Rules::preset("lux");
    auto swept = lux;
    swept.sweep = true;
    for (const int count : {100, 100'000}) {
        add_scenes(
            "bodies of 2 by 2", "hash map, repeated", count, lux,
            [](int units, int seed) { return scattered(units, seed, 2.0 / 3, 2, 2); },
            [](const Scene& scene) { return bounce_in_steps(scene, 1); });
        add_scenes(
            "sweeps of 4 cells", "hash map, repeated for each step", count, swept,
            [](int units, int seed) { return scattered(units, seed, 0.1, 1, 4); },
            [](const Scene& scene) { return bounce_in_steps(scene, 4); });
        add_scenes("shoves of 3 crates", "hash map, one at a time", count, {.occupied = yore::Occupied::shove}, shoving,
                   shove_one_at_a_time);
    }
}};

}  // namespace
