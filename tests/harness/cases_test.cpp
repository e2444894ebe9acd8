#include "support/catch.hpp"
#include "support/files.hpp"

#include <yore/catch2.hpp>

#include <algorithm>
#include <deque>

namespace {

using yore::Int2;

/// The step towards `goal` from each open cell, by breadth-first search.
std::vector<Int2> steps_towards(Int2 goal, const yore::Board<>& board) {
    std::vector<Int2> steps(board.size->x * board.size->y);
    for (std::deque<Int2> rim{goal}; !rim.empty(); rim.pop_front()) {
        for (const auto step : {Int2{1, 0}, Int2{0, 1}, Int2{-1, 0}, Int2{0, -1}}) {
            const auto from = rim.front() - step;
            if (from == goal || !board.contains(from)) continue;
            if (auto& way = steps[(from.y * board.size->x) + from.x]; way == Int2{} && board.open(from)) {
                way = step;
                rim.push_back(from);
            }
        }
    }
    return steps;
}

/// The agents of a MovingAI benchmark, each with its way to its goal.
struct Walk {
    Walk(const std::filesystem::path& map, const std::filesystem::path& tasks) {
        std::ifstream rows{map};
        std::string word;
        Int2 size;
        rows >> word >> word >> word >> size.y >> word >> size.x >> word;
        scenario.size = size;
        for (int y = 0; rows >> word; ++y) {
            for (int x = 0; x < size.x; ++x) {
                if (word.at(x) != '.') scenario.walls.insert({x, y});
            }
        }
        std::ifstream lines{tasks};
        std::getline(lines, word);
        for (Int2 at, goal; lines >> word >> word >> word >> word >> at.x >> at.y >> goal.x >> goal.y >> word;) {
            const auto number = static_cast<int>(ways.size());
            scenario.units.push_back({.id = std::to_string(1000 + number), .at = at, .strength = 1 + (number % 3)});
            ways.push_back(steps_towards(goal, scenario.board()));
        }
    }

    yore::Scenario scenario;
    std::vector<std::vector<Int2>> ways;
};

}  // namespace

TEST_CASE("resolve gives the answers of other engines", "[.outside-data]") {
    const auto [name, count] =
        GENERATE(table<std::string, std::size_t>({{"cases/named.json", 52}, {"cases/random.json", 200}}));
    const auto file = outside_file(name);
    if (!file) return;
    const auto scenarios = yore::parse_scenarios(contents_of(*file), name);
    CHECK(scenarios.size() == count);
    const auto check = [](const auto& scenario) {
        CAPTURE(scenario.name);
        CHECK_THAT(resolve(scenario), meets_expectations(scenario));
        CHECK_THAT(resolve(scenario), keeps_invariants(scenario));
    };
    for (const auto& scenario : scenarios) std::visit(check, scenario);
}

TEST_CASE("461 agents walk towards their goals for 1,000 turns under each preset, and break no invariant",
          "[.outside-data]") {
    const auto map = outside_file("maps/random-32-32-10.map");
    const auto tasks = outside_file("maps/random-32-32-10-random-1.scen");
    if (!map || !tasks) return;
    const Walk walk{*map, *tasks};
    REQUIRE(walk.ways.size() == 461);
    // Sanitizers without optimisation are some fifty times as slow.
#ifdef __OPTIMIZE__
    constexpr int turns = 1000;
#else
    constexpr int turns = 30;
#endif
    for (const auto& preset : yore::Rules::preset_names()) {
        auto scenario = walk.scenario;
        scenario.rules = yore::Rules::preset(preset);
        auto& units = scenario.units;
        int moves = 0;
        for (auto& turn = scenario.luck.turn; turn < turns; ++turn) {
            for (std::size_t i = 0; i < units.size(); ++i) {
                units[i].to = units[i].at + walk.ways[i][(units[i].at.y * scenario.size->x) + units[i].at.x];
            }
            const auto answer = resolve(scenario);
            if (const auto fault = find_fault(scenario, answer))
                FAIL(preset << ", turn " << turn << ": " << fault->message);
            auto mirrored = scenario;
            std::reverse(mirrored.units.begin(), mirrored.units.end());
            if (!std::equal(answer.rbegin(), answer.rend(), resolve(mirrored).begin()))
                FAIL(preset << " depends on order");
            for (std::size_t i = 0; i < units.size(); ++i) {
                moves += answer[i].result == yore::Result::moved ? 1 : 0;
                if (answer[i].at != units[i].at) units[i].back = std::exchange(units[i].at, answer[i].at);
                units[i].prone = answer[i].result == yore::Result::prone;
            }
        }
        CAPTURE(preset);
        CHECK(moves > 461);
    }
}
