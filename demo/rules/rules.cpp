#include "rules/systems.hpp"

#include <yore/conflict/movement.hpp>
#include <yore/systems/schedule.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace caves {
namespace {

/// Raise it when the same commands would play differently, and record tests/demo/playthrough.replay again.
constexpr int rules_version = 1;

/// The strongest gets a contested cell and, among equals, the eldest: the hero.
std::optional<std::size_t> strongest_then_eldest(std::span<const yore::Contender> rivals) {
    return std::ranges::max_element(rivals, {}, &yore::Contender::strength) - rivals.begin();
}

const yore::Movement<>& movement() {
    // With no reach, whoever is shoved goes straight back or falls prone.
    static const yore::Movement<> moves{
        .rules = {.occupied = yore::Occupied::push, .reach = 0, .judge = strongest_then_eldest},
        .board = yore::board_from(tiles, [](char tile) { return tile == rock; })};
    return moves;
}

/// Everyone decides from the same state, moves at once, and then strikes at once.
const yore::Schedule& one_turn() {
    static const auto systems = yore::Schedule{}
                                    .add("the hero decides", obey)
                                    .add("deaths", bury)
                                    .add("monsters decide", plan)
                                    .add("movement", movement())
                                    .add("melee", melee)
                                    .add("strikes from afar", strike_from_afar)
                                    .add("lava", yore::rows(position, health), burn)
                                    .add("deaths", bury)
                                    .add("loot", pick_up)
                                    .add("spores", yore::rows(spores, position, awake), spread)
                                    .add("sight", look_around)
                                    .add("aiming", yore::rows(awake), take_aim)
                                    .add("charging", yore::rows(habit, strength, awake), lower_horns)
                                    .add("errands", review_errand);
    return systems;
}

bool on_stairs(const View& world) {
    const auto here = world.where(position, world.at(hero_of(world), position));
    return std::ranges::any_of(here, [&](Id id) { return world.has(id, stairs); });
}

void play(Draft& next, const Command& command, const Opening& opening) {
    if (objection(next, command)) return next.cancel();
    next.because("command");
    next.set(global, order, command);
    if (command.verb == Verb::begin) return begin_run(next, opening);
    const Verb verb = command.verb == Verb::proceed ? next.at(hero_of(next), errand).verb : command.verb;
    if (verb == Verb::descend && on_stairs(next)) return take_stairs(next);
    one_turn()(next);
}

}  // namespace

Game rules(const Opening& opening) {
    return {.schema = schema(),
            .rules_version = rules_version,
            .setup = [opening](Draft& next) { begin_run(next, opening); },
            .play = [opening](Draft& next, const Command& command) { play(next, command, opening); }};
}

Id hero_of(const View& world) { return world.only(player).value(); }

std::vector<Int2> in_sight(const View& world) {
    return field_of_view(world.at(global, tiles), world.at(hero_of(world), position), sight_radius);
}

std::vector<Id> things_in_sight(const View& world) {
    const Int2 eye = world.at(hero_of(world), position);
    const auto sight = in_sight(world);
    auto ids = world.around(position, eye, sight_radius + 1);
    std::erase_if(ids, [&](Id id) { return !std::ranges::binary_search(sight, world.at(id, position)); });
    std::ranges::sort(ids, {}, [&](Id id) {
        return std::tuple{!world.has(id, health), steps_between(eye, world.at(id, position)), id};
    });
    return ids;
}

std::vector<Id> pack_of(const View& world) {
    auto items = world.where(owner, hero_of(world));
    std::ranges::sort(items, {}, [&](Id item) { return std::pair{world.at(item, name), item}; });
    return items;
}

std::optional<Id> carried_with(const View& world, const Var<int>& var) {
    for (const Id item : pack_of(world)) {
        if (world.has(item, var)) return item;
    }
    return std::nullopt;
}

std::optional<yore::Move<>> last_move(const View& world, Id id) { return world.get(id, movement().outcome); }

std::string label(const View& world, Id id) {
    const auto names = world[id].history(name);
    return fmt::format("{} #{}", names.empty() ? "somebody" : *names.begin(), id.number());
}

}  // namespace caves
