#include <yore/yore.hpp>

using yore::Draft;
using yore::Ent;
using yore::Id;
using yore::Int2;

int main() {
    const yore::Var<int> health{"health"};
    const yore::Var<Int2> position{"position"};
    const yore::Var<yore::Tag> monster{"monster"};
    const yore::Var<yore::Tag> burning{"burning"};
    const yore::Event<Id> deaths{"death"};
    const yore::Movement<> movement;

    yore::Schema schema;
    schema.mode(yore::Schema::Mode::strict)
        .declare(burning, movement.destination, movement.prone)
        .kind(monster, health, position)
        .default_value(health, 5)
        .range(health, 1, 20)
        .merge(health, yore::policy::add);

    const auto hurt = [&](Draft& next, Id id, int damage) { next.update(id, health, [=](int& hp) { hp -= damage; }); };

    yore::Schedule hits;
    hits.add("melee", yore::rows(movement.outcome), [&](Draft& next, Id, const yore::Move<>& move) {
        if (move.result == yore::Result::blocked && next.alive(move.by)) hurt(next, move.by, 3);
    });
    hits.add("fire", yore::rows(burning), [&](const Ent& ent) { return ent.extend(health, ent.at(health) - 2); });

    yore::Schedule turn;
    turn.add("move", movement).together(hits);
    turn.add("death", yore::rows(health), [&](Draft& next, Id id, int hp) {
        if (hp > 0) return;
        deaths.emit(next, id);
        next.destroy(id);
    });

    Id orc;
    yore::Timeline game{yore::World{schema}};
    game.step([&](Draft& next) {
        orc = next.spawn(Ent{}.extend(monster).extend(position, {1, 0}).extend(burning));
        next.spawn(Ent{}.extend(monster).extend(position, {0, 0}).extend(movement.destination, {1, 0}));
    });
    game.step(turn);  // The orc is bumped for 3 and burnt for 2.

    return deaths.in(game.world()) == std::vector{orc} && !game.world().alive(orc) ? 0 : 1;
}
