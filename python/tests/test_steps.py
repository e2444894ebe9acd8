import copy
import pickle
from pathlib import Path

import pytest
from support import HERO, ORC, RAT, arena, health, name, player, position

import yore


def test_the_first_example_runs(tmp_path: Path) -> None:
    game = yore.Timeline.open(tmp_path / "run.yore")
    with game.step(because="a new game") as next:
        orc = next.spawn(yore.Ent(health=95, name="orc"))
        next.set(orc, health, 90)

    assert game.world.get(orc, health) == 90
    assert [change.value for change in game.world[orc].changes(health)] == [90, 95]
    assert game.undo()
    assert yore.load(tmp_path / "run.yore").get(orc, health) is None


def test_an_exception_takes_the_turn_back() -> None:
    game = arena()
    before = game.world.hash()

    with pytest.raises(ZeroDivisionError), game.step() as next:
        next.destroy(ORC)
        next.spawn()
        next.set(HERO, health, 1 // 0)

    assert (game.world.turn, game.world.hash()) == (1, before)


def test_a_cancelled_step_passes_no_turn() -> None:
    game = arena()
    with game.step() as next:
        next.set(HERO, health, 1)
        next.cancel()

    assert next.cancelled
    assert (game.world.turn, game.world.get(HERO, health)) == (1, 100)


def test_absence_is_none_or_the_default_or_an_error_that_names_near_misses() -> None:
    world = arena().world

    assert world.get(RAT, position) is None
    assert world.get(RAT, position, "nowhere") == "nowhere"
    assert not world.has(RAT, position)
    with pytest.raises(yore.MissingVar, match=r'entity 2 has no "helth" \(i32\); it has "health" \(i32\)'):
        world.at(ORC, yore.Var("helth", int))


def test_a_default_does_not_hide_another_kind_of_number() -> None:
    game = yore.Timeline()
    with game.step() as next:
        orc = next.spawn(yore.Ent(stealth=3))

    real = yore.Var("stealth", float)
    with pytest.raises(yore.MissingVar, match="i32"):
        game.world.get(orc, real, 0.0)
    with pytest.raises(yore.MissingVar, match="i32"):
        game.world[orc].get(real, 0.0)


def test_a_world_holds_its_living_ids() -> None:
    game = arena()
    with game.step() as next:
        next.destroy(ORC)

    assert (list(game.world), len(game.world), ORC in game.world, game.world.alive(RAT)) == (
        [HERO, RAT],
        2,
        False,
        True,
    )
    with pytest.raises(yore.NoSuchEntity, match="entity 2 was destroyed"), game.step() as next:
        next.set(ORC, health, 1)


def test_a_draft_reads_its_own_writes_and_what_came_before() -> None:
    with arena().step() as next:
        assert next.update(ORC, health, lambda hp: hp - 5)
        assert not next.update(RAT, position, lambda at: at + (1, 0))
        next.erase(HERO, player)
        next.set(RAT, player)
        next.put(next[RAT].extend(health, 4).extend(name="old rat"))

        assert (next.at(ORC, health), next.before(ORC, health)) == (90, 95)
        assert next.only(player) == RAT
        assert next[RAT].values() == {"health": 4, "name": "old rat", "player": yore.Tag()}


def test_a_cause_lasts_until_the_next_and_a_block_brings_the_outer_one_back() -> None:
    game = arena()
    with game.step(because="bite", by=RAT) as next:
        next.set(HERO, health, 99)
        with pytest.raises(KeyError), next.because("trap", ORC):
            next.set(HERO, health, 98)
            raise KeyError
        next.set(HERO, health, 97)
        next.because("time")
        next.erase(HERO, health)

    assert [(each.turn, each.cause, each.by, each.before, each.value) for each in game.world[HERO].changes(health)] == [
        (2, "time", None, 97, None),
        (2, "bite", RAT, 98, 97),
        (2, "trap", ORC, 99, 98),
        (2, "bite", RAT, 100, 99),
        (1, "a new game", None, None, 100),
    ]


def test_a_fork_leaves_its_origin_alone() -> None:
    game = arena()
    for fork in (yore.Timeline(game.world), copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        with fork.step() as next:
            next.set(ORC, health, 1)

        assert fork.world[ORC].history(health) == [1, 95]
        assert game.world.get(ORC, health) == 95


def test_what_never_changes_is_its_own_copy() -> None:
    world = arena().world
    for thing in (world, world[ORC], health, yore.Grid(2, 2, 0), yore.Keep.all()):
        assert copy.copy(thing) is thing
        assert copy.deepcopy([thing])[0] is thing


def test_an_ent_never_changes() -> None:
    orc = yore.Ent(health=95)
    hurt = orc.extend(health, 80).extend(player)

    assert (orc.get(health), hurt.at(health), hurt.previous(health), orc.previous(health)) == (95, 80, 95, None)
    assert (hurt.has(player), hurt.without(player).has(player), hurt.id) == (True, False, None)
    assert hurt.pruned(yore.Keep.last(1)).history(health) == [80]
    assert arena().world[ORC].detached().history(health) == [95]


def test_reprs_say_what_things_are() -> None:
    game = arena()
    with game.step() as next:
        assert repr(next) == "<Draft of turn 2 with 3 entities>"
        assert repr(next.rng("loot")) == "<Rng 'loot'>"
        assert repr(game) == "<Timeline in use>"

    keep = yore.Keep.turns(100).except_for(health, yore.Keep.current())
    assert [repr(each) for each in (game, game.world, next, game.world[RAT], yore.Ent(health=1), keep)] == [
        "<Timeline at turn 2 of 0 to 2>",
        "<World at turn 2 with 3 entities>",
        "<Draft that is not open>",
        "<Ent Id(3): health=5, name='rat'>",
        "Ent(health=1)",
        '<Keep the last 100 turns, except "health" (i32): the present>',
    ]
    query = game.world.query(health, yore.maybe(name))
    assert [repr(each) for each in (health, yore.Var("bag", list[str]), query, yore.Id(), yore.GLOBAL)] == [
        "Var('health', int)",
        "Var('bag', list[str])",
        "<Query of (id, health, maybe(name))>",
        "Id()",
        "GLOBAL",
    ]


def test_an_id_is_a_value_and_no_number() -> None:
    assert {yore.Id(2): "orc"}[ORC] == "orc"
    assert sorted([RAT, HERO]) == [HERO, RAT]
    assert (bool(yore.Id()), bool(yore.GLOBAL), ORC.number) == (False, True, 2)
    assert pickle.loads(pickle.dumps([ORC, yore.Id()])) == [ORC, yore.Id()]
    with pytest.raises(TypeError, match=r"expected a yore.Id, found 2 \(int\)"):
        arena().world.get(2, health)  # type: ignore[call-overload]
    with pytest.raises(TypeError, match=r"expected a yore.Var, found 'health' \(str\)"):
        arena().world.get(ORC, "health")  # type: ignore[call-overload]
    with pytest.raises(TypeError):
        yore.Id(-1)


def test_points_add_as_vectors() -> None:
    at = yore.Int2(3, 4)

    assert (at + (1, 0), (1, 0) + at, at - at, -at, at * 2, 2 * at) == (
        (4, 4),
        (4, 4),
        (0, 0),
        (-3, -4),
        (6, 8),
        (6, 8),
    )
    assert yore.Int3(1, 2, 3) + (1, 1, 1) == (2, 3, 4)
    assert yore.Location(ORC, at) + (1, 1) == yore.Location(ORC, yore.Int2(4, 5))
