import io

import pytest
from support import HERO, ORC, RAT, arena, health

import yore
from yore import Id, Var

inside = Var("inside", Id)
foes = Var("foes", list[Id])
leader: Var[Id | None] = Var("leader", Id | None)
BAG, COIN = Id(4), Id(5)


def hoard() -> yore.Timeline:
    game = arena(yore.Timeline(schema=yore.Schema().link(inside, "cascade").link(foes, "erase").link(leader, "refuse")))
    with game.step() as next:
        next.spawn(yore.Ent().extend(inside, HERO))
        next.spawn(yore.Ent().extend(inside, BAG))
        next.set(ORC, foes, [HERO, RAT])
        next.set(RAT, leader, ORC)
    return game


def test_links_are_followed_both_ways() -> None:
    world = hoard().world

    assert world.linked_to(RAT, foes) == [ORC]
    assert world.descendants(HERO, inside) == world.descendants(HERO) == [BAG, COIN]
    assert world.ancestors(COIN, inside) == [BAG, HERO]


def test_destroying_cascades_erases_or_is_refused() -> None:
    game = hoard()
    with game.step() as next:
        next.destroy(HERO)
    with pytest.raises(yore.SchemaViolation, match="leader"), game.step() as next:
        next.destroy(ORC)

    assert list(game.world) == [ORC, RAT]
    assert game.world.at(ORC, foes) == [RAT]


def test_a_group_is_cloned_extracted_and_adopted() -> None:
    game, bones = hoard(), io.BytesIO()
    yore.save(game.world.extract(HERO), bones)
    with game.step() as next:
        twin = next.clone(BAG)
        ghost = next.adopt(yore.load(io.BytesIO(bones.getvalue())))
        assert next.adopt(yore.World()) is None

    assert (game.world.at(twin, inside), game.world.descendants(twin)) == (HERO, [Id(7)])
    assert ghost == Id(8)
    assert (game.world.at(ghost, health), game.world.descendants(ghost)) == (100, [Id(9), Id(10)])


def test_what_cannot_be_a_link_is_refused() -> None:
    with pytest.raises(yore.Error, match="health"):
        yore.Schema().link(health, "erase")
    with pytest.raises(yore.Error, match='did you mean "cascade"'):
        yore.Schema().link(inside, "cascades")  # type: ignore[arg-type]


def test_the_clock_takes_the_earliest_and_undoes_with_the_world() -> None:
    game, clock = arena(), yore.Clock()
    with game.step() as next:
        for id, delay in ((RAT, 50), (HERO, 50), (ORC, 20)):
            clock.schedule(next, id, delay)
    with game.step() as next:
        assert (clock.advance(next), clock.now(next)) == (ORC, 20)
        clock.pause(next, RAT)
        assert (clock.paused(next, RAT), clock.due(next, RAT), clock.remaining(next, RAT)) == (True, None, 30)
        clock.resume(next, RAT)
        assert clock.advance_tick(next) == [RAT, HERO]
        assert clock.advance(next) is None
    game.undo()

    assert (clock.now(game.world), clock.peek(game.world), clock.upcoming(game.world, 9)) == (0, ORC, [ORC, RAT, HERO])
    with game.step() as next:
        clock.cancel(next, ORC)
        assert next.query(clock.entry).ids() == [HERO, RAT]
        with pytest.raises(yore.Error):
            clock.schedule(next, ORC, -1)
    with pytest.raises(yore.StaleHandle):
        clock.advance(next)
