"""The long game in tcod-ecs, with components keyed by name and type as its manual has them, and no history.

A plain dict finds who is in a cell, which is quicker than its own tags.
"""

import copy
import pickle
import itertools
from typing import Any

import tcod.ecs
from rules import (
    ENERGY_TO_ACT,
    ITEM_NAME,
    ITEM_TURNS,
    POISON_TURNS,
    SPECIES,
    STEPS,
    Row,
    State,
    Work,
    dice_for_a_peer,
    side_for,
)
from tcod.ecs import Entity

Name = ("name", str)
Position = ("position", tuple)
Health = ("health", int)
Energy = ("energy", int)
Speed = ("speed", int)
Attack = ("attack", int)
Defence = ("defence", int)
Poison = ("poison", int)
Decays = ("decays", int)

PREFABS = [{(key, type(value)): value for key, value in each._asdict().items()} | {Energy: 0} for each in SPECIES]


def age(row: tuple[Any, ...]) -> Any:
    return row[0].uid


class TcodGame:
    def __init__(self, actors: int) -> None:
        self.side = side_for(actors)
        self.registry = tcod.ecs.Registry()
        self.dice = dice_for_a_peer()
        self.numbers = itertools.count(1)
        self.occupants: dict[tuple[int, int], Any] = {}
        self.turn = 1
        for _ in range(actors):
            self.add_actor()

    def add_actor(self) -> None:
        while (cell := divmod(self.dice.below(self.side**2), self.side)[::-1]) in self.occupants:
            pass
        self.occupants[cell] = actor = self.registry[next(self.numbers)]
        actor.components.update(PREFABS[self.dice.below(4)])
        actor.components[Position] = cell

    def act(self) -> None:
        dice, side, occupants = self.dice, self.side, self.occupants
        acting = [row for row in self.registry.Q[Entity, Energy, Position] if row[1] >= ENERGY_TO_ACT]
        for actor, ready, (x, y) in sorted(acting, key=age):
            own = actor.components
            own[Energy] = ready - ENERGY_TO_ACT
            dx, dy = STEPS[dice.below(4)]
            to = (x + dx) % side, (y + dy) % side
            other = occupants.get(to)
            if other is None:
                own[Position] = to
                occupants[to] = occupants.pop((x, y))
                continue
            theirs = other.components
            theirs[Health] -= max(1, own[Attack] - theirs[Defence])
            if dice.chance(1, 4):
                theirs[Poison] = POISON_TURNS

    def play(self) -> None:
        self.turn += 1
        query = self.registry.Q
        for actor, ready, gain in query[Entity, Energy, Speed]:
            actor.components[Energy] = ready + gain
        self.act()
        for actor, left, hp in list(query[Entity, Poison, Health]):
            own = actor.components
            own[Health] = hp - 1
            if left > 1:
                own[Poison] = left - 1
            else:
                del own[Poison]
        for actor, _ in sorted((row for row in query[Entity, Health] if row[1] <= 0), key=age):
            cell = actor.components[Position]
            item = self.registry[next(self.numbers)]
            item.components.update({Name: ITEM_NAME, Position: cell, Decays: self.turn + ITEM_TURNS})
            del self.occupants[cell]
            actor.clear()
            self.add_actor()
        for item, due in list(query[Entity, Decays]):
            if due <= self.turn:
                item.clear()

    def state(self) -> State:
        return sorted(
            (
                called,
                cell,
                each.components.get(Health, 0),
                each.components.get(Energy, 0),
                each.components.get(Poison, 0),
            )
            for each, called, cell in self.registry.Q[Entity, Name, Position]
        )


def rows(game: TcodGame, actors: int) -> dict[Row, Work]:
    registry = copy.deepcopy(game.registry)
    living = list(registry.Q.all_of(components=[Health]))

    def read() -> None:
        for actor in living:
            actor.components[Health]

    def fork() -> None:
        copied = copy.deepcopy(registry)
        for actor in living[:5]:
            copied[actor.uid].components[Health] = 1

    def save_and_load() -> None:
        pickle.loads(pickle.dumps(registry, pickle.HIGHEST_PROTOCOL))

    return {
        Row.TURN: game.play,
        Row.READ: read,
        Row.FORK: fork,
        Row.SAVE: save_and_load,
        Row.SAVE_PAST: save_and_load,
    }
