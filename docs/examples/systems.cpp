#include <yore/yore.hpp>

#include <sstream>

using yore::Draft;
using yore::Ent;
using yore::Id;
using yore::Int2;

namespace {

const yore::Var<int> health{"health"};
const yore::Var<Int2> position{"position"};
const yore::Var<yore::Tag> monster{"monster"};
const yore::Var<yore::Tag> burning{"burning"};

bool claims(Draft& next) {
    const Id orc = next.spawn();
    const Id elf = next.spawn();
    const Id sword = next.spawn();

    const yore::Claiming<> claiming{.rules = {.contest = yore::Contest::first}};
    next.set(orc, claiming.wants, sword);
    next.set(elf, claiming.wants, sword);
    const auto awards = claiming(next);  // awards[0].won, and the orc has claiming.won == sword

    return awards[0].won && next.get(orc, claiming.won) == sword && !next.has(elf, claiming.won);
}

bool finds_violations(const yore::Schema& schema) {
    std::stringstream old_save;
    yore::save(Ent{}.extend(health, 25), old_save);

    const std::vector<std::string> problems = yore::violations(yore::load(old_save, schema));
    // "health" of entity 1 must be from 1 to 20, but is 25

    return problems == std::vector<std::string>{R"("health" of entity 1 must be from 1 to 20, but is 25)"};
}

}  // namespace

int main() {
    const yore::Var<yore::Grid<char>> tiles{"tiles"};
    const yore::Movement<> movement{
        .rules = yore::Rules::preset("flatland"),
        .board = yore::board_from(tiles, [](char tile) { return tile == '#'; }),
    };

    yore::Schema schema;
    schema.mode(yore::Schema::Mode::strict)
        .declare(burning, tiles, movement.destination, movement.prone)
        .kind(monster, health, position)
        .default_value(health, 5)
        .range(health, 1, 20)
        .index(position)
        .merge(health, yore::policy::add);

    const auto hurt = [&](Draft& next, Id id, int damage) { next.update(id, health, [=](int& hp) { hp -= damage; }); };

    const yore::Event<Id> deaths{"death"};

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
        next.set(yore::global, tiles, yore::Grid{3, 1, '.'}.with({2, 0}, '#'));
        orc = next.spawn(Ent{}.extend(monster).extend(position, {1, 0}).extend(burning));
        next.spawn(Ent{}.extend(monster).extend(position, {0, 0}).extend(movement.destination, {1, 0}));
    });
    const bool walked = game.step([&](Draft& next) {
        const yore::Move<> move = movement.move(next, orc, {2, 0});
        if (move.reason == yore::Reason::wall) next.cancel();
    });
    game.step(turn);  // The orc is bumped for 3 and burnt for 2.
    const bool died = deaths.in(game.world()) == std::vector{orc} && !game.world().alive(orc);

    bool claimed = false;
    yore::Timeline{}.step([&](Draft& next) { claimed = claims(next); });
    return !walked && died && claimed && finds_violations(schema) ? 0 : 1;
}
