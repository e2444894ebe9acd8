// Saves in the shapes of real games.

#include "saves.hpp"

namespace {

struct Message {
    std::string text;
    int loudness = 0;
};
struct Abilities {
    int might = 1;
    int wits = 2;
    int grace = 3;
    int grit = 4;
    int charm = 5;
    int luck = 6;
};

}  // namespace

YORE_STRUCT(Message, text, loudness);
YORE_STRUCT(Abilities, might, wits, grace, grit, charm, luck);

namespace saves {
namespace {

constexpr Id ram{2};
constexpr Id vermin{3};
constexpr Id troll{4};
const Var<Message> message{"message"};
const Var<Grid<bool>> seen{"seen"};

/// 38 by 22 cells of rock, with ten columns of floor from `left` on.
Grid<char> cavern(int left) {
    Grid<char> rock{38, 22, '#'};
    for (int cell = 0; cell < 10 * 20; ++cell) rock = rock.with({left + (cell % 10), 1 + (cell / 10)}, '.');
    return rock;
}

void start_brawl(Draft& next) {
    next.set(global, tiles, cavern(14));
    next.set(global, "depth", 1);
    next.set(global, seen, Grid<bool>{38, 22, false});
    next.spawn(creature("hero", '@', {17, 17}, 20).extend("player", Tag{}).extend("abilities", Abilities{}));
    next.spawn(creature("ram", 'q', {18, 17}, 9).extend("lore", "Tramples any rat."));
    next.spawn(creature("rat", 'r', {19, 16}, 6).extend("hates", std::vector<std::string>{"cats", "wood elves"}));
    next.spawn(creature("cave troll", 'T', {15, 3}, 30).extend("hit dice", 4));
    next.spawn(Ent{}.extend("name", "potion").extend("glyph", '!').extend(position, {17, 17}));
    next.set(hero, "motto", "明日は明日の風が吹くと彼は言ったのでした");
    next.set(hero, "saga", std::string(60000, 'a'));
}

void melee(Draft& next, int damage) {
    next.because("trip", ram);
    next.set(hero, outcome, {{17, 17}, {17, 17}, {17, 17}, Result::prone, Reason::displaced, ram});
    next.because("hit", hero);
    next.set(vermin, health, 0);
    next.set(global, message, {"You hit the rat."});
    next.because("bite", vermin);
    next.set(hero, health, 20 - damage);
    next.set(global, message, {"The rat bites."});
    next.because("death");
    next.destroy(vermin);
    next.set(global, message, {"The rat dies."});
}

/// The hero knocks the ram down in turn 2 and shoves it in 3, fights the rat in 4, and takes the stairs in 6, which is
/// the end of the troll. The ram dies in 5.
void play_brawl(Draft& next, int damage) {
    const auto turn = static_cast<int>(next.turn());
    if (turn == 1) start_brawl(next);
    next.set(hero, "gold", 10010 + ((turn - 1) * 33 / 7));
    next.set(hero, "abilities", Abilities{.luck = turn});
    if (turn == 2) {
        next.set(hero, position, {18, 17});
        next.set(hero, outcome, {{17, 17}, {18, 17}, {18, 17}, Result::moved, Reason::none, {}});
        next.set(ram, outcome, {{18, 17}, {17, 17}, {18, 17}, Result::prone, Reason::displaced, hero});
        next.set(global, seen, next.at(global, seen).with({20, 12}, true).with({21, 12}, true));
    } else if (turn == 3) {
        next.set(hero, position, {17, 17});
        next.set(ram, position, {16, 17});
        next.set(ram, outcome, {{17, 17}, {18, 17}, {16, 17}, Result::forced, Reason::displaced, hero});
    } else if (turn == 4) {
        melee(next, damage);
    } else if (turn == 5) {
        next.destroy(ram);
    } else if (turn == 6) {
        next.set(global, tiles, cavern(2).with({3, 3}, damage == 1 ? '.' : '~'));
        next.set(hero, position, {5, 5});
        next.destroy(troll);
    } else if (turn == 7) {
        next.set(hero, position, {6, 5});
        if (damage != 1) next.spawn(creature("healer", 'h', {7, 5}, 5));
    }
}

/// The bite is worse in the second, which then has a puddle in its second cave, and a healer.
void write_brawls(const path& folder) {
    for (const auto& [name, damage] : {std::pair{"brawl.yore", 1}, std::pair{"rematch.yore", 5}}) {
        World world;
        while (world.turn() < 8)
            world = std::move(world).step([&, bite = damage](Draft& next) { play_brawl(next, bite); });
        save(world, folder / name);
    }
}

/// 900 turns, of which the last 200 are kept, but for one variable that is kept whole.
void write_aged(const path& folder) {
    const Var<int> command{"command"};
    World world;
    while (world.turn() < 900) {
        world = std::move(world).step([&](Draft& next) {
            const auto turn = static_cast<int>(next.turn());
            if (turn == 1) next.spawn(creature("hero", '@', {0, 0}, 9));
            next.set(hero, position, {turn % 9, 0});
            next.set(global, command, turn);
            next.destroy(next.spawn());
        });
    }
    save(world, folder / "aged.yore", {.keep = Keep::turns(200).except(command, Keep::all())});
}

/// Six floors that nothing ties to the hero's depth, and two points that could be its position.
void write_floors(const path& folder) {
    const World world = World{}.step([](Draft& next) {
        next.spawn(Ent{}.extend("glyph", '@').extend("depth", 4).extend("here", Int2{1, 1}).extend("home", Int2{2, 2}));
        for (int floor = 1; floor <= 6; ++floor) next.spawn(Ent{}.extend("terrain", Grid<int>{5, 5, floor}));
    });
    save(world, folder / "floors.yore");
}

/// Three levels, things inside things, and an ogre of three cells. In turn 2 the hero is thrown, and in 3 it climbs.
void write_keep(const path& folder) {
    const Var<Location> place{"position"};
    const Var<Id> inside{"inside"};
    const Var<Id> target{"target"};
    const Id cellar{1};
    const Id attic{2};
    const Id knight{3};
    World world{Schema{"keep"}.link(inside, OnDestroy::cascade).link(target, OnDestroy::erase)};
    world = std::move(world).step([&](Draft& next) {
        const auto named = [](const char* name) { return Ent{}.extend("name", name); };
        next.spawn(named("cellar").extend(tiles, Grid<char>{12, 8, '.'}));
        next.spawn(named("attic").extend(tiles, Grid<char>{9, 6, ','}));
        next.set(global, "player", next.spawn(named("knight").extend(place, {cellar, {2, 2}})));
        const Id pack = next.spawn(named("pack").extend(inside, knight));
        next.spawn(named("sword").extend(inside, knight));
        next.spawn(named("coin").extend(inside, next.spawn(named("purse").extend(inside, pack))));
        next.spawn(named("ogre")
                       .extend(place, {cellar, {5, 2}})
                       .extend("body", Body{2, 2}.without({1, 0, 0}))
                       .extend(target, knight));
        next.spawn(Ent{}.extend("depth", 3).extend(tiles, Grid<char>{3, 3, '.'}));
    });
    world = std::move(world).step([&](Draft& next) {
        const Location from{cellar, {2, 2}};
        const Location to{cellar, {1, 2}};
        next.set(knight, place, to);
        next.set(knight, "outcome", Move<Location>{from, from, to, Result::forced, Reason::displaced, {}});
    });
    save(world.step([&](Draft& next) { next.set(knight, place, {attic, {4, 4}}); }), folder / "keep.yore");
}

}  // namespace

void write_game_saves(const path& folder) {
    write_brawls(folder);
    write_aged(folder);
    write_floors(folder);
    write_keep(folder);
}

}  // namespace saves
