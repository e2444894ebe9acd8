"""The small values that yore gives."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, NoReturn, TypeVar, final

if TYPE_CHECKING:
    from yore._core import Id, Var, World

T = TypeVar("T")


@final
@dataclass(frozen=True, slots=True)
class Tag:
    """The value of a variable that is only present or absent."""


TAG = Tag()


class Change(NamedTuple, Generic[T]):
    """One write to one variable of one entity."""

    turn: int
    cause: str
    value: T | None
    """None for an erasure."""
    by: "Id | None"
    """The entity that is responsible, as told to `because`."""
    before: T | None
    id: "Id | None"
    """None on an `Ent` that is in no world."""
    var: "Var[T] | None"
    """None for a spawn, whose value is a `Tag`, and for a destruction."""
    pruned: bool
    """The change itself was pruned and only its value is left: it was made in `turn` or earlier."""


class Difference(NamedTuple):
    """One way in which two worlds differ. `before` or `after` is None where the value is absent."""

    what: Literal["spawned", "destroyed", "value"]
    id: "Id"
    name: str
    before: Any
    after: Any


class Commit(NamedTuple):
    """What an observer is told after a timeline's world has changed."""

    cause: Literal["step", "undo", "redo", "rollback", "restore", "load"]
    world: "World"
    names: tuple[str, ...]
    """Of the variables that were written or taken back. After a restore or a load, of them all."""


@final
class Record:
    """A struct that the program has no class for, as in another game's save. Its members are its attributes."""

    __slots__ = ("_members", "_name")
    _name: str
    _members: dict[str, Any]

    def __init__(self, name: str, members: Mapping[str, Any]) -> None:
        object.__setattr__(self, "_name", name)
        object.__setattr__(self, "_members", dict(members))

    def _asdict(self) -> dict[str, Any]:
        return dict(self._members)

    def _replace(self, /, **members: object) -> "Record":
        return Record(self._name, self._members | members)

    def __getattr__(self, member: str) -> Any:
        if member.startswith("__") or member not in self._members:
            raise AttributeError(f"{self._name} has no member {member!r}; it has {', '.join(self._members)}")
        return self._members[member]

    def __setattr__(self, member: str, value: object) -> NoReturn:
        raise AttributeError("a Record cannot be changed; make another with _replace(), and set it")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and (self._name, self._members) == (other._name, other._members)

    def __hash__(self) -> int:
        return hash((self._name, frozenset(self._members.items())))

    def __repr__(self) -> str:
        return f"{_shown(self._name)}({_show_values(list(self._members.items()))})"

    def __reduce__(self) -> tuple[type["Record"], tuple[str, dict[str, Any]]]:
        return Record, (self._name, self._members)


def _shown(name: str) -> str:
    return name if name.isprintable() else repr(name)


def _show_values(values: list[tuple[str, object]]) -> str:
    return ", ".join(f"{_shown(name)}={value!r}" for name, value in values)


def show_ent(id: "Id | None", values: list[tuple[str, object]]) -> str:
    return f"Ent({_show_values(values)})" if id is None else f"<Ent {id!r}: {_show_values(values)}>"
