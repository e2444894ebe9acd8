"""File objects, and what `pickle` calls. Pickles name these functions, so they keep their names."""

import io
from typing import IO, Any

from yore._core import Ent, Grid, Var, World, load, load_ent


def write_all(file: IO[bytes], data: bytes) -> None:
    """An unbuffered file may take only a part at a time."""
    if not isinstance(file, io.RawIOBase):
        file.write(data)
        return
    left = memoryview(data)
    while left:
        left = left[file.write(left) :]


def unpickle_world(save: bytes) -> World:
    return load(io.BytesIO(save))


def unpickle_ent(save: bytes) -> Ent:
    return load_ent(io.BytesIO(save))


def unpickle_grid(save: bytes, annotation: type[Grid[Any]]) -> Grid[Any]:
    return unpickle_ent(save).at(Var("", annotation))
