// Collect the coins before the ghost gets you. Every move is saved, and can be taken back.

#include <yore/yore.hpp>

#include <cctype>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

namespace {

const yore::Var<yore::Int2> position{"position"};
const yore::Var<char> glyph{"glyph"};
const yore::Var<int> health{"health"};
const yore::Var<int> bite{"bite"};
const yore::Var<yore::Tag> player{"player"};
const yore::Var<yore::Tag> coin{"coin"};

constexpr int width = 9;
constexpr int height = 5;

yore::Ent thing(char look, yore::Int2 place) { return yore::Ent{}.extend(glyph, look).extend(position, place); }

void begin(yore::Draft& next) {
    next.because("a new game");
    for (const yore::Int2 place : {yore::Int2{2, 0}, {7, 1}, {4, 4}}) next.set(next.spawn(thing('$', place)), coin);
    next.spawn(thing('G', {width - 1, height - 1}).extend(bite, 2));
    next.set(next.spawn(thing('@', {0, 0}).extend(health, 5)), player);
}

bool playing(const yore::View& world, yore::Id hero) {
    return world.at(hero, health) > 0 && !world.query(coin).empty();
}

void walk(yore::Draft& next, yore::Id hero, yore::Int2 way) {
    const yore::Int2 to = next.at(hero, position) + way;
    if (!playing(next, hero) || to.x < 0 || to.x >= width || to.y < 0 || to.y >= height) {
        next.cancel();
        return;
    }
    next.because("a walk");
    next.set(hero, position, to);
    for (const yore::Id id : next.where(position, to)) {
        if (next.has(id, coin)) next.destroy(id);
    }
}

int sign(int number) { return number == 0 ? 0 : number / std::abs(number); }

void haunt(yore::Draft& next, yore::Id hero) {
    next.because("the ghost");
    for (const auto [ghost, place, harm] : next.query(position, bite)) {
        const yore::Int2 gap = next.at(hero, position) - place;
        if (std::abs(gap.x) <= 1 && std::abs(gap.y) <= 1) {
            next.set(hero, health, next.at(hero, health) - next.rng("bites").range(1, harm));
        } else if (next.rng("drift").chance(1, 2)) {
            next.set(ghost, position, place + yore::Int2{sign(gap.x), sign(gap.y)});
        }
    }
}

void draw(const yore::World& world, yore::Id hero) {
    std::vector<std::string> rows(height, std::string(width, '.'));
    for (const auto [id, place, look] : world.query(position, glyph)) rows[place.y][place.x] = look;
    for (const auto& row : rows) std::cout << row << '\n';

    const int life = world.at(hero, health);
    std::cout << "turn " << world.turn() << ", health " << life << '\n';
    if (!playing(world, hero)) std::cout << (life > 0 ? "You have won.\n" : "The ghost got you.\n");
}

void recount(const yore::World& world, yore::Id hero) {
    for (const auto& change : world[hero].changes(health)) {
        std::cout << "health " << change.value.value_or(0) << " since turn " << change.turn << ": " << change.cause
                  << '\n';
    }
}

void take_turn(yore::Timeline& game, yore::Id hero, yore::Int2 way) {
    game.step([&](yore::Draft& next) {
        walk(next, hero, way);
        haunt(next, hero);
    });
}

yore::Timeline start(const std::string& save) {
    auto game = yore::Timeline::open(save);
    if (game.world().turn() == 0) {
        game.step(begin);
        game.barrier();
    }
    draw(game.world(), game.world().only(player).value());
    return game;
}

void press(yore::Timeline& game, unsigned char key) {
    const yore::Id hero = game.world().only(player).value();
    switch (std::tolower(key)) {
        case 'w': take_turn(game, hero, {0, -1}); break;
        case 'a': take_turn(game, hero, {-1, 0}); break;
        case 's': take_turn(game, hero, {0, 1}); break;
        case 'd': take_turn(game, hero, {1, 0}); break;
        case 'u': game.undo(); break;
        case 'r': game.redo(); break;
        case 'h': recount(game.world(), hero); break;
        default: std::cout << "That key does nothing.\n";
    }
    draw(game.world(), hero);
}

}  // namespace

#ifdef __EMSCRIPTEN__
#include "browser.hpp"
#else
int main(int argc, char** argv) {
    try {
        std::cout << "Type w a s d to move, u to undo, r to redo, h for history or q to quit, then Enter.\n";
        auto game = start(argc > 1 ? argv[1] : "coins.yore");
        for (unsigned char key = 0; std::cin >> key && std::tolower(key) != 'q';) press(game, key);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
#endif
