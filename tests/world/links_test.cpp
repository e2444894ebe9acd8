#include "support/links.hpp"

#include <unordered_set>

namespace links_test {

using namespace linked;

struct Stack {
    std::string label;
    Id item;
};
struct Couple {
    Id one;
    Id other;
};

}  // namespace links_test

YORE_STRUCT(links_test::Stack, label, item);
YORE_STRUCT(links_test::Couple, one, other);

namespace links_test {

template <class Edit>
std::string refusal_of(const World& world, Edit edit) {
    return message_of<SchemaViolation>([&] { return world.step(edit); });
}

TEST_CASE("destroy cascades and erases at once, under its own cause") {
    const World world = hoard().step([](Draft& next) {
        destroying(chest)(next);
        CHECK(next.ids() == Ids{hero, thief});
        CHECK_FALSE(next.has(thief, target));
        CHECK(next.at(thief, foes) == Ids{hero});
    });

    const auto last = *world[coin].changes(desc).begin();
    CHECK((last.cause == "fire" && last.by == hero && !last.value));
    CHECK(listed(world[thief].changes(foes)).size() == 2);
    CHECK((*world[thief].changes(foes).begin()).cause == "fire");
    CHECK(world.as_of(1).descendants(chest, inside) == Ids{bag, coin, gem});
}

TEST_CASE("links are looked up both ways, in a draft too, and with no schema") {
    const World world = GENERATE(hoard(), hoard({}));

    CHECK(world.linked_to(chest, inside) == Ids{bag, gem});
    CHECK(world.linked_to(gem, foes) == Ids{thief});
    CHECK(world.linked_to(coin, target) == Ids{thief});
    CHECK(world.linked_to(Id{}, inside).empty());
    CHECK(world.linked_to<Id>(chest, "leader").empty());
    CHECK(world.descendants(chest, inside) == Ids{bag, coin, gem});
    CHECK(world.ancestors(coin, inside) == Ids{bag, chest});
    static_cast<void>(world.step([](Draft& next) {
        next.set(chest, inside, hero);
        CHECK(next.descendants(hero, inside) == Ids{chest, bag, coin, gem});
        next.set(coin, inside, chest);
        CHECK(next.linked_to(chest, inside) == Ids{coin, bag, gem});
    }));
    CHECK(world.linked_to(chest, inside) == Ids{bag, gem});
}

TEST_CASE("descendants with no variable are all that would be destroyed, each after what holds it") {
    const World world = hoard().step([](Draft& next) {
        next.set(chest, where, {thief, {1, 1}});
        next.set(hero, needs, {thief, gem});
    });

    CHECK(world.descendants(thief) == Ids{chest, bag, coin, gem, hero});
    CHECK(world.descendants(hero).empty());
    CHECK(hoard({}).descendants(chest).empty());
}

TEST_CASE("a walk along links that only erase may meet a cycle, and ends") {
    const World world = hoard().step([](Draft& next) {
        next.set(coin, target, thief);
        next.set(hero, foes, {thief, hero});
    });

    CHECK(world.descendants(coin, target) == Ids{thief});
    CHECK(world.ancestors(coin, target) == Ids{thief});
    CHECK(world.descendants(hero, foes) == Ids{thief});
    CHECK(world.ancestors(hero, foes) == Ids{thief, gem, bag});
}

TEST_CASE("a link to nobody is refused in every mode, with its name and both causes") {
    const auto mode = GENERATE(Schema::Mode::open, Schema::Mode::warn, Schema::Mode::strict);
    const World world = hoard(with_links().declare(desc).mode(mode)).step([](Draft& next) {
        next.because("oath");
        next.set(thief, leader, hero);
    });

    CHECK_THAT(refusal_of(world, destroying(hero)),
               says(R"("leader" of entity 6 (by "oath") links to entity 2, which was destroyed (by "fire"))"));
    CHECK_THAT(refusal_of(world, [](Draft& next) { next.set(gem, inside, Id{}); }), says("Id{}, which names nobody"));
    CHECK_THAT(refusal_of(world, [](Draft& next) { next.set(gem, foes, {hero, Id{99}}); }), says("not been spawned"));
    CHECK_THAT(refusal_of(world,
                          [](Draft& next) {
                              next.destroy(coin);
                              next.set(thief, target, coin);
                          }),
               says("entity 1, which was destroyed"));
    CHECK_NOTHROW(world.step([](Draft& next) {
        next.destroy(hero);
        next.set(thief, leader, chest);
        next.set(thief, target, std::nullopt);
    }));
}

TEST_CASE("a cycle of cascading links is refused, across variables too, but not one that the step undoes") {
    CHECK_THAT(refusal_of(hoard(), [](Draft& next) { next.set(gem, inside, gem); }), says("cycle"));
    CHECK_THAT(refusal_of(hoard(), [](Draft& next) { next.set(chest, needs, {hero, coin}); }),
               says(R"(entity 3 has "needs" entity 1, which has "inside" entity 4, which has "inside" entity 3)"));
    const World swapped = hoard().step([](Draft& next) {
        next.set(chest, inside, bag);
        next.erase(bag, inside);
    });
    CHECK(swapped.descendants(bag, inside) == Ids{coin, chest, gem});
    CHECK(hoard()
              .step([](Draft& next) {
                  next.set(chest, inside, coin);
                  next.destroy(bag);
              })
              .ids() == Ids{hero, thief});
}

TEST_CASE("global may hold a cascading link, and loses only the value") {
    const World world = hoard().step([](Draft& next) {
        next.set(yore::global, inside, bag);
        next.set(hero, inside, yore::global);
    });

    CHECK(world.linked_to(bag, inside) == Ids{coin});
    CHECK(world.descendants(bag, inside) == Ids{coin});
    CHECK_FALSE(world.step(destroying(chest)).has(yore::global, inside));
}

TEST_CASE("a struct with one id may be a link, alone or in a container") {
    const yore::Var<std::vector<Stack>> stacks{"stacks"};
    const yore::Var<std::vector<std::optional<Id>>> slots{"slots"};
    const yore::Var<std::unordered_set<Id>> seen{"seen"};
    const auto erase = OnDestroy::erase;
    const World world = hoard(with_links().link(stacks, erase).link(slots, erase).link(seen, erase))
                            .step([&](Draft& next) {
                                next.set(chest, where, {hero, {1, 2}});
                                next.set(thief, stacks, {{"gems", gem}, {"itself", thief}});
                                next.set(thief, slots, {std::nullopt, gem, thief, gem});
                                next.set(thief, seen, {gem, thief});
                            })
                            .step(destroying(hero));

    CHECK(world.ids() == Ids{thief});
    REQUIRE(world.at(thief, stacks).size() == 1);
    CHECK(world.at(thief, stacks)[0].label == "itself");
    CHECK(world.at(thief, slots) == std::vector<std::optional<Id>>{std::nullopt, thief});
    CHECK(world.at(thief, seen) == std::unordered_set{thief});
    CHECK_THAT(message_of<yore::Error>([&] { return Schema{}.link(yore::Var<Couple>{"couple"}, erase); }),
               says("cannot be a link"));
    CHECK_THROWS_AS(Schema{}.link(yore::Var<Ids>{"event:deaths"}, erase), yore::Error);
    CHECK_THROWS_AS(world.linked_to(thief, yore::Var<Ints>{"numbers"}), yore::Error);
}

TEST_CASE("a pruned past of a link throws, and never reads as empty") {
    const World world = hoard().step([](Draft& next) { next.set(gem, inside, bag); }).step([](Draft&) {});
    const World past = world.pruned(Keep::all().except(inside, Keep::current())).as_of(1);

    CHECK(past.linked_to(gem, foes) == Ids{thief});
    CHECK_THROWS_AS(past.linked_to(chest, inside), yore::Pruned);
    CHECK_THROWS_AS(past.step(destroying(chest)), yore::Pruned);
    CHECK_THROWS_AS(past.extract(chest), yore::Pruned);
}

TEST_CASE("a target's holders are right at any number of them, in forks and in the past") {
    constexpr std::uint32_t count = 600;
    const auto holder = [](std::uint32_t n) { return Id{7 + (n * 37 % count)}; };
    std::vector worlds{hoard().step([](Draft& next) {
        for (std::uint32_t n = 0; n < count; ++n) next.spawn();
    })};
    for (std::uint32_t n = 0; n < 2 * count; n += 3) {
        worlds.push_back(worlds.back().step([&](Draft& next) {
            for (auto at = n; at < n + 3; ++at) next.set(holder(at), inside, at < count ? hero : thief);
        }));
    }

    for (const World& world : worlds) {
        REQUIRE(world.linked_to(hero, inside) == world.where(inside, hero));
        if (world.turn() % 40 == 0)
            REQUIRE(worlds.back().as_of(world.turn()).linked_to(hero, inside) == world.where(inside, hero));
    }
    CHECK(worlds.back().linked_to(thief, inside).size() == count);
}

TEST_CASE("a chain may grow at either end, but not close") {
    constexpr std::uint32_t length = 3000;
    World world = hoard();
    Id top = chest;
    Id bottom = coin;
    for (std::uint32_t i = 0; i < length; ++i) {
        world = std::move(world).step([&](Draft& next) {
            bottom = next.spawn(Ent{}.extend(inside, bottom));
            next.set(top, inside, next.spawn());
            top = next.at(top, inside);
        });
    }

    CHECK(world.ancestors(bottom, inside).size() == (2 * length) + 2);
    CHECK_THAT(refusal_of(world, [&](Draft& next) { next.set(top, inside, bottom); }), says("round 6003 entities"));
}

}  // namespace links_test
