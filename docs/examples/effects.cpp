#include <yore/yore.hpp>

using yore::Draft;
using yore::Ent;
using yore::Id;
using yore::Ticks;
using yore::View;

namespace {

const yore::Clock turns;
const yore::Var<yore::Location> position{"position"};
const yore::Var<int> health{"health"};
const yore::Var<int> blows{"blows"};

const yore::Var<Id> affects{"affects"};
const yore::Var<Id> source{"source"};
const yore::Var<int> damage{"damage"};
const yore::Var<int> repeats{"repeats"};

yore::Schema make_schema() {
    return yore::Schema{}
        .link(position, yore::OnDestroy::cascade)
        .link(affects, yore::OnDestroy::cascade)
        .link(source, yore::OnDestroy::cascade);
}

struct Stat {
    yore::Var<int> base;
    yore::Var<int> bonus;
};
const Stat speed{{"speed"}, {"speed bonus"}};
const Stat might{{"might"}, {"might bonus"}};

int value_of(const View& world, Id id, const Stat& stat) {
    int value = world.at(id, stat.base);
    for (const Id effect : world.linked_to(id, affects)) value += world.get_or(effect, stat.bonus, 0);
    return value;
}

void spend(Draft& next, Id actor, Ticks cost) {
    turns.schedule(next, actor, cost * 100 / std::max(10, value_of(next, actor, speed)));
}

Id add_effect(Draft& next, Id target, const Ent& effect, Ticks lasts) {
    const Id id = next.spawn(effect.extend(affects, target));
    turns.schedule(next, id, lasts);
    return id;
}

void run_effect(Draft& next, Id effect) {
    const Id target = next.at(effect, affects);
    if (const auto harm = next.get(effect, damage)) {
        next.because("poison", effect);
        next.update(target, health, [&](int& hp) { hp -= *harm; });
        if (next.at(target, health) <= 0) return next.destroy(target);
    }
    if (next.get_or(effect, repeats, 0) > 0) {
        next.update(effect, repeats, [](int& left) { --left; });
        turns.schedule(next, effect, 100);
    } else {
        next.because("wears off", effect);
        next.destroy(effect);
    }
}

void run_monster(Draft& next, Id monster) {
    next.because("monster", monster);
    next.update(monster, blows, [](int& count) { ++count; });
    spend(next, monster, 100);
}

void run_others(Draft& next, Id hero) {
    while (next.alive(hero)) {
        const Id due = turns.advance(next).value();
        if (due == hero) return;
        next.has(due, affects) ? run_effect(next, due) : run_monster(next, due);
    }
}

template <class Action>
bool play(yore::Timeline& game, Id hero, Action action) {
    return game.step([&](Draft& next) {
        action(next);
        spend(next, hero, 100);
        run_others(next, hero);
    });
}

void travel(Draft& next, Id hero, yore::Location to) {
    const Id from = next.at(hero, position).level;
    next.set(hero, position, to);
    for (const Id id : next.descendants(from)) turns.pause(next, id);
    for (const Id id : next.descendants(to.level)) turns.resume(next, id);
}

void require(bool holds) {
    if (!holds) throw std::logic_error{"the page is wrong"};
}

}  // namespace

int main() {
    yore::Timeline game{yore::World{make_schema()}};
    Id cave;
    Id cellar;
    Id hero;
    Id bat;
    Id slug;
    game.step([&](Draft& next) {
        cave = next.spawn();
        cellar = next.spawn();
        const Ent actor = Ent{}.extend(position, {cave, {}}).extend(health, 10).extend(might.base, 5).extend(blows, 0);
        hero = next.spawn(actor.extend(speed.base, 100));
        bat = next.spawn(actor.extend(speed.base, 200));
        slug = next.spawn(actor.extend(speed.base, 50));
        for (const Id monster : {bat, slug}) spend(next, monster, 100);
    });
    const auto wait = [&](int actions) {
        for (int n = 0; n < actions; ++n) play(game, hero, [](Draft&) {});
    };

    wait(4);
    require(game.world().at(bat, blows) == 7 && game.world().at(slug, blows) == 2);
    game.undo();
    require(turns.now(game.world()) == 300 && game.world().at(bat, blows) == 5);

    Id ring;
    play(game, hero, [&](Draft& next) {
        add_effect(next, hero, Ent{}.extend(speed.bonus, 100), 200);              // Haste, for 200 ticks.
        add_effect(next, slug, Ent{}.extend(damage, 3).extend(repeats, 2), 100);  // Three doses of poison.
        ring = next.spawn();
        next.spawn(Ent{}.extend(might.bonus, 2).extend(affects, hero).extend(source, ring));  // Until the ring goes.
    });
    require(turns.now(game.world()) == 350 && value_of(game.world(), hero, might) == 7);
    wait(3);
    require(value_of(game.world(), hero, speed) == 100 && game.world().at(slug, health) == 4);

    play(game, hero, [&](Draft& next) { travel(next, hero, {cellar, {}}); });
    const int blows_before = game.world().at(bat, blows);
    wait(5);
    require(game.world().at(slug, health) == 4 && game.world().at(bat, blows) == blows_before);
    play(game, hero, [&](Draft& next) {
        travel(next, hero, {cave, {}});
        next.destroy(ring);
    });
    require(game.world().at(slug, health) == 1 && game.world().linked_to(slug, affects).empty());
    require(value_of(game.world(), hero, might) == 5);
}
