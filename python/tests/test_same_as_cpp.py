"""Python and cpp_dungeon.cpp do the same work, and must agree to the last bit."""

from pathlib import Path

import dungeon
import pytest
from test_exchange import history_of, run
from test_resolve import reckless

import yore


@pytest.fixture(scope="module")
def cpp(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("cpp")
    run("YORE_CPP_DUNGEON", dungeon.DATA, folder)
    return folder


def few(world: yore.World) -> bool:
    return len(world) < 17


def test_a_game_has_the_same_hash_in_every_turn_and_the_same_history(cpp: Path) -> None:
    ours = dungeon.played()

    assert ours.turn > 20
    assert yore.replay_of(ours).hashes == yore.load_replay(cpp / "run.replay").hashes
    assert history_of(ours) == history_of(yore.load(cpp / "run.yore"))


def test_python_checks_a_cpp_replay_and_plays_on_from_its_save(cpp: Path) -> None:
    theirs = yore.load(cpp / "run.yore")

    assert dungeon.game.check(yore.load_replay(cpp / "run.replay"), theirs)
    on = [dungeon.game.after(world, dungeon.Order.copy_bag) for world in (theirs, dungeon.played())]
    assert on[0].hash() == on[1].hash() != theirs.hash()


def test_a_playtest_finds_the_same_failure(cpp: Path) -> None:
    report = yore.playtest(
        dungeon.game, dungeon.orders, invariants={"few": few}, runs=3, turns=12, inputs=dungeon.inputs, shrink_turns=300
    )

    assert not report
    assert str(report) == (cpp / "playtest.txt").read_text("utf-8")


def test_a_balance_run_measures_the_same(cpp: Path) -> None:
    report = yore.balance(
        dungeon.game,
        bot=lambda world, rng: rng.pick(dungeon.orders(world)),
        measures={"size": len, "few": few},
        runs=10,
        turns=6,
        inputs=dungeon.inputs,
    )

    assert report.json() == (cpp / "balance.json").read_text("utf-8")


def test_resolve_gives_the_same_answers(cpp: Path) -> None:
    lines = [
        f"{end.id} {end.at.x} {end.at.y} {end.result} {end.reason or 'none'} {end.by or 'none'}"
        for rules in (yore.Rules.preset("roguelike"), yore.Rules(occupied="shove", sweep=True))
        for scenario in yore.Boards.random(100, rules, seed=5, bodies=True)
        for end in scenario.resolve()
    ]

    assert len(lines) > 500
    assert lines == (cpp / "answers.txt").read_text("utf-8").splitlines()


def test_verify_shrinks_to_the_same_failure(cpp: Path) -> None:
    assert str(yore.verify(reckless, yore.Boards.exhaustive((2, 2)))) == (cpp / "verdict.txt").read_text("utf-8")
