#include <yore/yore.hpp>

using yore::Draft;
using yore::Ent;
using yore::Id;
using yore::Int2;
using yore::Location;

namespace {

const yore::Var<Location> position{"position"};
const yore::Var<yore::Grid<char>> tiles{"tiles"};  // On each level.
const yore::Var<Id> current{"current level"};      // On yore::global.
const yore::Var<Location> leads_to{"leads to"};    // On stairs.

yore::Schema rules() {
    yore::Schema schema;
    schema.index(position).link(position, yore::OnDestroy::cascade).link(leads_to, yore::OnDestroy::erase);
    return schema;
}

const yore::Movement<Location> movement{.board = yore::board_from(tiles, [](char tile) { return tile == '#'; })};

const yore::Var<Int2> heading{"heading"};
const yore::Var<yore::Ticks> delay{"delay"};

Id make_level(Draft& next, std::string_view drawing, const yore::Legend<char>& legend) {
    const yore::Map<char> map = yore::parse_map(drawing, legend);
    const Id level = next.spawn();
    next.set(level, tiles, map.tiles);
    map.spawn(next, position, level);
    return level;
}

yore::Schedule one_level() {
    yore::Schedule turn;
    turn.add("wander", yore::rows(position, heading, yore::on(position, current)),
             [](Draft& next, Id id, Location at, Int2 step) { next.set(id, movement.destination, at + step); });
    turn.add("move", [](Draft& next) { movement(next, next.at(yore::global, current)); });
    return turn;
}

bool climb(Draft& next, Id hero, Id stairs) {
    const Location from = next.at(hero, position);
    const Location to = next.at(stairs, leads_to);
    if (movement.move(next, hero, to).at != to) return false;  // Somebody stands on the landing.
    next.set(yore::global, current, to.level);

    const yore::Clock clock;
    for (const auto [id] : next.query(yore::on(position, from.level))) clock.pause(next, id);
    for (const auto [id] : next.query(yore::on(position, to.level))) clock.resume(next, id);
    return true;
}

/// Lets the others act, up to the hero's next action.
void run_until_hero(Draft& next, Id hero) {
    const yore::Clock clock;
    while (clock.peek(next) != hero) {
        const Id actor = clock.advance(next).value();
        movement.move(next, actor, next.at(actor, position) + next.at(actor, heading));
        clock.schedule(next, actor, next.at(actor, delay));
    }
    clock.advance(next);
}

/// Everybody who acts on the next tick moves at once.
void run_one_tick(Draft& next) {
    const yore::Clock clock;
    for (const Id actor : clock.advance_tick(next)) {
        next.set(actor, movement.destination, next.at(actor, position) + next.at(actor, heading));
        clock.schedule(next, actor, next.at(actor, delay));
    }
    movement(next, next.at(yore::global, current));
}

}  // namespace

int main() {
    const Ent walker = Ent{}.extend(heading, {1, 0});
    const yore::Legend<char> legend{
        {".", '.'}, {"#", '#'}, {"b", '.', {walker.extend(delay, 50)}}, {"z", '.', {walker.extend(delay, 200)}}};
    const yore::Clock clock;
    yore::Timeline game{yore::World{rules()}};
    Id cellar;
    Id attic;
    Id hero;
    Id stairs;
    game.step([&](Draft& next) {
        cellar = make_level(next, "b......#\nz......#\n........", legend);
        attic = make_level(next, "z..\n...", legend);
        hero = next.spawn(Ent{}.extend(position, {cellar, {0, 2}}));
        stairs = next.spawn(Ent{}.extend(position, {cellar, {0, 2}}).extend(movement.solid, false));
        next.set(stairs, leads_to, {attic, {0, 1}});
        next.set(yore::global, current, cellar);
    });
    const Id bat = game.world().where(position, {cellar, {0, 0}}).at(0);
    const Id zombie = game.world().where(position, {attic, {0, 0}}).at(0);
    const auto cell_of = [&](Id id) { return game.world().at(id, position).cell; };

    game.step(one_level());
    const yore::World world = game.world();
    const std::vector<Id> near = world.around(position, {cellar, {1, 0}}, 1);
    const std::size_t in_attic = world.query(yore::on(position, attic)).count();
    bool holds = near.size() == 2 && in_attic == 1 && cell_of(bat) == Int2{1, 0} && cell_of(zombie) == Int2{0, 0};

    game.step([&](Draft& next) {
        for (const auto [id, ticks] : next.query(delay)) clock.schedule(next, id, ticks);
        clock.pause(next, zombie);
        clock.schedule(next, hero, 120);
        run_until_hero(next, hero);
    });
    holds = holds && clock.now(game.world()) == 120 && cell_of(bat) == Int2{3, 0};

    game.step([&](Draft& next) { holds = holds && climb(next, hero, stairs); });
    game.step(run_one_tick);
    holds = holds && clock.now(game.world()) == 320 && cell_of(zombie) == Int2{1, 0} && cell_of(bat) == Int2{3, 0};

    game.step([&](Draft& next) { next.destroy(attic); });
    holds = holds && !game.world().alive(zombie) && !game.world().has(stairs, leads_to) && game.world().alive(bat);
    return holds ? 0 : 1;
}
