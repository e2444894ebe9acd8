#pragma once

#include "rules/ground.hpp"

#include <yore/conflict/move.hpp>
#include <yore/systems/clock.hpp>
#include <yore/timeline/input.hpp>
#include <yore/world/world.hpp>

namespace caves {

enum class Verb {
    begin,    ///< A new hero enters the first cave.
    wait,     ///< Stand, and stamp on whoever lies underfoot.
    step,     ///< One step in the direction `where`, striking any foe there.
    shove,    ///< The same with all one's weight, and no blow.
    use,      ///< Use up `item`, or put it on or take it off.
    travel,   ///< Start walking to the cell `where`.
    descend,  ///< Walk to the stairs, then take them.
    explore,  ///< Start walking to whatever is not yet seen or picked up.
    proceed,  ///< One more turn of the errand that one of those three, or the next, began.
    ascend,   ///< Walk to the stairs up, then take them.
    stow,     ///< Put `item` in a bag, or take it out.
    reload,   ///< Let no time pass. It comes with new prefabs.
};

/// What the player does with one turn.
struct Command {
    Verb verb = Verb::wait;
    Int2 where;
    yore::Id item;
    bool by_bot = false;
};

enum class Fate { playing, dead, won };
enum class Habit { hunt, flit, charge, snipe, lurk, spread };
enum class Colour { white, grey, tan, red, orange, gold, green, cyan, violet, pink };

struct Message {
    std::string text;
    Colour colour = Colour::white;
};

/// A row of a cave's table of spawns.
struct Spawning {
    std::string prefab;
    int count = 1;
};

}  // namespace caves

YORE_ENUM(caves::Verb, begin, wait, step, shove, use, travel, descend, explore, proceed, ascend, stow, reload);
YORE_ENUM(caves::Fate, playing, dead, won);
YORE_ENUM(caves::Habit, hunt, flit, charge, snipe, lurk, spread);
YORE_ENUM(caves::Colour, white, grey, tan, red, orange, gold, green, cyan, violet, pink);
YORE_STRUCT(caves::Command, verb, where, item, by_bot);
YORE_STRUCT(caves::Message, text, colour);
YORE_STRUCT(caves::Spawning, prefab, count);

namespace caves {

using yore::Draft;
using yore::global;
using yore::Id;
using yore::Location;
using yore::Tag;
using yore::Var;
using yore::View;

/// Who acts next. An action at speed 100 takes `usual_delay`.
inline const yore::Clock initiative;
inline constexpr yore::Ticks usual_delay = 100;

// What a run is given from outside. These are recorded with its commands, so it replays from its save alone.
inline const yore::Input<yore::Prefabs> content{"prefabs"};
inline const yore::Input<std::string> first_cave{"first cave"};  ///< A map, in place of a generated one.
inline const yore::Input<yore::World> bones{"bones"};            ///< An earlier hero, and all that it carried.

// Of the whole world.
inline const Var<Fate> fate{"fate"};
inline const Var<Command> order{"order"};      ///< The command of this turn.
inline const Var<Message> message{"message"};  ///< Its history is the message log.

// Of a cave.
inline const Var<Tiles> tiles{"tiles"};
inline const Var<yore::Grid<bool>> seen{"seen"};
inline const Var<int> depth{"depth"};
inline const Var<std::vector<Spawning>> spawns{"spawns"};

// Of anything else.
inline const Var<std::string> name{"name"};
inline const Var<std::string> lore{"lore"};
inline const Var<char> glyph{"glyph"};
inline const Var<Colour> colour{"colour"};
inline const Var<Location> position{"position"};
inline const Var<Tag> acting{"acting"};  ///< Its tick has come. Nobody has it between turns.

// Of creatures. `yore::Movement` reads the first six by these names.
inline const Var<Location> destination{"destination"};
inline const Var<int> strength{"strength"};
inline const Var<int> hold{"hold"};
inline const Var<int> team{"team"};
inline const Var<bool> solid{"solid"};
inline const Var<Tag> prone{"prone"};
inline const Var<int> health{"health"};
inline const Var<int> max_health{"max_health"};
inline const Var<std::string> damage{"damage"};  ///< Dice, such as "1d4+1".
inline const Var<std::string> blow{"blow"};      ///< What its attack is called: "bites".

// Stats. On gear that is worn, and on an effect, they add to the creature's own: read them with `stat_of`.
inline const Var<int> speed{"speed"};
inline const Var<int> armour{"armour"};
inline const Var<int> edge{"edge"};  ///< Added to each blow.

// Of the hero.
inline const Var<Tag> player{"player"};
inline const Var<Command> errand{"errand"};  ///< A command that takes many turns, while it lasts.
inline const Var<int> died_at{"died_at"};    ///< The depth at which its ghost will walk.

// Of monsters.
inline const Var<Habit> habit{"habit"};
inline const Var<Tag> awake{"awake"};
inline const Var<int> reach{"reach"};
inline const Var<Location> aim{"aim"};  ///< The cell that it will strike from afar with its next action.
inline const Var<int> spores{"spores"};
inline const Var<std::string> hoard{"hoard"};  ///< The prefab that it leaves when it dies.

// Of stairs.
inline const Var<Tag> stairs{"stairs"};
inline const Var<Tag> stairs_up{"stairs_up"};
inline const Var<Location> leads_to{"leads_to"};  ///< Stairs down have none until the cave below has been dug.

// Of things to carry. Gear has a stat, and a weapon to use up has `damage` and `reach`.
inline const Var<Tag> loot{"loot"};
inline const Var<Tag> prize{"prize"};
inline const Var<Tag> bag{"bag"};
inline const Var<int> heals{"heals"};
inline const Var<std::string> slot{"slot"};  ///< Only one thing can be worn in each.
inline const Var<Id> inside{"inside"};       ///< A creature's pack, or a bag.
inline const Var<Id> worn_by{"worn_by"};

// Of effects, and what causes them.
inline const Var<std::string> effect{"effect"};  ///< The prefab that a draught gives, or a monster's blow.
inline const Var<Id> affects{"affects"};
inline const Var<int> lasts{"lasts"};  ///< For how many more times `usual_delay`.
inline const Var<int> harm{"harm"};    ///< What it does to health in each.

}  // namespace caves
