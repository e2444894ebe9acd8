// The game of dungeon.py, in C++. It writes what test_same_as_cpp.py compares into a folder.
// usage: cpp-dungeon DATA FOLDER

#include <yore/harness/balance.hpp>
#include <yore/harness/playtest.hpp>
#include <yore/tools.hpp>

#include <fstream>
#include <iostream>

namespace {

enum class Order { north, east, south, west, copy_bag, stash_bag };

}  // namespace

YORE_ENUM(Order, north, east, south, west, copy_bag, stash_bag);

namespace {

using yore::Id;
using yore::Int2;
using yore::Location;
using yore::World;

const std::vector<Int2> steps{{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
const yore::Var<int> health{"health"};
const yore::Var<yore::Tag> player{"player"};
const yore::Var<Location> place{"place"};
const yore::Var<Location> goal{"goal"};
const yore::Var<yore::Grid<char>> ground{"ground"};
const yore::Var<Id> inside{"inside"};
const yore::Var<int> speed{"speed"};
const yore::Input<int> bite{"bite"};
const yore::Input<yore::Prefabs> bestiary{"bestiary"};
const yore::Clock turn_order;
const yore::Movement<Location> movement{.rules = yore::Rules::preset("roguelike"),
                                        .board = yore::board_from(ground, [](char tile) { return tile == '#'; }),
                                        .position = place,
                                        .destination = goal};

void set_up(yore::Draft& next, const std::filesystem::path& data) {
    const yore::Prefabs& prefabs = bestiary.at(next);
    const auto ogre = prefabs["ogre"].extend(yore::body_of(place), yore::Body{2, 2}.without({1, 1, 0}));
    const yore::Legend<char> legend{
        {"#", '#'}, {".", '.'}, {"@", '.', {prefabs["hero"]}}, {"r", '.', {prefabs["rat"]}}, {"O", '.', {ogre}}};
    const auto cellar = yore::load_map(data / "cellar.txt", legend);
    const Id upper = next.spawn();
    const Id lower = next.spawn();
    next.set(upper, ground, cellar.tiles);
    const Id hero = cellar.spawn(next, place, upper).front();
    const auto den = yore::load_tiled(data / "den.tmj", {.prefabs = &prefabs});
    next.set(lower, ground,
             den.grid('#', [](const yore::TiledTile& tile) { return tile.type == "floor" ? '.' : '#'; }));
    den.spawn(next, place, lower);
    const Id bag = next.spawn(prefabs["bag"].extend(inside, hero));
    next.spawn(prefabs["coin"].extend(inside, bag));
    for (const auto& [id, delay] : next.query(speed)) turn_order.schedule(next, id, delay);
}

void play(yore::Draft& next, Order order) {
    const Id hero = next.only(player).value_or(Id{});
    if (bestiary.changed(next)) yore::rebalance(next, bestiary.at(next));
    const Id bag = next.linked_to(hero, inside).front();
    if (order == Order::copy_bag) {
        next.clone(bag);
    } else if (order == Order::stash_bag) {
        next.adopt(next.extract(bag));
    } else {
        const auto move = movement.move(next, hero, next.at(hero, place) + steps[static_cast<std::size_t>(order)]);
        if (move.reason == yore::Reason::wall) return next.cancel();
        if (move.by != Id{}) next.set(move.by, health, next.at(move.by, health) - bite.at(next));
    }
    for (const Id id : turn_order.advance_tick(next)) {
        next.set(id, goal, next.at(id, place) + next.rng().pick(steps));
        turn_order.schedule(next, id, next.at(id, speed));
    }
    movement(next);
}

std::vector<Order> orders(const World& /*world*/) {
    return {Order::north, Order::east, Order::south, Order::west, Order::copy_bag, Order::stash_bag};
}

void write_game(const std::filesystem::path& data, const std::filesystem::path& folder) {
    const auto schema = yore::Schema{"dungeon", 1}.link(inside, yore::OnDestroy::cascade).index(place).declare(player);
    const yore::Game<Order> game{schema, 3,    [&](yore::Draft& next) { set_up(next, data); },
                                 play,   true, {bite, bestiary}};
    const yore::Inputs inputs{bite(2), bestiary(yore::load_prefabs(data / "monsters.json", {schema}))};

    std::string edited = yore::read_file(data / "monsters.json");
    const yore::Inputs tougher{bestiary(yore::parse_prefabs(edited.replace(edited.find("70"), 2, "40"), {schema}))};
    auto line = game.timeline({.seed = 7}, inputs);
    for (int turn = 0; turn < 40; ++turn)
        game.step(line, static_cast<Order>(turn * turn % 7 % 6), turn == 8 ? tougher : yore::Inputs{});
    yore::save(line.world(), folder / "run.yore");
    yore::save(yore::replay_of(line.world()), folder / "run.replay");

    const auto few = [](const World& world) { return world.size() < 17; };
    std::ofstream{folder / "playtest.txt"} << yore::playtest(game, {.commands = orders,
                                                                    .invariants = {{"few", few}},
                                                                    .runs = 3,
                                                                    .turns = 12,
                                                                    .inputs = inputs,
                                                                    .shrink_turns = 300});
    const auto bot = [](const World& world, yore::Rng& rng) { return rng.pick(orders(world)); };
    const std::vector<yore::Measure> measures{{"size", [](const World& world) { return world.size(); }}, {"few", few}};
    std::ofstream{folder / "balance.json"}
        << yore::balance(game, {.bot = bot, .measures = measures, .runs = 10, .turns = 6, .inputs = inputs}).json();
}

void write_conflicts(const std::filesystem::path& folder) {
    std::ofstream answers{folder / "answers.txt"};
    for (const auto& rules :
         {yore::Rules::preset("roguelike"), yore::Rules{.occupied = yore::Occupied::shove, .sweep = true}}) {
        const auto boards = yore::Boards::random(100, rules, 5, yore::Variety::full, {.bodies = true});
        for (std::uint64_t n = 0; n < boards.size(); ++n) {
            for (const auto& end : yore::resolve(boards[n]))
                answers << end.id << ' ' << end.at.x << ' ' << end.at.y << ' ' << end.result << ' ' << end.reason << ' '
                        << end.by.value_or("none") << '\n';
        }
    }
    const auto reckless = [](const yore::Scenario& scenario) {
        yore::Answer answer;
        for (const auto& unit : scenario.units) answer.push_back({unit.id, unit.to.value_or(unit.at)});
        return answer;
    };
    std::ofstream{folder / "verdict.txt"} << yore::verify(reckless, yore::Boards::exhaustive({2, 2}));
}

}  // namespace

int main(int count, char** words) try {
    if (count != 3) throw yore::Error{"usage: cpp-dungeon DATA FOLDER"};
    write_game(words[1], words[2]);
    write_conflicts(words[2]);
} catch (const yore::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
