#pragma once

// The game in the golden files, which has a value of every kind. Never change it: make another.

#include <yore/storage/grid.hpp>
#include <yore/world/schema.hpp>
#include <yore/world/world.hpp>

#include <limits>

namespace sample {

enum class Mood { calm, angry };
struct Stats {
    int might = 1;
    Mood mood = Mood::calm;
    friend bool operator==(const Stats&, const Stats&) = default;
};
struct Tree {
    std::string name;
    std::vector<Tree> kids;
    friend bool operator==(const Tree&, const Tree&) = default;
};
struct Purse {
    int gold = 0;
    std::string owner;
    friend bool operator==(const Purse&, const Purse&) = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & gold & owner;
    }
};

}  // namespace sample

YORE_ENUM(sample::Mood, calm, angry);
YORE_STRUCT(sample::Stats, might, mood);
YORE_STRUCT(sample::Tree, name, kids);
YORE_TYPE(sample::Purse);
BOOST_CLASS_VERSION(sample::Purse, 2)

namespace sample {

using yore::Draft;
using yore::Grid;
using yore::Id;
using yore::World;

inline const yore::Var<int> health{"health"};
inline const yore::Var<int> noise{"noise"};
inline const yore::Var<Grid<char>> tiles{"tiles"};

/// Calls `visit(name, value)` for what entity 1 is given in turn 1.
template <class Visit>
void each_value(Visit visit) {
    using Real = std::numeric_limits<double>;
    using Maybe = std::optional<std::optional<int>>;
    using Either = std::variant<std::monostate, int, std::string>;
    visit("bool", true);
    visit("char", '@');
    visit("bytes", std::tuple<char, std::int8_t, std::uint8_t>{'\xe9', -128, 255});
    visit("shorts", std::pair<std::int16_t, std::uint16_t>{-32768, 65535});
    visit("u32", std::uint32_t{4'000'000'000});
    visit("i64", std::int64_t{INT64_MIN});
    visit("u64", std::uint64_t{UINT64_MAX});
    visit("f32", 0.1F);
    visit("f64", std::array<double, 4>{-2.5, Real::infinity(), -Real::infinity(), Real::denorm_min()});
    visit("ids", std::deque<Id>{Id{2}, yore::global, Id{}});
    visit("tag", yore::Tag{});
    visit("str", std::string{"caf\xc3\xa9"});
    visit("raw", std::string{"\xff\0", 2});
    visit("point", yore::Int2{3, -4});
    visit("stats", Stats{7, Mood::angry});
    visit("tree", Tree{"root", {{"leaf", {}}}});
    visit("optionals", std::vector<Maybe>{Maybe{}, Maybe{std::in_place}, Maybe{5}});
    visit("variants", std::vector<Either>{Either{}, 1, "one"});
    visit("set", std::set<int>{-1, 2});
    visit("hashset", std::unordered_set<std::string>{"b", "a"});
    visit("map", std::map<std::string, Stats>{{"orc", {}}});
    visit("hashmap", std::unordered_map<int, bool>{{1, true}, {2, false}});
    visit("grids", std::vector{Grid<int>{}, Grid<int>{100, 100, 0}.with({99, 98}, 7)});
    visit("purse", Purse{12, "Ann"});
}

/// Turn 4 of version 3 of "sample", with the largest seed.
inline World world() {
    World made = World{yore::Schema{"sample", 3}, UINT64_MAX}.step([](Draft& next) {
        const Id first = next.spawn();
        each_value([&](const char* name, auto value) { next.set(first, name, std::move(value)); });
        next.set(first, health, 100);
        next.set(next.spawn(), health, 50);
        next.set(first, noise, 1);
        next.set(yore::global, tiles, Grid<char>{3, 2, '.'}.with({0, 0}, '#'));
    });
    made = made.step([](Draft& next) {
        next.because("poison");
        next.set(Id{1}, health, 90);
        next.set(Id{1}, noise, 2);
        static_cast<void>(next.rng("poison").bits());
        next.because("digging");
        next.set(yore::global, tiles, next.at(yore::global, tiles).with({2, 1}, '>'));
    });
    made = made.step([](Draft&) {});
    made = made.step([](Draft& next) {
        next.because("poison");
        next.destroy(Id{2});
        next.set(Id{1}, noise, 3);
    });
    return made.pruned(yore::Keep::all().except(noise, yore::Keep::turns(2)));
}

}  // namespace sample
