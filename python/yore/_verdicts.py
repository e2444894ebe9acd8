"""What `verify`, `playtest` and `Game.check` find. Each is true if all is well, and prints as a report."""

from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, TypeVar, final

from yore._conflict import Board, Outcome, Rules, Unit
from yore._core import Id, Replay, World, resolve
from yore._points import Int2
from yore._records import Difference

Command = TypeVar("Command")


class Scenario(NamedTuple):
    """One turn of simultaneous moves on a flat grid, with all that decides it."""

    units: list[Unit[Int2, str]]
    rules: Rules
    size: Int2 | None
    walls: frozenset[Int2]
    stackable: frozenset[Int2]
    seed: int
    turn: int

    @property
    def board(self) -> Board:
        return Board(self.size, self.walls.__contains__, self.stackable.__contains__)

    def resolve(self) -> list[Outcome[Int2, str]]:
        """yore's own answer, so `Scenario.resolve` is a resolver."""
        return resolve(self.units, self.rules, self.board, seed=self.seed, turn=self.turn)


class Failure(NamedTuple):
    """The smallest scenario found that shows a fault."""

    broken: str
    """The name of the invariant, such as "one_per_place"."""
    message: str
    scenario: Scenario
    answer: list[Outcome[Int2, str]]
    other: list[Outcome[Int2, str]]
    """The answer that it should have equalled, if that is the fault."""
    board: int
    """The number of the board that it was shrunk from."""


@final
@dataclass(frozen=True)
class Verdict:
    """What `verify` or `compare` found."""

    passed: int
    """How many boards passed before the first failure."""
    failure: Failure | None
    _text: str = field(repr=False)

    def __bool__(self) -> bool:
        return self.failure is None

    def __str__(self) -> str:
        return self._text


class Divergence(NamedTuple):
    """One way in which a turn that was played again differs from the save: `before` is saved, `after` replayed."""

    difference: Difference
    saved_cause: str | None
    replayed_cause: str | None


@final
@dataclass(frozen=True)
class ReplayCheck:
    """What came of playing a replay again."""

    world: World
    """After the last turn that was played."""
    turn: int | None
    """The first that differs."""
    divergences: list[Divergence]
    _text: str = field(repr=False)

    def __bool__(self) -> bool:
        return self.turn is None

    def __str__(self) -> str:
        return self._text


class PlaytestFailure(NamedTuple):
    """What went wrong in a playtest. The last three name the write that is to blame, as far as that can be told."""

    check: Literal["exception", "schema", "invariant", "played_twice", "undo_and_redo", "save_and_load", "keep"]
    turn: int
    message: str
    invariant: str | None
    entity: Id | None
    variable: str | None
    cause: str | None


@final
@dataclass(frozen=True)
class PlaytestReport(Generic[Command]):
    """What `playtest` found. From `failure` on, it describes the shortest run found that fails."""

    runs: int
    """How many passed before the first failure."""
    turns: int
    _text: str = field(repr=False)
    failure: PlaytestFailure | None = None
    seed: int = 0
    commands: list[Command] = field(default_factory=list)
    """They show the failure, from `game.start(seed, inputs)`."""
    replay: Replay | None = None
    world: World | None = None
    """The last whole turn, with all its past."""

    def __bool__(self) -> bool:
        return self.failure is None

    def __str__(self) -> str:
        return self._text
