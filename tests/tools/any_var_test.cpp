#include "tools/built.hpp"

namespace game {

TEST_CASE("an AnyVar and a Var of one name and type are one variable") {
    const AnyVar any_health{"health", i32_type()};
    CHECK(any_health == health);
    CHECK(any_health != armour);
    CHECK(AnyVar{"level", i32_type()} != AnyVar{"level", text_type()});
    CHECK(any_health.label() == "\"health\" (i32)");

    const World world = arena().step([&](Draft& next) {
        any_health.set(next, orc, number_value(90));
        CHECK(any_health.get(next, orc).as<int>() == 90);
        any_health.erase(next, elf);
        any_health.erase(next, elf);
    });
    CHECK(world.get(orc, health) == 90);
    CHECK_FALSE(any_health.get(world, elf));
    CHECK(any_health.get_as_of(world, elf, 1).as<int>() == 50);
    CHECK(listed(world[elf].changes(health)).size() == 2);
}

TEST_CASE("a built struct is written into a C++ game under its schema") {
    const yore::Var<Stats> stats{"stats"};
    const AnyVar any_stats{"stats", stats_type()};
    yore::Schema schema;
    schema.mode(yore::Schema::Mode::strict).declare(health, position, desc, player);
    schema.check(stats, "positive", [](const Stats& held) { return held.might > 0; });
    const auto give = [&](int might) {
        return arena(World{schema}).step([&](Draft& next) { any_stats.set(next, orc, stats_value(might, 4)); });
    };
    CHECK(give(3).get(orc, stats) == Stats{3, 4});
    CHECK(yore::equal_values(any_stats.get(give(3), orc), stats_value(3, 4)));
    CHECK_THROWS_AS(give(0), yore::SchemaViolation);
}

TEST_CASE("a built struct that has changed reads an older one by the rules for loading") {
    const World world =
        World{}.step([](Draft& next) { AnyVar{"stats", stats_type()}.set(next, next.spawn(), stats_value(3, 4)); });
    const auto newer = AnyType::parse("game::Stats{wits:i64,might:i32,title:str}");
    CHECK(yore::show(AnyVar{"stats", newer}.get(world, orc)) == R"({wits: 4, might: 3, title: ""})");
}

TEST_CASE("a write of the wrong type, or to nobody, throws and changes nothing") {
    const World before = arena();
    const World after = before.step([](Draft& next) {
        CHECK(message_of<TypeMismatch>([&] { AnyVar{health}.set(next, orc, text_value("ten")); }) ==
              "\"health\" must be i32, found str");
        CHECK_THROWS_AS(AnyVar{health}.set(next, orc, {}), TypeMismatch);
        CHECK_THROWS_AS(AnyVar{health}.set(next, Id{9}, number_value(1)), yore::NoSuchEntity);
        CHECK_THROWS_AS(AnyVar{health}.erase(next, Id{9}), yore::NoSuchEntity);
        CHECK_THROWS_AS(AnyVar::alive().erase(next, orc), yore::Error);
        CHECK_THROWS_AS(AnyVar::alive().set(next, orc, Value::of(yore::Tag{})), yore::Error);
    });
    CHECK(after.hash() == before.hash());
}

TEST_CASE("an Ent is read and extended by an AnyVar") {
    const yore::Var<Stats> stats{"stats"};
    const AnyVar any_stats{"stats", stats_type()};
    const Ent ent = any_stats.extend(Ent{}.extend(stats, {1, 2}), stats_value(3, 4));
    CHECK(listed(ent.history(stats)) == std::vector<Stats>{{3, 4}, {1, 2}});
    CHECK(yore::equal_values(any_stats.get(ent), stats_value(3, 4)));
    CHECK_FALSE(any_stats.without(ent).has(stats));
    CHECK(AnyVar{health}.get(arena()[elf]).as<int>() == 50);

    const Ent built = any_stats.extend({}, stats_value(5, 6));
    CHECK(World{}.step([&](Draft& next) { next.spawn(built); }).get(orc, stats) == Stats{5, 6});
}

TEST_CASE("a world lists its variables by name") {
    Strings names;
    for (const AnyVar var : yore::variables_of(arena())) names.push_back(var.name());
    CHECK(names == Strings{"desc", "health", "player", "position"});
}

TEST_CASE("each visits the values as they were when it began, global first") {
    const World world = arena().step([](Draft& next) {
        next.set(yore::global, health, 1);
        Ints seen;
        AnyVar{health}.each(next, [&](Id id, const Value& value) {
            seen.push_back(*value.as<int>());
            next.set(elf, health, static_cast<int>(id.number()));
        });
        CHECK(seen == Ints{1, 100, 50});
    });
    CHECK(world.get(elf, health) == 2);
}

TEST_CASE("an AnyQuery finds the entities that match every term") {
    constexpr std::uint32_t count = 20'000;
    const auto has_health = [](std::uint32_t n) { return n % 3 == 0 && (n < 100 || n > 13'000); };
    const World world = World{}
                            .step([&](Draft& next) {
                                next.set(yore::global, health, 1);
                                for (std::uint32_t n = 1; n <= count; ++n) {
                                    next.spawn();
                                    if (has_health(n)) next.set(Id{n}, health, 1);
                                    if (n % 5 == 0) next.set(Id{n}, prone);
                                }
                            })
                            .step([](Draft& next) {
                                for (std::uint32_t n = 7; n <= count; n += 7) next.set(Id{n}, armour, 1);
                            });
    Ids standing;
    Ids armed;
    for (std::uint32_t n = 1; n <= count; ++n) {
        if (has_health(n) && n % 5 != 0) standing.emplace_back(n);
        if (has_health(n) && n % 7 == 0) armed.emplace_back(n);
    }
    CHECK(yore::AnyQuery{.with = {health}, .without = {prone}}.ids(world) == standing);
    CHECK(yore::AnyQuery{.with = {health}, .changed = {armour}}.ids(world) == armed);
    CHECK(yore::AnyQuery{.with = {desc}}.ids(world).empty());
    CHECK(yore::AnyQuery{}.ids(world).size() == count);
}

TEST_CASE("an AnyQuery keeps entities by value and by level, with an index or without") {
    const yore::Var<yore::Location> place{"place"};
    const bool indexed = GENERATE(false, true);
    const auto schema = indexed ? yore::Schema{}.index(place).index(desc) : yore::Schema{};
    const World world = World{schema}.step([&](Draft& next) {
        for (std::uint32_t n = 1; n <= 200; ++n)
            next.spawn(Ent{}.extend(place, {Id{n % 2}, {}}).extend(desc, n % 45 == 0 ? "orc" : "rat"));
    });
    const yore::AnyQuery::Is orcs{desc, yore::Value::of(std::string{"orc"})};
    CHECK(yore::AnyQuery{.is = {orcs}}.ids(world) == Ids{Id{45}, Id{90}, Id{135}, Id{180}});
    const AnyVar as_saved{"place", AnyType::parse(AnyType::of<yore::Location>().structure())};
    CHECK(yore::AnyQuery{.is = {orcs}, .on = {{as_saved, Id{1}}}}.ids(world) == Ids{Id{45}, Id{135}});
    CHECK_THROWS_AS((yore::AnyQuery{.is = {{desc, yore::Value::of(1)}}}.ids(world)), yore::TypeMismatch);
    CHECK_THROWS_AS((yore::AnyQuery{.on = {{desc, Id{1}}}}.ids(world)), yore::TypeMismatch);
}

TEST_CASE("a present that was pruned throws, and the facts say so") {
    const World past = poisoned(5).pruned(Keep::all().except(health, Keep::current())).as_of(2);
    CHECK_THROWS_AS(AnyVar{health}.get(past, orc), yore::Pruned);
    CHECK_THROWS_AS(yore::AnyQuery{.with = {health}}.ids(past), yore::Pruned);
    CHECK_FALSE(yore::facts_of(past, health).known_from);
}

TEST_CASE("the facts of a world and of a variable count what is kept") {
    const World world = poisoned(5).step([](Draft& next) { next.rng("loot").bits(); });
    CHECK(yore::facts_of(world).next_id == Id{3});
    CHECK(yore::facts_of(world).draws.size() == 1);
    CHECK(yore::facts_of(world).draws.begin()->second == 1);
    CHECK(yore::facts_of(world, health).values == 2);
    CHECK(yore::facts_of(world, health).changes == 7);
    CHECK(yore::facts_of(world, armour).known_from == 0);

    const World pruned = world.pruned(Keep::turns(2));
    CHECK(yore::facts_of(pruned).whole_from == 5);
    CHECK(yore::facts_of(pruned).entities_known_from == 5);
    CHECK(yore::facts_of(pruned, health).changes == 1);
}

}  // namespace game
