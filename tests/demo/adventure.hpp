#pragma once

#include "screen/session.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

#include <algorithm>

namespace caves {

inline Session session_on(const std::string& drawing, const RunFiles& files = {}) {
    return {rules(), rules().timeline({}, {first_cave(drawing)}), files};
}

/// Plays by names: "go to the stairs", "attack the anemone".
struct Adventure {
    Game game = rules();
    yore::World world;

    explicit Adventure(yore::World start = rules().start(1)) : world{std::move(start)} {}
    explicit Adventure(const std::string& drawing) : world{game.start(1, {first_cave(drawing)})} {}

    [[nodiscard]] Id the(const std::string& called) const {
        auto ids = world.where(name, called);
        std::erase_if(ids, [&](Id id) { return world.get_or(id, position, {}).level != cave_of(world); });
        INFO("looking for the " << called);
        REQUIRE_FALSE(ids.empty());
        return std::ranges::min(ids, {}, [&](Id id) { return steps_between(where(id), where(hero_of(world))); });
    }
    [[nodiscard]] Int2 where(Id id) const { return cell_of(world, id); }
    [[nodiscard]] Id at(Int2 cell) const { return world.where(position, in_cave(world, cell)).at(0); }

    void give(const Command& command) {
        INFO(objection(world, command).value_or("allowed"));
        REQUIRE_FALSE(objection(world, command));
        world = game.after(world, command);
    }

    /// A turn on the way to `goal`, or of the fighting and drinking that come first.
    void head_for(Id goal) {
        const Id hero = hero_of(world);
        if (const Command instinct = bot_command(world); instinct.verb <= Verb::use || instinct.verb == Verb::stow) {
            return give(instinct);
        }
        const auto way = first_step(map_of(world), where(hero), where(goal));
        give(way ? Command{.verb = Verb::step, .where = *way - where(hero)} : Command{});
    }

    void follow(const std::string& words) {
        INFO(words << ", from turn " << world.turn());
        const auto verb = words.substr(0, words.find(" the "));
        const Id goal = the(words.substr(verb.size() + 5));
        const auto reached = [&] { return verb == "go to" && where(goal) == where(hero_of(world)); };
        for (int patience = 400; world.has(goal, position) && !reached(); --patience) {
            REQUIRE(patience > 0);
            REQUIRE(world.at(global, fate) == Fate::playing);
            head_for(goal);
        }
        if (words == "go to the stairs") give({.verb = Verb::descend});
    }
};

inline void type(Session& session, std::string_view keys) {
    for (const char key : keys) {
        session.press(key);
        while (session.walking()) session.walk();
    }
}

inline std::string screen_of(const Session& session) { return draw(session.scene()).text(); }

inline constexpr Command east{.verb = Verb::step, .where = {1, 0}};
inline constexpr Command shove_east{.verb = Verb::shove, .where = {1, 0}};

}  // namespace caves
