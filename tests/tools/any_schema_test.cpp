#include "tools/built.hpp"

namespace game::any_schema_test {

using yore::AnySchema;
using yore::Schema;

World reloaded(const World& world, const Schema& schema) {
    std::stringstream bytes;
    yore::save(world, bytes);
    return yore::load(bytes, schema);
}

TEST_CASE("a schema that was built at run time holds a step to its ranges, checks and kinds") {
    const AnyVar stats{"stats", stats_type()};
    Schema schema;
    schema.mode(Schema::Mode::strict);
    AnySchema{schema}
        .range(health, number_value(0), number_value(9))
        .check(stats, "mighty", [](const Value& held) { return yore::parts_of(held)[0].as<int>() > 0; })
        .kind(player, {health})
        .default_value(health, number_value(7));
    const auto with = [&](AnyVar var, const Value& value) {
        return World{schema}.step([&](Draft& next) { var.set(next, next.spawn(), value); });
    };

    CHECK(with(player, Value::of(yore::Tag{})).get(Id{1}, health) == 7);
    CHECK(AnyVar{health}.get_or_default(with(stats, stats_value(1, 0)), Id{1}).as<int>() == 7);
    CHECK_THROWS_AS(with(health, number_value(10)), yore::SchemaViolation);
    CHECK_THROWS_AS(with(stats, stats_value(0, 0)), yore::SchemaViolation);
    CHECK_THROWS_AS(AnySchema{schema}.default_value(health, text_value("ten")), TypeMismatch);
    CHECK_THROWS_AS(AnySchema{schema}.range(stats, stats_value(0, 0), stats_value(1, 1)), TypeMismatch);
}

TEST_CASE("a built struct can be indexed, whatever lies in its padding") {
    const AnyVar badge{"badge", AnyType::parse("Badge{rank:u8,number:i32}")};
    const auto numbered = [&](int n) { return badge.type().from_parts({Value::of(std::uint8_t{1}), number_value(n)}); };
    Schema schema;
    AnySchema{schema}.index(badge);
    const World world = World{schema}.step([&](Draft& next) {
        for (int n = 0; n < 200; ++n) badge.set(next, next.spawn(), numbered(n % 100));
    });

    CHECK(yore::AnyQuery{.is = {{badge, numbered(4)}}}.ids(reloaded(world, schema)) == std::vector{Id{5}, Id{105}});
}

TEST_CASE("a merge policy may be chosen or given at run time") {
    const auto merged = [](auto policy) {
        Schema schema;
        AnySchema{schema}.merge(health, policy);
        const auto hurt = [](int to) { return [=](Draft& next) { next.set(yore::global, health, to); }; };
        const World base = World{schema}.step(hurt(10));
        return yore::merge(base, base.step(hurt(7)), base.step(hurt(6))).at(yore::global, health);
    };

    CHECK(merged(AnySchema::Policy::add) == 3);
    CHECK(merged(AnySchema::Policy::min) == 6);
    CHECK(merged(AnySchema::Policy::priority) == 7);
    CHECK(merged([](const Value& base, const Value&, const Value&) { return base; }) == 10);
}

TEST_CASE("a migration derives a variable through types that were built at run time") {
    const auto schema = Schema{"", 1}.migration(0, [](yore::Migration& old) {
        yore::AnyMigration{old}.derive({{"health", i32_type()}}, {"health as text", text_type()},
                                       [](const std::vector<Value>& from) { return text_value(yore::show(from[0])); });
    });

    CHECK(reloaded(arena(), schema).get<std::string>(elf, "health as text") == "50");
}

TEST_CASE("a member that a saved struct lacks gets the default that was set for it") {
    const AnyType now = AnyType::parse("Grown{old:i32,fresh:list<str>,plain:i32}");
    now.set_default(1, now.parts()[1].type.from_json(R"(["new"])"));

    const Value read = now.convert(AnyType::parse("Grown{old:i32}").from_parts({number_value(3)}));

    CHECK(yore::show(read) == R"({old: 3, fresh: ["new"], plain: 0})");
    CHECK_THROWS_AS(now.set_default(0, text_value("three")), TypeMismatch);
    CHECK_THROWS_AS(now.set_default(3, number_value(3)), TypeMismatch);
}

}  // namespace game::any_schema_test
