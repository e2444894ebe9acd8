#include "support/game.hpp"

#include <random>

using namespace game;

namespace {

using Edit = std::function<void(Draft&)>;
namespace policy = yore::policy;

World merged(const World& base, const Edit& a, const Edit& b) {
    const auto fork = [&](const char* cause, const Edit& edit) {
        return base.step([&](Draft& next) {
            next.because(cause);
            edit(next);
        });
    };
    return yore::merge(base, fork("fire", a), fork("ice", b));
}

Edit health_to(int value) {
    return [=](Draft& next) { next.set(orc, health, value); };
}

template <class Policy>
World arena_with(Policy settle) {
    return arena(World{yore::Schema{}.merge(health, settle)});
}

std::string conflict_of(const Edit& a, const Edit& b, const World& base = arena()) {
    return message_of<yore::Conflict>([&] { return merged(base, a, b); });
}

void slay(Draft& next) { next.destroy(orc); }
void breed(Draft& next) { next.spawn(Ent{}.extend(health, 1)); }
void unhealth(Draft& next) { next.erase(orc, health); }

}  // namespace

TEST_CASE("a variable's policy settles what both forks wrote") {
    const auto settled = [](auto how) { return merged(arena_with(how), health_to(90), health_to(70)).at(orc, health); };
    CHECK(settled(policy::add) == 60);
    CHECK(settled(policy::min) == 70);
    CHECK(settled(policy::max) == 90);
    CHECK(settled(policy::priority) == 90);
    CHECK(settled([](int base, int a, int b) { return (base * 2) - a + b; }) == 180);
    CHECK_FALSE(merged(arena_with(policy::priority), unhealth, health_to(1)).has(orc, health));
}

TEST_CASE("where there was no value, adding starts from the default") {
    const auto gird = [](Draft& next) { next.set(orc, armour, next.get_or_default(orc, armour) + 1); };
    const World base = arena(World{yore::Schema{}.merge(armour, policy::add).default_value(armour, 10)});
    CHECK(merged(base, gird, gird).at(orc, armour) == 12);
}

TEST_CASE("a conflict names the entity, the variable and both causes") {
    CHECK(conflict_of(health_to(90), health_to(90)) ==
          R"("health" (i32) of entity 1 was written by both "fire" and "ice"; give it a policy with Schema::merge)");
    CHECK_THAT(conflict_of(breed, breed), says(R"(both sides spawned entity 3: "fire" and "ice")"));
    CHECK_THAT(conflict_of(health_to(1), slay), says(R"("health" (i32) of entity 1 was set by "fire", while "ice")"));
    CHECK_THAT(conflict_of(slay, health_to(1)), says(R"("health" (i32) of entity 1 was set by "ice", while "fire")"));
    CHECK_THAT(conflict_of(unhealth, health_to(1), arena_with(policy::add)), says("erased"));
    CHECK_THAT(conflict_of(health_to(INT32_MAX), health_to(101), arena_with(policy::add)), says("does not fit"));
}

TEST_CASE("forks agree on erasures, deaths and tags") {
    const auto trip = [](Draft& next) { next.set(orc, prone); };
    CHECK(merged(arena(), trip, trip).has(orc, prone));
    CHECK_FALSE(merged(arena(), unhealth, unhealth).has(orc, health));
    CHECK(merged(arena(), slay, slay).ids() == Ids{elf});
    CHECK(merged(arena(), slay, breed).ids() == Ids{elf, Id{3}});
}

TEST_CASE("a merge keeps causes, and the events of each fork's last turn") {
    const yore::Event<int> noise{"noise"};
    const auto shout = [&](int loudness) { return [&, loudness](Draft& next) { noise.emit(next, loudness); }; };
    const World base = arena().step(shout(1));
    const World world = yore::merge(base, poisoned(2, base).step(shout(2)), base.step(shout(3)).step(shout(4)));

    CHECK(world.turn() == 5);
    CHECK(listed(world[orc].history(health)) == Ints{98, 99, 100});
    CHECK(listed(world[orc].changes(health))[0].cause == "poison");
    CHECK(noise.in(world) == Ints{2, 4});
    CHECK(noise.in(yore::merge(base, base.step(shout(2)), poisoned(1, base))) == Ints{2});
    CHECK(yore::merge(base, base, base).hash() == base.hash());
}

TEST_CASE("merge refuses a stranger, and a fork that has forgotten its base") {
    const World base = poisoned(1);
    CHECK_THAT(message_of<yore::Error>([&] { return yore::merge(base, base, arena().step(breed)); }), says("second"));
    CHECK_THAT(message_of<yore::Error>([&] { return yore::merge(base, arena(), base); }), says("first"));
    CHECK_THROWS_AS(yore::merge(base, base, poisoned(3, base).pruned(Keep::turns(1))), yore::Pruned);
    CHECK_THROWS_AS(yore::merge(base, base, poisoned(3, base).pruned(Keep::last(1))), yore::Pruned);
    CHECK(yore::merge(base, base, loaded(bytes_of(poisoned(3, base)))).at(orc, health) == 96);
}

TEST_CASE("merged forks and simultaneous systems equal the same additions made in turn") {
    const auto seed = GENERATE(range(0U, 20U));
    CAPTURE(seed);
    const auto edits = [&](unsigned side) {
        return [=](Draft& next) {
            std::mt19937 random{(2 * seed) + side};
            for (int i = 0; i < 100; ++i) {
                const auto change = static_cast<int>(random() % 9) - 4;
                const Id id{static_cast<std::uint32_t>(1 + (random() % 150))};
                next.set(id, health, next.get_or(id, health, 0) + change);
                if (change == 0) static_cast<void>(next.rng(side == 0 ? "fire" : "ice").bits());
            }
            if (side == seed % 2) breed(next);
        };
    };
    const World base = World{yore::Schema{}.merge(health, policy::add).index(health), seed}.step([](Draft& next) {
        for (int i = 0; i < 150; ++i) next.spawn(i % 2 == 0 ? Ent{} : Ent{}.extend(health, i));
    });
    const World expected = base.step(edits(0)).step(edits(1));
    const World joined = merged(base, edits(0), edits(1));
    const auto group = yore::Schedule{}.add("fire", edits(0)).add("ice", edits(1));

    CHECK(joined.hash() == expected.hash());
    CHECK(joined.where(health, 1) == expected.where(health, 1));
    CHECK(joined.as_of(1).hash() == base.hash());
    CHECK(base.step(yore::Schedule{}.together(group).check_determinism()).hash() == expected.hash());
}

TEST_CASE("claims are settled in a world") {
    const yore::Claiming<std::string> claiming{.strength = health};
    const World world = arena().step([&](Draft& next) {
        for (const Id id : {orc, elf}) next.set(id, claiming.wants, "crown");
        CHECK(claiming(next).at(1).by == orc);
    });
    CHECK(ids_of(world.query(claiming.won)) == Ids{orc});
    CHECK(world.query(claiming.wants).empty());
    CHECK(poisoned(1, world).query(claiming.won).empty());
}

TEST_CASE("a settled value has the cause of the side that had its way") {
    const auto cause = [](auto how) {
        return std::string{(*merged(arena_with(how), health_to(90), health_to(70))[orc].changes(health).begin()).cause};
    };
    CHECK(cause(policy::priority) == "fire");
    CHECK(cause(policy::max) == "fire");
    CHECK(cause(policy::min) == "ice");
    CHECK(cause(policy::add) == "ice");
}
