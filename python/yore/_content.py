"""The small values of prefabs, tables and maps."""

from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar, final

from yore._core import Ent, Id
from yore._points import Int2
from yore._types import I64

Tile = TypeVar("Tile", covariant=True)

Fields: TypeAlias = dict[str, bool | int | I64 | float | str]
"""An object in a JSON file whose type no schema gives."""


class Rebalanced(NamedTuple):
    """What `rebalance` did."""

    changed: list[Id]
    orphans: list[Id]
    """Those whose prefab is gone, and which it left as they were."""


@final
class Glyph(Generic[Tile]):
    """In a legend: a tile, and the entities on it."""

    def __init__(self, tile: Tile, *spawns: Ent) -> None:
        self.tile = tile
        self.spawns = spawns

    def __repr__(self) -> str:
        return f"Glyph({', '.join(map(repr, (self.tile, *self.spawns)))})"


class TiledTile(NamedTuple):
    """A tile of a tileset, as some cell or object shows it."""

    tileset: str
    id: int
    type: str
    """Tiled 1.9 and later call it the class."""
    properties: dict[str, Any]
    flipped_horizontally: bool
    flipped_vertically: bool
    flipped_diagonally: bool
    turned_120_degrees: bool


class TiledLayer(NamedTuple):
    """A layer of tiles. `TiledMap.grid` gives its cells."""

    name: str
    """After those of the groups that it is in, as in `cellar/walls`."""
    visible: bool
    properties: dict[str, Any]


class TiledObject(NamedTuple):
    """An object, with what its template and its tile give it. Its places are cells, and may lie outside the map."""

    id: int
    name: str
    type: str
    layer: str
    at: Int2
    corner: Int2
    opposite: Int2
    """With `corner`, of all that it covers, as `within` takes them."""
    points: list[Int2]
    text: str
    tile: TiledTile | None
    ent: Ent | None
    """The prefab that its type names, with its properties."""
