"""The functions that games, boards and harnesses call may raise, be interrupted, and run on any thread."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NoReturn

import dungeon
import pytest
from support import HERO, arena, position, run_python

import yore
from yore import Board, Game, Int2, Movement, Rules, Unit

Function = Callable[..., Any]
RIVALS = [Unit("a", (0, 0), (1, 0)), Unit("b", (2, 0), (1, 0))]
BOARDS = yore.Boards.random(50)
idle = Game(int, lambda next, command: None)


def move_on(board: Any) -> None:
    with arena().step() as next:
        next.set(yore.GLOBAL, dungeon.ground, yore.Grid(2, 2, ".", yore.Char))
        Movement(position, board=board).move(next, HERO, Int2(1, 0))


RAISING: list[Callable[[Function], object]] = [
    lambda f: yore.resolve(RIVALS, Rules(judge=f)),
    lambda f: yore.resolve(RIVALS, board=Board(wall=f)),
    lambda f: yore.resolve_arrays([[0, 0]], [[1, 0]], board=Board(stackable=f)),
    lambda f: yore.resolve([Unit("a", "x", "y", 2), Unit("b", "y")], Rules(occupied="push"), Board(neighbours=f)),
    lambda f: move_on(f),
    lambda f: move_on(yore.board_from(dungeon.ground, f)),
    lambda f: yore.load_tiled(dungeon.DATA / "den.tmj").grid(0, f),
    lambda f: Game(int, f, f).start(),
    lambda f: Game(int, f).after(idle.start(), 1),
    lambda f: Game(int, f).step(idle.timeline(), 1),
    lambda f: yore.verify(yore.Scenario.resolve, BOARDS, progress=f),
    lambda f: yore.compare(BOARDS, Rules(), progress=f),
    lambda f: yore.playtest(idle, lambda world: [1], turns=1, progress=f),
]
REPORTING: list[Callable[[Function], object]] = [
    lambda f: yore.verify(f, BOARDS),
    lambda f: yore.verify(yore.Scenario.resolve, BOARDS, invariants={"f": f}),
    lambda f: yore.playtest(Game(int, f), lambda world: [1]),
    lambda f: yore.playtest(idle, f),
    lambda f: yore.playtest(idle, bot=f),
    lambda f: yore.playtest(idle, lambda world: [1], inputs_with=f),
    lambda f: yore.playtest(idle, lambda world: [1], invariants={"f": f}),
]
WRAPPING: list[Callable[[Function], object]] = [
    lambda f: yore.balance(idle, bot=f, measures={"size": len}),
    lambda f: yore.balance(idle, lambda world: [], measures={"f": f}),
]


def raising(error: BaseException) -> Function:
    def function(*given: object) -> NoReturn:
        raise error

    return function


@pytest.mark.parametrize("use", RAISING + WRAPPING)
def test_an_exception_reaches_the_caller(use: Callable[[Function], object]) -> None:
    error = ValueError("boom")
    with pytest.raises((ValueError, yore.Error)) as caught:
        use(raising(error))

    assert (caught.value.__cause__ if use in WRAPPING else caught.value) is error


@pytest.mark.parametrize("use", REPORTING)
def test_a_harness_reports_an_exception(use: Callable[[Function], object]) -> None:
    report = use(raising(ValueError("boom")))

    assert not report
    assert "ValueError: boom" in str(report)


@pytest.mark.parametrize(
    "use", RAISING + REPORTING + WRAPPING + [lambda f: Game(int, f).check(yore.replay_of(idle.after(idle.start(), 1)))]
)
def test_ctrl_c_always_gets_out_and_is_then_forgotten(use: Callable[[Function], object]) -> None:
    with pytest.raises(KeyboardInterrupt):
        use(raising(KeyboardInterrupt()))

    assert idle.after(idle.start(), 1).turn == 2


@pytest.mark.parametrize(
    "work",
    [
        "yore.compare(yore.Boards.random(10**12), yore.Rules())",
        "yore.verify(yore.Scenario.resolve, yore.Boards.random(10**12))",
        "yore.playtest(yore.Game(int, lambda next, n: None), lambda world: [1], runs=10**6)",
    ],
)
def test_a_signal_ends_endless_work(work: str) -> None:
    done = run_python(f"""
        import signal, yore
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        try:
            signal.setitimer(signal.ITIMER_REAL, 0.1)
            {work}
        except KeyboardInterrupt:
            print("stopped")
        """)

    assert (done.returncode, done.stdout) == (0, "stopped\n")


def test_what_a_callback_keeps_goes_stale(tmp_path: Path) -> None:
    drafts: list[yore.Draft] = []
    dice: list[yore.Rng] = []
    game = Game(int, lambda next, command: drafts.append(next))
    yore.playtest(game, bot=lambda world, rng: dice.append(rng), runs=1)
    with game.open(tmp_path / "run.yore") as line:
        game.step(line, 1)
        for use in (drafts[0].spawn, dice[0].bits, lambda: Game(int, lambda *_: line.close()).step(line, 1)):
            with pytest.raises(yore.StaleHandle):
                use()
    with pytest.raises(yore.StaleHandle), arena().step() as next:
        Movement(position, board=Board(wall=lambda cell: next.destroy(HERO))).move(next, HERO, Int2(1, 0))


def test_threads_share_a_game_its_movement_and_its_prefabs() -> None:
    with ThreadPoolExecutor(4) as pool:
        hashes = set(pool.map(lambda _: dungeon.played(12).hash(), range(8)))

    assert hashes == {dungeon.played(12).hash()}


def test_the_interpreter_exits_while_daemon_threads_are_in_callbacks() -> None:
    done = run_python("""
        import threading, time, yore
        game = yore.Game(int, lambda next, n: time.sleep(0.001))
        judged = yore.Rules(judge=lambda rivals: time.sleep(0.001))
        for work in (
            lambda: yore.playtest(game, lambda world: [1], runs=10**6),
            lambda: yore.verify(yore.Scenario.resolve, yore.Boards.random(10**12)),
            lambda: yore.compare(yore.Boards.random(10**12, judged), judged),
        ):
            threading.Thread(target=work, daemon=True).start()
        time.sleep(0.2)
        """)

    assert (done.returncode, done.stderr) == (0, "")
