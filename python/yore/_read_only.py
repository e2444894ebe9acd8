"""The containers that reads give. Changing one would not change the world, so it raises instead."""

from collections.abc import Iterable, Iterator
from typing import NoReturn, TypeVar

T = TypeVar("T")
K = TypeVar("K")


def _refuse(self: object, *args: object, **keywords: object) -> NoReturn:
    kind = type(self).__bases__[0].__name__
    raise TypeError(f"a {kind} from a world cannot be changed; make another with {kind}(...), change that, and set it")


class ReadOnlyList(list[T]):
    __slots__ = ()
    append = extend = insert = remove = pop = clear = sort = reverse = _refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))

    def __reduce__(self) -> tuple[type[list[T]], tuple[list[T]]]:
        return list, (list(self),)


class ReadOnlyDict(dict[K, T]):
    __slots__ = ()
    clear = pop = popitem = setdefault = update = _refuse
    __setitem__ = __delitem__ = __ior__ = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type[dict[K, T]], tuple[dict[K, T]]]:
        return dict, (dict(self),)


class ReadOnlySet(set[T]):
    """It is visited in the world's order, which, unlike that of a set of strings, is the same in every run."""

    __slots__ = ("_order",)
    add = clear = discard = pop = remove = update = _refuse
    difference_update = intersection_update = symmetric_difference_update = _refuse
    __iand__ = __ior__ = __isub__ = __ixor__ = _refuse

    def __init__(self, items: Iterable[T]) -> None:
        self._order = tuple(items)
        super().__init__(self._order)

    def __iter__(self) -> Iterator[T]:
        return iter(self._order)

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self._order))

    def __repr__(self) -> str:
        return "{" + ", ".join(map(repr, self._order)) + "}" if self else "set()"

    def __reduce__(self) -> tuple[type[set[T]], tuple[tuple[T, ...]]]:
        return set, (self._order,)


class OrderedFrozenSet(frozenset[T]):
    """Likewise."""

    __slots__ = ("_order",)

    def __init__(self, items: tuple[T, ...]) -> None:
        self._order = items

    def __iter__(self) -> Iterator[T]:
        return iter(self._order)

    def __repr__(self) -> str:
        return f"frozenset({ReadOnlySet(self._order)!r})" if self else "frozenset()"

    def __reduce__(self) -> tuple[type[frozenset[T]], tuple[tuple[T, ...]]]:
        return frozenset, (self._order,)
