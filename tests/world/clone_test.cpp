#include "save/container/container.hpp"
#include "save/loading/loading.hpp"
#include "support/links.hpp"

#include <unordered_map>

namespace clone_test {

using namespace linked;

struct Grudge {
    Id against;
    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & against;
    }
    friend bool operator==(const Grudge&, const Grudge&) = default;
};

/// An id in each kind of place where one can lie.
struct Memory {
    std::pair<Id, int> pair;
    std::optional<Id> maybe;
    std::variant<int, Id> either;
    std::set<Id> set;
    std::map<Id, Ids> map;
    std::unordered_map<Id, Faction> hashed;
    yore::Grid<Id> grid;
    Grudge grudge;
    yore::Location place;
    friend bool operator==(const Memory&, const Memory&) = default;
};

}  // namespace clone_test

YORE_TYPE(clone_test::Grudge);
YORE_STRUCT(clone_test::Memory, pair, maybe, either, set, map, hashed, grid, grudge, place);

namespace clone_test {

const yore::Var<Memory> memory{"memory"};

Memory memory_of(Id a, Id b, Id outsider) {
    return {{a, 7},
            b,
            a,
            {a, b, outsider, yore::global},
            {{a, {b, outsider}}, {b, {}}},
            {{a, Faction::elf}, {outsider, Faction::orc}},
            yore::Grid<Id>{9, 2, a}.with({8, 1}, b).with({0, 0}, outsider),
            {b},
            {a, {3, 4}}};
}

World remembering() {
    return hoard().step([](Draft& next) {
        next.set(bag, memory, memory_of(bag, coin, hero));
        next.set(bag, foes, {hero, coin});
        next.set(coin, leader, hero);
    });
}

TEST_CASE("what befell an entity in this turn does not befall its copies") {
    const yore::Var<Id> bitten_by{"event:bitten by"};
    const World world = hoard().step([&](Draft& next) {
        next.set(bag, bitten_by, thief);
        next.clone(chest);
        next.adopt(next.extract(chest));
    });
    CHECK(world.query(bitten_by).count() == 1);
}

TEST_CASE("a clone has all that would be destroyed with it, and its ids name the copies") {
    const Id twin{7};
    const Id twin_coin{8};
    const World world = remembering().step([&](Draft& next) {
        next.because("mirror");
        CHECK(next.clone(bag) == twin);
    });

    CHECK(world.size() == 8);
    CHECK(world.linked_to(chest, inside) == Ids{bag, gem, twin});
    CHECK(world.linked_to(twin, inside) == Ids{twin_coin});
    CHECK(world.at(twin_coin, leader) == hero);
    CHECK(world.at(twin, foes) == Ids{hero, twin_coin});
    CHECK(world.at(twin, memory) == memory_of(twin, twin_coin, hero));
    CHECK(world.at(bag, memory) == memory_of(bag, coin, hero));
    CHECK(listed(world[twin].changes(desc)).size() == 1);
    CHECK((*world[twin].changes(desc).begin()).cause == "mirror");
}

TEST_CASE("an extract is a world of its own, which has no id from outside") {
    const World bones = remembering().extract(bag);

    CHECK(bones.ids() == Ids{Id{1}, Id{2}});
    CHECK(bones.at(Id{1}, desc) == "bag");
    CHECK_FALSE(bones.has(Id{1}, inside));
    CHECK_FALSE(bones.has(Id{2}, leader));
    CHECK(bones.at(Id{1}, foes) == Ids{Id{2}});
    CHECK(bones.at(Id{1}, memory) == memory_of(Id{1}, Id{2}, Id{}));
    CHECK(bones.step(destroying(Id{1})).size() == 0);
    CHECK(loaded(bytes_of(bones)).hash() == bones.hash());
}

TEST_CASE("adopt renumbers another world's entities, also in the types that only its save describes") {
    const auto bytes = bytes_of(remembering().extract(bag));
    const World bones = GENERATE_COPY(
        loaded(bytes), yore::detail::load_timeline_as_saved(yore::detail::unpack_save(bytes, "bones"), "bones").world);
    const World world = hoard().step([&](Draft& next) { CHECK(next.adopt(bones) == Id{7}); });

    CHECK(world.descendants(Id{7}, inside) == Ids{Id{8}});
    CHECK(world.at(Id{7}, memory) == memory_of(Id{7}, Id{8}, Id{}));
    CHECK(world.hash() == loaded(bytes_of(world), with_links()).hash());
}

TEST_CASE("a clone in a save's own types gives the bytes that one in the game's types does") {
    const auto bytes = bytes_of(remembering());
    const World dynamic = yore::detail::load_timeline_as_saved(yore::detail::unpack_save(bytes, "save"), "save").world;
    const auto clone = [](Draft& next) { next.clone(bag); };

    CHECK(bytes_of(dynamic.step(clone)) == bytes_of(remembering().step(clone)));
    CHECK(bytes_of(dynamic.step(destroying(coin))) == bytes_of(remembering().step(destroying(coin))));
}

TEST_CASE("adopt drops the ids of the other world's dead, and leaves its global alone") {
    const World other = hoard({}).step([](Draft& next) {
        next.set(hero, "grudge", gem);
        next.set(yore::global, health, 1);
        next.destroy(coin);
        next.destroy(gem);
    });
    const World world = hoard().step([&](Draft& next) { CHECK(next.adopt(other) == Id{7}); });

    CHECK(world.at(Id{7}, desc) == "hero");
    CHECK(world.at<Id>(Id{7}, "grudge") == Id{});
    CHECK(world.at(Id{10}, foes) == Ids{Id{7}, Id{9}});
    CHECK_FALSE(world.has(Id{10}, target));
    CHECK_FALSE(world.has(yore::global, health));
}

TEST_CASE("a level goes with all that is on it") {
    const World world = hoard().step([](Draft& next) { next.set(chest, where, {thief, {4, 2}}); });
    const World level = world.extract(thief);

    CHECK(level.size() == 5);
    CHECK(level.at(Id{3}, where) == yore::Location{Id{1}, {4, 2}});
    CHECK_FALSE(world.extract(chest).has(Id{1}, where));
}

TEST_CASE("a copy is still an instance of its prefab") {
    const auto prefabs = [](int hp) {
        return yore::parse_prefabs(R"({"rat": {"health": )" + std::to_string(hp) + "}}");
    };
    const World world = World{}.step([&](Draft& next) {
        const Id rat = next.spawn(prefabs(3)["rat"]);
        next.clone(rat);
        next.adopt(next.extract(rat));
        yore::rebalance(next, prefabs(4));
    });

    CHECK(world.where(health, 4) == Ids{Id{1}, Id{2}, Id{3}});
}

TEST_CASE("clone, extract and adopt refuse what they cannot copy") {
    CHECK_THROWS_AS(hoard().extract(yore::global), yore::NoSuchEntity);
    CHECK_THROWS_AS(hoard().step([](Draft& next) { next.clone(Id{9}); }), yore::NoSuchEntity);
    CHECK_NOTHROW(hoard().step([](Draft& next) { CHECK(next.adopt(World{}) == Id{}); }));
    const World old = hoard(Schema{"cave", 1});
    CHECK_THAT(message_of<SchemaViolation>(
                   [&] { return World{Schema{"cave", 2}}.step([&](Draft& next) { next.adopt(old); }); }),
               says("load it with this world's schema"));
}

}  // namespace clone_test
