import random

import pytest
from support import HERO, ORC, RAT, arena, health, name, player, position

import yore
from yore import Id, Int2, Var


def test_a_query_gives_rows_in_order_of_id() -> None:
    world = arena().world

    assert list(world.query(name, health)) == [(HERO, "hero", 100), (ORC, "orc", 95), (RAT, "rat", 5)]
    assert list(world.query(yore.maybe(position))) == [(HERO, (0, 0)), (ORC, (3, 4)), (RAT, None)]
    assert list(world.query(health).having(position).without(player)) == [(ORC, 95)]
    assert world.query().where(name, "rat").ids() == world.where(name, "rat") == [RAT]
    assert (len(world.query(position)), bool(world.query(player)), bool(world.query(Var("no", int)))) == (
        2,
        True,
        False,
    )


def test_changed_keeps_what_the_latest_turn_wrote() -> None:
    game = arena()
    with game.step() as next:
        next.set(RAT, health, 4)
        assert next.query().changed(health).ids() == [RAT]
        next.erase(ORC, health)

    assert game.world.query().changed(health).ids() == [ORC, RAT]


@pytest.mark.parametrize("indexed", [False, True])
def test_places_are_found_by_value_box_and_distance(indexed: bool) -> None:
    at = Var("at", yore.Location)
    game = arena(yore.Timeline(schema=yore.Schema().index(position).index(at) if indexed else None))
    with game.step() as next:
        next.set(ORC, at, yore.Location(HERO, Int2(1, 1)))
        next.set(RAT, at, yore.Location(ORC, Int2(1, 1)))
    world = game.world

    assert world.where(position, Int2(3, 4)) == world.within(position, (1, 1), (9, 9)) == [ORC]
    assert (world.around(position, (0, 0), 4), world.around(position, (0, 0), 5)) == ([HERO], [HERO, ORC])
    assert world.query().on(at, ORC).ids() == world.around(at, yore.Location(ORC, Int2(0, 0)), 2) == [RAT]
    with pytest.raises(yore.TypeMismatch, match="no Int2"):
        world.around(health, (0, 0), 1)  # type: ignore[arg-type]


@pytest.mark.parametrize("seed", range(6))
def test_a_loop_over_a_draft_sees_its_own_writes_as_a_plain_model_does(seed: int) -> None:
    dice = random.Random(seed)
    a, b, team = Var("a", int), Var("b", tuple[int, str]), Var("team", tuple[yore.U8, int])
    game = yore.Timeline(schema=yore.Schema().index(team) if seed % 2 else None)
    model: dict[Id, dict[str, object]] = {}

    def write(next: yore.Draft) -> None:
        id = dice.choice(list(model))
        var, value = dice.choice([(a, dice.randrange(9)), (b, (1, "x")), (team, (1, dice.randrange(2)))])
        roll = dice.random()
        if roll < 0.05:
            next.destroy(id)
            del model[id]
            model[next.spawn()] = {}
        elif roll < 0.25:
            next.erase(id, var)  # type: ignore[arg-type]
            model[id].pop(var.name, None)  # type: ignore[attr-defined]
        else:
            next.set(id, var, value)  # type: ignore[call-overload]
            model[id][var.name] = value  # type: ignore[attr-defined]

    with game.step() as next:
        spawned = [next.spawn() for _ in range(9000)]
        model |= {id: {} for id in dice.sample(spawned, 300)}
        for _ in range(900):
            write(next)

        def expected() -> "object":
            for id in sorted(model):
                values = model.get(id, {})
                if "a" in values and "b" not in values and values.get("team") == (1, 1):
                    yield id, values["a"]

        rows = 0
        for row, wanted in zip(next.query(a).without(b).where(team, (1, 1)), expected(), strict=True):  # type: ignore[call-overload]
            assert row == wanted
            rows += 1
            for _ in range(20):
                write(next)

    assert rows > 10
    assert list(game.world.query(a).without(b).where(team, (1, 1))) == list(expected())  # type: ignore[call-overload]


def test_the_past_can_be_read_until_it_is_pruned() -> None:
    game = arena(yore.Timeline(keep=yore.Keep.turns(2).except_for(name, yore.Keep.all())))
    for hp in (90, 80, 70, 60):
        with game.step() as next:
            next.set(ORC, health, hp)
    world = game.world

    assert (world.get_as_of(ORC, health, 3), world.as_of(4).get(ORC, health), game.earliest) == (80, 70, 3)
    assert [(change.value, change.pruned) for change in world[ORC].changes(health)] == [
        (60, False),
        (70, False),
        (80, True),
    ]
    with pytest.raises(yore.Pruned, match=r"keep more with yore\.Keep"):
        world.get_as_of(ORC, health, 1)
    assert world.pruned(yore.Keep.current())[ORC].history(health) == [60]


def test_a_turn_and_a_difference_can_be_listed() -> None:
    game = arena()
    before = game.world
    with game.step(because="bite") as next:
        next.set(HERO, health, 99)
        next.because("birth")
        bat = next.spawn()

    assert [(each.cause, each.id, each.var, each.before, each.value) for each in game.world.changes_in_turn(2)] == [
        ("bite", HERO, health, 100, 99),
        ("birth", bat, None, None, yore.Tag()),
    ]
    assert yore.diff(before, game.world) == [("value", HERO, "health", 100, 99), ("spawned", bat, "", None, None)]
    assert [var.name for var in before.variables()] == ["health", "name", "player", "position"]
    with pytest.raises(yore.MissingVar, match='did you mean "health"'):
        before.var("helth")


def test_events_last_one_turn_under_any_number_of_causes() -> None:
    noise = yore.Event("noise", tuple[int, str])
    game = arena()
    with game.step() as next:
        for n in range(100):
            next.because(f"cause {n // 2}")
            next.emit(noise, (n, "bang"))
        assert len(next.events(noise)) == 100
    with game.step() as next:
        with pytest.raises(yore.TypeMismatch, match='the event "noise"'):
            next.emit(noise, "bang")  # type: ignore[misc]

    assert game.world.events(noise) == []
    assert game.world.events(noise, turn=2) == [(n, "bang") for n in range(100)]


def test_a_random_stream_undoes_with_the_world() -> None:
    game = yore.Timeline(seed=7)

    def roll() -> list[int]:
        with game.step() as next:
            return [next.rng("loot").below(1000) for _ in range(5)]

    first, second = roll(), roll()
    game.undo()

    assert roll() == second != first
    with game.step() as next:
        with pytest.raises(TypeError, match="whose order is fixed"):
            next.rng().pick({"a", "b"})  # type: ignore[arg-type]
        with pytest.raises(yore.Error, match="at least one item"):
            next.rng().pick([])
        with pytest.raises(yore.Error, match="at least 1"):
            next.rng().below(0)
