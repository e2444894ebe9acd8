"""`Game`, replays, inputs, `playtest` and `balance`."""

import pickle
import random
from dataclasses import dataclass
from pathlib import Path
from typing import assert_type

import pytest
from support import HERO, arena, health

import yore
from yore import GLOBAL, Draft, Game, World

gold = yore.Var("gold", int)


@dataclass(frozen=True)
class Earn:
    amount: int


@dataclass(frozen=True)
class Spend:
    amount: int


def trade(next: Draft, command: Earn | Spend) -> None:
    if command.amount == 0:
        next.cancel()
    next.because("trade")
    next.set(
        GLOBAL, gold, next.get(GLOBAL, gold, 0) + (command.amount if isinstance(command, Earn) else -command.amount)
    )


shop = Game(Earn | Spend, trade, schema=yore.Schema("shop"))


def offers(world: World) -> list[Earn | Spend]:
    return [Earn(3), Spend(2)] if world.get(GLOBAL, gold, 0) > 0 else [Earn(3)]


def test_a_run_autosaves_undoes_and_replays(tmp_path: Path) -> None:
    with shop.open(tmp_path / "run.yore", seed=4) as line:
        assert [shop.step(line, command) for command in (Earn(5), Spend(0), Spend(9))] == [True, False, True]
        line.undo()
    with shop.open(tmp_path / "run.yore") as line:
        shop.step(line, Spend(1))
        yore.save(yore.replay_of(line.world), tmp_path / "run.replay")
    replay = yore.load_replay(tmp_path / "run.replay")

    assert (replay.game, replay.seed, len(replay.hashes)) == ("shop", 4, 3)
    assert assert_type(shop.commands(replay), list[Earn | Spend]) == [Earn(5), Spend(1)]
    assert shop.check(replay) and shop.check(replay).world.at(GLOBAL, gold) == 4
    with pytest.raises(yore.TypeMismatch, match="a command"):
        shop.after(shop.start(), "buy")  # type: ignore[arg-type]


def test_a_check_names_what_changed_rules_do_differently() -> None:
    world = shop.after(shop.start(), Earn(5))
    taxed: Game[Earn | Spend] = Game(Earn | Spend, lambda next, _: trade(next, Earn(4)), schema=yore.Schema("shop"))

    check = taxed.check(yore.replay_of(world), world)

    assert (bool(check), check.turn) == (False, 2)
    assert check.divergences == [(("value", GLOBAL, "gold", 5, 4), "trade", "trade")]
    assert "gold" in str(check)


def test_inputs_are_recorded_and_given_again() -> None:
    bones, prices = yore.Input("bones", World), yore.Input("prices", dict[str, int])

    def play(next: Draft, item: str) -> None:
        next.set(GLOBAL, gold, prices.at(next)[item])
        if bones.changed(next):
            next.adopt(bones.at(next))

    game = Game(str, play, inputs=[bones, prices])
    first = game.start(1, [prices({"axe": 7})])
    world = game.after(first, "axe", [bones(arena().world)])
    replay = yore.replay_of(pickle.loads(pickle.dumps(world)))

    assert (world.at(GLOBAL, gold), world.at(HERO, health), bones.get(first)) == (7, 100, None)
    assert game.after(game.start(1, replay.inputs_at(1)), "axe", replay.inputs_at(2)).hash() == world.hash()
    assert game.check(replay)
    assert yore.playtest(game, lambda _: ["bow"], inputs_with=lambda _, item: [prices({item: 1})], runs=2, turns=3)
    with pytest.raises(yore.MissingVar, match="prices"):
        game.after(game.start(), "axe")


def test_a_playtest_shrinks_a_broken_invariant() -> None:
    report = yore.playtest(shop, offers, invariants={"solvent": lambda world: world.get(GLOBAL, gold, 0) >= 0})

    assert report.failure is not None and report.world is not None and report.replay is not None
    assert (report.failure.invariant, report.failure.variable, report.failure.cause) == ("solvent", "gold", "trade")
    assert report.commands == shop.commands(report.replay) == [Earn(3), Spend(2), Spend(2)]
    assert report.world.at(GLOBAL, gold) == -1
    assert yore.playtest(shop, offers, runs=3, turns=10).turns == 30


def test_a_playtest_reports_an_exception_and_state_outside_the_world() -> None:
    crashing = Game(int, lambda next, n: 1 // n)
    careless = Game(int, lambda next, n: next.set(GLOBAL, gold, random.getrandbits(30)))

    crash = yore.playtest(crashing, lambda world: range(3))
    drift = yore.playtest(careless, lambda world: [1], turns=3, shrink_turns=50)

    assert (crash.commands, "ZeroDivisionError" in str(crash)) == ([0], True)
    assert drift.failure is not None and drift.failure.check == "played_twice"


def test_balance_runs_are_tallied_sharded_and_compared() -> None:
    def tallied(wage: int, shard: tuple[int, int] = (1, 1)) -> yore.BalanceReport:
        return yore.balance(
            shop,
            bot=lambda world, rng: Earn(wage + rng.below(2)) if world.turn == 1 else None,
            measures={"gold": lambda world: world.at(GLOBAL, gold), "mood": lambda _: "glad", "no": lambda _: None},
            runs=40,
            shard=shard,
        )

    low, high = tallied(1), tallied(11)
    mean = low["gold"].mean

    assert mean is not None and 1 < mean.low < mean.value < mean.high < 2
    assert low["mood"].rows["glad"].runs == 40
    assert yore.combine(pickle.loads(pickle.dumps(tallied(1, (n, 2)))) for n in (1, 2)) == low
    change = next(row for row in yore.compare(low, high).rows if (row.measure, row.outcome) == ("gold", None))
    assert (change.change.value, change.significant) == (10, True)
    assert "glad" in str(low) and "glad" in low.csv() and len(low.runs_csv().splitlines()) == 41
