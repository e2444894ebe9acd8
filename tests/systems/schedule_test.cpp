#include "support/game.hpp"

using namespace game;

namespace {

using yore::Schedule;

const yore::Event<std::string> messages{"message"};

auto hit(int damage) {
    return [=](Draft& next) { next.set(orc, health, next.at(orc, health) - damage); };
}

auto say(const char* text) {
    return [=](Draft& next) { messages.emit(next, text); };
}

Strings causes_of_health(const World& world, Id id) {
    Strings causes;
    for (const auto& change : world[id].changes(health)) causes.push_back(change.cause);
    return causes;
}

}  // namespace

TEST_CASE("systems of the draft, of a row and of an Ent run in order, under their names") {
    Schedule schedule;
    schedule.add("trap", hit(10))
        .add("poison", yore::rows(health, yore::without(player), yore::maybe(armour)),
             [](Draft& next, Id id, int hp, std::optional<int> worn) { next.set(id, health, hp / worn.value_or(2)); })
        .add("rest", yore::rows(player), [](const Ent& ent) { return ent.extend(health, ent.at(health) + 1); })
        .add("gird", [](Ent ent) { return std::move(ent).extend(armour, 3); });
    const World world = arena().step([&](Draft& next) {
        next.because("outer");
        schedule(next);
        next.set(elf, health, next.at(elf, health));
    });

    CHECK(listed(world[orc].history(health)) == Ints{45, 90, 100});
    CHECK(causes_of_health(world, orc) == Strings{"poison", "trap", ""});
    CHECK(causes_of_health(world, elf) == Strings{"outer", "rest", ""});
    CHECK(world.at(elf, health) == 51);
    CHECK(ids_of(world.query(armour)) == Ids{orc, elf});
    CHECK_THROWS_AS(schedule.add("", hit(1)), yore::Error);
}

TEST_CASE("a system that throws is named, and the turn is rolled back") {
    yore::Timeline game{arena()};
    const auto failing = [&](auto system) {
        return [&, system] { return game.step(Schedule{}.add("trap", hit(1)).add("ai", system)); };
    };
    CHECK_THAT(message_of<yore::MissingVar>(failing([](Draft& next) { static_cast<void>(next.at(orc, armour)); })),
               says(R"(system "ai": entity 1 has no "armour")"));
    CHECK(message_of<yore::SystemFailed>(failing([](Draft&) { throw std::logic_error{"no path"}; })) ==
          R"(system "ai": no path)");
    try {
        failing([](Draft&) { throw Boom{}; })();
        FAIL("nothing was thrown");
    } catch (const yore::SystemFailed& error) {
        CHECK_THROWS_AS(std::rethrow_if_nested(error), Boom);
    }
    CHECK(game.world().hash() == arena().hash());
}

TEST_CASE("cancelling stops the schedule, from a row or a group too") {
    int calls = 0;
    const auto count = [&](Draft&) { ++calls; };
    const auto refuse = Schedule{}.add("trap", hit(1)).add("refuse", yore::rows(health), [&](Draft& next, Id, int) {
        ++calls;
        next.cancel();
    });
    yore::Timeline game{arena()};
    CHECK_FALSE(game.step(Schedule{refuse}.add("later", count)));
    CHECK_FALSE(game.step(Schedule{}.together(Schedule{refuse}.add("beside", count)).add("later", count)));
    CHECK(calls == 2);
    CHECK(game.world().hash() == arena().hash());
}

TEST_CASE("simultaneous systems read one state, and their hits add up") {
    const auto look = [](Draft& next) { next.set(elf, armour, next.at(orc, health)); };
    Schedule schedule;
    schedule.add("trap", hit(1));
    schedule.together(Schedule{}.add("fire", hit(10)).add("look", look).add("ice", hit(10)).add("acid", hit(5)));

    const World world = arena(World{yore::Schema{}.merge(health, yore::policy::add)}).step(schedule);
    CHECK(world.at(orc, health) == 74);
    CHECK(world.at(elf, armour) == 99);
    CHECK(causes_of_health(world, orc) == Strings{"acid", "ice", "fire", "trap", ""});

    yore::Timeline lawless{arena()};
    CHECK_THAT(message_of<yore::Conflict>([&] { return lawless.step(schedule); }), says(R"("fire" and "ice")"));
    CHECK(lawless.world().hash() == arena().hash());
}

TEST_CASE("simultaneous systems share ids, dice and events, as if they had run in turn") {
    const auto summon = [](Draft& next) {
        next.destroy(next.spawn(Ent{}.extend(health, 1)));
        const Id id = next.spawn(Ent{}.extend(health, next.rng().range(1, 1'000'000)));
        messages.emit(next, std::to_string(id.number()));
    };
    const auto three = Schedule{}.add("a", summon).add("b", summon).add("c", summon);
    const auto inner = Schedule{}.add("first", summon).together(three);
    const World world = arena().step(Schedule{}.add("before", summon).together(inner).add("after", summon));

    CHECK(messages.in(world) == Strings{"4", "6", "8", "10", "12", "14"});
    CHECK(world.hash() == arena().step(Schedule{three}.add("rest", three)).hash());
    CHECK(world.as_of(1).hash() == arena().hash());
}

TEST_CASE("events last one turn, and undo, save and replay with the world") {
    yore::Timeline game{arena()};
    game.step(Schedule{}.add("a", say("ouch")).add("b", say("argh")));
    game.step(poison);
    CHECK(messages.in(game.world()).empty());
    CHECK(messages.in(loaded(bytes_of(game.world())), 2) == Strings{"ouch", "argh"});

    game.seek(1);
    CHECK(messages.in(game.world()).empty());
    game.redo();
    CHECK(messages.in(game.world()) == Strings{"ouch", "argh"});
    CHECK(messages.in(game.world().step(say("again"))) == Strings{"again"});
}

TEST_CASE("history shows events under their own causes, and never under another's") {
    const int count = GENERATE(3, 1000);
    const World world = arena().step([&](Draft& next) {
        for (int i = 1; i <= count; ++i) {
            next.because(std::to_string(i));
            messages.emit(next, std::to_string(i));
            REQUIRE(messages.in(next).back() == std::to_string(i));
        }
        next.set(orc, health, 1);
    });

    const auto changes = listed(world[yore::global].changes(yore::Var<Strings>{"event:message"}));
    REQUIRE(std::ssize(changes) == count);
    CHECK(std::ssize(*changes[0].value) == count);
    for (const auto& [turn, cause, list] : changes) CHECK(cause == list->back());
    CHECK(messages.in(loaded(bytes_of(world))) == *changes[0].value);
    CHECK((*world[orc].changes(health).begin()).cause == std::to_string(count));
    CHECK(messages.in(world.step(poison)).empty());
}

TEST_CASE("emitting alters no snapshot and no hash, and takes one change however often") {
    const auto both = [](Draft& next) {
        messages.emit(next, "a");
        messages.emit(next, "b");
    };
    const yore::Var<Strings> list{"event:message"};
    const World watched = World{}.step([&](Draft& next) {
        messages.emit(next, "a");
        const Ent snapshot = next[yore::global];
        messages.emit(next, "b");
        CHECK(snapshot.at(list) == Strings{"a"});
    });
    const World hashed = World{}.step([](Draft& next) {
        messages.emit(next, "a");
        static_cast<void>(next.hash());
        messages.emit(next, "b");
    });
    CHECK(watched.hash() == World{}.step(both).hash());
    CHECK(hashed.hash() == watched.hash());
    CHECK(listed(hashed[yore::global].history(list)).size() == 1);
}

TEST_CASE("the test mode names a system that is not deterministic") {
    int outside = 0;
    const auto fair = Schedule{}.add("dice", [](Draft& next) { next.set(orc, health, next.rng().dice("3d6")); });
    const auto verdict = [&](auto system) {
        const auto schedule = Schedule{}.together(Schedule{fair}.add("moody", system)).check_determinism();
        return message_of<yore::NotDeterministic>([&] { return arena().step(schedule); });
    };
    CHECK(arena().step(Schedule{fair}.check_determinism()).hash() == arena().step(fair).hash());
    CHECK_THAT(verdict([&](Draft& next) { next.set(elf, armour, ++outside); }),
               says(R"(system "moody" is not deterministic)") && says(R"(entity 2 "armour": 1 -> 2)"));
    CHECK_THAT(verdict([&](Draft& next) {
                   if (++outside % 2 == 0) next.cancel();
               }),
               says("cancelled"));
    CHECK_THAT(verdict([&](Draft& next) {
                   if (++outside % 2 == 0) static_cast<void>(next.rng().bits());
               }),
               says("drew"));
}

TEST_CASE("a check of determinism names a saved variable, and passes over a transient one") {
    int runs = 0;
    const auto count = [&](Draft& next) {
        next.set(orc, armour, ++runs);
        next.set(orc, health, runs);
    };
    const auto schedule = yore::Schedule{}.add("count", count).check_determinism();
    const World world = arena(World{yore::Schema{}.transient(armour)});
    CHECK_THAT(message_of<yore::NotDeterministic>([&] { return world.step(schedule); }), says("\"health\": 1 -> 2"));
}

TEST_CASE("a step that catches a system's error goes on under its own cause") {
    const auto failing = yore::Schedule{}.add("trap", [](Draft&) { throw Boom{}; });
    const World world = arena().step([&](Draft& next) {
        next.because("potion");
        CHECK_THROWS_AS(failing(next), yore::SystemFailed);
        next.set(orc, health, 1);
    });
    CHECK((*world[orc].changes(health).begin()).cause == "potion");
}

TEST_CASE("a reference to the end of a chain on a temporary keeps the schema or the schedule alive") {
    const auto& schema = yore::Schema{"caves", 2}.declare(health).range(position, {0, 0}, {9, 9}).index(position);
    const auto& schedule = yore::Schedule{}.add("poison", poison).check_determinism();
    STATIC_REQUIRE(std::is_same_v<decltype(yore::Schema{}.index(position)), yore::Schema>);
    STATIC_REQUIRE(std::is_same_v<decltype(yore::Schedule{}.add("poison", poison)), yore::Schedule>);

    CHECK(schema.game() == "caves");
    CHECK(arena(World{schema}).step(schedule).get(orc, health) == 99);
}
