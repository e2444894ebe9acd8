#include <yore/yore.hpp>

#include <sstream>

using yore::Draft;
using yore::Ent;
using yore::Id;
using yore::OnDestroy;

namespace {

const yore::Var<std::string> name{"name"};
const yore::Var<int> weight{"weight"};
const yore::Var<yore::Location> position{"position"};

const yore::Var<Id> inside{"inside"};
const yore::Var<Id> part_of{"part of"};
const yore::Var<Id> worn_on{"worn on"};
const yore::Var<Id> target{"target"};
const yore::Var<std::set<Id>> foes{"foes"};
const yore::Var<Id> player{"player"};

yore::Schema make_schema() {
    yore::Schema schema{"cave"};
    schema.link(inside, OnDestroy::cascade)
        .link(part_of, OnDestroy::cascade)
        .link(position, OnDestroy::cascade)
        .link(worn_on, OnDestroy::erase)
        .link(target, OnDestroy::erase)
        .link(foes, OnDestroy::erase)
        .link(player, OnDestroy::refuse);
    return schema;
}

void put_in(Draft& next, Id item, Id container) {
    const std::vector<Id> around = next.ancestors(container, inside);
    if (item == container || std::ranges::count(around, item) > 0) return next.cancel();
    next.erase(item, position);
    next.erase(item, worn_on);
    next.set(item, inside, container);
}

void drop(Draft& next, Id item) {
    const Id carrier = next.ancestors(item, inside).back();
    next.erase(item, inside);
    next.erase(item, worn_on);
    next.set(item, position, next.at(carrier, position));
}

int burden(const yore::View& world, Id carrier) {
    int sum = 0;
    for (const Id item : world.descendants(carrier, inside)) sum += world.get_or(item, weight, 0);
    return sum;
}

void print_pack(std::ostream& out, const yore::View& world, Id carrier) {
    for (const Id item : world.descendants(carrier, inside)) {
        out << std::string(2 * world.ancestors(item, inside).size(), ' ') << world.at(item, name) << '\n';
    }
}

void kill(Draft& next, Id monster) {
    for (const Id item : next.linked_to(monster, inside)) drop(next, item);
    next.destroy(monster);
}

void wear(Draft& next, Id item, Id part) {
    for (const Id old : next.linked_to(part, worn_on)) next.erase(old, worn_on);
    put_in(next, item, next.ancestors(part, part_of).back());
    next.set(item, worn_on, part);
}

Id thing(Draft& next, const char* called, int heavy = 0) {
    return next.spawn(Ent{}.extend(name, called).extend(weight, heavy));
}

void require(bool holds) {
    if (!holds) throw std::logic_error{"the page is wrong"};
}

}  // namespace

int main() {
    const yore::Schema schema = make_schema();
    yore::Timeline game{yore::World{schema}};
    Id cellar;
    Id hero;
    Id bag;
    Id ring;
    Id orc;
    game.step([&](Draft& next) {
        cellar = thing(next, "cellar");
        hero = thing(next, "hero");
        orc = thing(next, "orc");
        bag = thing(next, "bag", 2);
        ring = thing(next, "ring", 1);
        next.set(yore::global, player, hero);
        next.set(hero, position, {cellar, {1, 1}});
        next.set(orc, position, {cellar, {2, 1}});
        put_in(next, bag, hero);
        put_in(next, thing(next, "coin", 1), bag);
        put_in(next, ring, orc);
    });
    require(!game.step([&](Draft& next) { put_in(next, hero, bag); }));

    game.step([&](Draft& next) {
        next.set(hero, target, orc);
        next.set(hero, foes, {orc});
        kill(next, orc);  // The hero has no target now, and its foes are empty.
    });
    require(!game.world().has(hero, target) && game.world().at(hero, foes).empty() && game.world().has(ring, position));

    game.step([&](Draft& next) {
        const Id arm = next.spawn(Ent{}.extend(name, "left arm").extend(part_of, hero));
        const Id hand = next.spawn(Ent{}.extend(name, "left hand").extend(part_of, arm));
        wear(next, ring, hand);
        next.because("axe");
        next.destroy(arm);  // The hand goes too. The ring is still carried, but no longer worn.
    });
    std::ostringstream pack;
    print_pack(pack, game.world(), hero);
    require(pack.str() == "  bag\n    coin\n  ring\n" && burden(game.world(), hero) == 4);
    require(!game.world().has(ring, worn_on));

    game.step([&](Draft& next) {
        const Id twin = next.clone(bag);  // Beside the bag, with a coin of its own.
        require(next.linked_to(twin, inside).size() == 1 && burden(next, hero) == 7);
    });

    std::stringstream bones_file;
    yore::save(game.world().extract(hero), bones_file);

    game.step([&](Draft& next) {
        const Id ghost = next.adopt(yore::load(bones_file, schema));
        next.set(ghost, name, "ghost");
        next.set(ghost, position, {cellar, {5, 5}});
        require(burden(next, ghost) == 7);
    });

    yore::Timeline overworld{yore::World{schema}};
    const yore::World traveller = game.world().extract(hero);
    overworld.step([&](Draft& next) { next.set(yore::global, player, next.adopt(traveller)); });
    game.step([&](Draft& next) {
        next.erase(yore::global, player);
        next.destroy(hero);
    });
    require(overworld.world().size() == 6 && game.world().extract(cellar).size() == 7);
}
