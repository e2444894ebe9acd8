#include "golden/sample.hpp"
#include "save/json/value.hpp"
#include "storage/codec/codec.hpp"
#include "support/game.hpp"

#include <cmath>

namespace {

using namespace game;
using yore::Value;

std::string json_text_of(const World& world, const yore::SaveOptions& options = {}) {
    std::ostringstream out;
    yore::save_json(world, out, options);
    return out.str();
}

World from_json_text(const std::string& text, const std::optional<yore::Schema>& schema = {}) {
    std::istringstream in{text};
    return schema ? yore::load_json(in, *schema) : yore::load_json(in);
}

std::string with_replaced(std::string text, std::string_view old, std::string_view fresh) {
    REQUIRE_THAT(text, says(std::string{old}));
    return text.replace(text.find(old), old.size(), fresh);
}

Value value_from_text(const std::string& text, const yore::detail::Type& type) {
    const yore::detail::JsonFile file{text, "value.json"};
    return value_from_json(file.root(), type);
}

/// As a program's type and as a dynamic one, `text` reads as the very bytes of `value` and is what it writes.
void check_form(const Value& value, const std::string& text) {
    using namespace yore::detail;
    CAPTURE(text);
    const auto bytes = [](const Value& of) {
        Out out;
        encode(out, *of.type(), of.address());
        return std::string{out.view()};
    };
    for (const Type* type : {value.type(), &dynamic_type(structure(*value.type()))}) {
        const Value read = value_from_text(text, *type);
        CHECK(bytes(read) == bytes(value));
        CHECK(value_json(read) == text);
    }
}

}  // namespace

TEST_CASE("awkward values have JSON forms that lose nothing") {
    check_form(Value::of(-0.0), "-0.0");
    check_form(Value::of(std::numeric_limits<double>::quiet_NaN()), R"("nan")");
    check_form(Value::of(std::bit_cast<float>(0xffc00001U)), R"("nan:ffc00001")");
    check_form(Value::of(std::bit_cast<float>(1U)), "1e-45");
    check_form(Value::of(std::numeric_limits<float>::max()), "3.4028235e+38");
    check_form(Value::of(std::uint64_t{9007199254740993}), R"("9007199254740993")");
    check_form(Value::of(std::string{"\x1b\xc2\x9b"}), R"("\u001b\u009b")");
    check_form(Value::of(std::variant<int, int>{std::in_place_index<1>, 4}), R"({"#1": 4})");
    check_form(Value::of(std::optional<Id>{Id{}}), R"("nobody")");
    check_form(Value::of(std::map<std::string, int>{{"\xff", 1}}), R"([[{"hex": "ff"}, 1]])");
    check_form(Value::of(yore::Grid<char>{2, 1, '.'}.with({1, 0}, '\xe9')),
               R"({"width": 2, "height": 1, "fill": ".", "rows": [[".", 233]]})");
    // Its shortest digits, read as a double, round to the next float.
    const auto tricky = Value::of(7.038531e-26F);
    CHECK(value_from_text(yore::detail::value_json(tricky), *tricky.type()).as<float>() == 7.038531e-26F);
}

TEST_CASE("a world comes back from JSON as the same save") {
    const auto keep = GENERATE(Keep::all(), Keep::last(1), Keep::turns(2), Keep::current(),
                               Keep::all().except(sample::health, Keep::turns(1)));
    const World world = sample::world().pruned(keep);
    CHECK(bytes_of(from_json_text(json_text_of(world))) == bytes_of(world));
}

TEST_CASE("variables that share a name, and names that are not UTF-8, survive JSON") {
    const World world = holding("a", 1, holding("a", 2.5, holding("a#1", true, holding("\xff", 'c'))));
    CHECK(bytes_of(from_json_text(json_text_of(world))) == bytes_of(world));
}

TEST_CASE("a past world with pruned values survives JSON") {
    const World past = sample::world().as_of(1);
    CHECK(bytes_of(from_json_text(json_text_of(past))) == bytes_of(past));
}

TEST_CASE("edits of a large grid add JSON in proportion to the edits") {
    World world = holding("tiles", yore::Grid<char>{1000, 1000, '.'});
    for (int i = 0; i < 200; ++i) world = holding("tiles", world.at(yore::global, tiles).with({i, i}, '#'), world);
    CHECK(json_text_of(world).size() < 200 * 120);
    CHECK(from_json_text(json_text_of(world)).as_of(100).hash() == world.as_of(100).hash());
}

TEST_CASE("a file written by hand needs only entities and values") {
    const World world = from_json_text(R"({"entities": [
        {"health": 95, "position": [1, 2], "speed": 1, "player": {}},  // a comment
        {"desc": "orc", "hates": ["elves"], "speed": 0.5}]})");
    CHECK(world.ids() == Ids{orc, elf});
    CHECK(world.get(orc, health) == 95);
    CHECK(world.get(orc, position) == Int2{1, 2});
    CHECK(world.get<double>(orc, "speed") == 1.0);
    CHECK(world.only(player) == orc);
    CHECK(world.get<Strings>(elf, "hates") == Strings{"elves"});
    CHECK(world.step([](Draft& next) { next.spawn(); }).ids().back() == Id{3});
}

TEST_CASE("a file may give only the history") {
    const World world =
        from_json_text(R"({"history": [{"turn": 3, "spawn": [1], "variable": "health", "changes": [[1, 9]]}]})");
    CHECK(world.turn() == 3);
    CHECK(world.get(orc, health) == 9);
}

TEST_CASE("a schema gives a hand-written file its types and defaults") {
    const yore::Var<Stats> stats{"stats"};
    const World world =
        from_json_text(R"({"entities": {"7": {"stats": {"wits": 3}}, "global": {"tiles": ["#.", ".#"]}}})",
                       yore::Schema{"caves", 2}.declare(stats, tiles));
    CHECK(world.get(Id{7}, stats) == Stats{1, 3});
    CHECK(world.at(yore::global, tiles) == yore::Grid<char>{2, 2, '.'}.with({0, 0}, '#').with({1, 1}, '#'));
}

TEST_CASE("a game or a version that is left out is the schema's") {
    const std::string head = GENERATE(R"("game": "caves")", R"("version": 2)", R"("$schema": "save.json")");
    const World world = from_json_text('{' + head + R"(, "entities": [{"stats": {"wits": 3}}]})",
                                       yore::Schema{"caves", 2}.declare(yore::Var<Stats>{"stats"}));
    CHECK(world.get<Stats>(orc, "stats") == Stats{1, 3});
}

TEST_CASE("each form of a value that the manual lists is read") {
    const auto reads = [](const std::string& text, const auto& expected) {
        using T = std::remove_cvref_t<decltype(expected)>;
        CAPTURE(text);
        const auto schema = yore::Schema{}.declare(yore::Var<T>{"v"});
        CHECK((from_json_text(R"({"entities": [{"v": )" + text + "}]}", schema).template at<T>(orc, "v") == expected));
    };
    reads(R"("-12")", std::int64_t{-12});
    reads(R"("-inf")", -std::numeric_limits<float>::infinity());
    reads("64", '@');
    reads(R"({"hex": "ff41"})", std::string{"\xff"
                                            "A"});
    reads("3", Id{3});
    reads("true", yore::Tag{});
    reads(R"([1, "a"])", std::pair<int, std::string>{1, "a"});
    reads(R"({"elf": 2})", std::map<Faction, int>{{Faction::elf, 2}});
    reads(R"([["a", 2]])", std::map<std::string, int>{{"a", 2}});
    reads("null", std::optional<int>{});
    reads("[null]", std::optional<std::optional<int>>{std::optional<int>{}});
    reads(R"({"i32": 5})", std::variant<double, int>{5});
    reads(R"({"#0": 5})", std::variant<double, int>{5.0});
    reads("{}", yore::Grid<char>{});
    const auto grid = yore::Grid<char>{2, 1, '.'}.with({1, 0}, '#');
    reads(R"([[".", "#"]])", grid);
    reads(R"({"width": 2, "height": 1, "fill": ".", "cells": [[1, 0, "#"]]})", grid);
}

TEST_CASE("a save too long to hold as a tree reads as a short one does") {
    const World world = poisoned(1500, arena().step([](Draft& next) {
        for (int i = 0; i < 5000; ++i) next.set(next.spawn(), "changes", Ints{i, i, i, i});
    }));
    const auto text = json_text_of(world);
    CHECK(bytes_of(from_json_text(text)) == bytes_of(world));

    const auto refuses = [&](std::string_view old, std::string_view fresh, const std::string& cause) {
        const auto line = std::ranges::count(text.substr(0, text.find(old)), '\n') + 1;
        CHECK_THAT(message_of<yore::Error>([&] { return from_json_text(with_replaced(text, old, fresh)); }),
                   says(':' + std::to_string(line) + ": ") && says(cause));
    };
    refuses("[4003, [4000, ", "[4003, [true, ", R"(.changes[4000][1][0]" must be i32)");
    refuses(R"("changes": [4000, )", R"("changes": [true, )", R"("entities.4003.changes[0]" must be i32)");
    refuses("[[1, -1300]]", "[[9999, 1]]", "entity 9999 has values");
    refuses(R"("4003": {)", R"("4004": {)", R"("4004" is given twice)");
}

TEST_CASE("an edit of the present becomes a change, and the history stays") {
    auto text = with_replaced(json_text_of(poisoned(1)), R"("health": 99)", R"("health": 7, "armour": 2)");
    const World world = from_json_text(with_replaced(text, R"("2": {)", R"("3": {)"));
    CHECK(listed(world[orc].history(health)) == Ints{7, 99, 100});
    CHECK((*world[orc].changes(health).begin()).cause == "edited");
    CHECK(world.get(orc, armour) == 2);
    CHECK(world.ids() == Ids{orc, Id{3}});
    CHECK(world.as_of(1).hash() == arena().hash());
}

TEST_CASE("bad JSON is refused with the place and the cause") {
    const auto typed = [](const std::string& type, const std::string& value) {
        return R"({"variables": {"v": ")" + type + "\"},\n" + R"("entities": [{"v": )" + value + "}]}";
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {typed("i32", R"("ten")"), R"(:2: "entities[0].v" must be i32, found "ten")"},
        {typed("u8", "256"), "from 0 to 255"},
        {typed("f32", "1e39"), "must be f32"},
        {typed("list<i32", "[]"), R"(:1: "list<i32" is not a type)"},
        {typed("S{might:i32}", R"({"mihgt": 1})"), R"(did you mean "might")"},
        {typed("S{might:i32}", "{}"), R"(needs the member "might")"},
        {typed("E(orc,elf)", R"("ork")"), R"(did you mean "orc")"},
        {typed("set<i32>", "[1, 1]"), "repeats an earlier key"},
        {typed("grid<char>", R"(["ab", "c"])"), "a row of 2 cells"},
        {typed("grid<char>", R"({"edit": []})"), "no earlier grid"},
        {typed("grid<i8>", R"({"width": 9000, "height": 9000, "fill": 0})"), "at most 67108864 cells"},
        {typed("array<i8,3999999999>", "[]"), "an array of 3999999999"},
        {R"({"entites": []})", R"(did you mean "entities")"},
        {"{}", R"(needs the field "entities")"},
        {R"({"yore": 2})", "JSON form 2, and this build reads up to 1"},
        {R"({"entities": {"01": {}}})", "a number from 1"},
        {R"({"entities": [{"v": 1}, {"v": "x"}]})", R"("v" do not show one type)"},
        {R"({"yore": 1, "history": [{"turn": 2}, {"turn": 1}]})", "in order"},
        {R"({"yore": 1, "turn": 0, "history": [{"turn": 4000000000}]})", "turn 1 is missing"},
        {R"({"yore": 1, "history": [{"turn": 1, "spawn": [1, 1]}]})", "never reused"},
        {R"({"yore": 1, "history": [{"turn": 1, "variable": "v", "changes": [[5, 1]]}]})", "entity 5 has values"},
        {std::string(1000, '['), "nests deeper"},
    };
    for (const auto& one : cases) {
        CAPTURE(one.first);
        CHECK_THAT(message_of<yore::Error>([&] { return from_json_text(one.first); }), says(one.second));
    }
}

TEST_CASE("a set that holds NaN twice comes back from JSON") {
    const double nan = std::numeric_limits<double>::quiet_NaN();
    const World back = from_json_text(json_text_of(holding("odd", std::unordered_set{nan, nan})));

    CHECK(back.at<std::unordered_set<double>>(yore::global, "odd").size() == 2);
}
