#include "support/game.hpp"

namespace game::levels {
namespace {

using yore::Location;
using yore::Move;
using yore::Reason;
using yore::Result;

const yore::Var<Location> where_at{"position"};
const yore::Var<Id> current{"current level"};
constexpr Id cellar{1};
constexpr Id attic{2};

/// A 4 by 2 cellar with a wall at (3, 1), an open 2 by 2 attic, and entities 3, 4... at these places.
World house(const std::vector<Location>& places) {
    const bool indexed = GENERATE(false, true);
    return World{indexed ? yore::Schema{}.index(where_at) : yore::Schema{}}.step([&](Draft& next) {
        next.set(next.spawn(), tiles, yore::Grid{4, 2, '.'}.with({3, 1}, '#'));
        next.set(next.spawn(), tiles, yore::Grid{2, 2, '.'});
        for (const Location place : places) next.set(next.spawn(), where_at, place);
    });
}

yore::Movement<Location> walking(yore::Rules rules = {}) {
    return {.rules = std::move(rules), .board = yore::board_from(tiles, [](char tile) { return tile == '#'; })};
}

Ids numbered(std::initializer_list<std::uint32_t> numbers) { return Ids(numbers.begin(), numbers.end()); }

}  // namespace

TEST_CASE("where, within and around keep to one level") {
    const World world = house({{cellar, {1, 1}}, {attic, {1, 1}}, {cellar, {3, 0}}, {Id{}, {1, 1}}});
    CHECK(world.where(where_at, {attic, {1, 1}}) == numbered({4}));
    CHECK(world.where(where_at, {Id{}, {1, 1}}) == numbered({6}));
    CHECK(world.within(where_at, {cellar, {3, 1}}, {cellar, {0, 0}}) == numbered({3, 5}));
    CHECK(world.around(where_at, {cellar, {1, 0}}, 1) == numbered({3}));
    CHECK(world.around<Location>("position", {attic, {0, 0}}, INT32_MAX) == numbered({4}));
    CHECK(world.around(where_at, {Id{99}, {1, 1}}, 5).empty());
    CHECK_THAT(message_of<yore::Error>([&] { return world.within(where_at, {cellar, {}}, {attic, {}}); }),
               says("both corners on one level"));
}

TEST_CASE("within and around take a box and a ball of Int3, and a name still means Int2") {
    const yore::Var<yore::Int3> spot{"spot"};
    const bool indexed = GENERATE(false, true);
    const World world = arena(World{indexed ? yore::Schema{}.index(spot) : yore::Schema{}}).step([&](Draft& next) {
        for (int n = 0; n < 125; ++n) next.set(next.spawn(), spot, {n % 5, n / 5 % 5, n / 25});
    });
    CHECK(world.within(spot, {1, 0, 4}, {0, 0, 3}) == numbered({78, 79, 103, 104}));
    CHECK(world.around(spot, {2, 2, 2}, 1) == numbered({40, 60, 64, 65, 66, 70, 90}));
    CHECK(world.around(spot, {INT32_MIN, INT32_MIN, INT32_MIN}, INT32_MAX).empty());
    CHECK(world.around("position", {1, 1}, 1) == Ids{orc});
}

TEST_CASE("a schedule's rows take is and on, and follow the level that the world names") {
    const World world = house({{cellar, {0, 0}}, {attic, {0, 0}}, {attic, {1, 0}}}).step([](Draft& next) {
        for (const Id id : numbered({3, 4, 5})) next.set(id, desc, id == Id{5} ? "bat" : "rat");
    });
    yore::Schedule turn;
    turn.add("feed", yore::rows(yore::is(desc, "rat"), yore::on(where_at, current)),
             [](Draft& next, Id id) { next.set(id, health, 1); });
    const auto fed_on = [&](Id level) {
        return ids_of(
            world.step([&](Draft& next) { next.set(yore::global, current, level); }).step(turn).query(health));
    };
    CHECK(fed_on(cellar) == numbered({3}));
    CHECK(fed_on(attic) == numbered({4}));
    CHECK_THAT(message_of<yore::MissingVar>([&] { return world.step(turn); }), says("\"current level\""));
}

TEST_CASE("an iterator throws once its entity has left the level") {
    static_cast<void>(house({{cellar, {0, 0}}}).step([](Draft& next) {
        const auto rows = next.query(where_at, yore::on(where_at, cellar));
        const auto row = rows.begin();
        next.set(Id{3}, where_at, {cellar, {1, 0}});
        CHECK(std::get<1>(*row) == Location{cellar, {1, 0}});
        next.set(Id{3}, where_at, {attic, {1, 0}});
        CHECK_THROWS_AS(*row, yore::Error);
    }));
}

TEST_CASE("each level has its own walls, and one level moves while the others wait") {
    const auto movement = walking();
    const World wishing = house({{cellar, {1, 0}}, {attic, {1, 0}}, {cellar, {2, 1}}}).step([&](Draft& next) {
        for (const auto& [id, at] : next.query(where_at)) next.set(id, movement.destination, at + Int2{1, 0});
    });
    const World one = wishing.step([&](Draft& next) { movement(next, cellar); });
    CHECK(one.at(Id{3}, where_at) == Location{cellar, {2, 0}});
    CHECK(one.at(Id{5}, movement.outcome).reason == Reason::wall);
    CHECK(ids_of(one.query(movement.destination)) == numbered({4}));
    CHECK_FALSE(one.has(Id{4}, movement.outcome));

    const World all = loaded(bytes_of(wishing.step(movement)));
    CHECK(all.at(Id{3}, where_at) == Location{cellar, {2, 0}});
    CHECK(all.at(Id{4}, movement.outcome) ==
          Move<Location>{{attic, {1, 0}}, {attic, {2, 0}}, {attic, {1, 0}}, Result::blocked, Reason::wall});
}

TEST_CASE("one who takes the stairs meets whoever is there, and pushes nobody off the level") {
    const Location landing{attic, {0, 0}};
    const World world =
        house({{cellar, {0, 0}}, landing, {attic, {1, 0}}}).step([](Draft& next) { next.set(Id{3}, "strength", 5); });
    const int way = GENERATE(0, 1, 2);
    const auto climb = [&](const yore::Movement<Location>& movement) {
        return world.step([&](Draft& next) {
            if (way == 0) return static_cast<void>(movement.move(next, Id{3}, landing));
            next.set(Id{3}, movement.destination, landing);
            way == 1 ? movement(next) : movement(next, cellar);
        });
    };
    CHECK(climb(walking()).at(Id{3}, walking().outcome).by == Id{4});
    CHECK(climb(walking()).at(Id{3}, where_at).level == cellar);

    const World pushed = climb(walking({.occupied = yore::Occupied::push}));
    CHECK(pushed.at(Id{3}, where_at) == landing);
    CHECK(pushed.at(Id{4}, where_at) == Location{attic, {0, 1}});
}

TEST_CASE("one who is set on a taken cell of another level does not go back there") {
    const World world = house({{attic, {0, 0}}, {cellar, {0, 0}}}).step([](Draft& next) {
        next.set(Id{4}, where_at, {attic, {0, 0}});
        walking()(next, attic);
    });
    CHECK(world.at(Id{3}, where_at) == Location{attic, {0, 0}});
    CHECK(world.at(Id{4}, where_at) == Location{attic, {1, 0}});
}

TEST_CASE("a linked level takes those on it along when it is cloned or destroyed") {
    const auto schema = yore::Schema{}.index(where_at).link(where_at, yore::OnDestroy::cascade);
    const World world = loaded(bytes_of(house({{cellar, {0, 0}}, {attic, {1, 1}}})), schema);

    const World twice = world.step([](Draft& next) { CHECK(next.clone(attic) == Id{5}); });
    CHECK(twice.where(where_at, {Id{5}, {1, 1}}) == numbered({6}));
    const World burnt = world.step([](Draft& next) { next.destroy(attic); });
    CHECK(burnt.ids() == numbered({1, 3}));
    CHECK_THROWS_AS(burnt.step([](Draft& next) { next.set(Id{3}, where_at, {attic, {}}); }), yore::SchemaViolation);
}

TEST_CASE("a range of Locations is a box on each level between") {
    const auto schema = yore::Schema{}.range(where_at, {cellar, {0, 0}}, {attic, {3, 1}});
    const World world = loaded(bytes_of(house({{cellar, {1, 2}}, {attic, {3, 1}}, {Id{3}, {0, 0}}})), schema);
    CHECK(yore::violations(world).size() == 2);
}

TEST_CASE("a move to a level with no grid says so") {
    const World world = house({{cellar, {0, 0}}});
    const auto refusal = message_of<yore::MissingVar>(
        [&] { return world.step([](Draft& next) { walking().move(next, Id{3}, {Id{3}, {0, 0}}); }); });
    CHECK_THAT(refusal, says("level #3 has no grid in \"tiles\""));
}

TEST_CASE("a map spawns onto a level, and claims on one cell of two levels do not clash") {
    const auto map = yore::parse_map<char>(".r", {{".", '.'}, {"r", '.', {Ent{}.extend(health, 3)}}});
    const yore::Claiming<Location> claiming;
    const World world = house({}).step([&](Draft& next) {
        for (const Id level : {cellar, attic, attic}) {
            const Id rat = map.spawn(next, where_at, level).at(0);
            next.set(rat, claiming.wants, next.at(rat, where_at));
        }
        claiming(next);
    });
    CHECK(world.where(where_at, {attic, {1, 0}}) == numbered({4, 5}));
    CHECK(world.at(Id{3}, claiming.won) == Location{cellar, {1, 0}});
    CHECK(world.query(claiming.won, yore::on(where_at, attic)).count() < 2);
}

}  // namespace game::levels
