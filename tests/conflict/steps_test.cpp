#include "support/catch.hpp"

#include <yore/catch2.hpp>
#include <yore/conflict/resolve.hpp>

#include <set>

namespace {

using yore::Body;
using yore::Id;
using yore::Int2;
using yore::Result;

void check_scenarios(std::string_view text) {
    for (const auto& any : yore::parse_scenarios(text)) {
        const auto& scenario = std::get<yore::Scenario>(any);
        INFO(scenario.name);
        CHECK_THAT(resolve(scenario), yore::meets_expectations(scenario));
        CHECK_THAT(resolve(scenario), yore::keeps_invariants(scenario));
    }
}

}  // namespace

TEST_CASE("a body moves whole or not at all") {
    check_scenarios(R"(
        name: a wall before one cell
        a a .
        a a #
        a: right => blocked wall at 0 0
        ---
        name: a lost contest for one cell
        a a . b
        a a . .
        a: right => blocked contest by b
        b: left, strength 2 => moved
        ---
        name: it follows, and is followed
        c a a b .
        . a a d .
        c: right => moved
        a: right => moved
        b: right => moved
        d: right => moved
        ---
        name: its gap fits round a wall
        a a .
        a . #
        a: right => moved at 1 0
        ---
        name: it displaces two by their summed hold
        rules: occupied=push
        a b .
        a c .
        a: right, strength 2 => blocked occupied by b
        ---
        rules: occupied=push
        a b .
        a c .
        a: right, strength 3 => moved
        c: stay => forced at 2 1 by a
        ---
        name: it falls whole where it has no room
        rules: occupied=push
        a b b
        . b b
        a: right, strength 2 => moved
        b: stay => prone at 1 0 by a
        ---
        name: two that interlock move together
        a a a .
        a b a .
        a a a .
        a: right => moved
        b: right => moved
    )");
}

TEST_CASE("a row is shoved by strength against its summed hold") {
    check_scenarios(R"(
        rules: occupied=shove
        d a b c .
        d: right => moved
        a: right, strength 3 => moved
        b: stay => forced displaced at 3 0 by a
        c: stay => forced displaced at 4 0 by a
        ---
        rules: occupied=shove
        a b c .
        a: right, strength 3 => blocked too_heavy by b
        c: hold 2 => held
        ---
        rules: occupied=shove
        a b c #
        a: right, strength 9 => blocked jammed by b
        ---
        name: a walker takes the room first
        rules: occupied=shove
        a b .
        . . c
        a: right, strength 9 => blocked jammed
        c: up => moved
        ---
        name: a body spreads the shove
        rules: occupied=shove
        a b . .
        . b c .
        a: right, strength 3 => moved
        c: stay => forced at 3 1 by a
        ---
        name: of two shoves into one cell, the stronger goes first
        rules: occupied=shove
        a b .
        . . c
        . . d
        a: right, strength 3 => blocked jammed
        d: up, strength 4 => moved
    )");
}

TEST_CASE("knock-back drives a unit or a row until something is in the way") {
    check_scenarios(R"(
        rules: occupied=push, knockback=3
        a b . . . .
        a: right, strength 2
        b: stay => forced at 4 0
        ---
        rules: occupied=push, knockback=3
        a b . c . .
        a: right, strength 2
        b: stay => forced at 2 0
        ---
        rules: occupied=shove
        a b c . . # .
        a: right, strength 3, knockback 9 => moved at 1 0
        b: stay => forced at 3 0
        c: stay => forced at 4 0
    )");
}

TEST_CASE("a swept move jumps nothing, and crosses no other diagonal") {
    check_scenarios(R"(
        rules: sweep=true
        a . b .
        c # . .
        a: to 3 0 => blocked occupied at 1 0 by b
        c: to 3 1 => blocked wall at 0 1
        ---
        name: runners follow each other
        rules: sweep=true
        a b . . .
        a: to 3 0 => moved
        b: to 4 0 => moved
        ---
        name: and meet in the middle
        rules: sweep=true
        a . . b
        a: to 3 0 => blocked head_on at 1 0
        b: to 0 0 => blocked head_on at 2 0
        ---
        rules: sweep=true
        a b
        . .
        a: to 1 1, strength 2 => moved
        b: to 0 1 => blocked crossing by a
        ---
        name: halves are rounded away from the start
        rules: sweep=true
        a # .
        . . .
        a: to 2 1 => moved
    )");
}

TEST_CASE("on Locations a body stays on its level, and a move to another level jumps and drives nobody") {
    const Id upstairs{7};
    const Id cellar{9};
    std::vector<yore::Unit<yore::Location>> units{
        {.id = Id{1}, .at = {upstairs, {0, 0}}, .to = yore::Location{cellar, {4, 0}}, .strength = 5, .body = {2, 1}},
        {.id = Id{2}, .at = {upstairs, {2, 0}}},
        {.id = Id{3}, .at = {Id{8}, {2, 0}}}};
    CHECK(resolve(units, {.sweep = true})[0].at == yore::Location{cellar, {4, 0}});
    units[2].at = {cellar, {5, 0}};
    CHECK(resolve(units, {.occupied = yore::Occupied::shove})[0].reason == yore::Reason::jammed);
    CHECK(resolve(units, {.occupied = yore::Occupied::push, .knockback = 3})[2].at == yore::Location{cellar, {5, -1}});
}

TEST_CASE("no body is moved or driven past the last coordinate") {
    const std::vector<yore::Unit<>> units{
        {.id = Id{1}, .at = {INT32_MAX - 1, 5}, .to = Int2{INT32_MAX, 5}, .body = {2, 1}},
        {.id = Id{2}, .at = {INT32_MAX - 2, 0}, .to = Int2{INT32_MAX - 1, 0}, .strength = INT32_MAX},
        {.id = Id{3}, .at = {INT32_MAX - 1, 0}}};
    const auto outcomes = resolve(units, {.occupied = yore::Occupied::shove, .knockback = 9, .sweep = true});
    CHECK(outcomes[0].reason == yore::Reason::wall);
    CHECK(outcomes[2].at == Int2{INT32_MAX, 0});
}

TEST_CASE("senseless bodies, paths past the limit, and any of this on a graph are refused by name") {
    const auto refusal = [](const auto& unit, const yore::Rules& rules = {}) {
        return message_of<yore::Error>([&] { return resolve(std::vector{unit}, rules); });
    };
    using Flat = yore::Unit<Int2, std::string>;
    CHECK_THAT(message_of<yore::Error>([] { return Body{9, 1}; }), says("is 9x1, and each side must be from 1 to 8"));
    CHECK_THAT(message_of<yore::Error>([] { return Body{}.without({0, 0}); }), says("has no cells"));
    CHECK_THAT(message_of<yore::Error>([] { return Body{2, 2}.without({2, 0}); }), says("no cell at (2, 0)"));
    CHECK_THAT(message_of<yore::Error>([] { return Body{6, 6}.without({5, 5}); }), says("the limit is 32"));
    Flat narrow{"a"};
    narrow.body.width = 0;
    CHECK_THAT(refusal(narrow), says("unit \"a\" has a body that is 0x1"));
    CHECK_THAT(refusal(Flat{.id = "a", .body = {1, 1, 2}}), says("depth"));
    CHECK_THAT(refusal(Flat{.id = "a", .knockback = 0}), says("unit \"a\" must have a knockback from 1 to 10000"));
    CHECK_THAT(refusal(Flat{"a"}, {.knockback = 10'001}), says("the rule \"knockback\""));
    CHECK_THAT(refusal(Flat{"a", {}, Int2{0, INT32_MIN}}, {.sweep = true}), says("would sweep 2147483648 cells"));

    using Node = yore::Unit<std::string>;
    CHECK_THAT(refusal(Node{.id = Id{4}, .body = {2, 2}}), says("unit 4 has a body, which needs a grid"));
    CHECK_THAT(refusal(Node{}, {.sweep = true}), says("\"sweep\", which needs a grid"));
    CHECK_THAT(refusal(Node{}, {.occupied = yore::Occupied::shove}), says("shove"));
    CHECK_THAT(refusal(Node{}, {.knockback = 2}), says("knockback"));
}

TEST_CASE("a long row, a long ring of bodies and a pile of them settle without recursion") {
    constexpr int length = 20'000;
    std::vector<yore::Unit<>> units;
    units.reserve(length);
    for (int i = 0; i < length; ++i) units.push_back({.id = Id(i), .at = {i, 0}, .body = {1, 2}});
    units[0].to = Int2{1, 0};
    units[0].strength = length;
    CHECK(resolve(units, {.occupied = yore::Occupied::shove}).back().at == Int2{length, 0});

    for (int i = 0; i < length; ++i) units[i].to = Int2{(i + 1) % length, 0};
    CHECK(resolve(units).back().result == Result::moved);

    units.resize(2000);
    for (auto& unit : units) unit = {.id = unit.id, .body = {2, 2}};
    std::set<Int2> taken;
    for (const auto& outcome : resolve(units, {.reach = 1000})) taken.insert(outcome.at);
    CHECK(taken.size() == units.size());
}

TEST_CASE("a queue behind a jammed row asks about the ground no more often than it is long") {
    constexpr int length = 3'000;
    for (const int last_hold : {1, INT32_MAX}) {
        std::vector<yore::Unit<>> units;
        for (int x = 0; x < length; ++x) {
            units.push_back(
                {.id = Id{static_cast<std::uint32_t>(x + 1)}, .at = {x, 0}, .strength = 1'000'000, .hold = 1});
            if (x + 2 < length) units.back().to = Int2{x + 1, 0};
        }
        units.back().hold = last_hold;
        int asked = 0;
        const auto is_wall = [&](Int2 cell) {
            ++asked;
            return cell.x == length;
        };
        const auto outcomes = yore::resolve(units, {.occupied = yore::Occupied::shove}, yore::Board<>{.wall = is_wall});
        CHECK(outcomes.front().reason == (last_hold == 1 ? yore::Reason::jammed : yore::Reason::too_heavy));
        CHECK(asked < 10 * length);
    }
}
