#include "support/catch.hpp"

#include <yore/conflict/resolve.hpp>
#include <yore/types/error.hpp>

#include <map>
#include <set>
#include <sstream>

namespace {

using yore::Int2;
using yore::Rules;
using Named = yore::Unit<Int2, std::string>;
using Crowd = std::vector<Named>;

/// Such as "a (0, 0) blocked occupied b; b (1, 0) held".
template <class Outcomes>
std::string told(const Outcomes& outcomes) {
    std::ostringstream text;
    for (const auto& outcome : outcomes) {
        if (&outcome != outcomes.data()) text << "; ";
        text << outcome.id << ' ' << outcome.at << ' ' << outcome.result;
        if (outcome.reason != yore::Reason::none) text << ' ' << outcome.reason;
        if (outcome.by) text << ' ' << *outcome.by;
    }
    return text.str();
}

Rules pushing(int reach = 1) { return {.occupied = yore::Occupied::push, .reach = reach}; }

}  // namespace

TEST_CASE("every unit that fails gets a reason, and failure runs back along a queue") {
    const Crowd units{
        {"a", {0, 0}, Int2{1, 0}}, {"b", {1, 0}, Int2{2, 0}}, {"c", {3, 0}, Int2{2, 0}}, {"d", {4, 0}, Int2{5, 0}}};
    CHECK(told(resolve(units, {}, {.size = Int2{5, 1}})) ==
          "a (0, 0) blocked occupied b; b (1, 0) blocked contest c; c (3, 0) blocked contest b; d (4, 0) blocked wall");
    CHECK(resolve(Crowd{}).empty());
}

TEST_CASE("a pushed unit goes straight on, else aside, else falls prone") {
    const Crowd units{{"a", {0, 1}, Int2{1, 1}, 2}, {"b", {1, 1}}};
    CHECK(told(resolve(units, pushing())) == "a (1, 1) moved; b (2, 1) forced displaced a");
    CHECK(told(resolve(units, pushing(), {.size = Int2{2, 3}})) == "a (1, 1) moved; b (1, 0) forced displaced a");
    CHECK(told(resolve(units, pushing(9), {.size = Int2{2, 3}, .wall = [](Int2 cell) { return cell.y != 1; }})) ==
          "a (1, 1) moved; b (1, 1) prone displaced a");
}

TEST_CASE("nobody is pushed past the last coordinate") {
    const Crowd units{{"a", {INT32_MIN, INT32_MIN}, Int2{INT32_MAX, INT32_MIN}, 2}, {"b", {INT32_MAX, INT32_MIN}}};
    CHECK(resolve(units, pushing())[1].at == Int2{INT32_MAX - 1, INT32_MIN});
}

TEST_CASE("a stacked unit goes back, however far, and one more than fits lies down") {
    const Crowd units{{"a", {0, 0}}, {.id = "b", .at = {0, 0}, .back = Int2{9, 0}}, {"c", {0, 0}}, {"d", {0, 0}}};
    CHECK(told(resolve(units, {}, {.size = Int2{10, 1}})) ==
          "a (0, 0) held; b (9, 0) forced stacked a; c (1, 0) forced stacked a; d (0, 0) prone stacked a");
}

TEST_CASE("on a graph a pushed unit takes the lowest linked name, and never its attacker's place") {
    const std::vector<yore::Unit<std::string>> units{{yore::Id{1}, "alb", "tri", 2}, {yore::Id{2}, "tri"}};
    const auto links = [](const std::string&) { return std::vector<std::string>{"vie", "alb", "bud", "ser"}; };
    const auto sea = [](const std::string& place) { return place == "bud"; };
    CHECK(told(resolve(units, pushing(), {.wall = sea, .neighbours = links})) ==
          "1 tri moved; 2 ser forced displaced 1");
    CHECK(told(resolve(units, pushing())) == "1 tri moved; 2 tri prone displaced 1");
}

TEST_CASE("equal units under roll each win about half of 10,000 seeds, or turns") {
    const Crowd named{{"a", {0, 0}, Int2{1, 0}}, {"b", {2, 0}, Int2{1, 0}}};
    const std::vector<yore::Unit<>> numbered{{yore::Id{1}, {0, 0}, Int2{1, 0}}, {yore::Id{2}, {2, 0}, Int2{1, 0}}};
    const Rules rules{.contest = yore::Contest::roll, .die = GENERATE(1, 20)};
    std::map<std::string, int> wins;
    for (int draw = 0; draw < 10'000; ++draw) {
        for (const auto& outcome : resolve(named, rules, {}, {.seed = static_cast<std::uint64_t>(draw)})) {
            wins[outcome.id] += outcome.result == yore::Result::moved ? 1 : 0;
        }
        wins["1"] += resolve(numbered, rules, {}, {.turn = draw})[0].result == yore::Result::moved ? 1 : 0;
    }
    CHECK(wins["a"] + wins["b"] == 10'000);
    CHECK(std::abs(wins["a"] - 5000) < 200);
    CHECK(std::abs(wins["1"] - 5000) < 200);
}

TEST_CASE("throws of the die follow the documented formula on every platform") {
    const Crowd units{{"elf", {0, 0}, Int2{1, 0}, 0}, {"orc", {2, 0}, Int2{1, 0}, 0}};
    std::vector<std::int64_t> throws;
    const auto record = [&](std::span<const yore::Contender> rivals) {
        for (const auto& rival : rivals) throws.push_back(rival.strength);
        return std::nullopt;
    };
    for (yore::Turn turn = 0; turn < 3; ++turn) {
        static_cast<void>(resolve(units, {.contest = yore::Contest::roll, .judge = record}, {}, {UINT64_MAX, turn}));
    }
    CHECK(throws == std::vector<std::int64_t>{2, 15, 14, 15, 20, 10});
}

TEST_CASE("a judge sees rivals in order of rank and id, and picks the winner") {
    const Crowd units{{"c", {0, 0}, Int2{1, 0}},
                      {.id = "b", .at = {2, 0}, .to = Int2{1, 0}, .rank = 1},
                      {"a", {1, 1}, Int2{1, 0}},
                      {"alone", {5, 5}, Int2{5, 6}}};
    std::string seen;
    std::optional<std::size_t> choice = 2;
    const Rules rules{.judge = [&](std::span<const yore::Contender> rivals) {
        for (const auto& rival : rivals) seen += std::string{rival.name} + std::to_string(rival.index);
        return choice;
    }};
    CHECK(told(resolve(units, rules)) ==
          "c (0, 0) blocked contest b; b (1, 0) moved; a (1, 1) blocked contest b; alone (5, 6) moved");
    CHECK(seen == "a2c0b1");
    choice.reset();
    CHECK_THAT(told(resolve(units, rules)), says("b (2, 0) blocked contest; "));
    choice = 3;
    CHECK_THAT(message_of<yore::Error>([&] { return resolve(units, rules); }), says("position 3 among 3 rivals"));
}

TEST_CASE("duplicate ids, senseless rules and unknown presets are refused by name") {
    const Crowd twins{{"a", {0, 0}}, {"b", {1, 0}}, {"a", {2, 0}}};
    CHECK_THAT(message_of<yore::Error>([&] { return resolve(twins); }),
               says("positions 0 and 2 both have the id \"a\""));
    std::vector<yore::Unit<>> many(50);
    for (int i = 0; i < 50; ++i) many[i].id = yore::Id(i % 49);
    CHECK_THAT(message_of<yore::Error>([&] { return resolve(many); }), says("positions 0 and 49"));
    CHECK_THAT(message_of<yore::Error>([] { return resolve(Crowd{}, {.reach = -1}); }), says("reach"));
    CHECK_THAT(message_of<yore::Error>([] { return resolve(Crowd{}, {.die = 0}); }), says("die"));
    CHECK_THAT(message_of<yore::Error>([] { return Rules::preset("rougelike"); }), says("did you mean \"roguelike\""));
}

TEST_CASE("a long queue, ring or pile settles without recursion") {
    constexpr int length = 100'000;
    std::vector<yore::Unit<>> units;
    units.reserve(length);
    for (int i = 0; i < length; ++i) units.push_back({yore::Id(i), {i, 0}, Int2{i + 1, 0}});
    const auto count = [](const auto& outcomes, yore::Result result) {
        return std::count_if(outcomes.begin(), outcomes.end(), [&](const auto& one) { return one.result == result; });
    };
    CHECK(count(resolve(units), yore::Result::moved) == length);
    CHECK(count(resolve(units, {}, {.size = Int2{length, 1}}), yore::Result::blocked) == length);
    units.back().to = Int2{0, 0};
    CHECK(count(resolve(units), yore::Result::moved) == length);
    CHECK(count(resolve(units, {.rotate = false}), yore::Result::blocked) == length);

    units.resize(20'000);
    for (auto& unit : units) unit = {unit.id};
    std::set<Int2> taken;
    for (const auto& outcome : resolve(units, pushing(1000))) taken.insert(outcome.at);
    CHECK(taken.size() == units.size());
}
