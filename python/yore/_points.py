"""Places. They are tuples, so they unpack and hash, and a plain tuple serves wherever one is given."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from yore._core import Id


class Int2(NamedTuple):
    """A place or a step on a grid; y grows downwards."""

    x: int
    y: int

    def __add__(self, step: tuple[int, int]) -> "Int2":  # type: ignore[override]
        x, y = step
        return Int2(self.x + x, self.y + y)

    def __radd__(self, step: tuple[int, int]) -> "Int2":
        return self + step

    def __sub__(self, step: tuple[int, int]) -> "Int2":
        x, y = step
        return Int2(self.x - x, self.y - y)

    def __neg__(self) -> "Int2":
        return Int2(-self.x, -self.y)

    def __mul__(self, times: int) -> "Int2":  # type: ignore[override]
        return Int2(self.x * times, self.y * times)

    def __rmul__(self, times: int) -> "Int2":  # type: ignore[override]
        return self * times


class Int3(NamedTuple):
    """A place or a step on a grid in three dimensions."""

    x: int
    y: int
    z: int

    def __add__(self, step: tuple[int, int, int]) -> "Int3":  # type: ignore[override]
        x, y, z = step
        return Int3(self.x + x, self.y + y, self.z + z)

    def __radd__(self, step: tuple[int, int, int]) -> "Int3":
        return self + step

    def __sub__(self, step: tuple[int, int, int]) -> "Int3":
        x, y, z = step
        return Int3(self.x - x, self.y - y, self.z - z)

    def __neg__(self) -> "Int3":
        return Int3(-self.x, -self.y, -self.z)

    def __mul__(self, times: int) -> "Int3":  # type: ignore[override]
        return Int3(self.x * times, self.y * times, self.z * times)

    def __rmul__(self, times: int) -> "Int3":  # type: ignore[override]
        return self * times


class Location(NamedTuple):
    """A cell on a level, which is an entity. Adding a step keeps the level."""

    level: "Id"
    cell: Int2

    def __add__(self, step: tuple[int, int]) -> "Location":  # type: ignore[override]
        return Location(self.level, Int2(*self.cell) + step)

    def __sub__(self, step: tuple[int, int]) -> "Location":
        return Location(self.level, Int2(*self.cell) - step)
