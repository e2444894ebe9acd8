#include "support/catch.hpp"

#include <yore/catch2.hpp>

#include <sstream>

namespace {

std::string drawing_of(const std::string& text, yore::Colour colour = yore::Colour::off) {
    const auto scenarios = yore::parse_scenarios(text);
    return std::visit([&](const auto& one) { return draw(one, resolve(one), colour); }, scenarios.at(0));
}

const std::string shove = "rules: occupied=push\nab#\n..c\na: right, strength 2\nc: up";

}  // namespace

TEST_CASE("a drawing shows what was meant beside what happened") {
    CHECK(drawing_of(shove) ==
          "  before        after\n"
          "\n"
          "  a → b   #     . → a   #\n"
          "          ↑         ⇓\n"
          "  .   .   c     .   b   c\n"
          "\n");
    CHECK_THAT(drawing_of(shove, yore::Colour::on), says("\x1b[32m→") && says("\x1b[31m⇓"));
}

TEST_CASE("graphs, long jumps and huge grids are listed, and names stay text") {
    CHECK_THAT(drawing_of(R"({"units": [{"id": "\u001b[2J", "at": "vie", "to": "tyr\n"}]})"),
               says(R"(\x1b[2J: vie → tyr\n)"));
    CHECK_THAT(drawing_of("a..\na: to 2 0"), says("a: (0, 0) → (2, 0)"));
    CHECK(drawing_of(R"({"units": [{"id": "a", "at": [-999999999, 0], "to": [999999999, 999999999]}]})").size() < 300);
    CHECK_THAT(
        drawing_of(R"({"size": [9999, 9999], "units": [{"id": "the ogre king", "at": [70, 9], "to": [71, 9]}]})"),
        says("from (70, 9)") && says("1 → .") && says("1 is the ogre king"));
}

TEST_CASE("each failure has its sentence") {
    const auto [text, sentence] = GENERATE(table<std::string, std::string>({
        {"a#\na: right", "a cannot enter (1, 0): it is a wall."},
        {"a\na: right", "a cannot enter (1, 0): it is off the board."},
        {"ab\na: right", "a cannot enter (1, 0): b does not leave it."},
        {"ab\na: right\nb: left", "a cannot enter (1, 0): it meets b head-on."},
        {"a.b\na: right\nb: left", "a cannot enter (1, 0): b wants it too, and a does not win."},
        {"a.bc\na: right\nb: left\nc: to 1 0", "a cannot enter (1, 0): several want it, and none of them wins."},
        {"rules: cautious\nab.\na: >\nb: >",
         "a cannot enter (1, 0): b is only now leaving it, and these rules do not let a follow."},
        {"rules: cautious\nab\ndc\na: >\nb: v\nc: <\nd: ^",
         "a cannot enter (1, 0): it is in a ring, and these rules turn none."},
        {"rules: diplomacy\nab\na: right, strength 2", "b is dislodged from (1, 0) by a."},
        {"rules: occupied=push\nab\na: right, strength 2",
         "b is pushed from (1, 0) by a, and falls prone for lack of room."},
        {"a.\nb: at 0 0", "b must leave (0, 0) to a, and ends at (1, 0)."},
        {"a\nb: at 0 0, prone", "b stays prone at (0, 0): a stands there."},
    }));
    const auto scenario = yore::parse_scenario(text);
    CHECK(explain(scenario, resolve(scenario)).at(0) == sentence);
}

TEST_CASE("a scenario on levels is resolved, checked, explained and drawn") {
    constexpr yore::Id cellar{1};
    constexpr yore::Id attic{900};
    yore::BasicScenario<yore::Location> stairs{.size = yore::Int2{2, 1}, .walls = {{attic, {1, 0}}}};
    stairs.units = {{.id = "a", .at = {cellar, {0, 0}}, .to = {{attic, {0, 0}}}}, {.id = "b", .at = {attic, {0, 0}}}};
    auto answer = resolve(stairs);
    CHECK_FALSE(find_fault(stairs, answer));
    CHECK_THAT(explain(stairs, answer).at(0), says("a cannot enter (0, 0) on level 900"));
    CHECK_THAT(draw(stairs, answer), says("level 1 ") && says("level 900") && !says("level 2") && says("b   #"));
    CHECK_THAT(to_json(stairs, answer), says(R"("at": {"level": 900, "cell": [0, 0]})"));

    answer[0].at = answer[1].at;
    CHECK(find_fault(stairs, answer).value().broken == yore::Invariant::one_per_place);
}

TEST_CASE("a unit that is expected and has no outcome is unmet") {
    CHECK(unmet(yore::parse_scenario("a\na: => held"), {}) ==
          std::vector<std::string>{"a: expected an outcome, found none"});
}

TEST_CASE("outcomes, scenarios and verdicts print as a failed check needs them") {
    const auto printed = [](const auto& value) {
        std::ostringstream out;
        out << value;
        return out.str();
    };
    using Ending = yore::Outcome<yore::Int3, std::string>;
    CHECK(printed(Ending{"a", {1, 2, 3}, yore::Result::blocked, yore::Reason::head_on, "b"}) ==
          "a blocked at (1, 2, 3) head_on by b");
    CHECK(printed(yore::Int3{1, 2, 3}) == "(1, 2, 3)");
    CHECK(yore::parse_scenario(printed(yore::parse_scenario(shove))).units == yore::parse_scenario(shove).units);
    CHECK(printed(yore::Invariant::free_move) == "free_move");

    const auto boards = yore::Boards::exhaustive({1, 1});
    CHECK(printed(yore::verify(yore::own_resolver, boards)) == "all 6 boards pass");
    CHECK(printed(yore::verify([](const yore::Scenario&) { return yore::Answer{{"z"}}; }, boards)) ==
          "board 0 fails: z has an outcome, but is no unit of the scenario.");
}
