#include "jumble.hpp"
#include "literal_steps.hpp"
#include "support/catch.hpp"

#include <yore/harness/notation.hpp>
#include <yore/harness/verify.hpp>

#include <cstdlib>

namespace {

/// YORE_SEEDS asks for a longer run.
bool runs_long() { return std::getenv("YORE_SEEDS") != nullptr; }

#ifdef __OPTIMIZE__
constexpr bool is_optimised = true;
#else
constexpr bool is_optimised = false;
#endif

/// A jumble with bodies, shoves, knock-back and sweeps, alone and together.
struct WideJumble : Jumble {
    explicit WideJumble(std::uint64_t seed) : Jumble{seed} {
        using yore::Body;
        static const std::array shapes{Body{2, 1},
                                       Body{1, 2},
                                       Body{2, 2},
                                       Body{1, 1, 2},
                                       Body{2, 2}.without({0, 0}),
                                       Body{3, 1}.without({1, 0}),
                                       Body{1, 3}.without({0, 1})};
        if (below(2) == 0) rules.occupied = yore::Occupied::shove;
        rules.sweep = below(2) == 0;
        rules.knockback = 1 + below(3);
        // Room for bodies and rows. Half the time the units are spread out too.
        if (board.size) *board.size += {below(5), below(3), 0};
        const bool spread = below(2) == 0;
        const bool bodies = below(3) != 0;
        for (auto& unit : units) {
            if (spread) {
                unit.at.x += below(3);
                if (unit.to && below(2) == 0) unit.to = unit.at + yore::Int3{below(5) - 2, below(3) - 1, 0};
            }
            if (bodies && below(3) == 0) unit.body = shapes.at(below(std::ssize(shapes)));
            if (below(3) == 0) unit.strength = below(12) - 2;
            if (below(5) == 0) unit.knockback = 1 + below(3);
        }
        // The long way to somebody far off would only make the model slow.
        std::erase_if(units, [](const auto& unit) { return unit.at.x > 99 || (unit.to && unit.to->x > 99); });
    }
};

/// Holds `resolve` to the model, in every field of every outcome.
bool agrees_with_model(const yore::Scenario& scenario, const yore::Answer& /*by name*/) {
    using yore::detail::lifted;
    std::vector<LiteralSteps::Unit> units;
    units.reserve(scenario.units.size());
    for (const auto& unit : scenario.units) {
        units.push_back(
            {.id = yore::Id(unit.id[0]), .at = lifted(unit.at), .strength = unit.strength, .body = unit.body});
        if (unit.to) units.back().to = lifted(*unit.to);
    }
    const yore::Board<yore::Int3> board{.size = yore::Int3{scenario.size->x, scenario.size->y, 1}};
    return resolve(units, scenario.rules, board, scenario.luck) ==
           LiteralSteps{units, scenario.rules, board, scenario.luck}.outcomes();
}

}  // namespace

TEST_CASE("bodies, shoves and sweeps agree with a literal reading of the rules, in any order of units") {
    std::set<yore::Reason> met;
    const std::uint64_t count = runs_long() ? 300'000 : (is_optimised ? 5000 : 500);
    for (std::uint64_t seed = 0; seed < count; ++seed) {
        WideJumble jumble{seed};
        auto expected = LiteralSteps{jumble.units, jumble.rules, jumble.board, jumble.luck}.outcomes();
        CAPTURE(seed);
        REQUIRE((resolve(jumble.units, jumble.rules, jumble.board, jumble.luck) == expected));
        std::reverse(jumble.units.begin(), jumble.units.end());
        std::reverse(expected.begin(), expected.end());
        REQUIRE((resolve(jumble.units, jumble.rules, jumble.board, jumble.luck) == expected));
        for (const auto& outcome : expected) met.insert(outcome.reason);
    }
    CHECK(met.size() == static_cast<std::size_t>(yore::Reason::jammed) + 1);
}

TEST_CASE("long queues that shove, and cross each other, agree with a literal reading of the rules") {
    const std::uint64_t count = runs_long() ? 30'000 : (is_optimised ? 600 : 100);
    for (std::uint64_t seed = 0; seed < count; ++seed) {
        Jumble crowd{seed};
        crowd.rules.occupied = yore::Occupied::shove;
        crowd.board = {.size = yore::Int3{9, 3, 1}};
        crowd.units.clear();
        for (int cell = 0; cell < 27; ++cell) {
            if (crowd.below(12) == 0) continue;
            const yore::Int3 at{cell % 9, cell / 9, 0};
            auto& unit = crowd.units.emplace_back();
            unit = {.id = yore::Id(cell + 1), .at = at, .strength = crowd.below(14), .hold = crowd.below(4) - 1};
            const int whim = crowd.below(10);
            if (whim != 0)
                unit.to = at + (whim == 1 ? yore::Int3{0, (2 * crowd.below(2)) - 1, 0} : yore::Int3{1, 0, 0});
            if (crowd.below(10) == 0) unit.team = 1;
        }
        CAPTURE(seed);
        REQUIRE((resolve(crowd.units, crowd.rules, crowd.board, crowd.luck) ==
                 LiteralSteps{crowd.units, crowd.rules, crowd.board, crowd.luck}.outcomes()));
    }
}

TEST_CASE("a body far away changes nothing for units of one cell, nor which throws they use") {
    const std::uint64_t count = runs_long() ? 300'000 : (is_optimised ? 4000 : 400);
    for (std::uint64_t seed = 0; seed < count; ++seed) {
        Jumble jumble{seed};
        const auto settle = [&] {
            yore::detail::Dice dice{jumble.luck, std::vector<yore::detail::Throw>(jumble.units.size())};
            auto outcomes =
                yore::detail::resolve_with<yore::Int3, yore::Id>(jumble.units, jumble.rules, jumble.board, dice);
            std::vector<bool> used(outcomes.size());
            for (std::size_t i = 0; i < used.size(); ++i) used[i] = dice.used(i);
            return std::pair{outcomes, used};
        };
        jumble.units.push_back({yore::Id{100}, {-50, -50, 0}});
        const auto without = settle();
        jumble.units.back().body = {2, 2};
        CAPTURE(seed);
        REQUIRE((settle() == without));
    }
}

TEST_CASE("on every small board they agree with the model, and keep the invariants") {
    struct Case {
        const char* rules;
        bool bodies;
        yore::Int2 size;
        int units;
        yore::Int2 long_size;
        int long_units;
    };
    const std::vector<Case> cases{
        {"contest=strongest", true, {3, 2}, 2, {3, 3}, 3},
        {"lux", true, {2, 2}, 4, {3, 2}, 6},
        {"roguelike", true, {3, 2}, 2, {3, 2}, 4},
        {"diplomacy", true, {4, 1}, 2, {3, 2}, 3},
        {"occupied=shove", false, {4, 1}, 3, {5, 1}, 5},
        {"occupied=shove, follow=false, knockback=2", true, {4, 1}, 2, {3, 2}, 4},
        {"occupied=push, knockback=2", false, {4, 1}, 2, {5, 1}, 4},
        {"sweep=true", false, {2, 2}, 2, {3, 2}, 4},
        {"flatland, sweep=true", false, {3, 1}, 3, {3, 3}, 3},
        {"occupied=shove, sweep=true, knockback=2", true, {2, 2}, 2, {3, 2}, 3},
    };
    for (const auto& one : cases) {
        const auto boards = yore::Boards::exhaustive(
            runs_long() ? one.long_size : (is_optimised ? one.size : yore::Int2{2, 1}), yore::parse_rules(one.rules),
            {one.bodies, runs_long() ? one.long_units : one.units});
        const auto verdict = verify(yore::own_resolver, boards, {.invariants = {{"the model", agrees_with_model}}});
        INFO(one.rules << '\n' << (verdict ? "" : describe(*verdict.failure)));
        CHECK(verdict.passed == boards.size());
    }
}
