#include "support/game.hpp"

#include <ranges>

using namespace game;

namespace {

Ent fnord() {
    return Ent{}.extend("health", 95).extend("desc", "wild fnord").extend("hates", Strings{"humans", "puppies"});
}

template <class T>
concept FindsOnTemporary = requires { std::declval<T>().find(health); };
template <class T>
concept FindsOnTemporaryWorld = requires { std::declval<T>().find(orc, health); };

static_assert(FindsOnTemporary<const Ent&> && !FindsOnTemporary<Ent>);
static_assert(FindsOnTemporaryWorld<const World&> && !FindsOnTemporaryWorld<World>);
static_assert(std::ranges::forward_range<yore::History<int>>);

}  // namespace

TEST_CASE("extending an Ent leaves the original untouched") {
    const auto whole = fnord();
    const auto hurt = whole.extend(health, 80);

    CHECK(whole.get(health) == 95);
    CHECK(hurt.get(health) == 80);
    CHECK(hurt.at(health) == 80);
    CHECK(*hurt.find(health) == 80);
    CHECK(*hurt.find(desc) == "wild fnord");
    CHECK(hurt.find(position) == nullptr);
    CHECK(hurt.has<int>("health"));
    CHECK(hurt.get_or("solid", true));
    CHECK(hurt.get_or("desc", "nothing") == "wild fnord");
    CHECK(hurt.get_or(position, {3, 4}) == Int2{3, 4});
    CHECK(hurt.previous(health) == 95);
    CHECK_FALSE(whole.previous(health));
    CHECK(listed(hurt.history(health)) == Ints{80, 95});
}

TEST_CASE("a variable is a name and a type") {
    const auto both = fnord().extend("hates", Ints{7});

    CHECK_FALSE(fnord().get<Ints>("hates"));
    CHECK(both.get<Ints>("hates") == Ints{7});
    CHECK(both.get<Strings>("hates") == Strings{"humans", "puppies"});
    CHECK_FALSE(both.get<std::int64_t>("health"));
    CHECK(Ent{}.extend("desc", std::string_view{"viewed"}).get(desc) == "viewed");
    CHECK(Ent{}.extend<float>("speed", 2).get<float>("speed") == 2.0F);
}

TEST_CASE("integers of one width and sign are one variable, and char is its own") {
    const auto ent = Ent{}.extend("gold", 5LL).extend("purse", std::vector<long long>{6}).extend("glyph", 'o');

    CHECK(ent.get<std::int64_t>("gold") == 5);
    CHECK(ent.get<std::vector<std::int64_t>>("purse") == std::vector<std::int64_t>{6});
    CHECK_FALSE(ent.get<std::uint64_t>("gold"));
    CHECK_FALSE(ent.get<signed char>("glyph"));
    CHECK_FALSE(ent.get<unsigned char>("glyph"));
}

TEST_CASE("any copyable type can be held") {
    struct alignas(64) Wide {
        const int number;
    };
    const auto ent = Ent{}.extend("think", std::function<int()>{[] { return 4; }}).extend("wide", Wide{9});

    CHECK(ent.at<std::function<int()>>("think")() == 4);
    CHECK(ent.at<Wide>("wide").number == 9);
    CHECK(reinterpret_cast<std::uintptr_t>(ent.find<Wide>("wide")) % 64 == 0);
}

TEST_CASE("a missing variable names the near misses") {
    CHECK(message_of<yore::MissingVar>([] { return arena().at<int>(orc, "helth"); }) ==
          R"(entity 1 has no "helth" (i32); it has "health" (i32))");
    CHECK_THAT(message_of<yore::MissingVar>([] { return fnord().at<Ints>("hates"); }),
               says(R"(has no "hates" (list<i32>); it has "hates" (list<str>))"));
    CHECK_THAT(message_of<yore::MissingVar>([] { return arena().at(Id{9}, health); }), says("never spawned"));
}

TEST_CASE("every write is a change, and an erasure keeps the history") {
    const auto gone = fnord().extend(health, 95).without(health);
    const auto changes = listed(gone.changes(health));

    CHECK_FALSE(gone.has(health));
    CHECK(listed(gone.history(health)) == Ints{95, 95});
    REQUIRE(changes.size() == 3);
    CHECK_FALSE(changes[0].value);
    CHECK(changes[1].value == 95);
}

TEST_CASE("optionals join into one") {
    const auto placed = fnord().extend(position, {1, 2});

    CHECK(placed.all(health, position) == std::tuple{95, Int2{1, 2}});
    CHECK(placed.all<int, Int2>("health", "position") == std::tuple{95, Int2{1, 2}});
    CHECK_FALSE(fnord().all(health, position));
    CHECK(yore::all(placed.get(position), placed.extend(position, {0, 0}).previous(position)) ==
          std::tuple{Int2{1, 2}, Int2{1, 2}});
}

TEST_CASE("a range keeps what it reads alive") {
    Ints seen;
    for (const int hp : poisoned(2)[orc].extend(health, 1).history(health)) seen.push_back(hp);

    CHECK(seen == Ints{1, 98, 99, 100});
}

TEST_CASE("a detached Ent keeps values, turns and causes, and can be pruned") {
    const auto lone = poisoned(3)[orc].detached();
    const auto changes = listed(lone.changes(health));

    CHECK(lone.id() == Id{});
    CHECK(lone.get(desc) == "orc");
    REQUIRE(changes.size() == 4);
    CHECK(std::tuple{changes[0].turn, changes[0].cause, changes[0].value} == std::tuple{4, "poison", 97});
    CHECK(std::tuple{changes[3].turn, changes[3].cause, changes[3].value} == std::tuple{1, "", 100});
    CHECK(listed(lone.pruned(Keep::last(2)).history(health)) == Ints{97, 98});
    CHECK(listed(lone.pruned(Keep::turns(2)).history(health)) == Ints{97, 98, 99});
    CHECK(listed(fnord().extend(health, 1).pruned(Keep::current()).history(health)) == Ints{1});
}

TEST_CASE("values are listed by name without knowing their types") {
    const auto values = fnord().without(desc).extend("stats", Stats{2, 3}).extend("side", Faction::elf).values();
    Strings shown;
    for (const auto& [name, value] : values) shown.push_back(name + "=" + yore::show(value));

    CHECK(shown == Strings{R"(hates=["humans", "puppies"])", "health=95", "side=elf", "stats={might: 2, wits: 3}"});
    CHECK(values[1].second.as<int>() == 95);
    CHECK_FALSE(values[1].second.as<float>());
}
