"""`resolve`, on units and on arrays, and `verify`."""

import dataclasses
import pickle
from typing import Any, get_args

import numpy as np
import pytest

import yore
from yore import Board, Body, Id, Location, Outcome, Rules, Unit, _conflict


def reckless(scenario: yore.Scenario) -> list[Outcome[yore.Int2, str]]:
    return [Outcome(unit.id, unit.to or unit.at) for unit in scenario.units]


@pytest.mark.parametrize(
    "a, b, goal",
    [
        ((0, 0), (2, 0), (1, 0)),
        ((0, 0, 1), (2, 0, 1), (1, 0, 1)),
        ((Id(9), (0, 0)), (Id(8), (0, 0)), (Id(9), (1, 0))),
        ("Paris", "Munich", "Burgundy"),
    ],
)
@pytest.mark.parametrize("weak, strong", [("a", "b"), (Id(1), Id(2))])
def test_the_stronger_wins_any_kind_of_place(a: Any, b: Any, goal: Any, weak: Any, strong: Any) -> None:
    assert yore.resolve([Unit(weak, a, goal), Unit(strong, b, goal, strength=2)]) == [
        (weak, a, "blocked", "contest", strong),
        (strong, goal, "moved", None, None),
    ]


def test_a_board_has_walls_edges_and_neighbours() -> None:
    units = [Unit("a", (0, 0), (1, 0)), Unit("b", (0, 1), (0, 2))]
    siege = [Unit("a", "gate", "yard", strength=2), Unit("b", "yard")]

    assert {end.reason for end in yore.resolve(units, board=Board((2, 2), lambda cell: cell.x == 1))} == {"wall"}
    assert yore.resolve(siege, Rules(occupied="push"), Board(neighbours=lambda place: ["keep"]))[1].at == "keep"


def test_a_judge_decides_contests() -> None:
    def weakest(rivals: list[yore.Contender]) -> int:
        return rivals.index(min(rivals, key=lambda rival: rival.strength))

    ends = yore.resolve([Unit("a", (0, 0), (1, 0), 5), Unit("b", (2, 0), (1, 0))], Rules(judge=weakest))

    assert [end.result for end in ends] == ["blocked", "moved"]


def test_the_names_and_the_defaults_are_the_librarys() -> None:
    with yore.Timeline().step() as next:
        id = next.spawn(yore.Ent().extend(yore.Var("cell", yore.Int2), yore.Int2(0, 0)))
        yore.Movement(yore.Var("cell", yore.Int2)).move(next, id, yore.Int2(1, 0))
        move = next.variables()[-1].type.structure

    assert f"Result({','.join(get_args(_conflict.Result))})" in move
    assert f"Reason(none,{','.join(get_args(_conflict.Reason))})" in move
    assert yore.Boards.random(1)[0].rules == Rules()
    assert yore.Boards.exhaustive((1, 1))[1].units[0][3:] == Unit("a", (0, 0))[3:]
    assert len({Rules.preset(name) for name in get_args(_conflict.Preset)}) == 7
    assert Rules.preset("lux") == Rules(contest="bounce", swap="allow")


def test_a_body_is_a_value() -> None:
    hook = Body(2, 2).without((1, 0))

    assert (hook.covers((1, 1)), hook.covers((1, 0))) == (True, False)
    assert pickle.loads(pickle.dumps(hook)) == hook != Body(2, 2)
    assert yore.resolve([Unit("a", (0, 0), (1, 0), body=hook), Unit("b", (2, 1))])[0].reason == "occupied"


@pytest.mark.parametrize(
    "mistake, message",
    [
        (lambda: yore.resolve([Unit("a", (0, 0)), Unit("a", (1, 0))]), "a"),
        (lambda: yore.resolve([Unit("a", (0, 0)), Unit("b", (1, 0, 0))]), "at: "),
        (lambda: yore.resolve([Unit("a", (0, 0))], Rules(contest="rol")), 'did you mean "roll"'),  # type: ignore[arg-type]
        (lambda: yore.resolve([Unit("a", "inn")], board=Board((2, 2))), "graph's board has no size"),
        (lambda: yore.resolve([Unit(n, (0, 0), (1, 0)) for n in "ab"], Rules(judge=lambda rivals: 7)), "judge"),
        (lambda: Body(0, 1), "each side must be from 1 to 8"),
        (lambda: yore.resolve_arrays([[0, 0]], [[0.5, 0]]), "cannot be made from an array of float64"),
        (lambda: yore.resolve_arrays([[0, 0]], [[0, 0], [1, 1]]), "shape"),
        (lambda: Board.from_numpy([["#"]]), "arrays of bool"),
    ],
)
def test_a_mistake_is_named(mistake: Any, message: str) -> None:
    with pytest.raises(yore.Error, match=message):
        mistake()


@pytest.mark.parametrize("rules", [Rules(), Rules.preset("roguelike"), Rules(occupied="shove")])
def test_arrays_give_what_units_give(rules: Rules) -> None:
    random = np.random.default_rng(4)
    walls = random.random((9, 14)) < 0.1
    at = np.argwhere(~walls)[::2, ::-1]
    to, strength = at + random.integers(-1, 2, at.shape), random.integers(1, 4, len(at))
    units = [Unit(Id(n + 1), tuple(at[n]), tuple(to[n]), strength[n]) for n in range(len(at))]

    ends = yore.resolve_arrays(at, to, rules, Board.from_numpy(walls), strength=strength, seed=3)

    expected = yore.resolve(units, rules, Board((14, 9), lambda cell: walls[cell.y, cell.x]), seed=3)
    assert {"wall", "contest", ""} <= set(ends.reason)
    assert [
        (tuple(cell), result, reason or None, Id(by) if by > 0 else None)
        for cell, result, reason, by in zip(*ends, strict=True)
    ] == [end[1:] for end in expected]


def test_arrays_take_levels_bodies_and_nobody() -> None:
    levels = yore.resolve_arrays([[1, 0, 0], [2, 2, 0]], [[1, 1, 0], [2, 1, 0]], place=Location, ids=[Id(7), Id(9)])
    wide = yore.resolve_arrays([[0, 0], [2, 0]], [[1, 0], [2, 0]], sides=[[2, 1, 1], [1, 1, 1]])

    assert levels.at.tolist() == [[1, 1, 0], [2, 1, 0]]
    assert (wide.reason.tolist(), wide.by.tolist()) == (["occupied", ""], [2, -1])
    assert yore.resolve_arrays(np.empty((0, 2), int), np.empty((0, 2), int)).at.shape == (0, 2)
    assert [Board.from_numpy([[0, 1]]).wall(cell) for cell in ((0, 0), (1, 0), (-1, 0))] == [False, True, False]  # type: ignore[misc]


def test_verify_passes_a_sound_resolver_and_shrinks_a_fault() -> None:
    told: list[tuple[int, int]] = []
    boards = yore.Boards.random(200, Rules.preset("roguelike"), bodies=True)

    sound = yore.verify(yore.Scenario.resolve, boards, progress=lambda *counts: told.append(counts))
    broken = yore.verify(reckless, boards)

    assert (bool(sound), sound.passed, told[-1]) == (True, 200, (200, 200))
    assert broken.failure is not None and len(broken.failure.scenario.units) <= 2
    assert broken.failure.message in str(broken)


def test_verify_takes_a_reference_invariants_and_shards() -> None:
    def cautious(scenario: yore.Scenario) -> list[Outcome[yore.Int2, str]]:
        return scenario._replace(rules=dataclasses.replace(scenario.rules, follow="never")).resolve()

    def still(scenario: yore.Scenario, answer: list[Outcome[yore.Int2, str]]) -> bool:
        return all(end.result != "moved" for end in answer)

    boards, own = yore.Boards.exhaustive((3, 1)), yore.Scenario.resolve
    verdicts = [
        yore.verify(own, boards, reference=cautious),
        yore.verify(own, boards, invariants={"still": still}),
        yore.verify(lambda scenario: [][0], boards),
        yore.compare(boards, Rules(swap="allow")),
    ]

    assert [each.failure and each.failure.broken for each in verdicts] == [
        "same_answer",
        "still",
        "no_throw",
        "same_answer",
    ]
    assert "IndexError" in str(verdicts[2])
    assert yore.verify(own, boards, shard=(2, 4)).passed == len(boards) // 4 == 54
