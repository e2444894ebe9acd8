// Solves Sokoban levels in the fewest pushes, and exits 0 if it solves them all.
// Usage: example-sokoban LEVELS [COUNT [GRAPH.dot]]. The graph is the whole of the first level's.

#include <yore/harness/explore.hpp>
#include <yore/yore.hpp>

#include <algorithm>
#include <fstream>
#include <iostream>

namespace {

using yore::Int2;

const yore::Var<yore::Grid<char>> tiles{"tiles"};
const yore::Var<Int2> position{"position"};
const yore::Var<yore::Tag> box{"box"};
const yore::Var<yore::Tag> player{"player"};

constexpr std::array<Int2, 4> ways{{{0, -1}, {-1, 0}, {1, 0}, {0, 1}}};

struct Push {
    yore::Id box;
    int way;
};

/// The tiles, with `$` for each box and `@` wherever the player can walk to, and a wall all round.
class Floor {
public:
    explicit Floor(const yore::View& world) {
        const auto grid = world.at(yore::global, tiles);
        stride_ = grid.width() + 2;
        cells_.assign(stride_ * (grid.height() + 2), '#');
        for (Int2 at; at.y < grid.height(); ++at.y) {
            for (at.x = 0; at.x < grid.width(); ++at.x) (*this)[at] = grid[at];
        }
        for (const auto [id, at] : world.query(position, box)) (*this)[at] = '$';
        for (const auto [id, at] : world.query(position, player)) region_.push_back(at);
        (*this)[region_.at(0)] = '@';
        for (std::size_t i = 0; i < region_.size(); ++i) {
            for (const Int2 way : ways) {
                if (const Int2 to = region_[i] + way; open(to) && std::exchange((*this)[to], '@') != '@')
                    region_.push_back(to);
            }
        }
    }

    char& operator[](Int2 at) { return cells_[((at.y + 1) * stride_) + at.x + 1]; }
    bool open(Int2 at) { return (*this)[at] != '#' && (*this)[at] != '$'; }
    /// The same cell for every position in the player's region.
    [[nodiscard]] Int2 least() const { return std::ranges::min(region_); }
    [[nodiscard]] std::string drawn() const {
        std::string text;
        for (auto row = stride_; row + stride_ < cells_.size(); row += stride_)
            text += cells_.substr(row + 1, stride_ - 2) + '\n';
        return text;
    }

private:
    std::size_t stride_;
    std::string cells_;
    std::vector<Int2> region_;
};

std::vector<Push> pushes(const yore::World& world) {
    Floor floor{world};
    std::vector<Push> all;
    for (const auto [id, at] : world.query(position, box)) {
        for (int way = 0; way < 4; ++way) {
            if (floor[at - ways[way]] == '@' && floor.open(at + ways[way])) all.push_back({id, way});
        }
    }
    return all;
}

void put_player(yore::Draft& next, Int2 at) {
    const auto id = next.only(player).value();
    next.set(id, position, at);
    next.set(id, position, Floor{next}.least());
}

void push(yore::Draft& next, const Push& move) {
    const Int2 from = next.at(move.box, position);
    next.set(move.box, position, from + ways[move.way]);
    put_player(next, from);
}

bool solved(const yore::World& world) {
    const auto grid = world.at(yore::global, tiles);
    for (const auto [id, at] : world.query(position, box)) {
        if (grid[at] != '.') return false;
    }
    return true;
}

yore::World world_of(const yore::Map<char>& level) {
    return yore::World{}.step([&](yore::Draft& next) {
        next.set(yore::global, tiles, level.tiles);
        level.spawn(next, position);
        if (!next.only(player)) throw yore::Error{"level " + yore::quote(level.title) + " has no player"};
        put_player(next, next.at(*next.only(player), position));
    });
}

bool solve(const std::vector<std::string>& arguments) {
    const auto crate = yore::Ent{}.extend(box);
    const auto keeper = yore::Ent{}.extend(player);
    const yore::Legend<char> legend{{"#", '#'},          {" ", ' '},           {".", '.'},          {"$", ' ', {crate}},
                                    {"*", '.', {crate}}, {"@", ' ', {keeper}}, {"+", '.', {keeper}}};
    auto levels = yore::load_maps(arguments[0], legend);
    if (arguments.size() > 1) levels.resize(std::clamp<std::size_t>(std::stoul(arguments[1]), 1, levels.size()));

    const yore::Puzzle<Push> sokoban{
        .matters = yore::Matters{position, box}.whichever_entity(),
        .actions = pushes,
        .play = push,
        .goal = solved,
        .name = [](const Push& move) { return std::array{"up", "left", "right", "down"}[move.way]; },
        .draw = [](const yore::World& world) { return Floor{world}.drawn(); },
    };
    if (arguments.size() > 2) {
        std::ofstream file{arguments[2]};
        yore::explore(world_of(levels[0]), sokoban).write_graphviz(file);
        if (!file.flush()) throw yore::Error{"cannot write " + yore::quote(arguments[2])};
    }

    bool all_solved = true;
    for (const auto& level : levels) {
        auto world = world_of(level);
        const auto graph = yore::explore(world, sokoban, {.states = 2'000'000, .until_goal = true, .threads = 0});
        const auto solution = graph.solution();

        std::cout << yore::printable(level.title) << ": " << graph.size() << " states, "
                  << (solution ? std::to_string(solution->size()) + " pushes:" : "no solution among them");
        for (const Push& move : solution.value_or(std::vector<Push>{})) {
            std::cout << ' ' << world.at(move.box, position) << ' ' << sokoban.name(move);
            world = std::move(world).step([&](yore::Draft& next) { push(next, move); });
        }
        std::cout << '\n' << std::flush;
        all_solved = all_solved && solved(world);
    }
    return all_solved;
}

}  // namespace

int main(int count, char** arguments) try {
    if (count < 2) throw yore::Error{"usage: example-sokoban LEVELS [COUNT [GRAPH.dot]]"};
    return solve({arguments + 1, arguments + count}) ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
