#pragma once

#include <yore/conflict/resolve.hpp>

#include <random>
#include <set>

/// A small crowded board, on which every field and rule turns up often.
struct Jumble {
    explicit Jumble(std::uint64_t seed) : random{seed}, luck{seed, below(3)} {
        using namespace yore;
        rules = {Contest(below(4)),  Swap(below(2)), Follow(below(5) % 3), below(2) == 0,
                 Occupied(below(3)), below(4),       1 + below(3)};
        size = {2 + below(3), 1 + below(3), 1 + (below(4) / 3)};
        std::set<Int3> walls{cell(), cell()};
        walls.erase({0, 0, 0});
        if (below(2) == 0) walls.clear();
        if (below(5) != 0) board.size = size;
        board.wall = [walls](Int3 place) { return walls.contains(place); };
        if (below(4) == 0) board.stackable = [roomy = cell()](Int3 place) { return place == roomy; };
        if (below(2) == 0) board.climbable = [](Int3 from, Int3 to) { return from.x != 1 || to.z > from.z; };
        const bool tidy = below(2) == 0;
        for (int count = below(14); count > 0; --count) {
            if (const auto at = cell(); !walls.contains(at)) add_unit(at, count);
            if (tidy && !units.empty()) walls.insert(units.back().at);
        }
        // Somebody far away makes the board sparse, so that places are hashed.
        if (!board.size && below(2) == 0) add_unit({1000, 1000, 0}, 99);
        for (std::size_t i = 1; i < units.size(); ++i) std::swap(units[i], units[random() % (i + 1)]);
    }

    int below(int limit) { return static_cast<int>(random() % limit); }
    yore::Int3 cell() { return {below(size.x), below(size.y), below(size.z)}; }

    void add_unit(yore::Int3 at, int id) {
        auto& unit = units.emplace_back(yore::Unit<yore::Int3>{yore::Id(id), at});
        if (below(6) != 0) unit.to = below(3) == 0 ? cell() : at + yore::Int3{below(3) - 1, below(3) - 1, 0};
        // Chasing the last unit, who may chase back, makes queues, rings and head-on pairs.
        if (units.size() > 1 && below(2) == 0) unit.to = units[units.size() - 2].at;
        if (below(6) == 0) units[below(static_cast<int>(units.size()))].to = at;
        unit.strength = below(4);
        if (below(3) == 0) unit.hold = below(4);
        unit.rank = below(3) - 1;
        if (below(3) == 0) unit.team = below(2);
        unit.solid = below(12) != 0;
        unit.prone = below(8) == 0;
        if (below(2) == 0) unit.back = cell();
    }

    std::mt19937_64 random;
    yore::Luck luck;
    yore::Rules rules;
    yore::Int3 size;
    yore::Board<yore::Int3> board;
    std::vector<yore::Unit<yore::Int3>> units;
};
