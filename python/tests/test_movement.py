from typing import assert_type

import pytest
from support import HERO, ORC, RAT, arena, health, position

import yore
from yore import GLOBAL, Board, Ent, Int2, Location, Movement, Var

tiles = Var("walls", yore.Grid[bool])


def test_all_move_at_once_and_the_outcomes_last_one_turn() -> None:
    game, movement = arena(), Movement(position, strength=health)
    with game.step() as next:
        for id in (HERO, ORC):
            next.set(id, movement.destination, Int2(1, 1))
        movement(next)

    assert movement.outcomes(game.world) == {
        HERO: ((0, 0), (1, 1), (1, 1), "moved", None, None),
        ORC: ((3, 4), (1, 1), (3, 4), "blocked", "contest", HERO),
    }
    assert (game.world.at(HERO, position), game.world.query(movement.destination).ids()) == ((1, 1), [])
    assert_type(movement.outcome(game.world, RAT), yore.Move[Int2] | None)
    with game.step() as next:
        assert movement.outcome(next, HERO) is None


def test_each_kind_of_board_stops_a_move() -> None:
    def guarded(world: yore.World) -> Board:
        return Board(wall=lambda cell: cell not in world.at(GLOBAL, tiles) or world.at(GLOBAL, tiles)[cell])

    walls = yore.Grid(5, 5, False).with_cell((1, 0), True)
    for board in (yore.board_from(tiles, bool), guarded, Board.from_numpy(walls.to_numpy())):
        movement = Movement(position, board=board)
        with arena().step() as next:
            next.set(GLOBAL, tiles, walls)
            moves = [movement.move(next, HERO, Int2(*to)) for to in ((1, 0), (-1, 0), (0, 1))]
        assert [move.reason for move in moves] == ["wall", "wall", None]


def test_a_body_is_seen_by_movement_and_by_searches() -> None:
    with arena().step() as next:
        next.set(ORC, yore.body_of(position), yore.Body(2, 2))

        assert next.where(position, Int2(4, 5)) == [ORC]
        assert Movement(position).move(next, HERO, Int2(4, 5)).by == ORC
        assert next.at(ORC, yore.Var("body", yore.Body)) == yore.Body(2, 2)


def test_each_level_has_its_own_grid_and_moves_alone() -> None:
    place = Var("place", Location)
    movement = Movement(place, board=yore.board_from(tiles, bool), destination=Var("goal", Location))
    with yore.Timeline().step() as next:
        levels = [next.spawn(Ent().extend(tiles, yore.Grid(width, 1, False))) for width in (2, 1)]
        a, b = (next.spawn(Ent().extend(place, Location(level, Int2(0, 0)))) for level in levels)
        for id, at in next.query(place):
            next.set(id, movement.destination, at + (1, 0))

        movement(next, levels[0])
        assert list(movement.outcomes(next)) == [a]
        movement(next)
        assert [move.reason for move in movement.outcomes(next).values()] == [None, "wall"]
        assert next.query(place).on(place, levels[1]).ids() == [b]


def test_a_graph_has_named_places() -> None:
    room = Var("room", str)
    with arena().step() as next:
        next.set(HERO, room, "hall")
        next.set(ORC, room, "crypt")

        assert Movement(room).move(next, HERO, "crypt").by == ORC


def test_variables_of_the_wrong_type_are_refused() -> None:
    with pytest.raises(yore.TypeMismatch, match="a place is"):
        Movement(health)
    with pytest.raises(yore.TypeMismatch, match='needs a variable of i32, and not "might"'):
        Movement(position, strength=Var("might", yore.I64))
    with pytest.raises(yore.TypeMismatch, match="a level needs"), arena().step() as next:
        Movement(position)(next, HERO)
