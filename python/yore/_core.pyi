import builtins
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import GenericAlias, TracebackType
from typing import IO, Any, Generic, Literal, Self, TypeAlias, TypeVar, TypeVarTuple, final, overload, type_check_only

from numpy.typing import ArrayLike, NDArray

from yore._balance import BalanceComparison, BalanceReport, Tally
from yore._conflict import Board, BoardFrom, Body, Move, Outcome, Rules, Unit
from yore._content import Rebalanced, TiledLayer, TiledObject, TiledTile
from yore._points import Int2, Int3, Location
from yore._records import Change, Commit, Difference, Tag
from yore._verdicts import PlaytestReport, ReplayCheck, Scenario, Verdict

_T = TypeVar("_T")
_A = TypeVar("_A")
_B = TypeVar("_B")
_C = TypeVar("_C")
_D = TypeVar("_D")
_E = TypeVar("_E")
_F = TypeVar("_F")
_Read = TypeVar("_Read", covariant=True)
_Name = TypeVar("_Name", bound=Id | str)
_Row = TypeVarTuple("_Row")
_Observer = TypeVar("_Observer", bound=Callable[[Commit], object])

_Path: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]
_File: TypeAlias = _Path | IO[bytes]
_Paths: TypeAlias = _Path | Sequence[_Path]
_Progress: TypeAlias = Callable[[int, int], object] | None
_Answer: TypeAlias = Iterable[Outcome[tuple[int, int], str]]

@type_check_only
class _Term(Generic[_Read]):
    """What adds a value to the rows of a query."""

@type_check_only
class _Source(_Term[_Read]):
    """A `Var` that is only read, so that one of `int` serves where any object would."""

__version__: str

@final
class Id:
    """Names an entity. `Id()` names nobody, and is false."""

    def __new__(cls, number: int = ..., /) -> Self: ...
    @property
    def number(self) -> int:
        """Entities count from 1, in the order of their spawning."""
    def __bool__(self) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __lt__(self, other: Id, /) -> bool: ...
    def __le__(self, other: Id, /) -> bool: ...
    def __gt__(self, other: Id, /) -> bool: ...
    def __ge__(self, other: Id, /) -> bool: ...

GLOBAL: Id
"""Holds the variables of the world as a whole. Queries leave it out."""

@final
class Var(_Source[_T]):
    """A variable: a name and a type. Two with both the same are one variable."""

    @overload
    def __init__(self, name: str, type: builtins.type[_T]) -> None: ...
    @overload
    def __init__(self: Var[Any], name: str, type: object) -> None: ...
    @property
    def name(self) -> str: ...
    @property
    def type(self) -> Any: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...
    def __class_getitem__(cls, item: object, /) -> GenericAlias: ...

@final
class Grid(Generic[_T]):
    """An immutable rectangle of values. An edit shares every tile that it does not touch."""

    def __init__(self, width: int, height: int, fill: _T, type: object = None) -> None:
        """O(1). Without `type`, a cell has the type of `fill`."""
    @staticmethod
    def from_numpy(array: ArrayLike, type: object = None) -> Grid[Any]:
        """From an array of shape (height, width). Without `type`, a cell has the array's."""
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...
    @property
    def type(self) -> Any:
        """Of a cell."""
    def __getitem__(self, point: tuple[int, int], /) -> _T:
        """`grid[x, y]`. Raises `IndexError` outside the grid, for a negative number too."""
    def __contains__(self, point: tuple[int, int], /) -> bool: ...
    def with_cell(self, point: tuple[int, int], value: _T) -> Grid[_T]: ...
    def with_cells(self, array: ArrayLike) -> Grid[_T]:
        """This grid with the cells of an array of its shape. History and saves pay only for those that differ."""
    def to_numpy(self) -> NDArray[Any]:
        """A copy of shape (height, width), so a cell is `array[y, x]`."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...
    def __class_getitem__(cls, item: object, /) -> GenericAlias: ...
    @property
    def _packed_tag(self) -> str | None: ...
    def _packed_cells(self) -> bytes | list[Any]: ...
    def _with_packed_cells(self, packed: object, /) -> Grid[_T]: ...

@final
class Keep:
    """How much of the past to keep. Pruning never alters a present value or the hash."""

    @staticmethod
    def all() -> Keep: ...
    @staticmethod
    def turns(count: int) -> Keep:
        """Whatever `as_of` and `undo` need for the last `count` turns."""
    @staticmethod
    def last(count: int) -> Keep:
        """Each variable's `count` newest changes on each living entity."""
    @staticmethod
    def current() -> Keep:
        """The present, and no past."""
    def except_for(self, var: Var[Any], keep: Keep) -> Keep:
        """This policy, with `keep` for one variable."""
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...

@final
class Ent:
    """An immutable entity: a template to spawn, or a snapshot such as `world[id]`."""

    def __init__(self, /, **values: object) -> None:
        """A keyword means the `Var` of that name. If none has been made, its value picks the type."""
    @property
    def id(self) -> Id | None:
        """In the world that it came from."""
    @overload
    def get(self, var: _Source[_T], /) -> _T | None: ...
    @overload
    def get(self, var: _Source[_T], default: _A, /) -> _T | _A: ...
    def at(self, var: _Source[_T], /) -> _T:
        """Raises `MissingVar`, which names near misses."""
    def has(self, var: Var[Any], /) -> bool: ...
    def values(self) -> dict[str, Any]:
        """Every present value, in order of name."""
    @overload
    def extend(self, var: Var[_T], value: _T, /) -> Ent: ...
    @overload
    def extend(self, tag: Var[Tag], /) -> Ent: ...
    @overload
    def extend(self, /, **values: object) -> Ent: ...
    def without(self, var: Var[Any]) -> Ent: ...
    def history(self, var: _Source[_T]) -> list[_T]:
        """The values that it has had, newest first."""
    def changes(self, var: Var[_T]) -> list[Change[_T]]:
        """Newest first, with the erasures."""
    def previous(self, var: _Source[_T]) -> _T | None:
        """The second value of `history`."""
    def pruned(self, keep: Keep) -> Ent: ...
    def detached(self) -> Ent:
        """The same values and history, holding no world alive."""
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...

@final
class Schema:
    """What a game chooses to say about its variables. Each call declares its variable, and gives the schema."""

    def __init__(
        self, game: str = "", version: int = 0, *, mode: Literal["open", "warn", "strict"] = "open"
    ) -> None: ...
    @property
    def game(self) -> str: ...
    @property
    def version(self) -> int: ...
    @property
    def mode(self) -> Literal["open", "warn", "strict"]: ...
    def declare(self, *vars: Var[Any]) -> Self: ...
    def transient(self, var: Var[Any]) -> Self:
        """Never saved or hashed."""
    def keep(self, var: Var[Any], keep: Keep) -> Self:
        """How much of its past goes into a save."""
    def index(self, var: Var[Any]) -> Self:
        """Makes `where`, `within` and `around` cost O(result)."""
    def default_value(self, var: Var[_T], value: _T) -> Self: ...
    def range(self, var: Var[_T], low: _T, high: _T) -> Self:
        """Both included. For numbers, text and points."""
    def check(self, var: Var[_T], must_be: str, passes: Callable[[_T], object]) -> Self: ...
    def kind(self, marker: Var[Any], /, *needs: Var[Any]) -> Self:
        """An entity that has `marker` needs the others, and is given those that have a default."""
    def merge(
        self, var: Var[_T], policy: Literal["add", "min", "max", "priority"] | Callable[[_T | None, _T, _T], _T]
    ) -> Self:
        """Settles two writes made at once. A function gets `(base, a, b)`."""
    def link(self, var: Var[Any], on_destroy: Literal["cascade", "erase", "refuse"]) -> Self:
        """Its ids must name living entities. When one is destroyed, so is the holder; or the id goes; or the step."""
    def migration(self, from_version: int, step: Callable[[Migration], object]) -> Self:
        """How to bring a save from that version to the next."""
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...

@final
class Migration:
    """One step of bringing an old save up to date. All but `edit` act on the whole history."""

    def rename(self, old: str, new: str) -> None: ...
    def drop(self, name: str) -> None: ...
    def retype(self, var: Var[_T], old_type: object, convert: Callable[[Any], _T]) -> None:
        """Turns each saved value of that name into one of `var`."""
    def derive(self, sources: dict[str, Any], var: Var[_T], convert: Callable[..., _T | None]) -> None:
        """Makes `var` from saved variables, given by name and type. Of several, any may be None, as may the result."""
    def rename_type(self, old: str, new: str) -> None: ...
    def rename_member(self, type: str, old: str, new: str) -> None: ...
    def drop_member(self, type: str, member: str) -> None: ...
    def rename_enumerator(self, type: str, old: str, new: str) -> None: ...
    def use(self, var: Var[Any]) -> None:
        """Reads a saved variable as this type from here on, as `edit` may need."""
    def edit(self, change: Callable[[Draft], object]) -> None:
        """Any other change, made in the save's present turn. Undo cannot go back past it."""

@final
class Maybe(_Term[_Read]):
    """What `maybe` gives."""

    def __class_getitem__(cls, item: object, /) -> GenericAlias: ...

def maybe(var: _Source[_T]) -> Maybe[_T | None]:
    """For a query: adds the value or None to each row, and drops no row."""

@final
class Query(Generic[*_Row]):
    """Rows of `(id, values...)` in id order. On a draft, a loop over it sees the writes that the loop makes."""

    def having(self, *vars: Var[Any]) -> Self:
        """Keeps the entities that have these too. It adds nothing to a row."""
    def without(self, *vars: Var[Any]) -> Self: ...
    def changed(self, *vars: Var[Any]) -> Self:
        """Keeps those on which these were set or erased in the latest turn; in a draft, so far in this one."""
    def where(self, var: Var[_T], value: _T) -> Self: ...
    def on(self, var: Var[Location], level: Id) -> Self: ...
    def ids(self) -> list[Id]: ...
    def columns(self) -> tuple[NDArray[Any], ...]:
        """Read-only arrays: the ids' numbers, and then one for each variable."""
    def __iter__(self) -> Iterator[tuple[Id, *_Row]]: ...
    def __len__(self) -> int: ...
    def __bool__(self) -> bool: ...
    def __class_getitem__(cls, item: object, /) -> GenericAlias: ...

@final
class Event(Generic[_T]):
    """A kind of thing that happens in a turn. Events save and undo with the world, and are gone with the next step."""

    @overload
    def __init__(self, name: str, type: builtins.type[_T]) -> None: ...
    @overload
    def __init__(self: Event[Any], name: str, type: object) -> None: ...
    @property
    def name(self) -> str: ...
    @property
    def type(self) -> Any: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...
    def __class_getitem__(cls, item: object, /) -> GenericAlias: ...

class View:
    """The reads that a `World` and a `Draft` share. As a container, it holds the ids of the living."""

    @property
    def turn(self) -> int: ...
    @property
    def seed(self) -> int: ...
    @property
    def schema(self) -> Schema:
        """A copy."""
    def alive(self, id: Id, /) -> bool: ...
    def __contains__(self, id: Id, /) -> bool: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Id]: ...
    def __getitem__(self, id: Id, /) -> Ent:
        """A snapshot, O(1). A destroyed entity has no values but keeps its history."""
    @overload
    def get(self, id: Id, var: _Source[_T], /) -> _T | None: ...
    @overload
    def get(self, id: Id, var: _Source[_T], default: _A, /) -> _T | _A: ...
    def at(self, id: Id, var: _Source[_T], /) -> _T:
        """Raises `MissingVar`, which names near misses."""
    def has(self, id: Id, var: Var[Any], /) -> bool: ...
    def get_or_default(self, id: Id, var: _Source[_T]) -> _T:
        """The value, or else the schema's default."""
    @overload
    def query(self, /) -> Query[()]: ...
    @overload
    def query(self, a: _Term[_A], /) -> Query[_A]: ...
    @overload
    def query(self, a: _Term[_A], b: _Term[_B], /) -> Query[_A, _B]: ...
    @overload
    def query(self, a: _Term[_A], b: _Term[_B], c: _Term[_C], /) -> Query[_A, _B, _C]: ...
    @overload
    def query(self, a: _Term[_A], b: _Term[_B], c: _Term[_C], d: _Term[_D], /) -> Query[_A, _B, _C, _D]: ...
    @overload
    def query(
        self, a: _Term[_A], b: _Term[_B], c: _Term[_C], d: _Term[_D], e: _Term[_E], /
    ) -> Query[_A, _B, _C, _D, _E]: ...
    @overload
    def query(
        self, a: _Term[_A], b: _Term[_B], c: _Term[_C], d: _Term[_D], e: _Term[_E], f: _Term[_F], /
    ) -> Query[_A, _B, _C, _D, _E, _F]: ...
    @overload
    def query(
        self,
        a: _Term[Any],
        b: _Term[Any],
        c: _Term[Any],
        d: _Term[Any],
        e: _Term[Any],
        f: _Term[Any],
        g: _Term[Any],
        /,
        *more: _Term[Any],
    ) -> Query[*tuple[Any, ...]]: ...
    def only(self, var: Var[Any]) -> Id | None:
        """The one entity that has this variable. Raises `Error` if several do."""
    def where(self, var: Var[_T], value: _T, /) -> list[Id]:
        """O(result) if the schema indexes the variable, else a scan."""
    @overload
    def within(self, var: Var[Int2], corner: tuple[int, int], opposite: tuple[int, int]) -> list[Id]: ...
    @overload
    def within(self, var: Var[Int3], corner: tuple[int, int, int], opposite: tuple[int, int, int]) -> list[Id]: ...
    @overload
    def within(self, var: Var[Location], corner: Location, opposite: Location) -> list[Id]: ...
    @overload
    def around(self, var: Var[Int2], centre: tuple[int, int], radius: int) -> list[Id]: ...
    @overload
    def around(self, var: Var[Int3], centre: tuple[int, int, int], radius: int) -> list[Id]: ...
    @overload
    def around(self, var: Var[Location], centre: Location, radius: int) -> list[Id]: ...
    def linked_to(self, target: Id, link: Var[Any]) -> list[Id]:
        """Those whose link names `target`. O(result) if it is one of the schema's links, else a scan."""
    def descendants(self, root: Id, link: Var[Any] | None = None) -> list[Id]:
        """The same at any depth, each after what it links to. Without `link`, all that would be destroyed with it."""
    def ancestors(self, id: Id, link: Var[Any]) -> list[Id]:
        """What it links to, what that links to, and so on: the nearest first."""
    def extract(self, id: Id, /) -> World:
        """What `clone` would copy, as a world of its own, with the entity as `Id(1)`."""
    def events(self, event: Event[_T], turn: int | None = None) -> list[_T]:
        """Those of that turn, or of the latest, oldest first."""
    def get_as_of(self, id: Id, var: _Source[_T], turn: int) -> _T | None:
        """At the end of that turn. Raises `Pruned` where that can no longer be known."""
    def as_of(self, turn: int) -> World: ...
    def changes_in_turn(self, turn: int) -> list[Change[Any]]:
        """All that a turn did, in the order of its causes."""
    def history_columns(self, var: Var[Any]) -> dict[str, NDArray[Any]]:
        """A variable's whole past, oldest first, as `pandas.DataFrame` takes it."""
    def variables(self) -> list[Var[Any]]:
        """Those of which it holds a value or a past, in order of name."""
    def var(self, name: str) -> Var[Any]:
        """The one of `variables` with that name."""
    def hash(self) -> int:
        """Of the present. It is the same in C++, and on every platform."""

@final
class World(View):
    """All entities at one turn, with their past. It never changes: step it in a `Timeline`."""

    def __init__(self, schema: Schema | None = None, seed: int = 0) -> None: ...
    def pruned(self, keep: Keep) -> World: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...

@final
class Cause:
    """What `because` gives. As a `with` block, it ends by bringing the outer cause back."""

    def __enter__(self) -> None: ...
    def __exit__(self, *exception: object) -> None: ...

@final
class Draft(View):
    """The next turn, while its `with` block makes it. An exception in the block takes the turn back."""

    def __enter__(self) -> Self: ...
    def __exit__(
        self, type: type[BaseException] | None, value: BaseException | None, traceback: TracebackType | None, /
    ) -> None: ...
    def spawn(self, ent: Ent = ..., /) -> Id: ...
    def destroy(self, id: Id, /) -> None: ...
    def clone(self, id: Id, /) -> Id:
        """Copies it, and all that would be destroyed with it. Each id of that group then names its copy."""
    def adopt(self, other: World, /) -> Id | None:
        """Copies all the entities of another world, and gives the copy of the first."""
    @overload
    def set(self, id: Id, var: Var[_T], value: _T, /) -> None: ...
    @overload
    def set(self, id: Id, var: Var[Tag], /) -> None: ...
    def update(self, id: Id, var: Var[_T], change: Callable[[_T], _T]) -> bool:
        """Sets it to `change(value)`. False, with no write, if there is no value."""
    def erase(self, id: Id, var: Var[Any], /) -> None: ...
    def set_column(self, ids: NDArray[Any] | Iterable[Id], var: Var[Any], values: ArrayLike | list[Any]) -> None:
        """Sets the variable on each of those entities, to its own value or to one for all."""
    def put(self, ent: Ent, /) -> None:
        """Applies what was extended onto a snapshot such as `next[id]`."""
    def before(self, id: Id, var: _Source[_T]) -> _T | None:
        """The value as this turn began."""
    def because(self, cause: str, by: Id | None = None) -> Cause:
        """The cause of the writes that follow, and the entity that is responsible."""
    def emit(self, event: Event[_T], value: _T) -> None: ...
    def rng(self, name: str = "") -> Rng: ...
    def cancel(self) -> None:
        """When the block ends, nothing will have changed, and no turn passed."""
    @property
    def cancelled(self) -> bool:
        """It can be asked after the block too."""

@final
class Rng:
    """A stream of random numbers whose position saves, undoes and replays with the world."""

    def bits(self) -> int:
        """64 of them."""
    def below(self, count: int, /) -> int: ...
    def range(self, low: int, high: int, /) -> int:
        """Both included."""
    def chance(self, times: int, out_of: int, /) -> bool: ...
    def pick(self, items: Sequence[_T], /) -> _T: ...
    def weighted(self, weights: Sequence[int], /) -> int:
        """An index into `weights`."""
    def shuffle(self, items: list[Any], /) -> None: ...
    def dice(self, formula: str, /) -> int:
        """Such as "2d6+1"."""

@final
class Timeline:
    """A game in progress: a world that is stepped, a cursor that moves through its turns, and an autosave."""

    def __init__(
        self,
        world: World | None = None,
        *,
        seed: int | None = None,
        schema: Schema | None = None,
        keep: Keep | None = None,
    ) -> None:
        """In memory. Given a world, it is a fork of it, O(1)."""
    @staticmethod
    def open(
        path: _Path,
        *,
        seed: int | None = None,
        schema: Schema | None = None,
        keep: Keep | None = None,
        autosave_every: int = 1,
    ) -> Timeline:
        """Loads the file or starts it, and autosaves to it. With `autosave_every=0`, only at rest points."""
    @property
    def world(self) -> World:
        """At the cursor, O(1)."""
    @property
    def earliest(self) -> int: ...
    @property
    def latest(self) -> int: ...
    def step(self, because: str = "", by: Id | None = None) -> Draft:
        """For a `with` block. The turn that it makes discards those ahead of the cursor."""
    def undo(self) -> bool: ...
    def redo(self) -> bool: ...
    def seek(self, turn: int) -> bool: ...
    def rollback(self) -> bool:
        """Back to the last rest point."""
    def rest(self) -> None:
        """Makes this turn a rest point."""
    def barrier(self) -> None:
        """The cursor can never again go before this turn."""
    def restore(self, world: World) -> None:
        """Plays on from another world."""
    def flush(self) -> None:
        """Everything so far is on disk when it returns."""
    def on_commit(self, observer: _Observer) -> _Observer:
        """Calls it after each change, once that is saved. What it raises is logged."""
    def close(self) -> None:
        """Flushes, and frees the file."""
    def __enter__(self) -> Self: ...
    def __exit__(self, *exception: object) -> None: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...

def diff(before: View, after: View) -> list[Difference]: ...
def merge(base: World, a: World, b: World) -> World:
    """Joins two forks of `base`. Raises `Conflict` where both wrote a value that has no policy."""

def violations(world: View) -> list[str]:
    """Every way in which it breaks its schema."""

@overload
def save(saved: World | Ent, target: _File, *, keep: Keep | None = None) -> None:
    """To a path, it is atomic and durable. `keep` prunes the file, not the world."""

@overload
def save(saved: Replay, target: _Path) -> None: ...
def save_json(world: World, target: _File, *, keep: Keep | None = None) -> None: ...
def load(source: _File, schema: Schema | None = None) -> World:
    """Any game's save; or with a schema, this game's, migrated. Raises `UnreadableSave`."""

def load_json(source: _File, schema: Schema | None = None) -> World: ...
def load_ent(source: _File) -> Ent: ...

@final
class Clock:
    """Says who acts next. The world holds all of its state. Ties go in the order of scheduling."""

    def __init__(self) -> None: ...
    def schedule(self, next: Draft, id: Id, delay: int) -> None:
        """Makes it due `delay` ticks from now, in place of whatever was scheduled."""
    def cancel(self, next: Draft, id: Id) -> None: ...
    def pause(self, next: Draft, id: Id) -> None: ...
    def resume(self, next: Draft, id: Id) -> None: ...
    def advance(self, next: Draft) -> Id | None:
        """Takes the earliest off the clock, and makes its time now."""
    def advance_tick(self, next: Draft) -> list[Id]:
        """The same for all who are due on the earliest tick."""
    def now(self, world: View) -> int: ...
    def due(self, world: View, id: Id) -> int | None:
        """None if it is paused or not scheduled."""
    def remaining(self, world: View, id: Id) -> int | None: ...
    def paused(self, world: View, id: Id) -> bool: ...
    def peek(self, world: View) -> Id | None:
        """Whom `advance` would take."""
    def upcoming(self, world: View, count: int) -> list[Id]: ...
    @property
    def entry(self) -> Var[Any]:
        """The variable of those who are scheduled or paused, for queries, history and `Keep`."""
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...

@final
class Movement(Generic[_T]):
    """Applies `resolve` to the entities that have a position. A variable that is not given has its keyword's name."""

    def __init__(
        self,
        position: Var[_T],
        rules: Rules | None = None,
        board: Board | BoardFrom | Callable[[World], Board] | None = None,
        *,
        destination: Var[_T] | None = None,
        strength: Var[int] | None = None,
        hold: Var[int] | None = None,
        rank: Var[int] | None = None,
        team: Var[int] | None = None,
        solid: Var[bool] | None = None,
        prone: Var[Tag] | None = None,
        knockback: Var[int] | None = None,
    ) -> None:
        """A function for `board` gets a snapshot of the draft in each call. `knockback` is read only if it is given."""
    def __call__(self, next: Draft, level: Id | None = None) -> None:
        """Moves at once all who have a `destination`, or those on one level, and erases it."""
    def move(self, next: Draft, id: Id, to: _T) -> Move[_T]:
        """Moves one entity now, while all others hold."""
    def outcome(self, world: View, id: Id) -> Move[_T] | None:
        """What befell it in the latest turn. None if it was left as it was."""
    def outcomes(self, world: View) -> dict[Id, Move[_T]]: ...
    @property
    def position(self) -> Var[_T]: ...
    @property
    def destination(self) -> Var[_T]: ...
    @property
    def prone(self) -> Var[Tag]: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...
    def __class_getitem__(cls, item: object, /) -> GenericAlias: ...

def body_of(position: Var[Any]) -> Var[Body]:
    """The variable that says which cells an entity covers. `Movement`, `where`, `within` and `around` read it."""

def resolve(
    units: Iterable[Unit[_T, _Name]],
    rules: Rules | None = None,
    board: Board | None = None,
    *,
    seed: int = 0,
    turn: int = 0,
) -> list[Outcome[_T, _Name]]:
    """Where each unit ends when all move at once, in their order. `seed` and `turn` throw the dice of a roll."""

@final
class Boards:
    """A numbered series of scenarios, each made when it is asked for."""

    @staticmethod
    def exhaustive(
        size: tuple[int, int], rules: Rules | None = None, *, bodies: bool = False, most_units: int | None = None
    ) -> Boards:
        """Every board on which each cell is empty, or has a unit that holds or moves one of four ways."""
    @staticmethod
    def random(
        count: int,
        rules: Rules | None = None,
        *,
        seed: int = 0,
        plain: bool = False,
        bodies: bool = False,
        most_units: int | None = None,
    ) -> Boards:
        """Crowded boards. `plain` ones have only walls, and solid units with a strength and a rank that step once."""
    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Scenario: ...
    def __iter__(self) -> Iterator[Scenario]: ...

def verify(
    resolver: Callable[[Scenario], _Answer],
    boards: Boards,
    *,
    any_order: bool = True,
    reference: Callable[[Scenario], _Answer] | None = None,
    invariants: dict[str, Callable[[Scenario, list[Outcome[Int2, str]]], object]] | None = None,
    shard: tuple[int, int] = (1, 1),
    progress: _Progress = None,
) -> Verdict:
    """Holds a resolver to the invariants on each board, and shrinks the first failure."""

@overload
def compare(boards: Boards, other: Rules, *, shard: tuple[int, int] = (1, 1), progress: _Progress = None) -> Verdict:
    """Looks for a board on which `other` gives another answer than the boards' own rules."""

@overload
def compare(before: BalanceReport, after: BalanceReport) -> BalanceComparison:
    """Pairs the runs by seed."""

@final
class Prefabs:
    """Entities by name, ready for `spawn`. What is spawned from one remembers it."""

    def __init__(self, ents: dict[str, Ent]) -> None: ...
    def __getitem__(self, name: str, /) -> Ent:
        """Raises `Error`, with the nearest name."""
    def __contains__(self, name: str, /) -> bool: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[str]: ...
    def keys(self) -> list[str]: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...

def load_prefabs(
    source: _Paths,
    schema: Schema | None = None,
    *,
    lists: Sequence[str] = (),
    name_field: str = "name",
    parent_field: str = "extends",
    format: Literal["yore", "cataclysm"] = "yore",
    types: Sequence[str] = (),
) -> Prefabs:
    """From JSON files and folders, of which a later one overrides. A field that `schema` declares has that type."""

def parse_prefabs(
    source: str | dict[str, str],
    schema: Schema | None = None,
    *,
    lists: Sequence[str] = (),
    name_field: str = "name",
    parent_field: str = "extends",
    format: Literal["yore", "cataclysm"] = "yore",
    types: Sequence[str] = (),
) -> Prefabs:
    """From one text, or from several by name."""

def prefab_of(world: View, id: Id) -> str | None: ...
def rebalance(next: Draft, prefabs: Prefabs, before: Prefabs | None = None, key: Var[str] | None = None) -> Rebalanced:
    """Gives each instance the prefab's present values, where the game has not changed them.

    An entity that has no prefab counts as spawned from the one of `before` that has its value of `key`.
    """

def load_table(source: _Paths, row: type[_T], field: str = "") -> list[_T]:
    """The JSON arrays of those files and folders, or in that field of each. A row is a dataclass or `Fields`."""

def parse_table(source: str, row: type[_T], field: str = "") -> list[_T]: ...

@final
class Map(Generic[_T]):
    """A map that was drawn in text: the tiles, and the entities to put on them."""

    @property
    def title(self) -> str: ...
    @property
    def tiles(self) -> Grid[_T]: ...
    @property
    def spawns(self) -> list[tuple[Int2, Ent]]: ...
    def spawn(self, next: Draft, position: Var[Int2] | Var[Location], level: Id | None = None) -> list[Id]:
        """Spawns them all, in reading order. A `Location` needs the level."""
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...
    def __class_getitem__(cls, item: object, /) -> GenericAlias: ...

def parse_map(source: str, legend: dict[str, Any], type: object = None) -> Map[Any]:
    """`legend` gives each glyph's tile, or its `Glyph`. Without `type`, the tiles have that of the first."""

def parse_maps(source: str, legend: dict[str, Any], type: object = None) -> list[Map[Any]]:
    """A collection, in which titles part the maps."""

def load_map(source: _Path, legend: dict[str, Any], type: object = None) -> Map[Any]:
    """`parse_map` on a file."""

def load_maps(source: _Path, legend: dict[str, Any], type: object = None) -> list[Map[Any]]:
    """`parse_maps` on a file."""

@final
class TiledMap:
    """A map that was made in the Tiled editor."""

    @property
    def size(self) -> Int2: ...
    @property
    def origin(self) -> Int2: ...
    @property
    def orientation(self) -> str: ...
    @property
    def properties(self) -> dict[str, Any]: ...
    @property
    def tiles(self) -> list[TiledTile]: ...
    @property
    def layers(self) -> list[TiledLayer]: ...
    @property
    def objects(self) -> list[TiledObject]: ...
    def grid(
        self, empty: _T, convert: Callable[[TiledTile], _T], layer: str | None = None, type: object = None
    ) -> Grid[_T]:
        """One layer, or else each cell's topmost tile, as the game's own tiles."""
    def spawn(
        self, next: Draft, position: Var[Int2] | Var[Int3] | Var[Location], level: Id | int | None = None
    ) -> list[Id | None]:
        """An id for each of `objects` that has an `ent`. A `Location` needs the level, and an `Int3` its z."""
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...

def load_tiled(source: _Path, prefabs: Prefabs | None = None, schema: Schema | None = None) -> TiledMap:
    """A .tmx or .tmj file. With `prefabs`, each object's type must name one."""

def parse_tiled(source: str, prefabs: Prefabs | None = None, schema: Schema | None = None) -> TiledMap: ...

@final
class InputValue:
    """What calling an `Input` gives, for a `Game`."""

    @property
    def name(self) -> str: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...

@final
class Input(Generic[_T]):
    """Something from outside that a game's rules read: any value, a `World` or `Prefabs`. A replay records it."""

    @overload
    def __init__(self, name: str, type: builtins.type[_T]) -> None: ...
    @overload
    def __init__(self: Input[Any], name: str, type: object) -> None: ...
    @property
    def name(self) -> str: ...
    def __call__(self, value: _T) -> InputValue: ...
    def get(self, world: View, /) -> _T | None:
        """What was last given."""
    def at(self, world: View, /) -> _T:
        """Raises `MissingVar` if none was."""
    def changed(self, world: View, /) -> bool:
        """Whether it was given with the latest turn."""
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...
    def __class_getitem__(cls, item: object, /) -> GenericAlias: ...

@final
class Replay:
    """All that is needed to play a game again, and to see that it went the same way."""

    @property
    def game(self) -> str: ...
    @property
    def rules_version(self) -> int: ...
    @property
    def seed(self) -> int: ...
    @property
    def hashes(self) -> list[int]:
        """One for each turn, from turn 1."""
    def inputs_at(self, turn: int) -> list[InputValue]: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...

def replay_of(world: View) -> Replay:
    """Of a world that a `Game` made. What was undone is not in it."""

def load_replay(source: _Path) -> Replay: ...

@final
class Game(Generic[_T]):
    """A game as a function of a draft and a command. Each turn's command, inputs and hash go into the world."""

    @overload
    def __init__(
        self,
        command: type[_T],
        play: Callable[[Draft, _T], object],
        setup: Callable[[Draft], object] | None = None,
        *,
        schema: Schema | None = None,
        rules_version: int = 0,
        inputs: Sequence[Input[Any]] = (),
        keep_replay: bool = True,
    ) -> None:
        """`setup` makes turn 1. It and `play` must depend only on the draft, its streams and the inputs."""
    @overload
    def __init__(
        self,
        command: object,
        play: Callable[[Draft, _T], object],
        setup: Callable[[Draft], object] | None = None,
        *,
        schema: Schema | None = None,
        rules_version: int = 0,
        inputs: Sequence[Input[Any]] = (),
        keep_replay: bool = True,
    ) -> None: ...
    @property
    def schema(self) -> Schema:
        """A copy."""
    @property
    def rules_version(self) -> int: ...
    def start(self, seed: int = 0, inputs: Sequence[InputValue] = ()) -> World: ...
    def after(self, world: World, command: _T, inputs: Sequence[InputValue] = ()) -> World:
        """The same world, if `play` cancelled the command."""
    def timeline(self, *, seed: int = 0, inputs: Sequence[InputValue] = (), keep: Keep | None = None) -> Timeline:
        """In memory and at turn 1, past which it cannot be undone."""
    def open(
        self,
        path: _Path,
        *,
        seed: int | None = None,
        inputs: Sequence[InputValue] = (),
        keep: Keep | None = None,
        autosave_every: int = 1,
    ) -> Timeline:
        """The same on a file, which it loads or starts as `Timeline.open` does."""
    def step(self, timeline: Timeline, command: _T, inputs: Sequence[InputValue] = ()) -> bool:
        """False if `play` cancelled the command. An exception takes the turn back."""
    def commands(self, replay: Replay) -> list[_T]:
        """Of turn 2 and on."""
    def check(self, replay: Replay, save: World | None = None) -> ReplayCheck:
        """Plays it again, as far as the first turn that differs. With a save of that run, it names what differs."""
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...
    def __class_getitem__(cls, item: object, /) -> GenericAlias: ...

def playtest(
    game: Game[_T],
    commands: Callable[[World], Iterable[_T]] | None = None,
    *,
    bot: Callable[[World, Rng], _T | None] | None = None,
    invariants: dict[str, Callable[[World], object]] | None = None,
    runs: int = 200,
    turns: int = 500,
    seed: int = 0,
    inputs: Sequence[InputValue] = (),
    inputs_with: Callable[[World, _T], Sequence[InputValue]] | None = None,
    played_twice: bool = True,
    undo_and_redo: bool = True,
    save_and_load: bool = True,
    keep: Keep | None = ...,
    shrink_turns: int = 50000,
    shard: tuple[int, int] = (1, 1),
    progress: _Progress = None,
) -> PlaytestReport[_T]:
    """Plays runs with commands that are chosen at random or by `bot`, checks every turn, and shrinks a failure.

    `keep` is the least past that the game must play the same with: `Keep.current()`, or None for no such check.
    """

def balance(
    game: Game[_T],
    commands: Callable[[World], Iterable[_T]] | None = None,
    *,
    bot: Callable[[World, Rng], _T | None] | None = None,
    measures: dict[str, Callable[[World], object]],
    runs: int = 1000,
    turns: int = 500,
    seed: int = 0,
    inputs: Sequence[InputValue] = (),
    shard: tuple[int, int] = (1, 1),
    progress: _Progress = None,
) -> BalanceReport:
    """Plays runs, and measures each at its end. A number is averaged, and any other value is counted."""

def combine(shards: Iterable[BalanceReport]) -> BalanceReport: ...
def _preset(name: str, /) -> Rules: ...
def _check_body(width: int, height: int, depth: int, /) -> None: ...
def _body_without(body: Body, offset: tuple[int, ...], /) -> Body: ...
def _body_covers(body: Body, offset: tuple[int, ...], /) -> bool: ...
def _resolve_columns(
    place: type, columns: dict[str, Any], rules: Rules | None, board: Board | None, seed: int, turn: int
) -> tuple[bytes, bytes, bytes, bytes]: ...
def _tally(report: BalanceReport, measure: str, /) -> Tally: ...
def _balance_table(report: BalanceReport, /) -> str: ...
def _balance_csv(report: BalanceReport, /) -> str: ...
def _balance_runs_csv(report: BalanceReport, /) -> str: ...
def _balance_json(report: BalanceReport, /) -> str: ...
