"""NumPy's side of grids, columns and histories. It is imported when one is first asked for.

The binding packs numbers, ids and points into bytes, and names their type by a tag. It puts other values in a list.
"""

import enum
from typing import Any

try:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("arrays need NumPy; install it with `pip install numpy`", name="numpy") from error

from yore import _types
from yore._core import Grid, Id
from yore._errors import Error, TypeMismatch
from yore._points import Int2

Array = NDArray[Any]

_SCALARS = {"bool": "?", "char": "u1", "id": "u4"} | {
    f"{kind}{bits}": f"{kind}{bits // 8}" for kind in "iuf" for bits in (8, 16, 32, 64) if kind != "f" or bits >= 32
}
_AXES = {"Int2": ("x", "y"), "Int3": ("x", "y", "z"), "Location": ("level", "x", "y")}
_DTYPES = {tag: np.dtype(code) for tag, code in (_SCALARS | dict.fromkeys(_AXES, "i4")).items()}
_ID = _DTYPES["id"]


def _is_numbered(annotation: object) -> bool:
    """Whether it is an enum whose members have whole numbers, which then stand for them in an array."""
    return (
        isinstance(annotation, type)
        and issubclass(annotation, enum.Enum)
        and all(isinstance(member.value, int) for member in annotation)
    )


def _to_array(packed: bytes | list[Any], tag: str | None, annotation: object) -> Array:
    if isinstance(packed, bytes):
        assert tag is not None
        array = np.frombuffer(packed, _DTYPES[tag])
        return array.reshape(-1, len(_AXES[tag])) if tag in _AXES else array
    if _is_numbered(annotation) and None not in packed:
        return np.array([member.value for member in packed], np.int64)
    return np.fromiter(packed, object, len(packed))


def _narrowed(array: Array, dtype: np.dtype[Any], what: str) -> Array:
    """Refuses what `set` would: a real number for a whole one, and one that does not fit."""
    if array.dtype == dtype or array.size == 0:
        return array.astype(dtype, copy=False)
    if array.dtype.kind not in {"b": "b", "f": "biuf"}.get(dtype.kind, "biu"):
        raise TypeMismatch(f"{what} holds {dtype}, and cannot be made from an array of {array.dtype}")
    with np.errstate(over="ignore"):
        made = array.astype(dtype)
    lost = np.isinf(made) & np.isfinite(array) if dtype.kind == "f" else made != array
    if lost.any():
        raise TypeMismatch(f"{what} holds {dtype}, which cannot be made from {array[lost][0]}")
    return made


def _to_packed(
    values: ArrayLike, shape: tuple[int, ...], tag: str | None, annotation: Any, what: str
) -> Array | list[Any]:
    """One value stands for all."""
    if isinstance(values, np.ma.MaskedArray):
        raise TypeMismatch(f"{what} cannot be made from a masked array; call its filled()")
    if tag is None and isinstance(values, list) and len(shape) == 1:
        array = np.fromiter(values, object, len(values))
    else:
        array = np.asarray(values) if tag is not None or isinstance(values, np.ndarray) else np.array(values, object)
    is_packed = tag is not None and array.dtype.kind not in "OU"
    if is_packed:
        assert tag is not None
        array = _narrowed(
            array.view("u1") if array.dtype.char == "S" and array.itemsize == 1 else array, _DTYPES[tag], what
        )
    whole = (*shape, len(_AXES[tag])) if tag in _AXES and is_packed else shape
    if array.shape != whole:
        if array.shape != whole[len(shape) :]:
            raise Error(f"{what} needs an array of shape {whole}, or one value, and was given shape {array.shape}")
        array = np.broadcast_to(array, whole)
    if is_packed:
        return np.ascontiguousarray(array)
    items: list[Any] = array.ravel().tolist()
    if not _is_numbered(annotation):
        return items
    try:
        return [annotation(item) for item in items]
    except ValueError as error:
        raise TypeMismatch(f"{what}: {error}") from None


def _is_ready(array: Any, tag: str, rows: int) -> bool:
    """Whether it is already what `_to_packed` gives, as the result of arithmetic on columns is."""
    return bool(
        type(array) is np.ndarray
        and array.dtype is _DTYPES[tag]
        and array.shape == ((rows, len(_AXES[tag])) if tag in _AXES else (rows,))
        and array.flags.c_contiguous
    )


def column_to_numpy(packed: bytes | list[Any], tag: str | None, annotation: object) -> Array:
    array = _to_array(packed, tag, annotation)
    if not isinstance(packed, bytes):
        array.flags.writeable = False
    return array


def column_from_numpy(
    ids: Any, values: Any, tag: str | None, annotation: object, name: str
) -> tuple[Array, Array | list[Any]]:
    if not isinstance(ids, np.ndarray):
        ids = np.array([each.number if isinstance(each, Id) else each for each in ids])
    if tag is not None and _is_ready(ids, "id", ids.size) and _is_ready(values, tag, ids.size):
        return ids, values
    if ids.ndim != 1 or ids.dtype.kind == "b":
        raise TypeMismatch("ids must be a flat array of their numbers; to apply a mask, write ids[mask]")
    packed = _to_packed(values, ids.shape, tag, annotation, repr(name))
    return np.ascontiguousarray(_narrowed(ids, _ID, "an id")), packed


def history_to_numpy(
    turns: bytes,
    ids: bytes,
    values: bytes | list[Any],
    erased: bytes,
    causes: bytes,
    cause_texts: list[str],
    responsible: bytes,
    pruned: bytes,
    tag: str | None,
    annotation: object,
) -> dict[str, Array]:
    held = _to_array(values, tag, annotation)
    columns = {
        "turn": np.frombuffer(turns, np.int64),
        "id": np.frombuffer(ids, _ID),
        **(dict(zip(_AXES[tag], held.T, strict=True)) if tag in _AXES else {"value": held}),
        "erased": np.frombuffer(erased, np.bool_),
        "cause": np.array(cause_texts, object)[np.frombuffer(causes, np.uint32)],
        "by": np.frombuffer(responsible, np.int32),
        "pruned": np.frombuffer(pruned, np.bool_),
    }
    return {name: column.copy() for name, column in columns.items()}


def grid_to_numpy(grid: Grid[Any]) -> Array:
    cells = _to_array(grid._packed_cells(), grid._packed_tag, grid.type)
    return cells.reshape(grid.height, grid.width, *cells.shape[1:]).copy()


def grid_with_cells(grid: Grid[Any], array: ArrayLike) -> Grid[Any]:
    return grid._with_packed_cells(
        _to_packed(array, (grid.height, grid.width), grid._packed_tag, grid.type, "the grid")
    )


def grid_from_numpy(cells: ArrayLike, annotation: Any) -> Grid[Any]:
    array = np.asarray(cells)
    if array.ndim < 2:
        raise Error(f"a grid needs an array of shape (height, width), and was given shape {array.shape}")
    if annotation is None and array.dtype.kind in "biuf":
        tag = "bool" if array.dtype.kind == "b" else f"{array.dtype.kind}{array.itemsize * 8}"
        annotation = _types.annotation_for(tag)
    height, width = array.shape[:2]
    if array.size == 0:
        raise Error("a grid cannot be made from an empty array; call Grid(width, height, fill)")
    if annotation is None:
        annotation = _types.infer(array.ravel()[:1].tolist()[0], "a grid's cell")
    return Grid(width, height, _fill_for(annotation, array), annotation).with_cells(array)


def _fill_for(annotation: Any, array: Array) -> object:
    """The same for every array where it can be, since a save stores a grid as an edit of one with the same fill."""
    text = _types.shape_of(annotation).text.replace("`", "").partition("{")[0]
    if isinstance(annotation, type) and issubclass(annotation, enum.Enum):
        return next(iter(annotation))
    fills = {"bool": False, "char": "\0", "str": annotation() if annotation is bytes else "", "id": Id()}
    places = {"Int2": Int2(0, 0), "Int3": (0, 0, 0), "Location": (Id(), (0, 0))}
    return (fills | places).get(text, 0 if text in _SCALARS else array[0, 0])
