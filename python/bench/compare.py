"""Times yore beside tcod-ecs and esper in one run, and prints the table of docs/python.md.

usage: python python/bench/compare.py [ACTORS]
A peer that cannot be imported is left out.
"""

import importlib
import statistics
import sys
import time

from rules import TURNS_KEPT, Row, Work

SIDES = {"yore": ("yore_game", "YoreGame"), "tcod-ecs": ("tcod_game", "TcodGame"), "esper": ("esper_game", "EsperGame")}
ROUNDS = 9
SECONDS_PER_ROUND = 0.02
TURNS_BEFORE_TIMING = 2 * TURNS_KEPT


def seconds_for(work: Work, times: int) -> float:
    start = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - start) / times


def times_for(work: Work) -> int:
    """How many calls fill a round. Finding that out warms it up."""
    work()
    times = 1
    while seconds_for(work, times) * times < SECONDS_PER_ROUND:
        times *= 2
    return times


def measure(sides: dict[str, Work]) -> dict[str, float]:
    """The sides take turns, so that a busy moment falls on all of them."""
    times = {side: times_for(work) for side, work in sides.items()}
    rounds = [{side: seconds_for(work, times[side]) for side, work in sides.items()} for _ in range(ROUNDS)]
    return {side: statistics.median(each[side] for each in rounds) for side in sides}


def shown(seconds: float) -> str:
    scale, unit = (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs") if seconds >= 1e-6 else (1e9, "ns")
    return f"{seconds * scale:.3g} {unit}"


def sides_of(actors: int) -> dict[str, dict[Row, Work]]:
    """Each plays until its history is full and most actors have been replaced, and all must reach one state."""
    sides, states = {}, []
    for side, (module_name, class_name) in SIDES.items():
        try:
            module = importlib.import_module(module_name)
        except ImportError as error:
            print(f"{side} is left out: {error}", file=sys.stderr)
            continue
        game = getattr(module, class_name)(actors)
        for _ in range(TURNS_BEFORE_TIMING):
            game.play()
        states.append(game.state())
        if states[-1] != states[0]:
            sys.exit(f"{side} played to another state")
        sides[side] = module.rows(game, actors)
    return sides


def main(actors: int) -> None:
    sides = sides_of(actors)
    print(f"| {actors:,} actors |", " | ".join(sides), "|")
    print("|---" * (len(sides) + 1) + "|")
    for row in Row:
        taken = measure({side: rows[row] for side, rows in sides.items() if row in rows})
        own = taken.pop("yore")
        peers = [f"{shown(taken[side])}, {taken[side] / own:,.1f}×" if side in taken else "" for side in sides]
        print(f"| {row.value} | {' | '.join([shown(own), *peers[1:]])} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)
