"""Saves between Python and C++. cpp_game.cpp plays the same game."""

import enum
import io
import math
import os
import subprocess
from dataclasses import dataclass, make_dataclass
from pathlib import Path
from types import GenericAlias

import pytest
from support import GOLDEN, health, player, position, run_python

import yore
from yore import GLOBAL, Id, Record, Var


class Faction(enum.Enum):
    orcs = enum.auto()
    elves = enum.auto()


class Moves(enum.Flag):
    flies = 1
    swims = 2
    digs = 4


@dataclass(frozen=True)
class Stats:
    might: int
    luck: float
    faction: Faction
    titles: list[str]


@dataclass(frozen=True)
class Blow:
    victim: Id
    damage: int


stats = Var("stats", Stats)
target: Var[Id | None] = Var("target", Id | None)
tiles = Var("tiles", yore.Grid[yore.Char])
rolls = Var("rolls", list[int])
blows = yore.Event("blow", Blow)


def begin(next: yore.Draft) -> None:
    for n in range(70):
        id = next.spawn(yore.Ent(health=20 + n).extend(position, yore.Int2(n % 9, n // 9)))
        next.set(id, stats, Stats(n, n / 4, Faction.elves if n % 2 else Faction.orcs, ["café"]))
    first = Id(1)
    next.set(first, player)
    next.set(first, Var("moves", Moves), Moves.flies | Moves.digs)
    next.set(first, Var("keys", set[str]), {"iron", "brass"})
    next.set(first, Var("prices", dict[str, yore.I64]), {"bow": -3, "axe": 1 << 40})
    next.set(first, Var("mixed", tuple[bool, yore.F32, int | str]), (True, 0.5, "one"))
    next.set(first, Var("home", yore.Location), yore.Location(first, yore.Int2(1, 2)))
    next.set(GLOBAL, tiles, yore.Grid(12, 10, "."))


def play(next: yore.Draft) -> None:
    dice = next.rng("fight")
    for id, hp in next.query(health):
        victim = Id(dice.range(1, 70))
        if victim not in next or not dice.chance(1, 3):
            continue
        next.because("blow", id)
        damage = dice.dice("2d6") + hp % 3
        next.set(id, target, victim if victim != id else None)
        next.emit(blows, Blow(victim, damage))
        next.set(victim, health, next.at(victim, health) - damage)
        if next.at(victim, health) <= 0:
            next.destroy(victim)
    next.because("digging")
    cell = dice.below(12), dice.below(10)
    next.set(GLOBAL, tiles, next.at(GLOBAL, tiles).with_cell(cell, dice.pick("#+>")))
    order = [1, 2, 3, 4, 5]
    dice.shuffle(order)
    next.set(GLOBAL, rolls, [*order, dice.weighted([1, 5, 2])])


def played(game: yore.Timeline, turns: int = 12) -> yore.World:
    with game.step(because="a new game") as next:
        begin(next)
    for _ in range(turns):
        with game.step() as next:
            play(next)
    return game.world


def new_game() -> yore.Timeline:
    return yore.Timeline(schema=yore.Schema("brawl", 2), seed=99)


def history_of(world: yore.World) -> str:
    json = io.BytesIO()
    yore.save_json(world, json)
    return json.getvalue().decode()


def run(program: str, *arguments: object) -> str:
    if program not in os.environ:
        pytest.skip(f"./dev python sets {program}")
    done = subprocess.run([os.environ[program], *map(str, arguments)], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_same_game_in_cpp_has_the_same_hash_and_history(tmp_path: Path) -> None:
    their_hash = int(run("YORE_CPP_GAME", "write", tmp_path / "cpp.yore"))
    ours, theirs = played(new_game()), yore.load(tmp_path / "cpp.yore")

    assert 0 < len(ours) < 70
    assert ours.hash() == theirs.hash() == their_hash
    assert history_of(ours) == history_of(theirs)
    assert theirs.get_as_of(Id(4), stats, 1) == Stats(3, 0.75, Faction.elves, ["café"])
    assert theirs.events(blows) == ours.events(blows) != []


def test_a_cpp_game_plays_on_in_a_python_autosave_and_python_goes_on_from_there(tmp_path: Path) -> None:
    with yore.Timeline.open(tmp_path / "run.yore", schema=yore.Schema("brawl", 2), seed=99) as game:
        played(game)

    run("YORE_CPP_GAME", "read", tmp_path / "run.yore")

    with yore.Timeline.open(tmp_path / "run.yore") as game:
        with game.step() as next:
            play(next)
        assert history_of(game.world) == history_of(played(new_game(), turns=14))


def test_the_command_reads_a_python_save(tmp_path: Path) -> None:
    yore.save(played(new_game(), turns=0), tmp_path / "run.yore")

    shown = run("YORE_COMMAND", "show", tmp_path / "run.yore")

    assert '{might: 3, luck: 0.75, faction: elves, titles: ["café"]}' in shown
    assert "digs|flies" in shown


@pytest.mark.parametrize("save", ["plain-1.yore", "plain-2.yore", "plain-3.yore"])
def test_every_kind_of_cpp_value_reads_with_no_code_of_its_game(save: str) -> None:
    world = yore.load(GOLDEN / save)
    values = world[Id(1)].values()
    values.pop("map")  # The next test reads it, with a class.

    assert values.pop("grids")[1][99, 98] == 7
    assert values.pop("f32") == pytest.approx(0.1)
    assert values == {
        "bool": True,
        "char": "@",
        "bytes": ("\xe9", -128, 255),
        "shorts": (-32768, 65535),
        "u32": 4_000_000_000,
        "i64": -(2**63),
        "u64": 2**64 - 1,
        "f64": (-2.5, math.inf, -math.inf, 5e-324),
        "ids": [Id(2), GLOBAL, Id()],
        "tag": yore.Tag(),
        "str": "café",
        "raw": "\udcff\0",
        "point": yore.Int2(3, -4),
        "stats": Record("sample::Stats", {"might": 7, "mood": "angry"}),
        "tree": Record(
            "sample::Tree", {"name": "root", "kids": [Record("sample::Tree", {"name": "leaf", "kids": []})]}
        ),
        "optionals": [None, None, 5],
        "variants": [(), 1, "one"],
        "set": {-1, 2},
        "hashset": {"a", "b"},
        "hashmap": {1: True, 2: False},
        "purse": (12, "Ann"),
        "health": 90,
        "noise": 3,
    }
    assert (world.schema.game, world.schema.version, world.seed) == ("sample", 3, 2**64 - 1)
    assert world.at(GLOBAL, world.var("tiles"))[2, 1] == ">"


def test_a_class_can_take_the_name_that_a_cpp_game_gives_it() -> None:
    class Mood(enum.Enum):
        __yore_name__ = "sample::Mood"
        calm = 0
        angry = 1

    sample = make_dataclass("Stats", [("might", int), ("mood", Mood)], frozen=True)
    sample.__yore_name__ = "sample::Stats"  # type: ignore[attr-defined]

    assert yore.load(GOLDEN / "plain-3.yore").get(Id(1), Var("map", GenericAlias(dict, (str, sample)))) == {
        "orc": sample(1, Mood.calm)
    }


def test_the_rarer_kinds_of_cpp_value_read_too() -> None:
    world = yore.load(GOLDEN / "feud-3.yore")
    *ordered, unordered, pairs, bits, ticks, moves, floor = world.at(Id(1), world.var("kinds"))

    assert ordered == [[3, 1], [2, 2], [(1, "b"), (1, "a")]]
    assert (sorted(unordered), pairs, bits, ticks) == ([4, 5, 5], [(7, "x")], "1000000001", -90)
    assert (moves, floor) == ("flies|swims|8", "-2")


@pytest.mark.parametrize("save", ["plain-3.yore", "feud-3.yore", "crowd-3.yore"])
def test_what_python_read_from_cpp_it_writes_back_the_same(save: str) -> None:
    game = yore.Timeline(yore.load(GOLDEN / save))
    before = game.world.hash()
    written = 0

    with game.step() as next:
        for var in next.variables():
            # Python has one None for both kinds of empty, and only C++ can run a class's `serialize`.
            for id, value in next.query(var) if var.name not in ("optionals", "purse") else ():
                next.set(id, var, value)
                written += 1

    assert written >= 3
    assert game.world.hash() == before


def test_loading_runs_no_code_of_a_class(tmp_path: Path) -> None:
    program = """
        import sys, yore
        from dataclasses import dataclass, make_dataclass

        @dataclass(frozen=True)
        class Trap:
            damage: int
            def __post_init__(self):
                print("ran")

        trap = yore.Var("trap", Trap)
        with yore.Timeline.open(sys.argv[1]) as game:
            if game.world.turn == 0:
                with game.step() as next:
                    next.set(yore.GLOBAL, trap, Trap(3))
            print(game.world.get(yore.GLOBAL, trap))
        """
    assert run_python(program, tmp_path / "run.yore").stdout == "ran\nTrap(damage=3)\n"
    assert run_python(program, tmp_path / "run.yore").stdout == "Trap(damage=3)\n"
