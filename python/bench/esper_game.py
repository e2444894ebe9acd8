"""The long game in esper, with components that are changed in place, and no history."""

import copy
import pickle
from dataclasses import dataclass
from operator import itemgetter

import esper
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


@dataclass(slots=True)
class Number:
    value: int


@dataclass(slots=True)
class Name:
    text: str


@dataclass(slots=True)
class Position:
    x: int
    y: int


@dataclass(slots=True)
class Velocity:
    x: int
    y: int


# esper tells components apart by their class.
Health, Energy, Speed, Attack, Defence, Faction, Bounty, Poison, Decays = (
    type(name, (Number,), {"__slots__": (), "__module__": __name__})
    for name in ("Health", "Energy", "Speed", "Attack", "Defence", "Faction", "Bounty", "Poison", "Decays")
)


class EsperGame:
    """It has esper's current world to itself."""

    def __init__(self, actors: int) -> None:
        esper.clear_database()
        self.side = side_for(actors)
        self.dice = dice_for_a_peer()
        self.occupants: dict[tuple[int, int], int] = {}
        self.turn = 1
        for _ in range(actors):
            self.add_actor()

    def add_actor(self) -> None:
        while (cell := divmod(self.dice.below(self.side**2), self.side)[::-1]) in self.occupants:
            pass
        name, *numbers = SPECIES[self.dice.below(4)]
        kinds = (Health, Speed, Attack, Defence, Faction, Bounty)
        parts = [kind(number) for kind, number in zip(kinds, numbers, strict=True)]
        self.occupants[cell] = esper.create_entity(Name(name), Position(*cell), Energy(0), *parts)

    def act(self) -> None:
        dice, side, occupants, get = self.dice, self.side, self.occupants, esper.component_for_entity
        for actor, (energy, at) in sorted(esper.get_components(Energy, Position), key=itemgetter(0)):
            if energy.value < ENERGY_TO_ACT:
                continue
            energy.value -= ENERGY_TO_ACT
            dx, dy = STEPS[dice.below(4)]
            to = (at.x + dx) % side, (at.y + dy) % side
            other = occupants.get(to)
            if other is None:
                occupants[to] = occupants.pop((at.x, at.y))
                at.x, at.y = to
                continue
            get(other, Health).value -= max(1, get(actor, Attack).value - get(other, Defence).value)
            if dice.chance(1, 4):
                esper.add_component(other, Poison(POISON_TURNS))

    def play(self) -> None:
        self.turn += 1
        for _, (energy, speed) in esper.get_components(Energy, Speed):
            energy.value += speed.value
        self.act()
        for actor, (poison, health) in esper.get_components(Poison, Health):
            health.value -= 1
            poison.value -= 1
            if poison.value == 0:
                esper.remove_component(actor, Poison)
        for actor in sorted(actor for actor, health in esper.get_component(Health) if health.value <= 0):
            at = esper.component_for_entity(actor, Position)
            esper.create_entity(Name(ITEM_NAME), Position(at.x, at.y), Decays(self.turn + ITEM_TURNS))
            del self.occupants[at.x, at.y]
            esper.delete_entity(actor, immediate=True)
            self.add_actor()
        for item, decays in esper.get_component(Decays):
            if decays.value <= self.turn:
                esper.delete_entity(item, immediate=True)

    def state(self) -> State:
        def number(entity: int, kind: type) -> int:
            held: Number = esper.try_component(entity, kind) or Number(0)
            return held.value

        return sorted(
            (name.text, (at.x, at.y), number(each, Health), number(each, Energy), number(each, Poison))
            for each, (name, at) in esper.get_components(Name, Position)
        )


def rows(game: EsperGame, actors: int) -> dict[Row, Work]:
    played = esper.current_world
    entities = copy.deepcopy([esper.components_for_entity(each) for each in esper.get_entities()])
    esper.switch_world("swarm")
    for n in range(actors):
        esper.create_entity(Position(n, n), Velocity(1, -1))
    esper.switch_world("still")
    for parts in copy.deepcopy(entities):
        esper.create_entity(*parts)
    living = [actor for actor, _ in esper.get_component(Health)]

    def play() -> None:
        esper.switch_world(played)
        game.play()

    def read() -> None:
        esper.switch_world("still")
        for actor in living:
            esper.component_for_entity(actor, Health).value  # noqa: B018

    def gain_energy() -> None:
        esper.switch_world("still")
        for _, (ready, gain) in esper.get_components(Energy, Speed):
            ready.value += gain.value

    def move() -> None:
        esper.switch_world("swarm")
        for _, (at, by) in esper.get_components(Position, Velocity):
            at.x += by.x
            at.y += by.y

    def save_and_load() -> None:
        pickle.loads(pickle.dumps(entities, pickle.HIGHEST_PROTOCOL))

    return {
        Row.TURN: play,
        Row.READ: read,
        Row.MOVE: move,
        Row.GAIN: gain_energy,
        Row.FORK: lambda: copy.deepcopy(entities),
        Row.SAVE: save_and_load,
        Row.SAVE_PAST: save_and_load,
    }
