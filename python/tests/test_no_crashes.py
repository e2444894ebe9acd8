"""Misuse raises. What could take the interpreter down runs in one of its own."""

import gc
import io
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pytest
from support import HERO, ORC, arena, health, name, run_python

import yore

noise = yore.Event("crash", int)


def uses_of(next: yore.Draft) -> list[Callable[[], object]]:
    """All that can be done with an open draft, and with what it gives."""
    query, rows, dice = next.query(health), iter(next.query(health)), next.rng()
    return [
        lambda: next.get(ORC, health),
        lambda: next.set(ORC, health, 1),
        lambda: next.set(ORC, yore.Var("bag", list[str]), []),
        lambda: next.erase(ORC, health),
        lambda: next.destroy(ORC),
        lambda: next.because("late"),
        lambda: next.emit(noise, 1),
        lambda: next.set_column([ORC], health, 1),
        lambda: next[ORC],
        lambda: next.as_of(0),
        lambda: next.__exit__(None, None, None),
        next.__enter__,
        next.spawn,
        next.cancel,
        next.hash,
        next.rng,
        query.ids,
        query.columns,
        rows.__next__,
        dice.bits,
    ]


def assert_stale(uses: list[Callable[[], object]]) -> None:
    assert uses
    for use in uses:
        with pytest.raises(yore.StaleHandle):
            use()


def test_a_draft_and_all_that_it_gave_go_stale_with_its_step() -> None:
    game = arena()
    with game.step() as next:
        uses = uses_of(next)
        snapshot = next[ORC]
    with game.step():
        assert_stale(uses)
    del game
    gc.collect()

    assert_stale(uses)
    assert snapshot.get(health) == 95


def test_a_timeline_is_reached_only_through_its_open_draft() -> None:
    game = arena()
    with pytest.raises(yore.StaleHandle, match="has not begun"):
        game.step().spawn()
    with game.step() as next:
        assert_stale([lambda: game.world, game.undo, game.close, game.flush, game.step().__enter__])
        next.set(ORC, health, 1)

    assert game.world.get(ORC, health) == 1


def test_a_step_that_is_dropped_while_open_is_taken_back() -> None:
    game = arena()
    game.step().__enter__().destroy(ORC)

    assert (game.world.turn, ORC in game.world) == (1, True)


def test_a_value_that_ends_the_step_while_it_is_converted_is_not_written() -> None:
    game = arena()
    next = game.step().__enter__()

    class Sly:
        def __index__(self) -> int:
            next.__exit__(None, None, None)
            return 1

    with pytest.raises(yore.StaleHandle):
        next.set(ORC, health, Sly())  # type: ignore[misc]
    assert game.world.get(ORC, health) == 95


def test_a_check_cannot_reach_the_step_that_it_judges_and_what_it_raises_takes_that_back() -> None:
    uses: list[Callable[[], object]] = []

    def passes(hp: int) -> bool:
        assert_stale([*uses, lambda: game.world, game.close])
        raise KeyError(hp)

    game = yore.Timeline(arena().world, schema=yore.Schema().check(health, "fine", passes))
    with pytest.raises(KeyError, match="7") as raised, game.step() as next:
        uses += uses_of(next)
        next.set(ORC, health, 7)

    assert raised.traceback[-1].name == "passes"
    assert game.world.turn == 1


def test_a_migration_and_its_draft_go_stale_and_cannot_be_reentered() -> None:
    uses: list[Callable[[], object]] = []

    def edit(next: yore.Draft) -> None:
        assert_stale([*uses, lambda: next.__exit__(None, None, None)])
        uses.extend(uses_of(next))

    def step(old: yore.Migration) -> None:
        uses.append(lambda: old.drop("name"))
        with ThreadPoolExecutor() as other:
            other.submit(assert_stale, uses).result()
        old.edit(edit)

    yore.save(arena().world, save := io.BytesIO())
    world = yore.load(io.BytesIO(save.getvalue()), yore.Schema("", 1).migration(0, step))

    assert len(uses) > 1
    assert_stale(uses)
    assert world.get(ORC, name) == "orc"


def test_an_observer_may_close_its_timeline(tmp_path: Path) -> None:
    game = yore.Timeline.open(tmp_path / "run.yore")
    heard: list[yore.Commit] = []
    game.on_commit(lambda commit: game.close())
    game.on_commit(heard.append)

    arena(game)

    assert (heard, yore.Timeline.open(tmp_path / "run.yore").world.turn) == ([], 1)


def test_ctrl_c_gets_out_of_a_step_and_of_every_callback() -> None:
    def interrupt(*anything: object) -> Any:
        signal.raise_signal(signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job begins by ignoring it.

    game = arena()
    with pytest.raises(KeyboardInterrupt), game.step() as next:
        next.update(ORC, health, interrupt)
    checked = yore.Timeline(game.world, schema=yore.Schema().check(health, "fine", interrupt))
    with pytest.raises(KeyboardInterrupt), checked.step() as next:
        next.set(ORC, health, 1)
    yore.save(game.world, save := io.BytesIO())
    with pytest.raises(KeyboardInterrupt):
        yore.load(io.BytesIO(save.getvalue()), yore.Schema("", 1).migration(0, lambda old: old.edit(interrupt)))
    game.on_commit(interrupt)
    with pytest.raises(KeyboardInterrupt):
        game.undo()

    assert (game.world.turn, checked.world.turn) == (0, 1)
    assert yore.load(io.BytesIO(save.getvalue()), yore.Schema("", 1).migration(0, lambda old: None)).turn == 1


def test_ctrl_c_at_any_moment_leaves_whole_turns_in_memory_and_on_disk(tmp_path: Path) -> None:
    program = """
        import random, signal, sys, yore
        coins = yore.Var("coins", int)
        game = yore.Timeline.open(sys.argv[1])
        with game.step() as next:
            purses = [next.spawn(yore.Ent(coins=1)) for _ in range(20)]
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        dice = random.Random(1)
        for _ in range(200):
            try:
                signal.setitimer(signal.ITIMER_REAL, dice.uniform(1e-5, 1e-3))
                while True:
                    with game.step() as next:
                        for id, held in next.query(coins):
                            next.set(id, coins, held + 1)
            except KeyboardInterrupt:
                assert {held for _, held in game.world.query(coins)} == {game.world.turn}
        print(game.world.hash())
        """
    done = run_python(program, tmp_path / "run.yore")

    assert (done.returncode, done.stderr) == (0, "")
    assert yore.load(tmp_path / "run.yore").hash() == int(done.stdout)


def test_threads_read_save_and_fork_one_world_at_once() -> None:
    world = arena(yore.Timeline(schema=yore.Schema().check(health, "positive", lambda hp: hp > 0))).world

    def play(_: int) -> int:
        game = yore.Timeline(world)
        for hp in range(1, 100):
            with game.step() as next:
                next.set(HERO, health, hp)
            yore.save(world, io.BytesIO())
            assert game.world.as_of(1).hash() == world.hash() and not yore.violations(game.world)
        return game.world.hash()

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(play, range(4))) == {play(0)}


def test_threads_that_share_a_timeline_are_refused_and_lose_no_turn(tmp_path: Path) -> None:
    game = arena(yore.Timeline.open(tmp_path / "run.yore"))

    def play(_: int) -> None:
        for _ in range(100):
            while True:
                try:
                    with game.step() as next:
                        next.update(HERO, health, lambda hp: hp + 1)
                    break
                except yore.StaleHandle:
                    threading.Event().wait(1e-5)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(play, range(4)))

    assert yore.load(tmp_path / "run.yore").get(HERO, health) == game.world.get(HERO, health) == 500


@pytest.mark.parametrize("work", ["save", "load", "hash", "as_of", "diff", "pruned", "seek"])
def test_long_work_lets_other_threads_run(work: str, tmp_path: Path) -> None:
    game = yore.Timeline()
    with game.step() as next:
        for n in range(2000):
            next.spawn(yore.Ent(health=n))
    world, path = game.world, str(tmp_path / "run.yore")
    yore.save(world, path)
    calls: dict[str, Callable[[], object]] = {
        "save": lambda: yore.save(world, path),
        "load": lambda: yore.load(path),
        "hash": world.hash,
        "as_of": lambda: world.as_of(0),
        "diff": lambda: yore.diff(world, world),
        "pruned": lambda: world.pruned(yore.Keep.last(1)),
        "seek": lambda: game.seek(1 - game.world.turn),
    }
    gate, ran = threading.Lock(), threading.Event()
    gate.acquire()

    def wait_at_the_gate() -> None:
        with gate:
            ran.set()

    other = threading.Thread(target=wait_at_the_gate)
    interval = sys.getswitchinterval()
    # The other thread now runs only when this one lets go of its own accord.
    sys.setswitchinterval(1000)
    try:
        other.start()
        gate.release()
        assert any(calls[work]() is ran or ran.is_set() for _ in range(1_000_000))
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_exit_saves_what_is_left_and_is_quiet(tmp_path: Path) -> None:
    program = """
        import sys, yore
        from dataclasses import dataclass

        @dataclass(frozen=True)
        class Mark:
            turn: int

        mark = yore.Var("mark", Mark)
        notes = open(sys.argv[2], "w")
        notes.write("not flushed")
        schema = yore.Schema().check(mark, "fine", lambda held: game is not None)
        game = yore.Timeline.open(sys.argv[1], schema=schema, autosave_every=0)
        game.on_commit(lambda commit: game)
        with game.step() as next:
            next.set(yore.GLOBAL, mark, Mark(1))
        left_open = yore.Timeline(game.world).step().__enter__()
        rows = iter(left_open.query())
        """
    done = run_python(program, tmp_path / "run.yore", tmp_path / "notes")

    assert done.returncode == 0
    assert [line for line in done.stderr.splitlines() if "ResourceWarning" not in line] == []
    assert yore.load(tmp_path / "run.yore").turn == 1
    assert (tmp_path / "notes").read_text() == "not flushed"


def test_exit_in_a_step_takes_it_back(tmp_path: Path) -> None:
    program = """
        import sys, yore
        game = yore.Timeline.open(sys.argv[1])
        with game.step() as next:
            next.spawn()
            sys.exit(3)
        """
    done = run_python(program, tmp_path / "run.yore")

    assert (done.returncode, done.stderr, yore.load(tmp_path / "run.yore").turn) == (3, "", 0)


@pytest.mark.parametrize("attempt", range(3))
def test_exit_while_daemon_threads_are_at_work_is_quiet(attempt: int, tmp_path: Path) -> None:
    program = """
        import io, sys, threading, time, yore
        health = yore.Var("health", int)
        schema = yore.Schema().check(health, "slow", lambda hp: time.sleep(0.001) or True)

        def play(game, started):
            while True:
                with game.step() as next:
                    next.set(yore.GLOBAL, health, 1)
                    next.update(yore.GLOBAL, health, lambda hp: time.sleep(0.001) or hp)
                yore.save(game.world, io.BytesIO())
                started.set()

        def hash_all(game, started):
            while True:
                game.world.hash()
                started.set()

        for work, game in [
            (play, yore.Timeline(schema=schema)),
            (play, yore.Timeline.open(sys.argv[1], schema=schema)),
            (hash_all, yore.Timeline()),
        ]:
            started = threading.Event()
            threading.Thread(target=work, args=(game, started), daemon=True).start()
            started.wait()

        class Slow:
            def __del__(self, sleep=time.sleep):
                sleep(0.05)

        sys.modules["slow"] = Slow()
        """
    done = run_python(program, tmp_path / "run.yore")

    assert (done.returncode, done.stderr) == (0, "")
    assert yore.load(tmp_path / "run.yore").turn > 0


def test_no_method_crashes_on_any_arguments_or_on_an_object_without_its_init() -> None:
    program = """
        import itertools, warnings, yore
        warnings.simplefilter("ignore")
        health = yore.Var("health", int)
        things = [None, 1, -1, "", (1, 2), yore.Id(1), yore.Id(), health, yore.Var.__new__(yore.Var), len]

        def objects():
            game = yore.Timeline()
            next = game.step().__enter__()
            next.spawn(yore.Ent(health=1))
            made = [yore.World(), next, next[yore.Id(1)], next.query(health), iter(next.query(health)), next.rng()]
            made += [health, yore.Id(1), yore.Grid(2, 3, 0), yore.Schema(), yore.Keep.all(), yore.Timeline()]
            return made + [type(each).__new__(type(each)) for each in made]

        calls = 0
        for index, sample in enumerate(objects()):
            for method in set(dir(type(sample))) - set(dir(object)) - {"open"} | {"__init__", "__repr__", "__reduce__"}:
                target = objects()[index]
                for count in range(3):
                    for arguments in itertools.product(things, repeat=count):
                        calls += 1
                        try:
                            getattr(target, method)(*arguments)
                        except Exception:
                            pass
        print(calls)
        """
    done = run_python(program)

    assert (done.returncode, done.stderr) == (0, "")
    assert int(done.stdout) > 10_000


def test_playing_leaks_no_python_object() -> None:
    bag = yore.Var("bag", dict[str, list[yore.Int2]])

    def play() -> None:
        game = arena(yore.Timeline(schema=yore.Schema().check(health, "fine", lambda hp: True)))
        game.on_commit(lambda commit: None)
        with game.step(because="turn") as next, next.because("inner", ORC):
            next.set(ORC, bag, {"a": [yore.Int2(1000, 2)]})
            next.emit(noise, next.rng().below(5000))
            ids, hp = next.query(health).columns()
            next.set_column(ids, health, hp)
            for use in (lambda: next.at(HERO, bag), lambda: next.set(HERO, name, 5), lambda: yore.Id(-1)):  # type: ignore[misc]
                with pytest.raises(yore.Error):
                    use()
        repr((list(game.world.query(bag)), game.world[ORC], game.world.changes_in_turn(2), game.world.events(noise)))

    def blocks_after(rounds: int) -> int:
        for _ in range(rounds):
            play()
        gc.collect()
        sys._clear_type_cache()  # It holds the names of attributes that were looked up.
        return sys.getallocatedblocks()

    warm = blocks_after(300)
    assert blocks_after(300) - warm < 100
