import gc
import io
import logging
import pickle
import weakref
from pathlib import Path

import pytest
from support import HERO, ORC, arena, health, name

import yore


def hurt(game: yore.Timeline, hp: int) -> None:
    with game.step(because="hurt") as next:
        next.set(ORC, health, hp)


def test_an_autosave_resumes_with_its_undone_turns(tmp_path: Path) -> None:
    with yore.Timeline.open(tmp_path / "run.yore") as game:
        hurt(arena(game), 80)
        game.undo()
        with pytest.raises(yore.SaveFailed):
            yore.Timeline.open(tmp_path / "run.yore")

    with pytest.raises(yore.StaleHandle, match="closed"):
        game.undo()
    with yore.Timeline.open(str(tmp_path / "run.yore")) as game:
        assert (game.world.turn, game.latest, game.redo(), game.redo()) == (1, 2, True, False)
        assert game.world.get(ORC, health) == 80


def test_rest_points_and_barriers_bound_the_cursor() -> None:
    game = arena()
    game.barrier()
    hurt(game, 80)
    game.rest()
    hurt(game, 70)
    hurt(game, 60)
    last = game.world

    assert (game.rollback(), game.world.turn) == (True, 2)
    assert (game.seek(0), game.seek(1), game.undo(), game.earliest) == (False, True, False, 1)
    game.restore(last)
    assert game.world.get(ORC, health) == 60


def test_a_timeline_that_saves_seldom_saves_when_flushed_or_dropped(tmp_path: Path) -> None:
    game = arena(yore.Timeline.open(tmp_path / "run.yore", autosave_every=0))
    assert yore.load(tmp_path / "run.yore").turn == 0
    game.flush()
    hurt(game, 80)
    assert yore.load(tmp_path / "run.yore").turn == 1
    del game
    assert yore.load(tmp_path / "run.yore").turn == 2


def test_a_world_saves_to_a_path_or_a_file_with_as_much_past_as_asked(tmp_path: Path) -> None:
    game = arena()
    hurt(game, 80)
    yore.save(game.world, tmp_path / "caf\u00e9.yore", keep=yore.Keep.current())
    with open(tmp_path / "raw.yore", "wb", buffering=0) as file:
        yore.save(game.world, file)
    yore.save_json(game.world, tmp_path / "run.json")
    yore.save(game.world[ORC], tmp_path / "orc.yore")

    assert yore.load(tmp_path / "caf\u00e9.yore")[ORC].history(health) == [80]
    with open(tmp_path / "raw.yore", "rb") as saved:
        assert yore.load(saved)[ORC].history(health) == [80, 95]
    assert yore.load_json(tmp_path / "run.json").hash() == game.world.hash()
    assert yore.load_ent(tmp_path / "orc.yore").history(health) == [80, 95]
    assert pickle.loads(pickle.dumps(game.world[ORC])).values() == game.world[ORC].values()


def test_a_pickle_holds_the_save() -> None:
    world, save = arena().world, io.BytesIO()
    yore.save(world, save)

    assert save.getvalue() in pickle.dumps(world)


def test_a_bad_save_says_what_is_wrong(tmp_path: Path) -> None:
    save = io.BytesIO()
    yore.save(arena(yore.Timeline(schema=yore.Schema("caves", 5))).world, save)
    whole = save.getvalue()

    def refusal(source: Path | bytes, schema: yore.Schema | None = None) -> yore.UnreadableSave:
        with pytest.raises(yore.UnreadableSave) as raised:
            yore.load(io.BytesIO(source) if isinstance(source, bytes) else source, schema)
        error: yore.UnreadableSave = pickle.loads(pickle.dumps(raised.value))
        return error

    bad: list[Path | bytes] = [tmp_path / "none.yore", b"", b"a list of chores", whole[:-3], whole[:-1] + b"\xaa"]
    assert [refusal(each).reason for each in bad] == ["missing", "empty", "foreign", "cut", "damaged"]
    newer = refusal(whole, yore.Schema("caves", 3))
    assert (newer.reason, newer.saved_version, newer.schema_version) == ("newer_schema", 5, 3)
    with pytest.raises(TypeError, match="binary mode"):
        yore.load(io.StringIO("text"))  # type: ignore[arg-type]
    with pytest.raises(OSError, match="nowhere"):
        yore.save(yore.World(), tmp_path / "nowhere/run.yore")


def test_a_path_with_a_nul_is_refused(tmp_path: Path) -> None:
    with pytest.raises((TypeError, ValueError)):
        yore.save(yore.World(), f"{tmp_path}/a\0b")
    assert list(tmp_path.iterdir()) == []


def test_every_observer_hears_every_change_in_order_even_one_that_an_observer_makes() -> None:
    game = arena()
    heard = []

    @game.on_commit
    def heal(commit: yore.Commit) -> None:
        if commit.cause == "step" and commit.world.at(ORC, health) < 50:
            hurt(game, 50)

    game.on_commit(lambda commit: heard.append((commit.cause, commit.world.at(ORC, health), commit.names)))
    hurt(game, 10)
    game.undo()

    assert heard == [("step", 10, ("health",)), ("step", 50, ("health",)), ("undo", 10, ("health",))]


def test_what_an_observer_raises_is_logged_and_the_change_stands(caplog: pytest.LogCaptureFixture) -> None:
    game = arena()
    heard: list[yore.Commit] = []
    game.on_commit(lambda commit: commit.world.at(HERO, yore.Var("mana", int)))
    game.on_commit(heard.append)

    hurt(game, 80)

    assert (game.world.turn, len(heard)) == (2, 1)
    assert [(each.name, each.levelno) for each in caplog.records] == [("yore", logging.ERROR)]
    assert "MissingVar" in caplog.text


def test_an_observer_that_refers_to_its_timeline_does_not_keep_it_open(tmp_path: Path) -> None:
    def play() -> "weakref.ref[yore.Timeline]":
        game = yore.Timeline.open(tmp_path / "run.yore")
        game.on_commit(lambda commit: game.world.get(HERO, name))
        return weakref.ref(arena(game))

    gone = play()
    gc.collect()

    assert gone() is None
    heard: list[yore.Commit] = []
    yore.Timeline.open(tmp_path / "run.yore").on_commit(heard.append)
    assert [commit.cause for commit in heard] == ["load"]
