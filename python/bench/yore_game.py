"""The long game as the manual teaches it, with a hundred turns to undo."""

import io

from rules import (
    ENERGY_TO_ACT,
    ITEM_NAME,
    ITEM_TURNS,
    POISON_TURNS,
    SEED,
    SPECIES,
    STEPS,
    TURNS_KEPT,
    Row,
    State,
    Work,
    side_for,
)

import yore
from yore import Int2

name = yore.Var("name", str)
position = yore.Var("position", Int2)
velocity = yore.Var("velocity", Int2)
health = yore.Var("health", int)
energy = yore.Var("energy", int)
speed = yore.Var("speed", int)
attack = yore.Var("attack", int)
defence = yore.Var("defence", int)
poison = yore.Var("poison", int)
decays = yore.Var("decays", int)

PREFABS = [yore.Ent(energy=0, **species._asdict()) for species in SPECIES]
BONES = yore.Ent(name=ITEM_NAME)


def actor_at(next: yore.Draft, cell: Int2) -> yore.Id | None:
    for id in next.where(position, cell):
        if next.has(id, health):
            return id
    return None


class YoreGame:
    def __init__(self, actors: int) -> None:
        self.side = side_for(actors)
        self.timeline = yore.Timeline(seed=SEED, schema=yore.Schema().index(position), keep=yore.Keep.turns(TURNS_KEPT))
        with self.timeline.step() as next:
            for _ in range(actors):
                self.add_actor(next)

    def add_actor(self, next: yore.Draft) -> None:
        dice = next.rng("dice")
        while actor_at(next, cell := Int2(*divmod(dice.below(self.side**2), self.side)[::-1])):
            pass
        next.set(next.spawn(PREFABS[dice.below(4)]), position, cell)

    def act(self, next: yore.Draft) -> None:
        dice, side = next.rng("dice"), self.side
        for id, ready, (x, y) in next.query(energy, position):
            if ready < ENERGY_TO_ACT:
                continue
            next.set(id, energy, ready - ENERGY_TO_ACT)
            dx, dy = STEPS[dice.below(4)]
            to = Int2((x + dx) % side, (y + dy) % side)
            other = actor_at(next, to)
            if other is None:
                next.set(id, position, to)
                continue
            next.set(other, health, next.at(other, health) - max(1, next.at(id, attack) - next.at(other, defence)))
            if dice.chance(1, 4):
                next.set(other, poison, POISON_TURNS)

    def play(self) -> None:
        with self.timeline.step(because="time") as next:
            for id, ready, gain in next.query(energy, speed):
                next.set(id, energy, ready + gain)
            next.because("action")
            self.act(next)
            next.because("poison")
            for id, left, hp in next.query(poison, health):
                next.set(id, health, hp - 1)
                if left > 1:
                    next.set(id, poison, left - 1)
                else:
                    next.erase(id, poison)
            next.because("death")
            turn = next.turn
            for id, hp in next.query(health):
                if hp <= 0:
                    item = next.spawn(BONES)
                    next.set(item, position, next.at(id, position))
                    next.set(item, decays, turn + ITEM_TURNS)
                    next.destroy(id)
                    self.add_actor(next)
            next.because("decay")
            for id, due in next.query(decays):
                if due <= turn:
                    next.destroy(id)

    def state(self) -> State:
        world = self.timeline.world
        return sorted(
            (called, (x, y), world.get(id, health, 0), world.get(id, energy, 0), world.get(id, poison, 0))
            for id, called, (x, y) in world.query(name, position)
        )


def rows(game: YoreGame, actors: int) -> dict[Row, Work]:
    world = game.timeline.world
    living = world.query(health).ids()
    few, turns = living[:5], yore.Keep.turns(TURNS_KEPT)
    timed, swarm = yore.Timeline(world, keep=turns), yore.Timeline(keep=turns)
    with swarm.step() as next:
        for n in range(actors):
            next.spawn(yore.Ent(position=(n, n), velocity=(1, -1)))

    def read() -> None:
        for id in living:
            world.at(id, health)

    def gain_energy() -> None:
        with timed.step() as next:
            ids, ready, gain = next.query(energy, speed).columns()
            next.set_column(ids, energy, ready + gain)

    def move() -> None:
        with swarm.step() as next:
            ids, at, by = next.query(position, velocity).columns()
            next.set_column(ids, position, at + by)

    def fork() -> None:
        with yore.Timeline(world).step() as next:
            for id in few:
                next.set(id, health, 1)

    def save_and_load(keep: yore.Keep) -> None:
        yore.save(world, file := io.BytesIO(), keep=keep)
        file.seek(0)
        yore.load(file)

    return {
        Row.TURN: game.play,
        Row.READ: read,
        Row.MOVE: move,
        Row.GAIN: gain_energy,
        Row.FORK: fork,
        Row.SAVE: lambda: save_and_load(yore.Keep.current()),
        Row.SAVE_PAST: lambda: save_and_load(yore.Keep.all()),
    }
