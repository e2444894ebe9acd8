#include "rules/systems.hpp"

#include <yore/conflict/movement.hpp>
#include <yore/systems/schedule.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace caves {
namespace {

/// Raise it when the same commands would play differently, and record tests/demo/playthrough.replay again.
constexpr int rules_version = 2;
constexpr int least_speed = 10;

/// The strongest gets a contested cell and, among equals, the eldest: the hero.
std::optional<std::size_t> strongest_then_eldest(std::span<const yore::Contender> rivals) {
    return std::ranges::max_element(rivals, {}, &yore::Contender::strength) - rivals.begin();
}

const yore::Movement<Location>& movement() {
    // With no reach, whoever is shoved goes straight back or falls prone.
    static const yore::Movement<Location> moves{
        .rules = {.occupied = yore::Occupied::push, .reach = 0, .judge = strongest_then_eldest},
        .board = yore::board_from(tiles, [](char tile) { return tile == rock; })};
    return moves;
}

void begin_tick(Draft& next) {
    for (const Id id : initiative.advance_tick(next)) {
        next.set(id, acting);
        next.erase(id, movement().outcome);
    }
}

void rest(Draft& next, Id id) {
    next.erase(id, acting);
    const int pace = next.has(id, affects) ? 100 : std::max(stat_of(next, id, speed), least_speed);
    initiative.schedule(next, id, std::max<yore::Ticks>(usual_delay * 100 / pace, 1));
}

/// Those who are due on one tick decide from the same state, move at once, and then strike at once.
const yore::Schedule& one_tick() {
    using yore::rows;
    static const auto systems = yore::Schedule{}
                                    .add("time passes", begin_tick)
                                    .add("the hero decides", rows(acting, player), obey)
                                    .add("effects", rows(acting, affects, lasts), run_effect)
                                    .add("deaths", bury)
                                    .add("monsters decide", plan)
                                    .add("movement", [](Draft& next) { movement()(next, cave_of(next)); })
                                    .add("melee", rows(acting, position), melee)
                                    .add("aiming", rows(acting, reach), aim_or_strike)
                                    .add("lava", rows(acting, position, health), burn)
                                    .add("deaths", bury)
                                    .add("loot", rows(player, position), pick_up)
                                    .add("spores", rows(acting, spores), spread)
                                    .add("charging", rows(acting, habit, strength), lower_horns)
                                    .add("time passes", rows(acting), rest);
    return systems;
}

bool others_come_first(const View& world) {
    return initiative.due(world, initiative.peek(world).value()) < initiative.due(world, hero_of(world));
}

/// A turn is the hero's action and all that happens until its next, so undo goes back one action.
void play(Draft& next, const Command& command) {
    if (objection(next, command)) return next.cancel();
    next.because("command");
    next.set(global, order, command);
    if (command.verb == Verb::begin) return begin_run(next);
    if (content.changed(next)) apply_content(next);
    if (const auto flight = stairs_to_take(next, command)) {
        take_stairs(next, *flight);
    } else if (command.verb != Verb::reload) {
        one_tick()(next);
    }
    while (next.at(global, fate) == Fate::playing && others_come_first(next)) one_tick()(next);
    look_around(next);
    review_errand(next);
}

}  // namespace

Game rules() {
    return {.schema = schema(),
            .rules_version = rules_version,
            .setup = begin_run,
            .play = play,
            .inputs = {content, first_cave, bones}};
}

Id hero_of(const View& world) { return world.only(player).value(); }
Id cave_of(const View& world) { return world.at(hero_of(world), position).level; }
Tiles map_of(const View& world) { return world.at(cave_of(world), tiles); }
Location in_cave(const View& world, Int2 cell) { return {cave_of(world), cell}; }
Int2 cell_of(const View& world, Id id) { return world.at(id, position).cell; }

std::optional<Move> last_move(const View& world, Id id) { return world.get(id, movement().outcome); }

std::string label(const View& world, Id id) {
    const auto names = world[id].history(name);
    return fmt::format("{} #{}", names.empty() ? "somebody" : *names.begin(), id.number());
}

}  // namespace caves
