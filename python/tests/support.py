"""What several test files share."""

import subprocess
import sys
import textwrap
from pathlib import Path
from typing import Any

import yore

ROOT = Path(__file__).resolve().parents[2]
GOLDEN = ROOT / "tests/golden"

health = yore.Var("health", int)
name = yore.Var("name", str)
position = yore.Var("position", yore.Int2)
player = yore.Var("player", yore.Tag)

HERO, ORC, RAT = yore.Id(1), yore.Id(2), yore.Id(3)


def arena(game: yore.Timeline | None = None) -> yore.Timeline:
    """Turn 1, with a hero, an orc and a rat."""
    game = game or yore.Timeline()
    with game.step(because="a new game") as next:
        next.spawn(yore.Ent(health=100, name="hero", position=(0, 0), player=True))
        next.spawn(yore.Ent(health=95, name="orc", position=(3, 4)))
        next.spawn(yore.Ent(health=5, name="rat"))
    return game


def holding(var: yore.Var[Any], value: object) -> yore.World:
    """A world whose one value is this, on `GLOBAL`."""
    game = yore.Timeline()
    with game.step() as next:
        next.set(yore.GLOBAL, var, value)
    return game.world


def run_python(program: str, *arguments: object) -> subprocess.CompletedProcess[str]:
    """In an interpreter of its own."""
    command = [sys.executable, "-X", "dev", "-c", textwrap.dedent(program), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
