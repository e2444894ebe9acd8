// An effect is an entity that is linked to its target and stands on the clock.

#include "rules/systems.hpp"

#include <fmt/format.h>

namespace caves {

int stat_of(const View& world, Id id, const Var<int>& stat) {
    int sum = world.get_or(id, stat, 0);
    for (const auto& link : {worn_by, affects}) {
        for (const Id modifier : world.linked_to(id, link)) sum += world.get_or(modifier, stat, 0);
    }
    return sum;
}

/// A second dose takes the place of the first.
void pass_on_effect(Draft& next, Id source, Id target) {
    const auto called = next.get(source, effect);
    if (!called) return;
    next.because("gives an effect", source);
    const yore::Ent fresh = prefab(next, *called).extend(affects, target);
    for (const Id old : next.linked_to(target, affects)) {
        if (next.at(old, name) == fresh.at(name)) next.destroy(old);
    }
    initiative.schedule(next, next.spawn(fresh), usual_delay);
    say(next, fresh.at(colour), fmt::format("The {} takes hold of {}.", fresh.at(name), whom(next, target)));
}

void run_effect(Draft& next, Id id, Id target, int left) {
    if (const auto amount = next.get(id, harm)) {
        add_health(next, target, -*amount, "hurts", id);
        say(next, next.at(id, colour),
            fmt::format("The {} hurts {} for {}.", next.at(id, name), whom(next, target), *amount));
    }
    next.because("wears off", id);
    if (left > 1) return next.set(id, lasts, left - 1);
    if (next.has(target, player)) say(next, Colour::grey, fmt::format("The {} wears off.", next.at(id, name)));
    next.destroy(id);
}

}  // namespace caves
