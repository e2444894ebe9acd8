import enum
import io
from collections.abc import Callable
from dataclasses import dataclass

import pytest
from support import HERO, ORC, RAT, arena, health, name, player, position

import yore
from yore import Int2, Schema, Var


def strict() -> Schema:
    return Schema(mode="strict").declare(health, name, position, player)


@pytest.mark.parametrize(
    ("schema", "var", "value", "message"),
    [
        (strict().range(health, 0, 100), health, 101, '"health" of entity 2 must be from 0 to 100, but is 101'),
        (strict().range(position, Int2(0, 0), Int2(5, 5)), position, (1, 6), r"must be from \(0, 0\) to \(5, 5\)"),
        (strict().check(name, "filled in", len), name, "", "must be filled in"),
        (strict().kind(player, Var("mana", int)).declare(player), player, True, 'so it needs "mana"'),
        (strict(), Var("helth", int), 1, 'did you mean "health"'),
    ],
)
def test_a_strict_schema_rolls_a_bad_step_back(schema: Schema, var: Var[object], value: object, message: str) -> None:
    game = yore.Timeline(arena().world, schema=schema)

    with pytest.raises(yore.SchemaViolation, match=message), game.step() as next:
        next.set(ORC, var, value)

    assert game.world.turn == 1


def test_an_open_schema_logs_a_broken_rule_once(caplog: pytest.LogCaptureFixture) -> None:
    game = arena(yore.Timeline(schema=Schema().range(health, 0, 100)))
    for _ in range(2):
        with game.step() as next:
            next.set(ORC, health, -1)

    message = '"health" of entity 2 must be from 0 to 100, but is -1'
    assert [(record.name, record.getMessage()) for record in caplog.records] == [("yore", message)]
    assert yore.violations(game.world) == [message]


def test_a_kind_is_given_its_defaults() -> None:
    mana = Var("mana", int)
    world = arena(yore.Timeline(schema=Schema().kind(player, mana).default_value(mana, 10))).world

    assert (world.get(HERO, mana), world.get(ORC, mana), world.get_or_default(ORC, mana)) == (10, None, 10)


def test_a_schema_says_what_goes_into_a_save() -> None:
    game = arena(yore.Timeline(schema=Schema().transient(name).keep(health, yore.Keep.current())))
    with game.step() as next:
        next.set(ORC, health, 80)
    loaded = reloaded(game.world, None)

    assert (loaded.get(ORC, name), loaded[ORC].history(health)) == (None, [80])


def test_a_slip_in_a_schema_is_named() -> None:
    with pytest.raises(yore.Error, match='did you mean "strict"'):
        Schema(mode="strikt")  # type: ignore[arg-type]
    with pytest.raises(yore.Error, match="swap the bounds"):
        Schema().range(health, 5, 0)
    with pytest.raises(yore.TypeMismatch, match="use check"):
        Schema().range(Var("bag", list[str]), [], [])
    with pytest.raises(yore.TypeMismatch, match="cannot merge"):
        Schema().merge(name, "add")


@pytest.mark.parametrize(
    ("policy", "merged"),
    [("add", 75), ("min", 80), ("max", 90), ("priority", 90), (lambda base, a, b: base + a + b, 265), (None, None)],
)
def test_forks_merge_by_the_variables_policy(policy: Callable[..., int] | None, merged: int | None) -> None:
    base = arena(yore.Timeline(schema=Schema().merge(health, policy) if policy else None)).world
    forks = [yore.Timeline(base), yore.Timeline(base)]
    for fork, hp in zip(forks, (90, 80), strict=True):
        with fork.step() as next:
            next.set(ORC, health, hp)

    if merged is None:
        with pytest.raises(yore.Conflict):
            yore.merge(base, forks[0].world, forks[1].world)
    else:
        assert yore.merge(base, forks[0].world, forks[1].world).get(ORC, health) == merged


def reloaded(world: yore.World, schema: Schema | None) -> yore.World:
    save = io.BytesIO()
    yore.save(world, save)
    return yore.load(io.BytesIO(save.getvalue()), schema)


def migrated(world: yore.World, step: Callable[[yore.Migration], object]) -> yore.World:
    return reloaded(world, Schema("", 1).migration(0, step))


def test_a_migration_changes_the_whole_history() -> None:
    game = arena()
    with game.step() as next:
        next.set(ORC, health, 80)
    vigour, label, marked = Var("vigour", float), Var("label", str), Var("marked", bool)

    def step(old: yore.Migration) -> None:
        old.rename("health", "vigour")
        old.retype(vigour, int, lambda hp: hp / 100)
        old.derive({"name": str, "position": Int2}, label, lambda called, at: at and f"{called} at {at.x}")
        old.drop("name")
        old.edit(lambda next: next.set(RAT, marked, True))

    world = migrated(game.world, step)

    assert world[ORC].history(vigour) == [0.8, 0.95]
    assert list(world.query(label)) == [(HERO, "hero at 0"), (ORC, "orc at 3")]
    assert world[RAT].values() == {"marked": True, "vigour": 0.05}
    assert world[RAT].changes(marked)[0].cause == "migration"


class Side(enum.Enum):
    ORCS = 1
    ELVES = 2


@dataclass(frozen=True)
class Badge:
    side: Side
    rank: int


def test_a_migration_edits_structs_and_enums_by_name() -> None:
    old_var = Var("badge", yore.SavedType("Medal{team:Side(ORCS,ELFS),rank:i32,shine:f64}"))
    badge = Var("badge", Badge)
    game = arena()
    with game.step() as next:
        next.set(ORC, old_var, yore.Record("Medal", {"team": "ELFS", "rank": 2, "shine": 0.5}))

    def step(old: yore.Migration) -> None:
        old.rename_type("Medal", "Badge")
        old.rename_member("Badge", "team", "side")
        old.drop_member("Badge", "shine")
        old.rename_enumerator("Side", "ELFS", "ELVES")
        old.use(badge)

    assert migrated(game.world, step).get(ORC, badge) == Badge(Side.ELVES, 2)


def test_what_a_migration_raises_is_the_cause_of_the_refusal() -> None:
    steps: list[Callable[[yore.Migration], object]] = [
        lambda old: 1 // 0,
        lambda old: old.retype(Var("health", float), int, lambda hp: hp / 0),
        lambda old: old.edit(lambda next: 1 // 0),
    ]
    for step in steps:
        with pytest.raises(yore.UnreadableSave, match="from version 0 to 1 threw: ZeroDivisionError") as raised:
            migrated(arena().world, step)

        assert raised.value.reason == "migration"
        assert isinstance(raised.value.__cause__, ZeroDivisionError)
