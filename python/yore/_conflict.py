"""Rules, boards, units and outcomes, for `resolve` and `Movement`. See docs/conflicts.md."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar, final

from yore import _core
from yore._core import Grid, Id, Var
from yore._points import Int2
from yore._types import U8, U16, U32

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Place = TypeVar("Place", covariant=True)
Name = TypeVar("Name", bound=Id | str, covariant=True)
Tile = TypeVar("Tile")

# Each in the order of the library's enum.
Result = Literal["held", "moved", "blocked", "forced", "prone", "dislodged"]
Reason = Literal[
    "wall", "contest", "head_on", "occupied", "ring", "displaced", "stacked", "crossing", "too_heavy", "jammed"
]
Preset = Literal["roguelike", "flatland", "in-order", "cautious", "pommerman", "lux", "diplomacy"]


class Contender(NamedTuple):
    """One of those who want a place, as a judge sees it."""

    id: Id | str
    strength: int
    """Under `contest="roll"`, with the throw added."""
    rank: int
    team: int | None
    unit: int
    """Its position among all the units."""


@final
@dataclass(frozen=True)
class Rules:
    """How simultaneous moves are settled."""

    contest: Literal["strongest", "bounce", "first", "roll"] = "strongest"
    """Who wins a place that several want."""
    swap: Literal["block", "allow"] = "block"
    follow: Literal["always", "never", "earlier"] = "always"
    """Whether a unit may enter a place that its occupant leaves."""
    rotate: bool = True
    """Whether a closed ring of three or more turns."""
    occupied: Literal["block", "push", "dislodge", "shove"] = "block"
    """What a strictly stronger mover does to an occupant that stays."""
    reach: int = 1
    """How many steps a unit that gives way may scatter before it falls prone."""
    die: int = 20
    knockback: int = 1
    sweep: bool = False
    """Whether a move passes through every cell on its way."""
    judge: Callable[[list[Contender]], int | None] | None = None
    """In place of `contest`: gives the winner's position among the rivals, or None if all fail."""

    @staticmethod
    def preset(name: Preset) -> "Rules":
        """The rules of a known game. Vary them with `dataclasses.replace`."""
        return _core._preset(name)


@final
@dataclass(frozen=True, init=False)
class Body:
    """The cells that a unit covers: a box that has the unit's place as its lowest corner, less any gaps."""

    width: U8
    height: U8
    depth: U16
    gaps: U32

    def __init__(self, width: int = 1, height: int = 1, depth: int = 1) -> None:
        _core._check_body(width, height, depth)
        vars(self).update(width=width, height=height, depth=depth, gaps=0)

    def without(self, offset: tuple[int, int] | tuple[int, int, int]) -> "Body":
        """This body less the cell at `offset` from its corner."""
        return _core._body_without(self, offset)

    def covers(self, offset: tuple[int, int] | tuple[int, int, int]) -> bool:
        return _core._body_covers(self, offset)


@final
@dataclass(frozen=True)
class Mask:
    """A board's test that the binding answers with no call of Python. It has a byte for each cell, row by row."""

    size: tuple[int, int, int]
    cells: bytes = field(repr=False)

    def __call__(self, place: Any) -> bool:
        x, y, z = map(int, (*(place[1] if isinstance(place[0], Id) else place), 0)[:3])
        width, height, depth = self.size
        return 0 <= x < width and 0 <= y < height and 0 <= z < depth and self.cells[(z * height + y) * width + x] != 0


@final
@dataclass(frozen=True)
class Board:
    """The ground. Each part may be left out. The functions must give the same answer whenever asked."""

    size: tuple[int, int] | tuple[int, int, int] | None = None
    """Of a grid, or of each level."""
    wall: Callable[[Any], object] | None = None
    stackable: Callable[[Any], object] | None = None
    """Such a place has room for all."""
    climbable: Callable[[Any, Any], object] | None = None
    """For `Int3`: whether a unit that scatters may step from a cell to the one just above or below it."""
    neighbours: Callable[[str], Sequence[str]] | None = None
    """For a graph: where a unit that gives way may step."""

    @staticmethod
    def from_numpy(walls: "ArrayLike", stackable: "ArrayLike | None" = None) -> "Board":
        """From copies of arrays of shape (height, width) or (depth, height, width), which are true at such cells."""
        from yore._resolve_arrays import board_from_numpy

        return board_from_numpy(walls, stackable)


@final
@dataclass(frozen=True)
class BoardFrom:
    """What `board_from` gives."""

    tiles: Var[Any]
    is_wall: Callable[[Any], object]


def board_from(tiles: Var[Grid[Tile]], is_wall: Callable[[Tile], object]) -> BoardFrom:
    """For a `Movement`: the grid of `GLOBAL` or, where places are `Location`s, each level's own. Walls surround it."""
    return BoardFrom(tiles, is_wall)


class Unit(NamedTuple, Generic[Place, Name]):
    """Somebody who stands somewhere, and may want to be elsewhere. A place is a point, a `Location` or a `str`."""

    id: Name
    at: Place
    to: Place | None = None
    """The place that it wants, adjacent or not."""
    strength: int = 1
    hold: int | None = None
    """In defence of its own place; its strength unless given."""
    rank: int = 0
    """Lower goes first; equal ranks go by id."""
    team: int | None = None
    solid: bool = True
    prone: bool = False
    back: Place | None = None
    """Where it came from, tried first if it is stacked."""
    body: Body | None = None
    knockback: int | None = None


class Outcome(NamedTuple, Generic[Place, Name]):
    """Where a unit ends, and why."""

    id: Name
    at: Place
    result: Result = "held"
    reason: Reason | None = None
    by: Name | None = None


class Move(NamedTuple, Generic[Place]):
    """What befell one entity when it moved, tried to, or was moved."""

    start: Place
    to: Place
    """Where it wanted to go; `start` if it meant to hold."""
    at: Place
    result: Result
    reason: Reason | None
    by: Id | None


class OutcomeArrays(NamedTuple):
    """What `resolve_arrays` gives: a row for each unit."""

    at: "NDArray[Any]"
    result: "NDArray[Any]"
    """Of text, so `result == "moved"` is a mask."""
    reason: "NDArray[Any]"
    """Likewise, and "" for none."""
    by: "NDArray[Any]"
    """An id's number, or -1."""


def resolve_arrays(
    at: "ArrayLike",
    to: "ArrayLike",
    rules: Rules | None = None,
    board: Board | None = None,
    *,
    seed: int = 0,
    turn: int = 0,
    place: type = Int2,
    ids: "ArrayLike | Sequence[Id] | None" = None,
    strength: "ArrayLike | None" = None,
    hold: "ArrayLike | None" = None,
    rank: "ArrayLike | None" = None,
    team: "ArrayLike | None" = None,
    solid: "ArrayLike | None" = None,
    prone: "ArrayLike | None" = None,
    back: "ArrayLike | None" = None,
    sides: "ArrayLike | None" = None,
    knockback: "ArrayLike | None" = None,
) -> OutcomeArrays:
    """`resolve` with a row for each unit, or one value for all. A unit whose `to` is its `at` holds.

    `place` says what a row of `at` is: `Int2`, `Int3` or `Location`. Without `ids`, they count from 1.
    A row of `sides` is the width, height and depth of a body.
    """
    from yore._resolve_arrays import resolve_columns

    places = {"to": to, "back": back}
    numbers = {"strength": strength, "hold": hold, "rank": rank, "team": team, "knockback": knockback}
    flags = {"solid": solid, "prone": prone}
    return resolve_columns(place, ids, at, places, numbers, flags, sides, rules, board, seed, turn)
