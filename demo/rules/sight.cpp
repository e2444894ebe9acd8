#include "rules/systems.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace caves {

std::vector<Int2> in_sight(const View& world) {
    return field_of_view(map_of(world), cell_of(world, hero_of(world)), sight_radius);
}

std::vector<Id> things_in_sight(const View& world) {
    const Location eye = world.at(hero_of(world), position);
    const auto sight = in_sight(world);
    auto ids = world.around(position, eye, sight_radius + 1);
    std::erase_if(ids, [&](Id id) { return !std::ranges::binary_search(sight, cell_of(world, id)); });
    std::ranges::sort(ids, {}, [&](Id id) {
        return std::tuple{!world.has(id, health), steps_between(eye.cell, cell_of(world, id)), id};
    });
    return ids;
}

/// A monster joins the clock when it is first seen, on the tick of the hero's next action.
void look_around(Draft& next) {
    next.because("sight");
    auto known = next.at(cave_of(next), seen);
    auto discovered = in_sight(next);
    std::erase_if(discovered, [&](Int2 cell) { return known[cell]; });
    for (const Int2 cell : discovered) known = std::move(known).with(cell, true);
    if (!discovered.empty()) next.set(cave_of(next), seen, known);
    for (const Id id : things_in_sight(next)) {
        if (!next.has(id, habit) || next.has(id, awake)) continue;
        next.set(id, awake);
        initiative.schedule(next, id, initiative.remaining(next, hero_of(next)).value());
        say(next, Colour::grey, fmt::format("The {} stirs.", next.at(id, name)));
    }
}

}  // namespace caves
