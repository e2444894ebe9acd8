"""Each run plays one more turn. python/check runs it on each installed package, with nothing else installed."""

import yore

health = yore.Var("health", int)

with yore.Timeline.open("run.yore") as game:
    with game.step(because="time") as next:
        orc = next.only(health) or next.spawn(yore.Ent(health=95, name="orc"))
        next.update(orc, health, lambda hp: hp - 5)
    print(f"turn {game.world.turn}: {game.world[orc]}")
