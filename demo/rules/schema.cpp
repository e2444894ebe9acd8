#include "rules/rules.hpp"

#include <yore/save/migration.hpp>

namespace caves {
enum class OldHabit { hunt, flit, charge, lumber, snipe, lurk, spread };
}
YORE_ENUM(caves::OldHabit, hunt, flit, charge, lumber, snipe, lurk, spread);

namespace caves {
namespace {

/// Version 1 had one cave at a time, whose tiles were on `yore::global`. So that is the level of all its locations.
Location in_old_cave(Int2 cell) { return {global, cell}; }

void add_levels(yore::Migration& save) {
    for (const auto& var : {position, destination, aim}) save.retype<Int2, Location>(var.name(), in_old_cave);
    save.retype<yore::Move<>, Move>("event:position", [](const yore::Move<>& old) {
        return Move{in_old_cave(old.from), in_old_cave(old.to), in_old_cave(old.at), old.result, old.reason, old.by};
    });
    save.drop("per_cave");
}

/// Everybody acted in every turn, but for those who lumbered.
void add_clock(yore::Migration& save) {
    save.derive<Tag, OldHabit, int>({"player", "habit"}, speed.name(), [](auto, std::optional<OldHabit> its_habit) {
        return its_habit == OldHabit::lumber ? 50 : 100;
    });
    save.rename_enumerator("caves::Habit", "lumber", "hunt");
    save.derive<Tag, Tag, yore::ClockEntry>({"player", "awake"}, initiative.entry().name(),
                                            [](auto, auto) { return yore::ClockEntry{}; });
}

/// Gear was never taken off, and what it gave was written into the hero's own stats.
void add_gear(yore::Migration& save) {
    using Stat = std::optional<int>;
    save.derive<Id, int, int, Id>(
        {"owner", "edge", "armour"}, worn_by.name(),
        [](std::optional<Id> owner, Stat one, Stat other) { return one || other ? owner : std::nullopt; });
    save.rename("owner", inside.name());
    for (const auto& stat : {edge, armour}) {
        save.derive<Tag, int, int>({"player", stat.name()}, stat.name(),
                                   [](std::optional<Tag> is_hero, Stat value) { return is_hero ? 0 : value; });
    }
}

}  // namespace

yore::Schema schema() {
    yore::Schema all{"caves", 2};
    all.mode(yore::Schema::Mode::strict)
        .declare(fate, order, message, tiles, seen, spawns, acting)
        .declare(destination, hold, team, solid, prone, armour, edge, errand, died_at, reach, aim, spores, hoard)
        .declare(stairs, stairs_up, loot, prize, bag, heals, slot, effect, harm)
        .range(health, 0, 999)
        .range(max_health, 1, 999)
        .range(depth, 1, deepest)
        .kind(name, glyph, colour, lore)
        .kind(position, name)
        .kind(health, max_health, position, speed, strength, damage, blow)
        .kind(player, health)
        .kind(habit, health)
        .kind(awake, habit)
        .kind(affects, name, lasts)
        .index(position)
        .link(position, yore::OnDestroy::cascade)
        .link(inside, yore::OnDestroy::cascade)
        .link(affects, yore::OnDestroy::cascade)
        .link(worn_by, yore::OnDestroy::erase)
        .link(leads_to, yore::OnDestroy::erase);
    // None of these is an `edit`, so an old run can still be watched and undone.
    all.migration(1, [](yore::Migration& save) {
        add_levels(save);
        add_clock(save);
        add_gear(save);
    });
    return all;
}

}  // namespace caves
