"""NumPy's side of `resolve_arrays` and of boards. It is imported when one is first asked for."""

from collections.abc import Mapping
from typing import get_args

from yore import _arrays, _core  # isort: skip  (It says how to install NumPy.)

import numpy as np
from numpy.typing import ArrayLike

from yore._conflict import Board, Mask, OutcomeArrays, Reason, Result, Rules
from yore._errors import Error, TypeMismatch
from yore._points import Int2, Int3, Location

Columns = Mapping[str, ArrayLike | None]

_RESULTS = np.array(get_args(Result))
_REASONS = np.array(("", *get_args(Reason)))


def board_from_numpy(walls: ArrayLike, stackable: ArrayLike | None) -> Board:
    shape = np.shape(walls)
    if len(shape) not in (2, 3):
        raise Error(f"walls need an array of shape (height, width) or (depth, height, width), and not {shape}")
    if stackable is not None and np.shape(stackable) != shape:
        raise Error(f"stackable needs the shape of the walls, {shape}, and not {np.shape(stackable)}")
    depth, height, width = (1, *shape)[-3:]

    def mask(cells: ArrayLike) -> Mask:
        array = np.asarray(cells)
        if array.dtype.kind not in "biu":
            raise TypeMismatch(f"a board needs arrays of bool, such as tiles == '#', and not of {array.dtype}")
        return Mask((width, height, depth), array.astype(bool).tobytes())

    size = (width, height) if len(shape) == 2 else (width, height, depth)
    return Board(size, mask(walls), None if stackable is None else mask(stackable))


def resolve_columns(
    place: type,
    ids: object,
    at: ArrayLike,
    places: Columns,
    numbers: Columns,
    flags: Columns,
    sides: ArrayLike | None,
    rules: Rules | None,
    board: Board | None,
    seed: int,
    turn: int,
) -> OutcomeArrays:
    if place not in (Int2, Int3, Location):
        raise TypeMismatch(f"place must be Int2, Int3 or Location, and not {place!r}")
    if np.ndim(at) != 2:
        raise Error(f"'at' needs a row for each unit, and was given shape {np.shape(at)}")
    tag = place.__name__
    id_numbers, starts = _arrays.column_from_numpy(
        np.arange(1, np.shape(at)[0] + 1) if ids is None else ids, at, tag, place, "at"
    )
    columns = {"ids": id_numbers, "at": starts}
    for given, column_tag in ((places, tag), (numbers, "i32"), (flags, "bool"), ({"sides": sides}, "Int3")):
        for name, values in given.items():
            if values is not None:
                columns[name] = _arrays.column_from_numpy(id_numbers, values, column_tag, None, name)[1]
    for name, column in columns.items():
        if isinstance(column, list):
            raise TypeMismatch(f"{name!r} needs an array of numbers")
    ends, results, reasons, causes = _core._resolve_columns(place, columns, rules, board, seed, turn)
    return OutcomeArrays(
        _arrays.column_to_numpy(ends, tag, place).copy(),
        _RESULTS[np.frombuffer(results, np.uint8)],
        _REASONS[np.frombuffer(reasons, np.uint8)],
        np.frombuffer(causes, np.int32).copy(),
    )
