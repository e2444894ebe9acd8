#include "support/game.hpp"
#include "support/saves.hpp"

#include <thread>

using namespace game;

namespace {

void spawn_then_throw(Draft& next) {
    for (int i = 0; i < 200; ++i) next.spawn(Ent{}.extend(health, next.rng("hp").range(1, 9)).extend(desc, "rat"));
    next.destroy(orc);
    throw Boom{};
}

}  // namespace

TEST_CASE("a step makes the next world and leaves the last") {
    const World world = arena();
    const World later = world.step(poison);

    CHECK(World{}.turn() == 0);
    CHECK(later.turn() == 2);
    CHECK(later.size() == 2);
    CHECK(later.ids() == Ids{orc, elf});
    CHECK(world.get(orc, health) == 100);
    CHECK(later[orc].get(health) == 99);
    CHECK(later.only(player) == elf);
    CHECK_FALSE(later.only(prone));
    CHECK_THAT(message_of<yore::Error>([&] { return later.only(health); }), says("2 do"));
    CHECK(later.where(position, {1, 2}) == Ids{orc});
    CHECK(later.where("desc", "orc") == Ids{orc});
    CHECK(later.as_of(1).hash() == world.hash());
    CHECK(later.get_as_of(orc, health, 1) == 100);
    CHECK_THROWS_AS(later.as_of(3), yore::Error);
}

TEST_CASE("a step that throws or cancels leaves the world as it was") {
    auto world = arena();
    const auto before = bytes_of(world);

    CHECK_THROWS_AS(std::move(world).step(spawn_then_throw), Boom);
    CHECK(bytes_of(world) == before);  // NOLINT(bugprone-use-after-move): that is the promise

    const auto same = std::move(world).step([](Draft& next) {
        next.destroy(orc);
        next.cancel();
    });
    CHECK(bytes_of(same) == before);
    CHECK(bytes_of(world) == before);  // NOLINT(bugprone-use-after-move)
}

TEST_CASE("a world that is being stepped in place cannot be used") {
    auto world = arena();
    const World& outside = world;
    world = std::move(world).step([&](Draft& next) {
        poison(next);
        CHECK_THAT(message_of<yore::Error>([&] { return outside.get(orc, health); }), says("read the draft"));
        CHECK_THROWS_AS(World{outside}, yore::Error);
        CHECK_THROWS_AS(outside.query(health), yore::Error);
    });

    CHECK(world.get(orc, health) == 99);
}

TEST_CASE("a draft sees its own writes, and remembers how the turn began") {
    const auto world = arena().step([](Draft& next) {
        const int* found = next.find(orc, health);
        const Ent snapshot = next[orc];
        next.set(orc, health, 1);
        CHECK(next.update(orc, desc, [](std::string& text) { text += "!"; }));
        CHECK_FALSE(next.update(orc, armour, [](int) { return 1; }));
        next.erase(orc, armour);
        CHECK(next.get(orc, health) == 1);
        CHECK(next.before(orc, health) == 100);
        CHECK(*found == 100);
        next.put(snapshot.extend(armour, 2).extend(armour, 3).without(position));
    });

    CHECK(world[orc].all(health, armour, desc) == std::tuple{1, 3, "orc!"});
    CHECK(listed(world[orc].history(armour)) == Ints{3, 2});
    CHECK_FALSE(world.has(orc, position));
}

TEST_CASE("a spawn brings its history, stamped with this turn") {
    const auto world = poisoned(2).step([](Draft& next) {
        next.because("clone");
        CHECK(next.spawn(next[orc].extend(health, 1)) == Id{3});
    });

    CHECK(listed(world[Id{3}].history(health)) == Ints{1, 98, 99, 100});
    for (const auto& change : world[Id{3}].changes(health))
        CHECK(std::pair{change.turn, change.cause} == std::pair<yore::Turn, std::string>{4, "clone"});
}

TEST_CASE("the dead read as absent, keep their history, and cannot be written") {
    const auto world = arena().step([](Draft& next) { next.destroy(orc); });
    const auto refused = [&](auto write) { return message_of<yore::NoSuchEntity>([&] { return world.step(write); }); };

    CHECK_FALSE(world.alive(orc));
    CHECK_FALSE(world.get(orc, health));
    CHECK_FALSE(world.get(Id{}, health));
    CHECK(listed(world[orc].history(health)) == Ints{100});
    CHECK_THAT(refused([](Draft& next) { next.set(orc, health, 1); }), says("entity 1 was destroyed"));
    CHECK_THAT(refused([](Draft& next) { next.set(Id{7}, desc, ""); }), says("has not been spawned"));
    CHECK_THAT(refused([](Draft& next) { next.erase(orc, health); }), says("destroyed"));
    CHECK_THAT(refused([](Draft& next) { next.destroy(orc); }), says("destroyed"));
    CHECK_THAT(refused([](Draft& next) { next.destroy(yore::global); }), says("global"));
    CHECK_THAT(refused([](Draft& next) { next.put(Ent{}.extend(health, 1)); }), says("in no world"));
}

TEST_CASE("global holds variables, and is left out of every list") {
    const auto world = holding("health", 7, arena());

    CHECK(world.get(yore::global, health) == 7);
    CHECK(world.size() == 2);
    CHECK(ids_of(world.query(health)) == Ids{orc, elf});
    CHECK(world.where(health, 7).empty());
}

TEST_CASE("a diff lists spawns, deaths and values, but no write of an equal value") {
    const auto world = arena();
    const auto later = world.step([](Draft& next) {
        poison(next);
        next.set(orc, desc, "orc");
        next.destroy(elf);
        next.spawn();
    });
    std::ostringstream text;
    for (const auto& difference : yore::diff(world, later)) text << difference << '\n';

    CHECK(text.str() ==
          "entity 1 \"health\": 100 -> 99\nentity 2 destroyed\nentity 2 \"health\": 50 -> none\n"
          "entity 2 \"player\": set -> none\nentity 3 spawned\n");
    CHECK(yore::diff(later, loaded(bytes_of(later))).empty());
}

TEST_CASE("the hash covers the present, and neither the turn nor the past") {
    const auto world = arena();
    const auto there_and_back = poisoned(1).step([](Draft& next) { next.set(orc, health, 100); });
    const auto after = [&](auto make) { return world.step(make).hash(); };

    CHECK(there_and_back.hash() == world.hash());
    CHECK(after([](Draft& next) { next.set(orc, "think", std::function<void()>{}); }) == world.hash());
    CHECK(after(poison) != world.hash());
    CHECK(after([](Draft& next) { next.destroy(next.spawn()); }) != world.hash());
    CHECK(after([](Draft& next) { next.rng("any").bits(); }) != world.hash());
    CHECK(after([](Draft& next) {
              next.set(orc, health, 50);
              next.set(elf, health, 100);
          }) != world.hash());
}

TEST_CASE("the hash says once that it leaves a variable out, unless that is transient") {
    enum class Undescribed : std::uint8_t { nought, cross };
    const yore::Var<Undescribed> mark{"mark"};
    const SaveLog log;
    const auto hash_in = [&](World world) { return holding("mark", Undescribed::cross, std::move(world)).hash(); };

    const auto hash = hash_in(World{yore::Schema{}.transient(mark)});
    CHECK(log.text().empty());
    CHECK(hash_in({}) == hash);
    const auto said = log.text();
    CHECK_THAT(said, says("hash() leaves out \"mark\""));
    CHECK(hash_in({}) == hash);
    CHECK(log.text() == said);
}

TEST_CASE("an Ent prints its present values") {
    std::ostringstream out;
    out << Ent{} << arena()[orc].without(position).extend("a\x1b", true);
    CHECK(out.str() == R"({}{a\x1b: true, desc: "orc", health: 100})");
}

TEST_CASE("threads read, step and save their own copies at once") {
    const auto start = poisoned(100, arena(World{yore::Schema{}.index(health)}));
    std::array<std::uint64_t, 4> hashes{};
    std::vector<std::thread> threads;
    threads.reserve(hashes.size());
    for (auto& hash : hashes) {
        threads.emplace_back([&hash, world = start]() mutable {
            for (int round = 0; round < 20; ++round) {
                std::thread saver{[copy = world] {
                    static_cast<void>(bytes_of(copy, {.keep = Keep::last(5)}).size() + copy.hash());
                }};
                world = poisoned(10, std::move(world));
                hash += world.hash() + world.as_of(50).where(health, 51).size();
                saver.join();
            }
        });
    }
    for (auto& thread : threads) thread.join();

    CHECK(std::ranges::count(hashes, hashes[0]) == 4);
    CHECK(start.get(orc, health) == 0);
}

TEST_CASE("a read as of a turn that has not come says which turns there are") {
    CHECK_THAT(message_of<yore::Error>([] { return arena().get_as_of(orc, health, 2); }), says("has turns 0 to 1"));
    CHECK_THAT(message_of<yore::Error>([] { return arena().as_of(-1); }), says("there is no turn -1"));
}

TEST_CASE("update hands the stored value to a function that only reads it") {
    const auto world = arena().step([](Draft& next) {
        const std::string* stored = next.find(orc, desc);
        next.update(orc, desc,
                    [&](const std::string& text) { return text + (&text == stored ? ", itself" : ", a copy"); });
    });

    CHECK(world.at(orc, desc) == "orc, itself");
}

TEST_CASE("forks of a world with many boxed values are written and freed on two threads at once") {
    const auto named = [](std::uint32_t n) { return "a name too long for a small string " + std::to_string(n); };
    const auto world = World{}.step([&](Draft& next) {
        for (std::uint32_t n = 1; n <= 5000; ++n) next.set(next.spawn(), desc, named(n));
    });
    const auto search = [&](std::uint32_t offset) {
        int right = 0;
        for (int round = 0; round < 20; ++round) {
            const auto fork = world.step([&](Draft& next) {
                for (std::uint32_t n = 1; n <= 200; ++n) next.set(Id{n}, desc, named(n + offset));
            });
            right += fork.at(Id{200}, desc) == named(200 + offset) && world.at(Id{200}, desc) == named(200) ? 1 : 0;
        }
        return right;
    };
    int theirs = 0;
    std::thread other{[&] { theirs = search(1); }};
    const int ours = search(2);
    other.join();

    CHECK(ours + theirs == 40);
}
