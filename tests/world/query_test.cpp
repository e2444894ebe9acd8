#include "support/game.hpp"

#include <random>
#include <ranges>

using namespace game;

namespace {

/// Entity n has health n; every second has armour, every third is prone, and every fifth has a description.
World crowd(int count) {
    return World{}.step([&](Draft& next) {
        for (int n = 1; n <= count; ++n) {
            const Id id = next.spawn(Ent{}.extend(health, n));
            if (n % 2 == 0) next.set(id, armour, -n);
            if (n % 3 == 0) next.set(id, prone);
            if (n % 5 == 0) next.set(id, desc, std::to_string(n));
        }
    });
}

Ids numbered(int count, bool (*wanted)(int)) {
    Ids ids;
    for (int n = 1; n <= count; ++n) {
        if (wanted(n)) ids.emplace_back(n);
    }
    return ids;
}

using yore::changed;
using yore::maybe;
using yore::without;

using Mixed = decltype(World{}.query(health, player, desc, maybe(armour), without(prone), changed(position)));
static_assert(std::is_same_v<Mixed::Row, std::tuple<Id, int, const std::string&, std::optional<int>>>);
static_assert(std::ranges::forward_range<Mixed>);

}  // namespace

TEST_CASE("a query joins its variables in id order") {
    const int count = GENERATE(0, 63, 64, 4095, 4096, 9000);
    const auto world = crowd(count);

    CHECK(ids_of(world.query(health, armour, prone)) == numbered(count, [](int n) { return n % 6 == 0; }));
    CHECK(ids_of(world.query(desc, without(prone))) == numbered(count, [](int n) { return n % 5 == 0 && n % 3 != 0; }));
    CHECK(ids_of(world.query(without(armour), without(player))) == numbered(count, [](int n) { return n % 2 != 0; }));
    CHECK(ids_of(world.query<int, std::string>("armour", "desc")) ==
          numbered(count, [](int n) { return n % 10 == 0; }));
    CHECK(world.query(health, player).empty());
    int right = 0;
    for (const auto [id, hp, worn] : world.query(health, maybe(armour)))
        right += worn == (hp % 2 == 0 ? std::optional{-hp} : std::nullopt);
    world.query(health, maybe(armour)).each([&](Id id, int hp, std::optional<int> worn) {
        right += id == Id(hp) && worn.has_value() == (hp % 2 == 0);
    });
    CHECK(right == 2 * count);
}

TEST_CASE("changed means set or erased in the latest turn, or so far in this one") {
    const auto world = crowd(100).step([](Draft& next) {
        CHECK(next.query(changed(health)).empty());
        next.set(Id{70}, health, 70);
        next.erase(Id{3}, health);
        next.destroy(Id{4});
        CHECK(ids_of(next.query(health, changed(health))) == Ids{Id{70}});
    });

    CHECK(ids_of(world.query(changed(health))) == Ids{Id{3}, Id{70}});
    CHECK(world.step([](Draft&) {}).query(changed(health)).empty());
    CHECK_THROWS_AS(world.pruned(Keep::current()).query(changed(health)), yore::Pruned);
}

TEST_CASE("any write is safe inside a query") {
    const bool hold_snapshots = GENERATE(false, true);
    Ids visited;
    const auto world = crowd(5000).step([&](Draft& next) {
        Ent snapshot;
        for (const auto& [id, hp, text] : next.query(health, desc)) {
            if (hold_snapshots) snapshot = next[id];
            const auto was = text;
            visited.push_back(id);
            next.set(id, desc, "overwritten, and too long for a small string");
            next.spawn(Ent{}.extend(health, 0).extend(desc, "new"));
            next.erase(Id(hp + 5), desc);
            if (hp + 10 <= 5000) next.set(Id(hp + 10), health, hp + 10);
            next.destroy(id);
            if (text != was) FAIL("a row changed");
        }
    });

    CHECK(visited == numbered(5000, [](int n) { return n % 10 == 5; }));
    CHECK(world.size() == 5000);
}

TEST_CASE("a row shows what an earlier row wrote to it") {
    const auto world = crowd(200).step([](Draft& next) {
        for (const auto [id, hp] : next.query(health)) {
            if (id.number() < 200) next.set(Id{id.number() + 1}, health, hp);
        }
    });

    CHECK(world.get(Id{200}, health) == 1);
}

TEST_CASE("update_all writes what a loop would, and leaves copies and global alone") {
    const auto world = holding("health", 7, crowd(20'000)).step([](Draft& next) {
        for (const auto [id, hp] : next.query(health)) {
            if (hp % 7 != 0 && hp < 15'000) next.destroy(id);
        }
    });
    const auto before = bytes_of(world);
    const auto by_loop = world.step([](Draft& next) {
        for (const auto [id, hp] : next.query(health)) next.set(id, health, hp * 2);
        for (const auto& [id, text] : next.query(desc)) next.set(id, desc, text + "!");
    });
    const auto at_once = world.step([](Draft& next) {
        next.update_all(health, [](int hp) { return hp * 2; });
        next.update_all(desc, [](const std::string& text) { return text + "!"; });
    });

    CHECK(bytes_of(at_once) == bytes_of(by_loop));
    CHECK(at_once.get(yore::global, health) == 7);
    CHECK(at_once.get(Id{14}, health) == 28);
    CHECK(at_once.as_of(world.turn()).hash() == world.hash());
    CHECK(bytes_of(world) == before);
}

TEST_CASE("a function that uses the draft inside update_all throws, and the step is taken back") {
    auto world = crowd(200);
    const auto before = bytes_of(world);
    const auto meddle = [](Draft& next) {
        next.update_all(health, [&](int hp) { return hp < 100 ? 0 : next.at(orc, health); });
    };

    CHECK_THROWS_AS(std::move(world).step(meddle), yore::Error);
    CHECK(bytes_of(world) == before);  // NOLINT(bugprone-use-after-move): a failed step leaves it
}

TEST_CASE("a query counts its rows, and a row binds to a reference") {
    const World world = arena();
    CHECK(world.query(health).count() == 2);
    CHECK(world.query(health, without(player)).count() == 1);
    CHECK(world.query(armour).count() == 0);

    int total = 0;
    for (auto& [id, hp] : world.query(health)) total += hp;
    CHECK(total == 150);
}

TEST_CASE("within and around give the same answer with an index as without") {
    const auto schema = GENERATE(yore::Schema{}, yore::Schema{}.index(position));
    const auto world = World{schema}.step([](Draft& next) {
        for (int n = 0; n < 100; ++n) next.set(next.spawn(), position, {n % 10, n / 10});
    });

    CHECK(world.within(position, {2, 1}, {1, 0}) == Ids{Id{2}, Id{3}, Id{12}, Id{13}});
    CHECK(world.around(position, {0, 5}, 1) == Ids{Id{41}, Id{51}, Id{52}, Id{61}});
    CHECK(world.within(position, {INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}).size() == 100);
    CHECK(world.around(position, {5, 5}, INT32_MAX).size() == 100);
}

TEST_CASE("an iterator that is read again after writes finds its row, or says that it is gone") {
    static_cast<void>(arena().step([](Draft& next) {
        next.set(orc, health, 7);
        const auto rows = next.query(health);
        const auto first = rows.begin();
        for (int i = 0; i < 200; ++i) next.set(next.spawn(), health, 1);
        for (int i = 0; i < 200; ++i) next.set(orc, "filler " + std::to_string(i), 1234);

        CHECK(*first == std::tuple{orc, 7});
        next.destroy(orc);
        CHECK_THROWS_AS(*first, yore::Error);
    }));
}

TEST_CASE("each visits the same rows in a draft, and with changed") {
    Ids visited;
    const World world = arena().step([&](Draft& next) {
        next.query(health).each([&](Id id, int hp) {
            visited.push_back(id);
            if (hp == 50) next.set(id, health, 49);
        });
    });
    world.query(yore::changed(health)).each([&](Id id) { visited.push_back(id); });
    CHECK(visited == Ids{orc, elf, elf});
}

TEST_CASE("writes to other variables leave a query where it was, and a late query sees its own variable move") {
    const bool hold_snapshots = GENERATE(false, true);
    const yore::Var<int> copied{"copied"};
    Ints seen;
    const auto world = crowd(300).step([&](Draft& next) {
        Ent snapshot;
        for (const auto [id, hp] : next.query(health)) {
            if (hold_snapshots) snapshot = next[id];
            next.set(id, copied, hp);
            next.erase(id, armour);
        }
        for (const auto [id, value] : next.query(copied)) {
            seen.push_back(value);
            if (value % 3 != 0) next.erase(Id(value + 1), copied);
        }
    });

    // 1 erases 2, 3 erases nothing, 4 erases 5, and so on.
    CHECK(seen.size() == 200);
    CHECK(std::ranges::none_of(seen, [](int value) { return value % 3 == 2; }));
    CHECK(world.query(armour).empty());
}

TEST_CASE("a loop meets the rows that a model does, as values come and go just ahead of it") {
    const auto seed = GENERATE(range(0U, 6U));
    CAPTURE(seed);
    std::mt19937 dice{seed};
    constexpr int count = 600;
    static_cast<void>(crowd(count).step([&](Draft& next) {
        const auto next_row = [&](int after) {
            do {
                ++after;
            } while (after <= count && (!next.has(Id(after), armour) || next.has(Id(after), prone)));
            return std::min(after, count + 1);
        };
        int last = 0;
        int wanted = next_row(0);
        for (const auto [id, worn, text] : next.query(armour, without(prone), maybe(desc))) {
            REQUIRE(id == Id(wanted));
            REQUIRE((worn == next.at(id, armour) && text == next.get(id, desc)));
            last = wanted;
            const Id ahead(last + static_cast<int>(dice() % (seed % 2 == 0 ? 5 : 100)));
            const std::array<std::function<void()>, 6> writes{
                [&] { next.set(ahead, armour, last); }, [&] { next.erase(ahead, armour); },
                [&] { next.set(ahead, prone); },        [&] { next.erase(ahead, prone); },
                [&] { next.set(ahead, desc, "new"); },  [&] { next.destroy(ahead); }};
            if (next.alive(ahead)) writes.at(dice() % writes.size())();
            wanted = next_row(last);
        }
        CHECK(wanted == count + 1);
    }));
}

TEST_CASE("what where finds is read, edited, copied and compared as a vector is, however many they are") {
    const int count = GENERATE(0, 1, 2, 3, 9);
    const auto world = World{yore::Schema{}.index(position)}.step([&](Draft& next) {
        for (int n = 0; n < count; ++n) next.spawn(Ent{}.extend(position, {1, 1}));
        next.spawn(Ent{}.extend(position, {2, 2}));
    });
    const Ids all = numbered(count, [](int) { return true; });

    auto found = world.where(position, {1, 1});
    const auto copy = found;
    const Ids converted = found;
    std::ranges::sort(found, std::greater{});

    CHECK((copy == all && converted == all && copy.size() == all.size() && copy.empty() == all.empty()));
    CHECK(found == Ids(copy.rbegin(), copy.rend()));
    CHECK_THROWS_AS(copy.at(all.size()) == Id{}, std::out_of_range);
    if (count != 0) CHECK((copy.front() == all.front() && copy.back() == all.back() && copy[0] == all[0]));
    found = copy;
    CHECK(found == copy);

    auto other = world.where(position, {2, 2});
    found.swap(other);
    CHECK((other == all && found == Ids{Id(count + 1)}));
    found.insert(found.end(), all.begin(), all.end());
    std::erase(found, Id(count + 1));
    found.shrink_to_fit();
    CHECK(found == all);
}

TEST_CASE("a loop moves everybody on a large map, to its edges and far beyond, and where finds each") {
    constexpr int side = 130;
    const auto target = [](Id id, yore::Int2 at) { return at + yore::Int2{-2, id.number() % 1000 == 0 ? 9000 : -2}; };
    const auto before = World{yore::Schema{}.index(position)}.step([&](Draft& next) {
        for (int n = 0; n < side * side; ++n) next.spawn(Ent{}.extend(position, {n % side, n / side}));
    });

    const auto after = before.step([&](Draft& next) {
        for (int round = 0; round < 2; ++round) {
            for (auto [id, at] : next.query(position)) next.set(id, position, target(id, at));
        }
    });

    int found = 0;
    for (auto [id, at] : before.query(position))
        found += after.where(position, target(id, target(id, at))) == Ids{id} ? 1 : 0;
    CHECK(found == side * side);
}
