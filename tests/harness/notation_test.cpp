#include "support/catch.hpp"

#include <yore/catch2.hpp>

namespace {

const std::string typed_scenario = R"(name: everything
rules: roguelike, reach=2
seed: 18446744073709551615
turn: 7
a . #
+ b .

a: right down, strength 3, hold 2, rank -1 => moved  // a diagonal
b: hold, prone
ogre: at 1 1, to (2, 1), back (0, 0), ghost
)";

const std::string json_scenario = R"({"name": "everything", "seed": 18446744073709551615, "turn": 7,
    "rules": {"contest": "roll", "occupied": "push", "reach": 2}, "note": "free text",
    "size": [3, 2], "walls": [[2, 0]], "stackable": [[0, 1]],
    "units": [{"id": "a", "at": [0, 0], "to": [1, 1], "strength": 3, "hold": 2, "rank": -1},
              {"id": "b", "at": [1, 1], "to": null, "prone": true},
              {"id": "ogre", "at": [1, 1], "to": [2, 1], "back": [0, 0], "solid": false}],
    "expect": {"a": {"result": "moved"}}})";

std::string first_answer(const std::string& text) {
    return std::visit([](const auto& one) { return to_json(one, resolve(one)); }, yore::parse_scenarios(text).at(0));
}

}  // namespace

TEST_CASE("both notations read every field, however the file was saved") {
    auto text = GENERATE(typed_scenario, json_scenario);
    if (GENERATE(false, true)) {
        for (auto end = text.find('\n'); end != std::string::npos; end = text.find('\n', end + 3))
            text.insert(end, " \r");
        text = "\xef\xbb\xbf\r\n// a comment\r\n" + text;
        const std::string word = text.find("roll") != std::string::npos ? "roll" : "roguelike";
        text[text.find(word)] = 'R';
    }
    CHECK(to_json(yore::parse_scenario(text)) ==
          R"({"name": "everything", "rules": {"contest": "roll", "swap": "block", "follow": true, "rotate": true, )"
          R"("occupied": "push", "reach": 2, "die": 20}, "seed": 18446744073709551615, "turn": 7, "size": [3, 2], )"
          R"("walls": [[2, 0]], "stackable": [[0, 1]], "units": [)"
          R"({"id": "a", "at": [0, 0], "to": [1, 1], "strength": 3, "hold": 2, "rank": -1}, )"
          R"({"id": "b", "at": [1, 1], "prone": true}, )"
          R"({"id": "ogre", "at": [1, 1], "to": [2, 1], "solid": false, "back": [0, 0]}], )"
          R"("expect": {"a": {"result": "moved"}}})");
}

TEST_CASE("a scenario and its answer survive being written and read") {
    for (const auto& preset : yore::Rules::preset_names()) {
        const auto boards = yore::Boards::random(12, yore::Rules::preset(preset));
        for (std::uint64_t i = 0; i < boards.size(); ++i) {
            const auto scenario = boards[i];
            const auto answer = resolve(scenario);
            CHECK(resolve(yore::parse_scenario(to_json(scenario))) == answer);
            CHECK_THAT(yore::parse_answer(to_json(scenario, answer), scenario), keeps_invariants(scenario));
        }
    }
}

TEST_CASE("the presets are the rules of their games") {
    const auto [preset, rules] = GENERATE(table<std::string, std::string>({
        {"roguelike", "contest=roll swap=block follow=true rotate=true occupied=push"},
        {"flatland", "contest=first swap=block follow=true rotate=true occupied=block"},
        {"in-order", "contest=first swap=block follow=earlier rotate=false occupied=block"},
        {"cautious", "contest=bounce swap=block follow=false rotate=false occupied=block"},
        {"pommerman", "contest=bounce swap=block follow=true rotate=true occupied=block"},
        {"lux", "contest=bounce swap=allow follow=true rotate=true occupied=block"},
        {"diplomacy", "contest=strongest swap=block follow=true rotate=true occupied=dislodge"},
    }));
    CHECK(to_json(yore::Scenario{.rules = yore::Rules::preset(preset)}) ==
          to_json(yore::Scenario{.rules = yore::parse_rules(rules)}));
}

TEST_CASE("scenarios hold levels, graphs, numbered units and units that enter from outside") {
    CHECK_THAT(first_answer(R"({"rules": "occupied=push", "size": [2, 1, 2], "climbable": true, "units": [
        {"id": "a", "at": [0, 0, 0], "to": [1, 0, 0], "strength": 2}, {"id": "b", "at": [1, 0, 0]}]})"),
               says(R"("b": {"at": [1, 0, 1], "result": "forced")"));
    CHECK_THAT(first_answer(
                   R"({"links": [["z", "x"], ["y", "x"]], "units": [{"id": "a", "at": "x"}, {"id": "b", "at": "x"}]})"),
               says(R"("b": {"at": "y", "result": "forced")"));
    CHECK_THAT(first_answer(R"({"rules": "flatland", "size": [1, 1], "units": [
        {"id": 10, "at": "depot", "to": [0, 0]}, {"id": 9, "at": "depot", "to": [0, 0]}]})"),
               says(R"("10": {"at": "depot", "result": "blocked", "reason": "contest", "by": 9})"));
}

TEST_CASE("a bad scenario is refused with its line and cause") {
    const auto units = [](const std::string& second, const std::string& more = "") {
        return "{\"units\": [{\"id\": \"a\", \"at\": [0, 0]},\n" + second + "]" + more + "}";
    };
    const std::string b = R"({"id": "b", "at": [1, 0]})";
    const std::vector<std::pair<std::string, std::string>> refusals{
        {units(R"({"id": "a", "at": [1, 0]})"), R"(2: duplicate id "a": "units[0].id" on line 1)"},
        {units(R"({"id": "b", "at": [1, 0], "strenght": 2})"),
         R"(2: unknown field "strenght"; did you mean "strength"?)"},
        {units(R"({"id": "b"})"), R"(2: "units[1]" needs the field "at")"},
        {units(R"({"id": 2, "at": [1, 0]})"), R"(2: "units[1].id" must be a name, like the first id)"},
        {units(R"({"id": "b", "at": [1, 0, 0]})"),
         R"(2: "units[1].at" must be the same kind of place as "units[0].at")"},
        {units(R"({"id": "b", "at": "paris"})"), R"(2: "units[1].at" must be the same kind of place)"},
        {units(R"({"id": "b", "at": [1, 0], "to": "paris"})"), R"(2: "units[1].to" must be the same kind of place)"},
        {units(R"({"id": "b", "at": [1.5, 0]})"), R"(2: "units[1].at[0]" must be a whole number)"},
        {units(b, R"(, "walls": [[1, 0]])"), R"(2: unit "b" starts in a wall, at (1, 0))"},
        {units(b, R"(, "size": [1, 1])"), R"(2: unit "b" starts off the board)"},
        {units(b, R"(, "links": [["x", "y"]])"), R"(2: "links" join named places)"},
        {units(b, R"(, "wals": [])"), R"(2: unknown field "wals"; did you mean "walls"?)"},
        {units(b, R"(, "rules": "diplomcy")"), R"(2: unknown preset "diplomcy"; did you mean "diplomacy"?)"},
        {units(b, R"(, "rules": {"folow": true})"), R"(2: unknown rule "folow"; did you mean "follow"?)"},
        {units(b, R"(, "rules": {"contest": "bounse"})"),
         R"(2: unknown contest rule "bounse"; did you mean "bounce"?)"},
        {units(b, R"(, "rules": {"die": 0})"), "2: die must be a whole number from 1"},
        {units(b, R"(, "expect": {"B": {}})"), R"(2: unknown unit "B"; did you mean "b"?)"},
        {units(b, R"(, "expect": {"b": {"result": "hold"}})"), R"(2: unknown result "hold"; did you mean "held"?)"},
        {"{\"units\": [{\"id\": \"a\", \"at\": \"x\"}],\n\"size\": [1, 1]}", R"(2: "size" bounds a grid)"},
        {units(b, R"(, "size": [1])"), R"(2: "size" must be [x, y])"},
        {units(b, R"(, "expect": {"b": {"reason": "wal"}})"), R"(2: unknown reason "wal"; did you mean "wall"?)"},
        {"a.\na: at 1 0", R"(2: duplicate id "a": it is drawn on the board)"},
        {"a.\nrules: reach=2, lux", R"(2: the preset "lux" must come first)"},
        {"a.\n.a", R"(2: duplicate id "a")"},
        {"a.\nb..", "2: the row \"b..\" has 3 cells"},
        {"a.\nb-", "2: the row \"b-\" may hold only"},
        {"a.\na: rigth", R"(2: unknown order "rigth"; did you mean "right"?)"},
        {"a.\na: to 1", R"(2: "to" needs a value)"},
        {"a.\nb: right", R"(2: "b" is not on the board)"},
        {"a.\na: right\na: left", R"(3: duplicate line for "a")"},
        {"a#\nb: at 1 0", R"(2: unit "b" starts in a wall)"},
        {"a.\nrule: lux", R"(2: unknown unit or field "rule"; did you mean "rules"?)"},
        {"a.\na: => blocked by c", R"(2: unknown unit "c")"},
        {"a.\n---\nname: x", "3: this scenario has no board"},
    };
    for (const auto& refusal : refusals) {
        CHECK_THAT(message_of<yore::Error>([&] { return yore::parse_scenarios(refusal.first, "f"); }),
                   says("f:" + refusal.second));
    }
}

TEST_CASE("a board copied from a web page reads as it was typed") {
    CHECK(first_answer("a\xc2\xa0.\na:\xc2\xa0right") == first_answer("a .\na: right"));
}

TEST_CASE("a cell that has a unit drawn on it can be named stackable") {
    CHECK(yore::parse_scenario("ab\nstackable: 0 0, 1 0").stackable == std::set<yore::Int2>{{0, 0}, {1, 0}});
}

TEST_CASE("parse_scenario refuses several scenarios, and one that is not on a flat grid") {
    const auto* const text = GENERATE("a\n---\nb", R"({"units": [{"id": "a", "at": "paris"}]})");
    CHECK_THAT(message_of<yore::Error>([&] { return yore::parse_scenario(text); }), says("parse_scenarios"));
}

TEST_CASE("a scenario's places may be on levels") {
    const std::string stairs =
        R"({"rules": {"occupied": "push"}, "size": [3, 1], "walls": [{"level": 2, "cell": [0, 0]}],
        "units": [{"id": "a", "at": {"level": 1, "cell": [1, 0]}, "to": {"level": 2, "cell": [1, 0]}, "strength": 2},
                  {"id": "b", "at": {"level": 2, "cell": [1, 0]}},
                  {"id": "c", "at": {"level": 3, "cell": [0, 0]}, "body": [2, 1], "to": {"level": 3, "cell": [2, 0]}}],
        "expect": {"a": {"at": {"level": 2, "cell": [1, 0]}}, "b": {"at": {"level": 2, "cell": [2, 0]}},
                   "c": {"result": "blocked"}}})";
    const auto scenario = std::get<yore::BasicScenario<yore::Location>>(yore::parse_scenarios(stairs).at(0));
    CHECK_THAT(resolve(scenario), yore::meets_expectations(scenario));
    CHECK_THROWS_WITH(first_answer(R"({"units": [{"id": "a", "at": {"level": 1, "cell": [0, 0]}, "to": [1, 0]}]})"),
                      says("kinds cannot be mixed"));
}
