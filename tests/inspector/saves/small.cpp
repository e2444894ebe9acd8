// A short story, and saves of unusual shapes.

#include "saves.hpp"

#include <bitset>
#include <chrono>
#include <cmath>
#include <list>
#include <map>

namespace {

enum class Ground : std::uint8_t { floor, wall, water };
struct Look {
    char glyph = '?';
    std::string colour;
};
struct Floor {
    std::string title;
    yore::Grid<Ground> ground;
};
struct Tree {
    int leaves = 0;
    std::vector<Tree> boughs;
};

}  // namespace

YORE_ENUM(Ground, floor, wall, water);
YORE_STRUCT(Look, glyph, colour);
YORE_STRUCT(Floor, title, ground);
YORE_STRUCT(Tree, leaves, boughs);

namespace saves {
namespace {

/// The hero walks right until turn 6, is shoved in 7, is hit from 8 on, and dies in 12. The rat comes in 4.
void play_cave(Draft& next) {
    const auto turn = static_cast<int>(next.turn());
    const Id orc{2};
    const Id rat{3};
    if (turn == 1) {
        Grid<char> cave{16, 8, '#'};
        for (int cell = 0; cell < 14 * 6; ++cell) cave = cave.with({1 + (cell % 14), 1 + (cell / 14)}, '.');
        next.set(global, tiles, cave.with({3, 5}, '~'));
        next.spawn(creature("hero", '@', {1, 2}, 20).extend("player", Tag{}));
        next.spawn(creature("orc", 'o', {7, 2}, 9).extend("hunts", hero));
    } else if (turn <= 6) {
        next.because("walk");
        next.set(hero, position, {turn, 2});
        if (turn == 4) next.spawn(creature("rat", 'r', {12, 5}, 2));
    } else if (turn == 7) {
        next.because("shove");
        next.set(hero, position, {6, 3});
        next.set(hero, outcome, {{6, 2}, {6, 2}, {6, 3}, Result::forced, Reason::displaced, orc});
        next.set(rat, outcome, {{12, 5}, {13, 5}, {12, 5}, Result::blocked, Reason::contest, {}});
    } else if (turn <= 12) {
        next.because("the orc's axe");
        next.set(hero, health, next.at(hero, health) - 4);
        next.because("death");
        if (turn == 12) next.destroy(hero);
    }
}

void write_cave(const path& folder) {
    auto game = Timeline::open(folder / "cave.yore", {.seed = UINT64_MAX, .schema = Schema{"cave", 3}});
    for (int turn = 1; turn <= 14; ++turn) game.step(play_cave);
    save(game.world(), folder / "turns.yore", {.keep = Keep::turns(5)});
    save(game.world().as_of(11), folder / "last.yore", {.keep = Keep::all().except(health, Keep::last(2))});
    game.seek(10);
}

/// Turn t, from 2 on, floods cell number t of the second floor. The climber goes up to it in turn 500.
void write_tower(const path& folder) {
    const Var<std::vector<Floor>> floors{"floors"};
    World world = World{}.step([&](Draft& next) {
        next.set(global, floors, {{"cellar", {9, 9, Ground::wall}}, {"roof", {40, 30, Ground::floor}}});
        next.spawn(Ent{}.extend("name", "climber").extend("at", Int3{2, 2, 0}).extend("look", Look{'@', "white"}));
        next.spawn(Ent{}.extend("name", "bat").extend("at", Int3{5, 5, 1}).extend("look", Look{'b', "purple"}));
    });
    for (int turn = 2; turn <= 1000; ++turn) {
        world = std::move(world).step([&](Draft& next) {
            auto now = next.at(global, floors);
            now[1].ground = now[1].ground.with({turn % 40, turn / 40}, Ground::water);
            next.set(global, floors, now);
            if (turn == 500) next.set(hero, "at", Int3{3, 3, 1});
        });
    }
    save(world, folder / "tower.yore");
}

/// Places as two variables, and two wide rooms that are entities, to which the others point.
void write_rooms(const path& folder) {
    World world = World{}.step([](Draft& next) {
        for (const int tile : {7, 8}) {
            const Id room = next.spawn(Ent{}.extend("board", Grid<int>{300, 200, tile}));
            next.spawn(Ent{}.extend("map", room).extend("x", tile).extend("y", 1).extend("color", "#d01010"));
        }
    });
    save(world.step([](Draft& next) { next.set(Id{4}, "x", 100); }), folder / "rooms.yore");
}

/// No positions, and every awkward value and name.
void write_odd(const path& folder) {
    const std::string markup = "</script><!--<img src=x onerror=\"document.title='run'\">";
    const World world = World{Schema{markup, 1}}.step([&](Draft& next) {
        next.because(markup);
        const Id id = next.spawn(Ent{}.extend("name", markup));
        next.set(id, markup, 1);
        next.set(id, "gold", UINT64_MAX);
        next.set(id, "debt", INT64_MIN);
        next.set(id, "reals", std::vector<double>{0.1, -HUGE_VAL, std::nan(""), -0.0});
        next.set(id, "bytes", std::string{"\xff\x01"});
        next.set(id, "twin", 7);
        next.set(id, "twin", "seven");
        next.set(id, "maybe", std::optional<int>{});
        next.set(id, "either", std::variant<int, std::string>{"this"});
        next.set(id, "__proto__", std::map<std::string, int>{{"__proto__", 1}, {"é", 2}});
        next.set(id, "friends", std::map<int, Id>{{1, global}, {2, Id{}}, {3, Id{99}}});
        next.set(id, "keys", std::bitset<4>{5});
        next.set(id, "loot", std::multimap<std::string, std::list<Ground>>{{"a", {Ground{3}}}, {"a", {}}});
        next.set(id, "rest", std::chrono::milliseconds{250});
        next.set(id, "tree", Tree{1, {{2, {}}}});
    });
    save(world, folder / "odd.yore");
    save(World{}, folder / "empty.yore");
}

}  // namespace

void write_small_saves(const path& folder) {
    write_cave(folder);
    write_tower(folder);
    write_rooms(folder);
    write_odd(folder);
}

}  // namespace saves
