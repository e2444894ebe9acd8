#pragma once

// Mistakes that the demo's rules might have made. Each wraps the real game, and ends its turns as that mistake would.

#include "rules/systems.hpp"

#include <yore/harness/playtest_report.hpp>
#include <yore/systems/schedule.hpp>

#include <algorithm>
#include <memory>

namespace caves {

using Check = yore::PlaytestFailure::Check;

struct PlantedBug {
    std::string name;      ///< It is also the cause of the wrong writes.
    Check check;           ///< What must find it.
    std::string variable;  ///< The one to blame, if there is one.
    std::function<void(Draft&, const Command&)> after_turn;
    std::function<void(Game&)> alter = [](Game&) {};

    [[nodiscard]] Game game() const {
        Game faulty = rules();
        faulty.play = [*this, play = faulty.play](Draft& next, const Command& command) {
            play(next, command);
            next.because(name);
            if (!next.cancelled() && command.verb != Verb::begin && next.at(global, fate) == Fate::playing)
                after_turn(next, command);
        };
        alter(faulty);
        return faulty;
    }
};

namespace planted {

inline int wounds_of(const Draft& next, Id id) { return next.before(id, health).value_or(0) - next.at(id, health); }

inline void overheal(Draft& next, const Command& command) {
    const auto amount = command.verb == Verb::use ? next.before(command.item, heals) : std::nullopt;
    if (amount) next.set(hero_of(next), health, *next.before(hero_of(next), health) + *amount);
}

inline void blast_late(Draft& next, const Command& command) {
    if (command.verb != Verb::use || !next.before(command.item, reach)) return;
    for (const auto [id, left, its_habit] : next.query(health, habit)) next.set(id, health, std::max(left - 5, 0));
}

inline void trample(Draft& next, const Command& /*command*/) {
    for (const auto [id, left, its_habit] : next.query(health, habit, prone)) next.set(id, health, left - 20);
}

inline void shove_into_rock(Draft& next, const Command& command) {
    if (command.verb != Verb::shove) return;
    for (const Id id : next.where(position, next.at(hero_of(next), position))) {
        if (next.has(id, prone) && next.has(id, habit)) next.set(id, position, next.at(id, position) + command.where);
    }
}

inline void rise_at_once(Draft& next, const Command& /*command*/) {
    for (const auto [id] : next.query(prone)) next.erase(id, prone);
}

inline void leave_on_the_ground(Draft& next, const Command& /*command*/) {
    for (const Id item : pack_of(next)) {
        if (const auto lay_at = next.before(item, position)) next.set(item, position, *lay_at);
    }
}

inline void wear_in_the_bag(Draft& next, const Command& command) {
    const auto wearer = command.verb == Verb::stow ? next.before(command.item, worn_by) : std::nullopt;
    if (wearer) next.set(command.item, worn_by, *wearer);
}

inline void keep_both_weapons(Draft& next, const Command& command) {
    for (const Id item : pack_of(next)) {
        if (item != command.item && next.before(item, worn_by)) next.set(item, worn_by, hero_of(next));
    }
}

inline void never_pause(Draft& next, const Command& /*command*/) {
    for (const auto [id] : next.query(awake)) initiative.resume(next, id);
}

inline void loot_in_the_corpse(Draft& next, const Command& /*command*/) {
    for (const auto [id, its_habit] : next.as_of(next.turn() - 1).query(habit)) {
        if (!next.alive(id)) next.spawn(prefab(next, "potion").extend(inside, id));
    }
}

inline void assume_harm(Draft& next, const Command& /*command*/) {
    for (const Id id : next.linked_to(hero_of(next), affects))
        say(next, Colour::grey, std::to_string(next.at(id, harm)));
}

/// Every second wound is 1 worse, by a count that is no part of the world.
inline auto count_wounds_outside() {
    return [wounds = std::make_shared<int>()](Draft& next, const Command& /*command*/) {
        const Id hero = hero_of(next);
        if (wounds_of(next, hero) > 0 && ++*wounds % 2 == 0)
            next.set(hero, health, std::max(next.at(hero, health) - 1, 1));
    };
}

/// The hero's edge is its deepest cave so far, which is no part of the world.
inline void remember_depth_outside(Game& game) {
    const auto record = std::make_shared<int>();
    game.setup = [record, setup = game.setup](Draft& next) {
        *record = 0;
        setup(next);
    };
    game.play = [record, play = game.play](Draft& next, const Command& command) {
        play(next, command);
        if (next.cancelled()) return;
        *record = std::max(*record, next.at(cave_of(next), depth));
        next.set(hero_of(next), edge, *record);
    };
}

inline void count_steps(Draft& next, const Command& /*command*/) {
    const auto past = next[hero_of(next)].history(position);
    next.set(hero_of(next), armour, std::distance(past.begin(), past.end()) > 3 ? 1 : 0);
}

inline void mend_and_sicken(Draft& next, const Command& /*command*/) {
    const Id hero = hero_of(next);
    if (next.linked_to(hero, affects).empty() || next.at(hero, health) == 1) return;
    const auto at_once = yore::Schedule{}
                             .add("mending", [&](Draft& draft) { add_health(draft, hero, 1, "mending"); })
                             .add("sickness", [&](Draft& draft) { add_health(draft, hero, -1, "sickness"); });
    yore::Schedule{}.together(at_once)(next);
}

}  // namespace planted

inline std::vector<PlantedBug> planted_bugs() {
    using namespace planted;
    const auto nothing = [](Draft&, const Command&) {};
    return {
        {"a potion heals past full health", Check::invariant, "health", overheal},
        {"the horn kills after the dead are buried", Check::invariant, "health", blast_late},
        {"a shove ignores the rock", Check::invariant, "position", shove_into_rock},
        {"the prone rise under whoever stands there", Check::invariant, "prone", rise_at_once},
        {"what is picked up stays on the ground", Check::invariant, "position", leave_on_the_ground},
        {"gear is still worn in the bag", Check::invariant, "worn_by", wear_in_the_bag},
        {"a second weapon does not replace the first", Check::invariant, "worn_by", keep_both_weapons},
        {"time goes on in the cave above", Check::invariant, initiative.entry().name(), never_pause},
        {"trampling takes health below 0", Check::schema, "health", trample},
        {"loot is put inside a destroyed monster", Check::schema, "inside", loot_in_the_corpse},
        {"every effect is taken to do harm", Check::exception, "", assume_harm},
        {"wounds are counted in a static variable", Check::played_twice, "health", count_wounds_outside()},
        {"the deepest cave is kept in a static variable", Check::undo_and_redo, "edge", nothing,
         remember_depth_outside},
        {"who is awake is left out of saves", Check::save_and_load, initiative.entry().name(), nothing,
         [](Game& game) { game.schema.transient(awake); }},
        {"armour grows with a history that may be pruned", Check::keep, "armour", count_steps},
        {"of mending and sickness at once, the first wins", Check::member_order, "health", mend_and_sicken,
         [](Game& game) { game.schema.merge(health, yore::policy::priority); }},
    };
}

}  // namespace caves
