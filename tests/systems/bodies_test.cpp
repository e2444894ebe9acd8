#include "support/game.hpp"

#include <random>

/// A game's own type of the same name.
struct Body {
    int limbs = 4;
};
YORE_STRUCT(Body, limbs);

namespace bodies_test {

using namespace game;
using yore::Int3;
using yore::Location;
using yore::Result;

/// Some units on two levels of 7 by 6 cells, with walls, in a world and as the resolver takes them.
template <class Place>
struct Herd {
    Herd(std::uint64_t seed, bool tidy) : random{seed} {
        using yore::Body;
        movement.rules = {.contest = yore::Contest(below(4)),
                          .occupied = yore::Occupied(below(4)),
                          .reach = below(3),
                          .knockback = 1 + below(2),
                          .sweep = below(2) == 0};
        movement.knockback = yore::Var<int>{"knockback"};
        board.size = yore::detail::lowered<typename decltype(board.size)::value_type>({7, 6, 2});
        board.wall = [wall = place()](Place cell) { return cell == wall; };
        movement.board = [ground = board](const yore::View&) { return ground; };
        const std::array shapes{Body{},
                                Body{},
                                Body{},
                                Body{2, 2},
                                Body{3, 1},
                                Body{2, 2}.without({0, 0}),
                                Body{1, 2, std::same_as<Place, Int3> ? 2 : 1},
                                Body{8, 1}};
        for (int count = below(4) == 0 ? 60 : 14; count > 0; --count) {
            const yore::Unit<Place> unit{.id = Id{static_cast<std::uint32_t>(units.size() + 1)},
                                         .at = place(),
                                         .strength = 1 + below(6),
                                         .body = shapes.at(below(8)),
                                         .knockback = below(4) == 0 ? std::optional{3} : std::nullopt};
            const auto is_shared = [&](Place cell) { return covers(unit, cell) && !on(cell).empty(); };
            if (!tidy || std::ranges::none_of(all_places(), is_shared)) units.push_back(unit);
        }
        const auto schema = seed % 2 == 0 ? yore::Schema{}.index(movement.position) : yore::Schema{};
        world = World{schema, seed}.step([&](Draft& next) {
            for (const auto& unit : units) {
                next.spawn(Ent{}.extend(movement.position, unit.at).extend(movement.strength, unit.strength));
                if (unit.body != Body{}) next.set(unit.id, body_of(movement.position), unit.body);
                if (unit.knockback) next.set(unit.id, *movement.knockback, *unit.knockback);
            }
        });
    }

    int below(int limit) { return static_cast<int>(random() % limit); }
    Place place() { return yore::detail::lowered<Place>({below(7), below(6), below(2)}); }
    Place near(Place from) {
        const Int3 step{below(5) - 2, below(3) - 1, below(8) / 7};
        return yore::detail::lowered<Place>(yore::detail::lifted(from) + step);
    }
    static const std::vector<Place>& all_places() {
        static const auto places = [] {
            std::set<Place> all;
            for (int i = 0; i < 15 * 8 * 3; ++i)
                all.insert(yore::detail::lowered<Place>({i % 15, i / 15 % 8, i / 120}));
            return std::vector<Place>{all.begin(), all.end()};
        }();
        return places;
    }
    static bool covers(const yore::Unit<Place>& unit, Place cell) {
        return unit.body.covers(yore::detail::lifted(cell) - yore::detail::lifted(unit.at));
    }
    [[nodiscard]] Ids on(Place cell) const {
        Ids ids;
        for (const auto& unit : units) {
            if (covers(unit, cell)) ids.push_back(unit.id);
        }
        return ids;
    }
    template <class Test>
    [[nodiscard]] Ids on_any(const Test& test) const {
        std::set<Id> ids;
        for (const Place cell : all_places()) {
            for (const Id id : test(yore::detail::lifted(cell)) ? on(cell) : Ids{}) ids.insert(id);
        }
        return {ids.begin(), ids.end()};
    }

    /// Whether the world after `play` is as `resolve` says.
    template <class Play>
    [[nodiscard]] bool ends_as_resolved(const Play& play) const {
        const World after = world.step(play);
        return std::ranges::all_of(
            resolve(units, movement.rules, board, {after.seed(), after.turn()}), [&](const auto& end) {
                const auto told = after.get_or(end.id, movement.outcome, {});
                return after.at(end.id, movement.position) == end.at && told.result == end.result &&
                       told.reason == end.reason && told.by == end.by.value_or(Id{}) &&
                       after.has(end.id, movement.prone) == (end.result == Result::prone);
            });
    }

    std::mt19937_64 random;
    yore::Movement<Place> movement;
    yore::Board<Place> board;
    std::vector<yore::Unit<Place>> units;
    World world;
};

TEMPLATE_TEST_CASE("where, within and around find a body on each of its cells, once", "", Int2, Int3, Location) {
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        Herd<TestType> herd{seed, false};
        const auto& var = herd.movement.position;
        const World world = seed % 3 == 0 ? loaded(bytes_of(herd.world), herd.world.schema()) : herd.world;
        CAPTURE(seed);
        for (int i = 0; i < 6; ++i) {
            const auto place = herd.place();
            const Int3 low = yore::detail::lifted(place);
            const Int3 high = low + Int3{herd.below(3), herd.below(3), 0};
            const int radius = herd.below(3);
            REQUIRE(world.where(var, place) == herd.on(place));
            REQUIRE(world.within(var, place, yore::detail::lowered<TestType>(high)) ==
                    herd.on_any([&](Int3 cell) { return yore::detail::Bounds{low, high}.contains(cell); }));
            REQUIRE(world.around(var, place, radius) == herd.on_any([&](Int3 cell) {
                const Int3 way = cell - low;
                return (way.z == 0 || std::same_as<TestType, Int3>) &&
                       (way.x * way.x) + (way.y * way.y) + (way.z * way.z) <= radius * radius;
            }));
        }
    }
}

TEMPLATE_TEST_CASE("bodies, shoves and sweeps end in a world as the resolver says, at once or one at a time", "", Int2,
                   Int3, Location) {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        Herd<TestType> crowd{seed, false};
        for (auto& unit : crowd.units) unit.to = crowd.near(unit.at);
        REQUIRE(crowd.ends_as_resolved([&](Draft& next) {
            for (const auto& unit : crowd.units) next.set(unit.id, crowd.movement.destination, *unit.to);
            crowd.movement(next);
        }));

        Herd<TestType> herd{seed, true};
        for (auto& unit : herd.units) {
            unit.to = herd.near(unit.at);
            CAPTURE(unit.id);
            REQUIRE(herd.ends_as_resolved([&](Draft& next) { herd.movement.move(next, unit.id, *unit.to); }));
            unit.to.reset();
        }
    }
}

TEST_CASE("a body is seen as soon as it is set, in the past, and only with its own position") {
    const yore::Var<Int2> home{"home"};
    const World small = arena(World{yore::Schema{}.index(position).index(home)});
    const World big = small.step([&](Draft& next) {
        next.set(orc, home, {1, 2});
        next.set(orc, body_of(position), {2, 2});
        CHECK(next.where(position, {2, 3}) == Ids{orc});
    });
    CHECK(big.where(home, {2, 3}).empty());
    CHECK(big.where(home, {1, 2}) == Ids{orc});
    CHECK(small.where(position, {2, 3}).empty());
    CHECK(big.as_of(1).where(position, {2, 3}).empty());
    CHECK(loaded(bytes_of(big)).where(position, {2, 3}) == Ids{orc});
    CHECK(big.step([](Draft& next) { next.erase(orc, body_of(position)); }).where(position, {2, 3}).empty());
    CHECK(big.step([](Draft& next) { next.destroy(orc); }).where(position, {2, 3}).empty());
}

TEST_CASE("a game's own Body and knockback mean nothing to movement") {
    const World world = arena().step([](Draft& next) {
        next.set(orc, "body", Body{});
        next.set(orc, "knockback", 0.5);
        CHECK(yore::Movement<>{}.move(next, orc, {2, 2}).result == Result::moved);
    });
    CHECK_FALSE(world.has_bodies());
}

TEST_CASE("a body under the wrong name is refused, and not ignored") {
    const yore::Movement<> movement{.position = "cell"};
    const auto play = [&](Draft& next) {
        movement.move(next, next.spawn(Ent{}.extend(movement.position, {0, 0}).extend(body_of(position), {2, 2})),
                      {1, 0});
    };
    CHECK_THAT(message_of<yore::Error>([&] { return World{}.step(play); }), says("is \"cell_body\""));
}

TEST_CASE("a body that comes from another level displaces those under any of its cells") {
    const yore::Movement<Location> movement{.rules = {.occupied = yore::Occupied::push}};
    const World world = World{}.step([&](Draft& next) {
        next.spawn(Ent{}
                       .extend(movement.position, {Id{8}, {0, 0}})
                       .extend(movement.strength, 2)
                       .extend(body_of(movement.position), {2, 1}));
        next.spawn(Ent{}.extend(movement.position, {Id{9}, {1, 0}}));
        next.set(orc, movement.destination, {Id{9}, {0, 0}});
        movement(next, Id{8});
    });
    CHECK(world.at(elf, movement.position) == Location{Id{9}, {1, -1}});
}

}  // namespace bodies_test
