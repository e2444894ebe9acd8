import builtins
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import GenericAlias, TracebackType
from typing import IO, Any, Generic, Literal, Self, TypeAlias, TypeVar, TypeVarTuple, final, overload, type_check_only

from numpy.typing import ArrayLike, NDArray

from yore._points import Int2, Int3, Location
from yore._records import Change, Commit, Difference, Tag

_T = TypeVar("_T")
_A = TypeVar("_A")
_B = TypeVar("_B")
_C = TypeVar("_C")
_D = TypeVar("_D")
_E = TypeVar("_E")
_F = TypeVar("_F")
_Read = TypeVar("_Read", covariant=True)
_Row = TypeVarTuple("_Row")
_Observer = TypeVar("_Observer", bound=Callable[[Commit], object])

_Path: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]
_File: TypeAlias = _Path | IO[bytes]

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

def save(saved: World | Ent, target: _File, *, keep: Keep | None = None) -> None:
    """To a path, it is atomic and durable. `keep` prunes the file, not the world."""

def save_json(world: World, target: _File, *, keep: Keep | None = None) -> None: ...
def load(source: _File, schema: Schema | None = None) -> World:
    """Any game's save; or with a schema, this game's, migrated. Raises `UnreadableSave`."""

def load_json(source: _File, schema: Schema | None = None) -> World: ...
def load_ent(source: _File) -> Ent: ...
