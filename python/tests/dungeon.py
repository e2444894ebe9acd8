"""A game that uses links, levels, the clock, movement, content and inputs. cpp_dungeon.cpp is the same game."""

import enum
from pathlib import Path

from support import health, player

import yore
from yore import Glyph, Id, Int2, Location, Var

DATA = Path(__file__).with_name("dungeon_data")


class Order(enum.Enum):
    north = enum.auto()
    east = enum.auto()
    south = enum.auto()
    west = enum.auto()
    copy_bag = enum.auto()
    stash_bag = enum.auto()


STEPS = [Int2(0, -1), Int2(1, 0), Int2(0, 1), Int2(-1, 0)]

place = Var("place", Location)
goal = Var("goal", Location)
ground = Var("ground", yore.Grid[yore.Char])
inside = Var("inside", Id)
speed = Var("speed", int)
bite = yore.Input("bite", int)
bestiary = yore.Input("bestiary", yore.Prefabs)

schema = yore.Schema("dungeon", 1).link(inside, "cascade").index(place).declare(player)
clock = yore.Clock()
movement = yore.Movement(
    place, yore.Rules.preset("roguelike"), yore.board_from(ground, lambda tile: tile == "#"), destination=goal
)


def setup(next: yore.Draft) -> None:
    prefabs = bestiary.at(next)
    ogre = prefabs["ogre"].extend(yore.body_of(place), yore.Body(2, 2).without((1, 1)))
    legend = {"#": "#", ".": ".", "@": Glyph(".", prefabs["hero"]), "r": Glyph(".", prefabs["rat"])}
    cellar = yore.load_map(DATA / "cellar.txt", legend | {"O": Glyph(".", ogre)}, yore.Char)
    upper, lower = next.spawn(), next.spawn()
    next.set(upper, ground, cellar.tiles)
    hero, *_ = cellar.spawn(next, place, upper)
    den = yore.load_tiled(DATA / "den.tmj", prefabs)
    next.set(lower, ground, den.grid("#", lambda tile: "." if tile.type == "floor" else "#", type=yore.Char))
    den.spawn(next, place, lower)
    bag = next.spawn(prefabs["bag"].extend(inside, hero))
    next.spawn(prefabs["coin"].extend(inside, bag))
    for id, delay in next.query(speed):
        clock.schedule(next, id, delay)


def play(next: yore.Draft, order: Order) -> None:
    hero = next.only(player)
    assert hero is not None
    if bestiary.changed(next):
        yore.rebalance(next, bestiary.at(next))
    bag = next.linked_to(hero, inside)[0]
    if order is Order.copy_bag:
        next.clone(bag)
    elif order is Order.stash_bag:
        next.adopt(next.extract(bag))
    else:
        move = movement.move(next, hero, next.at(hero, place) + STEPS[order.value - 1])
        if move.reason == "wall":
            next.cancel()
            return
        if move.by:
            next.set(move.by, health, next.at(move.by, health) - bite.at(next))
    for id in clock.advance_tick(next):
        next.set(id, goal, next.at(id, place) + next.rng().pick(STEPS))
        clock.schedule(next, id, next.at(id, speed))
    movement(next)


game = yore.Game(Order, play, setup, schema=schema, rules_version=3, inputs=[bite, bestiary])
inputs = [bite(2), bestiary(yore.load_prefabs(DATA / "monsters.json", schema))]


def orders(world: yore.World) -> list[Order]:
    return list(Order)


def played(turns: int = 40) -> yore.World:
    line = game.timeline(seed=7, inputs=inputs)
    tougher = yore.parse_prefabs((DATA / "monsters.json").read_text("utf-8").replace("70", "40"), schema)
    for turn in range(turns):
        game.step(line, list(Order)[turn * turn % 7 % 6], [bestiary(tougher)] if turn == 8 else [])
    return line.world
