"""The rules of the long game of tests/bench/long_game.hpp, which every side plays to the same state."""

import enum
import math
from collections.abc import Callable
from typing import NamedTuple

import yore

TURNS_KEPT = 100
ENERGY_TO_ACT = 100
POISON_TURNS = 3
ITEM_TURNS = 20
SEED = 7
ITEM_NAME = "a heap of bones"
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))


class Species(NamedTuple):
    name: str
    health: int
    speed: int
    attack: int
    defence: int
    faction: int
    bounty: int


SPECIES = (
    Species("a giant cave rat", 14, 100, 3, 0, 0, 2),
    Species("a goblin skirmisher", 20, 80, 4, 1, 1, 5),
    Species("an orc with a cleaver", 28, 60, 5, 1, 1, 9),
    Species("a troll", 40, 40, 7, 2, 2, 20),
)

# An entity's name, cell, health, energy and poison.
State = list[tuple[str, tuple[int, int], int, int, int]]


Work = Callable[[], object]


class Row(enum.Enum):
    TURN = "a turn of the long game"
    READ = "read each actor's health"
    MOVE = "bulk: position += velocity"
    GAIN = "bulk: energy += speed"
    FORK = "a fork and five writes"
    SAVE = "save and load the present"
    SAVE_PAST = "save and load, with yore's 100 turns"


def side_for(actors: int) -> int:
    """Of a square that wraps around, with four cells for each actor."""
    return math.isqrt(actors * 4) + 1


def dice_for_a_peer() -> yore.Rng:
    """The numbers that yore's side draws, and no dearer than those of `random`."""
    return yore.Timeline(seed=SEED).step().__enter__().rng("dice")
