#include "support/game.hpp"

#include <yore/harness/explore.hpp>

using namespace game;

namespace {

using States = std::vector<yore::StateGraph::State>;

/// The orc's health goes down by 3 or 5, and should come to exactly 0.
yore::Puzzle<int> countdown() {
    return {.matters = {health},
            .actions = [](const World&) { return Ints{3, 5}; },
            .play =
                [](Draft& next, int blow) {
                    if (blow > next.at(orc, health)) next.cancel();
                    next.set(orc, health, next.at(orc, health) - blow);
                },
            .goal = [](const World& world) { return world.at(orc, health) == 0; }};
}

World orcs_with(const Ints& healths) {
    return World{}.step([&](Draft& next) {
        for (const int hp : healths) next.spawn(Ent{}.extend(health, hp));
    });
}

Ints healths_in(const yore::StateGraph& graph, const States& states) {
    Ints all;
    for (const auto state : states) all.push_back(graph.world(state).at(orc, health));
    return all;
}

/// Each entity's health goes round from 0 to `sides - 1`.
yore::Puzzle<Id> dials(int sides) {
    return {.matters = {health},
            .actions = [](const World& world) { return world.ids(); },
            .play = [sides](Draft& next, Id id) { next.set(id, health, (next.at(id, health) + 1) % sides); }};
}

std::string dot_of(const yore::StateGraph& graph) {
    std::ostringstream out;
    graph.write_graphviz(out);
    return out.str();
}

}  // namespace

TEST_CASE("exploring finds every state, the dead ends and the shortest ways") {
    const auto graph = yore::explore(orcs_with({15}), countdown());

    CHECK(graph.complete());
    CHECK(graph.size() == 12);  // All of 0 to 15 but 14, 13, 11 and 8.
    CHECK(graph.solution() == Ints{5, 5, 5});
    CHECK(healths_in(graph, graph.dead_ends()) == Ints{7, 4, 2, 1});
    CHECK(graph.way_to(graph.dead_ends()[0]) == Ints{3, 5});
    CHECK(healths_in(graph, graph.successors(0)) == Ints{12, 10});
    CHECK(graph.fate(0) == yore::Fate::alive);
    CHECK_THAT(message_of<yore::Error>([&] { return graph.world(12); }), says("there is no state 12"));
}

TEST_CASE("a start may be the goal, or be dead") {
    CHECK(yore::explore(orcs_with({0}), countdown()).solution() == Ints{});
    const auto hopeless = yore::explore(orcs_with({7}), countdown());
    CHECK_FALSE(hopeless.solution());
    CHECK(hopeless.dead_ends().size() == hopeless.size());
}

TEST_CASE("with no goal, the dead ends are the states with no move") {
    auto puzzle = countdown();
    puzzle.goal = nullptr;
    const auto graph = yore::explore(orcs_with({7}), puzzle);
    CHECK(healths_in(graph, graph.dead_ends()) == Ints{2, 1});
}

TEST_CASE("a budget is kept, and what it cut off is never called dead") {
    const auto whole = yore::explore(orcs_with({15}), countdown());
    for (std::uint32_t states = 1; states <= 12; ++states) {
        const auto part = yore::explore(orcs_with({15}), countdown(), {.states = states});
        CHECK(part.size() == states);
        CHECK(part.complete() == (states == 12));
        for (std::uint32_t state = 0; state < states; ++state)
            CHECK((part.fate(state) == whole.fate(state) || part.fate(state) == yore::Fate::unknown));
    }
    CHECK(yore::explore(orcs_with({15}), countdown(), {.depth = 2}).size() == 6);
    const auto first = yore::explore(orcs_with({15}), countdown(), {.until_goal = true});
    CHECK(first.solution() == Ints{5, 5, 5});
    CHECK_FALSE(first.complete());
}

TEST_CASE("entities that are alike may swap values") {
    auto puzzle = dials(4);
    CHECK(yore::explore(orcs_with({0, 0, 0}), puzzle).size() == 64);
    puzzle.matters = puzzle.matters.whichever_entity();
    CHECK(yore::explore(orcs_with({0, 0, 0}), puzzle).size() == 20);  // 3 of 4, with repetition.
}

TEST_CASE("the graph is the same on any number of threads", "[threads]") {
    const std::uint32_t states = GENERATE(500, 5000);
    const auto start = orcs_with({0, 0, 0, 0, 0, 0});
    const auto graph = yore::explore(start, dials(3), {.states = states, .threads = 3});
    CHECK(graph.size() == std::min(states, 729U));
    CHECK(dot_of(graph) == dot_of(yore::explore(start, dials(3), {.states = states})));
}

TEST_CASE("what a puzzle throws reaches the caller, and one that cannot work is refused", "[threads]") {
    auto puzzle = dials(3);
    puzzle.goal = [](const World& world) { return world.turn() > 6 ? throw Boom{} : false; };
    CHECK_THROWS_AS(yore::explore(orcs_with({0, 0, 0, 0, 0, 0}), puzzle, {.threads = 3}), Boom);
    puzzle.matters = {};
    CHECK_THAT(message_of<yore::Error>([&] { return yore::explore(World{}, puzzle); }), says("variables that matter"));
    puzzle.matters = {yore::Var<Boom>{"boom"}};
    CHECK_THAT(message_of<yore::Error>([&] { return yore::explore(World{}, puzzle); }), says("cannot tell states"));
}

TEST_CASE("Graphviz shows users' text as text") {
    auto puzzle = countdown();
    puzzle.draw = [](const World&) { return "\"]; x [\\N &lt;\n\x1b\\"; };
    const auto dot = dot_of(yore::explore(orcs_with({3}), puzzle));

    CHECK_THAT(dot, says(R"(  0 [label="\"]; x [\\N &amp;lt;\l\\x1b\\\l"];)"));
    CHECK_THAT(dot, says(R"(  0 -> 1 [label="3\l", penwidth=3];)"));
    CHECK_THAT(dot, says("fillcolor=palegreen"));
}

TEST_CASE("a puzzle that changes its answers is caught when a world is made again") {
    Ints blows{3, 5};
    auto puzzle = countdown();
    puzzle.actions = [&](const World&) { return blows; };
    const auto graph = yore::explore(orcs_with({5}), puzzle);
    blows.pop_back();
    CHECK_THAT(message_of<yore::Error>([&] { return graph.solution(); }), says("answers differently"));
}
