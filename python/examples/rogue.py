"""A roguelike with undo and autosave; see docs/python-tutorial.md.

usage: python rogue.py [SAVE]
"""

import curses
import secrets
import sys
from dataclasses import dataclass

import yore
from yore import Draft, Ent, Id, Int2, Location, Var, World

place = Var("place", Location)
tiles = Var("tiles", yore.Grid[str])
depth = Var("depth", int)
name = Var("name", str)
glyph = Var("glyph", str)
health = Var("health", int)
attack = Var("attack", str)
delay = Var("delay", int)
solid = Var("solid", bool)
inside = Var("inside", Id)
said = yore.Event("said", str)

HERO = Id(1)
POTION = Ent(name="potion", glyph="!", solid=False)
MONSTERS = [
    Ent(name="rat", glyph="r", health=4, attack="d2", delay=100),
    Ent(name="bat", glyph="b", health=3, attack="d2", delay=50),
    Ent(name="ogre", glyph="O", health=14, attack="2d4", delay=200),
]
STEPS = [Int2(-1, 0), Int2(0, 1), Int2(0, -1), Int2(1, 0)]

schema = yore.Schema("rogue", 1).link(place, "cascade").link(inside, "cascade")
movement = yore.Movement(place, board=yore.board_from(tiles, lambda tile: tile == "#"))
clock = yore.Clock()


def dig(next: Draft, floor: int) -> None:
    """Makes a level, and puts the hero on it."""
    dice, at = next.rng("caves"), Int2(30, 9)
    cave, dug = yore.Grid(60, 18, "#"), list[Int2]()
    while len(dug) < 400:
        if cave[at] == "#":
            cave = cave.with_cell(at, ".")
            dug.append(at)
        x, y = at + dice.pick(STEPS)
        at = Int2(min(max(x, 1), 58), min(max(y, 1), 16))
    dice.shuffle(dug)
    level = next.spawn(Ent(depth=floor, tiles=cave.with_cell(dug.pop(), ">")))
    next.set(HERO, place, Location(level, dug.pop()))
    for kind in [POTION] * 2 + [dice.pick(MONSTERS[: floor + 1]) for _ in range(min(3 + floor, 40))]:
        id = next.spawn(kind.extend(place, Location(level, dug.pop())))
        if next.has(id, delay):
            clock.schedule(next, id, next.at(id, delay))


def setup(next: Draft) -> None:
    next.spawn(Ent(name="hero", glyph="@", health=20, attack="d6", delay=100))
    dig(next, 1)


def walk(next: Draft, id: Id, step: Int2) -> None:
    move = movement.move(next, id, next.at(id, place) + step)
    if move.reason == "wall" and id == HERO:
        next.cancel()
    elif move.by and HERO in (id, move.by):
        damage = next.rng("fights").dice(next.at(id, attack))
        next.emit(said, f"The {next.at(id, name)} hits the {next.at(move.by, name)} for {damage}.")
        with next.because("a blow", id):
            next.set(move.by, health, next.at(move.by, health) - damage)
            if move.by != HERO and next.at(move.by, health) <= 0:
                next.destroy(move.by)


def arrive(next: Draft) -> None:
    here = next.at(HERO, place)
    for potion in next.query().where(place, here).where(name, "potion").ids():
        next.erase(potion, place)
        next.set(potion, inside, HERO)
    if next.at(here.level, tiles)[here.cell] == ">":
        dig(next, next.at(here.level, depth) + 1)
        next.destroy(here.level)  # With all that is still on it.


def hunt(next: Draft, monster: Id) -> None:
    x, y = next.at(HERO, place).cell - next.at(monster, place).cell
    closer = [step for step in STEPS if step.x * x + step.y * y > 0]
    walk(next, monster, next.rng("monsters").pick(closer if abs(x) + abs(y) < 8 else STEPS))


@dataclass(frozen=True)
class Drink:
    """A command. Any other is a step."""


def play(next: Draft, command: Int2 | Drink) -> None:
    potions = next.linked_to(HERO, inside)
    if next.at(HERO, health) <= 0 or (command == Drink() and not potions):
        return next.cancel()
    if isinstance(command, Drink):
        next.destroy(potions[0])
        next.update(HERO, health, lambda now: min(now + 10, 20))
    else:
        walk(next, HERO, command)
        arrive(next)
    clock.schedule(next, HERO, next.at(HERO, delay))
    while (monster := clock.advance(next)) and monster != HERO:
        hunt(next, monster)
        clock.schedule(next, monster, next.at(monster, delay))


game = yore.Game(Int2 | Drink, play, setup, schema=schema)


def picture(world: World) -> list[str]:
    level, left = world.at(HERO, place).level, max(world.at(HERO, health), 0)
    cave = world.at(level, tiles)
    rows = [[cave[x, y] for x in range(cave.width)] for y in range(cave.height)]
    for id, at, drawn in world.query(place, glyph):
        if world.has(id, health) or rows[at.cell.y][at.cell.x] == ".":
            rows[at.cell.y][at.cell.x] = drawn
    potions = len(world.linked_to(HERO, inside))
    status = f"Turn {world.turn}  Depth {world.at(level, depth)}  Health {left}  Potions {potions}"
    keys = "arrows or hjkl: move  .: wait  d: drink  u: undo  r: redo  q: quit"
    return [*map("".join, rows), status, keys, *(world.events(said) if left > 0 else ["You are dead. n: new game"])]


KEYS: dict[str, Int2 | Drink] = {".": Int2(0, 0), "d": Drink()}
KEYS.update(zip([*"hjkl", "KEY_LEFT", "KEY_DOWN", "KEY_UP", "KEY_RIGHT"], STEPS * 2, strict=True))


def main(screen: curses.window, timeline: yore.Timeline) -> None:
    while True:
        screen.erase()
        height, width = screen.getmaxyx()
        for y, line in enumerate(picture(timeline.world)[:height]):
            screen.addstr(y, 0, line[: width - 1])
        match screen.getkey():
            case "q":
                return
            case "u":
                timeline.undo()
            case "r":
                timeline.redo()
            case "n" if timeline.world.at(HERO, health) <= 0:
                timeline.restore(game.start(secrets.randbits(64)))
            case key if key in KEYS:
                game.step(timeline, KEYS[key])


if __name__ == "__main__":
    with game.open(sys.argv[1] if len(sys.argv) > 1 else "rogue.yore") as opened:
        curses.wrapper(main, opened)
