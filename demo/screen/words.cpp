#include "screen/scene.hpp"

#include <yore/storage/show.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace caves {
namespace {

std::string text_of(int number) { return std::to_string(number); }
std::string text_of(Location place) { return yore::show(yore::Value::of(place.cell)); }

template <class T>
Chronicle chronicle(const View& world, Id id, const Var<T>& var, int most) {
    Chronicle past{var.name()};
    for (const auto& change : world[id].changes(var)) {
        if (std::ssize(past.entries) == most) break;
        past.entries.push_back({change.turn, change.value ? text_of(*change.value) : "none",
                                change.pruned ? "(pruned)" : reason_for(world, change.cause, change.by)});
    }
    return past;
}

std::string compass(Int2 step) {
    const auto* const north = step.y < 0 ? "north" : (step.y > 0 ? "south" : "");
    const auto* const east = step.x > 0 ? "east" : (step.x < 0 ? "west" : "");
    return fmt::format("{}{}{}", north, step.x != 0 && step.y != 0 ? "-" : "", east);
}

std::string obstacle(const View& world, const Move& move) {
    const std::string other = label(world, move.by);
    switch (move.reason) {
        case yore::Reason::contest: return other + " got there first";
        case yore::Reason::head_on: return "met " + other + " head-on";
        case yore::Reason::wall: return "met rock";
        default: return other + " was there, and stayed";
    }
}

/// Whether it had the tag as the latest turn began. The first turn of a pruned save can tell only how it ended.
bool began_with(const View& world, Id id, const Var<Tag>& tag) try {
    return world.get_as_of(id, tag, world.turn() - 1).has_value();
} catch (const yore::Pruned&) {
    return world.has(id, tag);
}

std::string purpose(const View& world, Id id) {
    if (world.has(id, player)) return "as you chose";
    if (began_with(world, id, prone)) return "to get back on its feet";
    return world.at(id, habit) == Habit::flit ? "as the whim took it" : "to get at you";
}

std::string stillness(const View& world, Id id) {
    if (world.has(id, prone)) return "Lay still, with somebody standing over it.";
    if (world.has(id, player)) return "Stood still.";
    if (rooted(world.at(id, habit))) return "Stayed put: it is rooted.";
    if (!began_with(world, id, awake)) return "Stood still: it had not seen you yet.";
    if (stat_of(world, id, speed) < stat_of(world, hero_of(world), speed)) return "Stood still, gathering itself.";
    return world.has(id, reach) ? "Stood still to throw." : "Stood still: it found no way to you.";
}

}  // namespace

std::vector<Chronicle> histories_of(const View& world, Id id, int most) {
    std::vector all{chronicle(world, id, health, most),   chronicle(world, id, position, most),
                    chronicle(world, id, strength, most), chronicle(world, id, edge, most),
                    chronicle(world, id, armour, most),   chronicle(world, id, aim, most),
                    chronicle(world, id, spores, most),   chronicle(world, id, speed, most)};
    std::erase_if(all, [](const Chronicle& past) { return past.entries.empty(); });
    return all;
}

std::string reason_for(const View& world, std::string_view cause, Id by) {
    return by != Id{} ? fmt::format("{} {}", label(world, by), cause) : std::string{cause};
}

std::optional<Id> shown_at(const View& world, const std::vector<Int2>& sight, Int2 cell) {
    auto ids = world.where(position, in_cave(world, cell));
    if (!std::ranges::binary_search(sight, cell)) std::erase_if(ids, [&](Id id) { return world.has(id, health); });
    if (ids.empty() || !world.at(cave_of(world), seen)[cell]) return std::nullopt;
    return std::ranges::max(ids, {}, [&](Id id) {
        return std::tuple{world.has(id, player), world.has(id, health), !world.has(id, prone)};
    });
}

std::string account_of(const View& world, Id id) {
    const auto move = last_move(world, id);
    if (!move) return stillness(world, id);
    if (move->result == yore::Result::forced) {
        return fmt::format("Was shoved {} by {}.", compass(move->at.cell - move->from.cell), label(world, move->by));
    }
    if (move->reason == yore::Reason::displaced) {
        return fmt::format("Was knocked prone by {}, with no room to give way.", label(world, move->by));
    }
    if (move->to == move->from) return "Got back up.";
    const auto way = compass(move->to.cell - move->from.cell);
    if (move->result == yore::Result::moved) return fmt::format("Moved {}, {}.", way, purpose(world, id));
    return fmt::format("Tried to go {}, but {}.", way, obstacle(world, *move));
}

std::string banner_of(const Scene& scene) {
    const View& world = scene.world;
    std::string words = world.has(hero_of(world), prone) ? "PRONE: step away to get up" : "";
    if (world.turn() < scene.tip.turn()) words = world.turn() < scene.barrier ? "THE SEALED PAST" : "THE PAST";
    if (world.at(global, fate) == Fate::won) words = "YOU HAVE WON THE HOURGLASS OF YORE";
    if (world.at(global, fate) == Fate::dead) {
        const auto wound = *world[hero_of(world)].changes(health).begin();
        words = "YOU DIED: " + reason_for(world, wound.cause, wound.by);
    }
    if (scene.mode == Mode::preview) return words.empty() ? "PREVIEW" : "PREVIEW · " + words;
    return words;
}

std::string remarks_on(const Scene& scene) {
    const View& world = scene.world;
    std::optional<Id> id;
    if (scene.mode == Mode::pack) {
        const auto pack = pack_of(world);
        if (!pack.empty()) id = pack.at(scene.choice);
    } else if (scene.mode == Mode::look) {
        id = shown_at(world, in_sight(world), scene.cursor);
        const auto known = world.at(cave_of(world), seen);
        if (!known.contains(scene.cursor) || !known[scene.cursor]) return "Darkness.";
        const char tile = map_of(world)[scene.cursor];
        if (!id) return tile == lava ? "Lava: a fine place to shove somebody." : (tile == rock ? "Rock." : "Ground.");
    }
    if (!id) return {};
    std::string words = fmt::format("{}\n {}\n", label(world, *id), world.at(*id, lore));
    if (!world.has(*id, health)) return words;
    return words + fmt::format(" Damage {}, strength {}, speed {}.\n {}", world.at(*id, damage),
                               world.at(*id, strength), stat_of(world, *id, speed), account_of(world, *id));
}

std::string keys_for(const Scene& scene) {
    switch (scene.mode) {
        case Mode::shove: return "Shove in which direction?";
        case Mode::preview: return "Try a direction, s and a direction, or .   Enter commits   Esc leaves";
        case Mode::look: return "Tab next   Space other variable   [ ] time   Enter walk there   Esc leave";
        case Mode::pack: return "↑ ↓ choose   Enter uses   s puts in the bag, or takes out   Esc leaves";
        case Mode::restart: return "Y erases this run and starts another; any other key keeps it.";
        case Mode::error:
        case Mode::log:
        case Mode::help: return "Any key returns.";
        case Mode::play: break;
    }
    if (scene.world.at(global, fate) != Fate::playing) return "[ { turn back time   x look   R new run   q quit";
    if (scene.world.turn() < scene.barrier) return "[ ] { } watch   x look   Esc back to the present";
    if (scene.world.turn() < scene.tip.turn())
        return "[ ] { } scrub   any move plays on from here   Esc back to the present";
    return "o explore  > < stairs  s shove  d drink  i pack  x look  [ ] time  ? help";
}

const std::string_view help_page = R"(The Caves of Yore
  Go down to the fourth cave, and take the Hourglass from its warden.
  All who are due act at once. A blow lands on the cell you step at, if a foe
  is still there. Whoever is shoved with no room behind falls prone.
Moving and fighting
  y k u   7 8 9   or the arrows      o  explore        >  walk to the stairs
  h . l   4 5 6   step or strike;    s  shove          <     and go down or up
  b j n   1 2 3   . and 5 wait       d  drink a potion i  open your pack
The time machine
  [ ]  one turn back or on           Esc  back to the present
  { }  ten turns                     Move in the past to play on from there.
  p    preview a move on a fork      A new cave seals the past before it.
  x    look: why something moved, and the history of its values
On the map
  →  moved (green)      ⇒  was shoved (red)     ×  was blocked    _  is prone
  *  is about to be struck from afar (red)      ≈  lava
The rest
  m  the last 20 messages            R  a new run, haunted if you have died
  r  read the prefab file again      q  quit; every turn is already saved
)";

}  // namespace caves
