#pragma once

#include "rules/ground.hpp"

#include <yore/conflict/move.hpp>
#include <yore/world/world.hpp>

namespace caves {

enum class Verb {
    begin,    ///< A new hero enters the first cave.
    wait,     ///< Stand, and stamp on whoever lies underfoot.
    step,     ///< One step in the direction `where`, striking any foe there.
    shove,    ///< The same with all one's weight, and no blow.
    use,      ///< Use up `item`.
    travel,   ///< Start walking to the cell `where`.
    descend,  ///< Walk to the stairs, then take them.
    explore,  ///< Start walking to whatever is not yet seen or picked up.
    proceed,  ///< One more turn of the errand that one of those three began.
};

/// All that the rules hear from outside.
struct Command {
    Verb verb = Verb::wait;
    Int2 where;
    yore::Id item;
    bool by_bot = false;
};

enum class Fate { playing, dead, won };
enum class Habit { hunt, flit, charge, lumber, snipe, lurk, spread };
enum class Colour { white, grey, tan, red, orange, gold, green, cyan, violet, pink };

struct Message {
    std::string text;
    Colour colour = Colour::white;
};

}  // namespace caves

YORE_ENUM(caves::Verb, begin, wait, step, shove, use, travel, descend, explore, proceed);
YORE_ENUM(caves::Fate, playing, dead, won);
YORE_ENUM(caves::Habit, hunt, flit, charge, lumber, snipe, lurk, spread);
YORE_ENUM(caves::Colour, white, grey, tan, red, orange, gold, green, cyan, violet, pink);
YORE_STRUCT(caves::Command, verb, where, item, by_bot);
YORE_STRUCT(caves::Message, text, colour);

namespace caves {

using yore::Draft;
using yore::global;
using yore::Id;
using yore::Tag;
using yore::Var;
using yore::View;

// Of the whole world.
inline const Var<Tiles> tiles{"tiles"};
inline const Var<yore::Grid<bool>> seen{"seen"};
inline const Var<int> depth{"depth"};
inline const Var<Fate> fate{"fate"};
inline const Var<Command> order{"order"};      ///< The command of this turn.
inline const Var<Message> message{"message"};  ///< Its history is the message log.

// Of anything.
inline const Var<std::string> name{"name"};
inline const Var<std::string> lore{"lore"};
inline const Var<char> glyph{"glyph"};
inline const Var<Colour> colour{"colour"};
inline const Var<Int2> position{"position"};
inline const Var<std::vector<int>> per_cave{"per_cave"};  ///< How many there are at each depth.

// Of creatures. `yore::Movement` reads the first six by these names.
inline const Var<Int2> destination{"destination"};
inline const Var<int> strength{"strength"};
inline const Var<int> hold{"hold"};
inline const Var<int> team{"team"};
inline const Var<bool> solid{"solid"};
inline const Var<Tag> prone{"prone"};
inline const Var<int> health{"health"};
inline const Var<int> max_health{"max_health"};
inline const Var<int> armour{"armour"};
inline const Var<int> edge{"edge"};              ///< Added to each blow.
inline const Var<std::string> damage{"damage"};  ///< Dice, such as "1d4+1".
inline const Var<std::string> blow{"blow"};      ///< What its attack is called: "bites".

// Of the hero.
inline const Var<Tag> player{"player"};
inline const Var<Command> errand{"errand"};  ///< A command that takes many turns, while it lasts.

// Of monsters.
inline const Var<Habit> habit{"habit"};
inline const Var<Tag> awake{"awake"};
inline const Var<int> reach{"reach"};
inline const Var<Int2> aim{"aim"};  ///< The cell that it will strike from afar in the next turn.
inline const Var<int> spores{"spores"};
inline const Var<std::string> hoard{"hoard"};  ///< The prefab that it leaves when it dies.

// Of things that lie about. Gear has `edge` or `armour`, and a weapon to use up has `damage` and `reach`.
inline const Var<Tag> stairs{"stairs"};
inline const Var<Tag> loot{"loot"};
inline const Var<Tag> prize{"prize"};
inline const Var<int> heals{"heals"};
inline const Var<Id> owner{"owner"};

}  // namespace caves
