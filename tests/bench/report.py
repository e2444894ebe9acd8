"""Writes the tables of docs/performance.md and of the README from the benchmark's output: report.py OUTPUT.

With no argument it prints the pattern that makes the benchmark run only the rows that the tables show.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
ACTORS = ("50", "2000", "50000")
TWO = ACTORS[:2]
LINKED = ("2000", "200000")
UNITS = ("30", "300", "")
FRESH = ("100", "2000", "100000")
CHURNED = tuple(f"{size} churned" for size in FRESH)


class Line(NamedTuple):
    """A line of a table. Its cells are the benchmark's rows "NAME, SIZE" against a peer that starts with `peer`."""

    label: str
    against: str
    name: str
    sizes: tuple[str, ...]
    peer: str = ""


JOBS = [
    Line("a long game: 50, 2,000 and 50,000 actors", "EnTT with an undo ring", "a long game", ACTORS),
    Line("the same through `Movement::move`", "yore with `where` and `set`", "a long game through Movement", ACTORS),
    Line("saving that game's world", "a Boost snapshot of EnTT", "saving a long game", ACTORS),
    Line("loading it", "the same", "loading a long game", ACTORS),
    Line("a tree search: 30 and 300 units", "vectors, copied and hashed", "a tree search", UNITS, "a struct"),
    Line("the same", "the same, with bytes hashed by XXH3", "a tree search", UNITS, "the same"),
    Line(
        "all move at once by `settle`: 100, 2,000 and 100,000",
        "EnTT, a hash grid and an undo log",
        "a whole roguelike turn with settle",
        FRESH,
    ),
    Line("the same by `Movement`", "the same", "a whole roguelike turn with Movement", FRESH),
]
CALLS = [
    Line("`get`", "`try_get`", "random read, struct", FRESH),
    Line("`get`, churned", "`try_get`", "random read, struct", CHURNED),
    Line("`get` of a string", "`try_get`", "random read, string", FRESH),
    Line("a read through `world[id]`", "`try_get`", "random read through world[id], struct", FRESH),
    Line("a read through `game.world()`", "`try_get`", "random read through game.world(), struct", FRESH),
    Line("a read by name", "a read by `Var`", "read by name, struct", FRESH),
    Line("a query of one variable, churned", "a view", "scan of 1, struct", CHURNED, "view"),
    Line("a query of two", "a view", "scan of 2, struct", FRESH, "view"),
    Line("a query of two, churned", "a view", "scan of 2, struct", CHURNED, "view"),
    Line("the same", "an owning group", "scan of 2, struct", CHURNED, "owning"),
    Line("`where`, and a step", "`unordered_multimap`", "where and a step", FRESH),
    Line("`update_all`", "an undo log", "write everything, struct", FRESH),
    Line("the same, keeping two turns", "a ring of undo logs", "write everything, keeping 2 turns, struct", FRESH),
    Line("`set` in a query loop", "an undo log", "write everything as a for loop, struct", FRESH),
    Line("the same with strings", "an undo log", "write everything as a for loop, string", FRESH),
    Line("a turn that sets 1%", "an undo log", "write 1%, struct", FRESH, "undo log"),
    Line("the same through `Ent`", "an undo log", "write 1% through Ent, struct", FRESH),
    Line("spawning and destroying", "an undo log", "spawn and destroy, struct", FRESH),
    Line("a fork and 8 writes", "copying the registry", "fork and 8 writes, struct", FRESH),
]
FEATURES = [
    Line("moving an item to another bag: 2,000 and 200,000", "EnTT with lists", "links: move an item", LINKED),
    Line("cloning and destroying a pack of 20", "the same", "links: clone and destroy a pack of 20", LINKED),
    Line("weighing that pack", "the same", "links: weigh a pack of 20", LINKED),
    Line(
        "a turn with 100 levels frozen: 50 and 2,000 actors", "yore with 1 frozen", "a turn with 100 levels frozen", TWO
    ),
    Line(
        "the same where the levels' ids are mingled", "the same", "a turn with 100 levels frozen and ids mingled", TWO
    ),
    Line("walking on one level", "EnTT, a grid and an undo ring", "a walk on one level of 101", TWO),
    Line(
        "the clock: 100 and 100,000", "`std::set`, an undo ring", "advance and schedule", ("100", "100000"), "std::set"
    ),
    Line("loading prefabs and a mod: 1,000 and 10,000", "nlohmann/json", "load prefabs and a mod", ("1000", "10000")),
    Line("`rebalance`: 2,000 and 100,000", "a loop with an undo log", "rebalance", ("2000", "100000")),
    Line("`adjudicate`: 100 and 100,000", "guess and check", "adjudicate orders", ("100", "100000")),
    Line("resolving bodies of 2 by 2", "a hash map, repeated", "resolve bodies of 2 by 2", ("100", "100000")),
    Line("resolving sweeps of 4 cells", "the same for each step", "resolve sweeps of 4 cells", ("100", "100000")),
    Line("resolving shoves of 3 crates", "a hash map, one at a time", "resolve shoves of 3 crates", ("100", "100000")),
]
FIGURES = [
    "memory of a long game, with its history, 50",
    "memory of a long game, with its history, 2000",
    "memory of a long game, with its history, 50000",
    "memory per change of an 8-byte value",
    "compiling reads, writes and a query of three types, -O2",
    "balance runs on two cores",
    "a million autosaved turns: longest pause, all history kept",
    "a million autosaved turns: longest pause, 100 turns kept",
]

Cells = list[list[str]]


def table(headings: list[str], words: int, lines: Cells) -> str:
    """The first `words` columns are text, and the rest numbers."""
    rule = ["---"] * words + ["--:"] * (len(headings) - words)
    return "".join("| " + " | ".join(line) + " |\n" for line in [headings, rule, *lines])


def ratio(output: Cells, name: str, peer: str) -> str:
    value = float(next(row[4] for row in output if row[0] == name and row[1].startswith(peer)))
    text = f"{value:,.0f}×" if value >= 10 else f"{value:.1f}×" if value >= 1 else f"{value:.2f}×"
    return f"**{text}**" if value < 1 else text


def ratios(output: Cells, lines: list[Line], sizes: list[str]) -> str:
    def cells(line: Line) -> Iterator[str]:
        return (ratio(output, f"{line.name}, {size}", line.peer) if size else "" for size in line.sizes)

    return table(["work", "against", *sizes], 2, [[line.label, line.against, *cells(line)] for line in lines])


def fill(page: Path, name: str, text: str) -> None:
    before, start, rest = page.read_text(encoding="utf-8").partition(f"<!-- {name} -->\n")
    _, end, after = rest.partition(f"<!-- end of {name} -->\n")
    page.write_text(f"{before}{start}\n{text}\n{end}{after}", encoding="utf-8")


def main() -> None:
    if len(sys.argv) < 2:
        names = [f"{line.name}, {size}" for line in JOBS + CALLS + FEATURES for size in line.sizes if size] + FIGURES
        print("^(" + "|".join(re.sub(r"([][().])", r"\\\1", name) for name in dict.fromkeys(names)) + ")$")
        return
    text = Path(sys.argv[1]).read_text(encoding="utf-8")
    output = [[cell.strip() for cell in line.split("|")[1:-1]] for line in text.splitlines() if line.startswith("|")]
    page = ROOT / "docs/performance.md"
    jobs = ratios(output, JOBS, ["small", "medium", "large"])
    fill(page, "whole jobs", jobs)
    fill(ROOT / "README.md", "whole jobs", jobs)
    fill(page, "single calls", ratios(output, CALLS, ["100", "2,000", "100,000"]))
    fill(page, "features", ratios(output, FEATURES, ["small", "large"]))
    figures = [next(row[:2] for row in output if row[0] == name) for name in FIGURES]
    fill(page, "figures", table(["figure", "measured"], 2, figures))


main()
