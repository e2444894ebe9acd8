import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, run_python
from test_docs import examples_of

import yore

EXAMPLES = ROOT / "python/examples"
sys.path.append(str(EXAMPLES))

import rogue  # noqa: E402
from rogue import HERO, game, health, inside, place  # noqa: E402

EAST = yore.Int2(1, 0)


def beside_the_hero(ent: yore.Ent, tile: str = ".") -> yore.Timeline:
    """A new game with nothing else in the cave."""
    timeline = game.timeline()
    with timeline.step() as next:
        here = next.at(HERO, place)
        for id in next.query(place).ids()[1:]:
            next.destroy(id)
        next.update(here.level, rogue.tiles, lambda cave: cave.with_cell(here.cell + EAST, tile))
        id = next.spawn(ent.extend(place, here + EAST))
        if ent.has(rogue.delay):
            rogue.clock.schedule(next, id, ent.at(rogue.delay))
    return timeline


def test_the_page_is_the_whole_program_and_its_playtest_passes() -> None:
    *program, playtest = examples_of("python-tutorial.md")
    source = (EXAMPLES / "rogue.py").read_text("utf-8")

    done = run_python("import sys\nsys.dont_write_bytecode = True\nsys.path.append(sys.argv[1])\n" + playtest, EXAMPLES)

    assert "".join(program).split() == source[source.index("import curses") :].split()
    assert (done.returncode, done.stderr) == (0, "")


def test_a_wall_and_an_empty_bag_cost_no_turn() -> None:
    timeline = beside_the_hero(rogue.POTION, "#")

    assert [game.step(timeline, EAST), game.step(timeline, rogue.Drink())] == [False, False]


def test_a_potion_is_taken_and_drunk() -> None:
    timeline = beside_the_hero(rogue.POTION)
    game.step(timeline, EAST)
    assert "Potions 1" in rogue.picture(timeline.world)[18]
    with timeline.step() as next:
        next.set(HERO, health, 5)
    game.step(timeline, rogue.Drink())

    assert (timeline.world.at(HERO, health), timeline.world.linked_to(HERO, inside)) == (15, [])


def test_the_stairs_leave_the_old_level_behind() -> None:
    timeline = beside_the_hero(yore.Ent(solid=False), ">")
    old = timeline.world.at(HERO, place).level
    game.step(timeline, EAST)

    assert "Depth 2" in rogue.picture(timeline.world)[18]
    assert (old in timeline.world, timeline.world.linked_to(old, place)) == (False, [])


@pytest.mark.parametrize("monster, blows", [(0, 4), (1, 8), (2, 2)])
def test_monsters_strike_at_their_own_speeds(monster: int, blows: int) -> None:
    timeline = beside_the_hero(rogue.MONSTERS[monster])
    for _ in range(4):
        game.step(timeline, rogue.KEYS["."])

    struck = [change for change in timeline.world[HERO].changes(health) if change.cause == "a blow"]
    assert blows - 1 <= len(struck) <= blows  # The hero wins a tie on the last tick, or loses it.


def test_a_run_in_a_terminal_is_saved_resumed_and_undone(tmp_path: Path) -> None:
    def turn_after(keys: bytes) -> int:
        ours, theirs = pty.openpty()
        os.write(ours, keys + b"q\n")
        command = [sys.executable, str(EXAMPLES / "rogue.py"), str(tmp_path / "run.yore")]
        subprocess.run(command, stdin=theirs, stdout=theirs, env=os.environ | {"TERM": "vt100"}, timeout=60, check=True)
        os.close(ours)
        os.close(theirs)
        return yore.load(tmp_path / "run.yore").turn

    assert [turn_after(keys) for keys in (b"...", b"uu", b"r", b"uuuuu")] == [4, 2, 3, 1]
