import enum
import io
from typing import Any

import numpy as np
import pytest
from support import HERO, ORC, RAT, arena, health, holding, name, position, run_python

import yore
from yore import GLOBAL, Grid, Var


class Tile(enum.Enum):
    WALL = 5
    FLOOR = 9


@pytest.mark.parametrize("dtype", ["?", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8"])
def test_a_grid_goes_to_and_from_an_array_of_rows(dtype: str) -> None:
    array = (np.arange(11 * 19).reshape(11, 19) % 7).astype(dtype)
    grid = Grid.from_numpy(array)

    assert (grid.width, grid.height, grid[18, 2]) == (19, 11, array[2, 18])
    assert grid.to_numpy().dtype == array.dtype
    assert np.array_equal(grid.to_numpy(), array)
    assert np.array_equal(Grid.from_numpy(array.T[::2]).to_numpy(), array.T[::2])


def test_a_grid_of_other_values_has_an_array_too() -> None:
    tiles = Grid.from_numpy([[5, 9]], Tile)
    glyphs = Grid.from_numpy([["#", "."]], yore.Char)
    flow = Grid.from_numpy([[[1, 0], [0, -1]]], yore.Int2)

    assert (tiles[1, 0], tiles.to_numpy().tolist()) == (Tile.FLOOR, [[5, 9]])
    assert (glyphs[0, 0], glyphs.to_numpy().tolist()) == ("#", [[35, 46]])
    assert (flow[1, 0], flow.to_numpy().shape) == ((0, -1), (1, 2, 2))
    assert Grid.from_numpy([["a", "bc"]]).to_numpy().tolist() == [["a", "bc"]]
    assert Grid.from_numpy(np.array([[1, 2]], ">i4"))[1, 0] == 2
    with pytest.raises(yore.TypeMismatch, match="7 is not a valid Tile"):
        tiles.with_cells([[5, 7]])


def test_changing_an_array_changes_no_grid() -> None:
    array = np.zeros((2, 2), np.int32)
    grid = Grid.from_numpy(array)
    array[0, 0] = grid.to_numpy()[0, 0] = 1

    assert grid[0, 0] == 0


def test_a_save_pays_only_for_the_cells_that_an_array_changed() -> None:
    var = Var("noise", Grid[int])
    array = np.random.default_rng(1).integers(0, 10**6, (64, 64))
    game = yore.Timeline(holding(var, Grid.from_numpy(array)))
    sizes = []
    for turn in range(21):
        array[turn, turn] = 0
        with game.step() as next:
            next.set(GLOBAL, var, next.at(GLOBAL, var).with_cells(array))
        yore.save(game.world, save := io.BytesIO())
        sizes.append(save.tell())

    assert sizes[-1] < sizes[0] * 1.1


def test_a_query_gives_columns_that_refuse_to_change() -> None:
    ids, hp, at, called, also = arena().world.query(health, position, name, yore.maybe(Var("no", int))).columns()

    assert [each.tolist() for each in (ids, hp, at, called, also)] == [
        [1, 2],
        [100, 95],
        [[0, 0], [3, 4]],
        ["hero", "orc"],
        [None, None],
    ]
    for column in (hp, called):
        with pytest.raises(ValueError, match="read-only"):
            column[0] = column[1]
    assert [each.shape for each in yore.World().query(position, name).columns()] == [(0,), (0, 2), (0,)]


@pytest.mark.parametrize("seed", range(8))
def test_a_column_written_at_once_is_the_same_as_a_loop_of_sets(seed: int) -> None:
    dice = np.random.default_rng(seed)
    start = yore.Timeline(schema=yore.Schema().index(position) if seed % 2 else None)
    with start.step() as next:
        for n in range(5000):
            id = next.spawn(yore.Ent(health=n, position=(n, -n)))
            if seed >= 2 and dice.random() < 0.3:
                next.erase(id, health if n % 2 else position)
        if seed >= 6:
            next.set(GLOBAL, health, 7)
    bulk, loop = yore.Timeline(start.world), yore.Timeline(start.world)

    with bulk.step(because="wind") as next:
        ids, hp = next.query(health).columns()
        next.set_column(ids, health, hp * 2)
        ids, hp, at = next.query(health, position).columns()
        chosen = dice.permutation(len(ids))[:900] if seed >= 4 else np.arange(len(ids))
        next.set_column(ids[chosen], position, (at + hp[:, None])[chosen])
    with loop.step(because="wind") as next:
        for id, points in next.query(health):
            next.set(id, health, points * 2)
        for number in ids[chosen]:
            id = yore.Id(number)
            next.set(id, position, next.at(id, position) + (next.at(id, health),) * 2)

    for turn in (1, 2):
        assert bulk.world.changes_in_turn(turn) == loop.world.changes_in_turn(turn)
    assert bulk.world.hash() == loop.world.hash() != start.world.hash()
    assert bulk.world.where(position, loop.world.at(id, position)) == [id]


def test_a_column_takes_one_value_for_all_and_values_of_any_type() -> None:
    bag, tile = Var("bag", list[str]), Var("tile", Tile)
    with arena().step() as next:
        next.set_column([HERO, RAT], health, 7)
        next.set_column([ORC, RAT], position, (1, 2))
        next.set_column([HERO, ORC], bag, [["axe"], ["bow"]])
        next.set_column([ORC], name, "boss")
        next.set_column([RAT], tile, np.array([9]))
        next.set_column([], health, [])

        assert next[ORC].values() == {"bag": ["bow"], "health": 95, "name": "boss", "position": (1, 2)}
        assert next[RAT].values() == {"health": 7, "name": "rat", "position": (1, 2), "tile": Tile.FLOOR}


@pytest.mark.parametrize(
    ("ids", "values", "error", "message"),
    [
        ([1, 2], [0.5, 1.5], yore.TypeMismatch, "cannot be made from an array of float64"),
        ([1, 2], [1, 2**31], yore.TypeMismatch, "cannot be made from 2147483648"),
        ([1, 2], ["a", "b"], yore.TypeMismatch, "'a'"),
        ([1, 2], [1, 2, 3], yore.Error, r"shape \(2,\)"),
        ([1, 2], [1], yore.Error, r"shape \(2,\)"),
        ([True, False], [1, 2], yore.TypeMismatch, "mask"),
        ([1, -2], [1, 2], yore.TypeMismatch, "-2"),
        ([1, 2, 9], [1, 2, 3], yore.NoSuchEntity, "entity 9"),
    ],
)
def test_a_column_that_does_not_fit_writes_nothing(ids: Any, values: Any, error: type[Exception], message: str) -> None:
    with arena().step() as next:
        with pytest.raises(error, match=message):
            next.set_column(np.array(ids), health, np.array(values))

        assert next.changes_in_turn(2) == []


def test_a_history_gives_flat_columns_of_one_length() -> None:
    game = arena()
    with game.step(because="bite", by=RAT) as next:
        next.set(ORC, position, yore.Int2(5, 6))
        next.erase(HERO, position)

    assert {key: column.tolist() for key, column in game.world.history_columns(position).items()} == {
        "turn": [1, 1, 2, 2],
        "id": [1, 2, 2, 1],
        "x": [0, 3, 5, 0],
        "y": [0, 4, 6, 0],
        "erased": [False, False, False, True],
        "cause": ["a new game", "a new game", "bite", "bite"],
        "by": [-1, -1, 3, 3],
        "pruned": [False] * 4,
    }
    assert game.world.history_columns(name)["value"].tolist() == ["hero", "orc", "rat"]
    assert all(len(column) == 0 for column in yore.World().history_columns(health).values())


def test_only_arrays_need_numpy() -> None:
    done = run_python(
        "import sys, yore; sys.modules['numpy'] = None; print(yore.Grid(1, 1, 0)); yore.Grid(1, 1, 0).to_numpy()"
    )

    assert done.stdout == "<Grid of i32, 1 by 1>\n"
    assert "pip install numpy" in done.stderr
