#include "support/game.hpp"

using namespace game;

namespace {

using yore::Move;
using yore::Movement;
using yore::Reason;
using yore::Result;

/// Entities 1, 2... at these places of a 4 by 2 room with a wall at (3, 1).
World room(const std::vector<Int2>& places, World world = {}) {
    return std::move(world).step([&](Draft& next) {
        next.set(yore::global, tiles, yore::Grid{4, 2, '.'}.with({3, 1}, '#'));
        for (const Int2 place : places) next.spawn(Ent{}.extend(position, place));
    });
}

Movement<> walking(yore::Rules rules = {}) {
    return {.rules = std::move(rules), .board = yore::board_from(tiles, [](char tile) { return tile == '#'; })};
}

World moved(const World& world, const Movement<>& movement, const std::map<Id, Int2>& wishes) {
    return world.step([&](Draft& next) {
        for (const auto& [id, to] : wishes) next.set(id, movement.destination, to);
        movement(next);
    });
}

}  // namespace

TEST_CASE("movement records a bump, and nothing for whoever held") {
    const auto movement = walking();
    const World world =
        moved(room({{0, 0}, {1, 0}, {2, 1}, {0, 1}}), movement, {{orc, {1, 0}}, {Id{3}, {3, 1}}, {Id{4}, {1, 1}}});

    CHECK(world.at(orc, movement.outcome) == Move<>{{0, 0}, {1, 0}, {0, 0}, Result::blocked, Reason::occupied, elf});
    CHECK(world.at(Id{3}, movement.outcome) == Move<>{{2, 1}, {3, 1}, {2, 1}, Result::blocked, Reason::wall, Id{}});
    CHECK(world.at(Id{4}, position) == Int2{1, 1});
    CHECK(world[elf].changes(movement.outcome).empty());
    CHECK(ids_of(world.query(yore::changed(position))) == Ids{Id{4}});
    CHECK(world.query(movement.destination).empty());
}

TEST_CASE("movement throws if a unit has a field only as another kind of number") {
    const std::string field = GENERATE("strength", "hold", "rank", "team");
    const World world = room({{0, 0}, {1, 0}}).step([&](Draft& next) { next.set(elf, field, 30.0); });
    const auto refusal = message_of<yore::MissingVar>([&] { return moved(world, walking(), {{orc, {1, 0}}}); });
    CHECK_THAT(refusal, says("it has \"" + field + "\" (f64)"));
}

TEST_CASE("an outcome is saved, and lasts one turn whether or not movement runs again") {
    const auto movement = walking();
    const World world = loaded(bytes_of(moved(room({{0, 0}}), movement, {{orc, {1, 0}}})));
    CHECK(world.at(orc, movement.outcome) == Move<>{{0, 0}, {1, 0}, {1, 0}, Result::moved});

    const World later = world.step([](Draft&) {});
    CHECK_FALSE(later.has(orc, movement.outcome));
    CHECK(later.as_of(2).has(orc, movement.outcome));
    CHECK(World{world}.step([](Draft& next) { next.cancel(); }).has(orc, movement.outcome));
}

TEST_CASE("a stacked unit goes back to its previous position") {
    const World world = room({{0, 0}, {3, 0}}).step([](Draft& next) {
        next.set(elf, position, {0, 0});
        walking()(next);
    });
    CHECK(world.at(elf, walking().outcome) == Move<>{{0, 0}, {0, 0}, {3, 0}, Result::forced, Reason::stacked, orc});
}

TEST_CASE("a stacked unit goes back only if it arrived in this turn, under any Keep") {
    const auto keep = GENERATE(Keep::all(), Keep::turns(1), Keep::last(1), Keep::last(2), Keep::current());
    const auto teleport = [](Draft& next) { next.set(elf, position, {0, 0}); };
    const World apart = room({{0, 0}, {3, 0}});

    CHECK(apart.step(teleport).pruned(keep).step(walking()).at(elf, position) == Int2{1, 0});
    const World twice = apart.pruned(keep).step([&](Draft& next) {
        next.set(elf, position, {2, 1});
        teleport(next);
        walking()(next);
    });
    CHECK(twice.at(elf, position) == Int2{2, 1});
}

TEST_CASE("a newcomer does not go back to a place in its history") {
    const World elsewhere = room({{3, 0}});
    const World world = room({{0, 0}, {2, 1}}).step([](Draft& next) { next.erase(elf, position); });
    const World after = world.step([&](Draft& next) {
        next.set(elf, position, {0, 0});
        next.spawn(elsewhere[orc].extend(position, {0, 0}));
        walking()(next);
    });
    CHECK(after.at(elf, position) == Int2{1, 0});
    CHECK(after.at(Id{3}, position) == Int2{0, 1});
}

TEST_CASE("a crowd plays alike under any Keep, after a save and load, and after an undone turn") {
    const auto movement = walking(yore::Rules::preset("roguelike"));
    const auto play = [&](Draft& next) {
        auto rng = next.rng();
        const auto cell = [&] { return Int2{rng.below(3), rng.below(2)}; };
        for (int action = 0; action < 3; ++action) {
            const Id id = rng.pick(next.ids());
            switch (rng.below(7)) {
                case 0: next.set(id, position, cell()); break;
                case 1: next.erase(id, position); break;
                case 2: next.size() < 5 ? void(next.spawn(next[id])) : next.destroy(id); break;
                case 3: next.set(id, movement.destination, cell()); break;
                case 4: next.has(id, position) ? void(movement.move(next, id, cell())) : void(); break;
                default: movement(next);
            }
        }
    };
    const auto keep = GENERATE(Keep::current(), Keep::last(1), Keep::turns(3).except(position, Keep::current()));
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        World plain = room({{0, 0}, {1, 0}, {2, 1}}, World{{}, seed});
        World handled = plain;
        for (int turn = 0; turn < 60; ++turn) {
            plain = std::move(plain).step(play);
            if (turn % 7 == 0) handled = loaded(bytes_of(handled));
            if (turn % 5 == 0) handled = handled.step(play).as_of(handled.turn());
            handled = std::move(handled).step(play).pruned(keep);
            CAPTURE(seed, turn);
            REQUIRE(handled.hash() == plain.hash());
        }
    }
}

TEST_CASE("a strict schema that would refuse a fall says so on the first move") {
    const World world = room({{0, 0}}, World{yore::Schema{}.mode(yore::Schema::Mode::strict).declare(position, tiles)});
    CHECK_THAT(message_of<yore::SchemaViolation>([&] { return world.step(walking()); }), says("movement.prone"));
}

TEST_CASE("one actor moves at a time, and pushes only onto free places") {
    auto movement = walking({.occupied = yore::Occupied::push});
    movement.strength = armour;
    const World world = room({{0, 0}, {1, 0}, {2, 0}}).step([&](Draft& next) {
        CHECK(movement.move(next, orc, {1, 0}).by == elf);
        next.set(orc, armour, 2);
        CHECK(movement.move(next, orc, {1, 0}).result == Result::moved);
        CHECK_THROWS_AS(movement.move(next, Id{9}, {1, 0}), yore::MissingVar);
        CHECK_THROWS_AS(movement.move(next, yore::global, {1, 0}), yore::NoSuchEntity);
    });
    CHECK(world.at(elf, movement.outcome) == Move<>{{1, 0}, {1, 0}, {1, 1}, Result::forced, Reason::displaced, orc});
}

TEST_CASE("a unit with nowhere to go lies prone, at no cost in history, until there is room") {
    const auto movement = walking({.reach = 0});
    World world = moved(moved(room({{0, 0}, {0, 0}}), movement, {}), movement, {});
    CHECK(world.has(elf, prone));
    CHECK(listed(world[elf].history(movement.outcome)).size() == 1);

    CHECK_FALSE(moved(world, movement, {{orc, {1, 0}}}).has(elf, prone));
}

TEST_CASE("the roll comes from the world's seed") {
    const auto movement = walking(yore::Rules::preset("roguelike"));
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const World world = moved(room({{0, 0}, {2, 0}}, World{{}, seed}), movement, {{orc, {1, 0}}, {elf, {1, 0}}});
        const std::vector<yore::Unit<>> units{{orc, {0, 0}, Int2{1, 0}}, {elf, {2, 0}, Int2{1, 0}}};
        CHECK(world.at(orc, position) == yore::resolve(units, movement.rules, {}, {seed, 2})[0].at);
    }
}

TEST_CASE("a unit with no room on its level is pushed to the next only if the board says so") {
    using yore::Int3;
    const bool ladders = GENERATE(false, true);
    yore::Board<Int3> tower{.size = Int3{2, 1, 2}};
    if (ladders) tower.climbable = [](Int3, Int3) { return true; };
    const Movement<Int3> climbing{.rules = {.occupied = yore::Occupied::push},
                                  .board = [&](const yore::View&) { return tower; }};
    const World world = loaded(bytes_of(World{}.step([&](Draft& next) {
        next.spawn(Ent{}
                       .extend(climbing.position, {0, 0, 0})
                       .extend(climbing.destination, {1, 0, 0})
                       .extend(climbing.strength, 2));
        next.spawn(Ent{}.extend(climbing.position, {1, 0, 0}));
        climbing(next);
        CHECK(climbing.move(next, next.spawn(Ent{}.extend(climbing.position, {0, 0, 1})), {0, 0, 2}).reason ==
              Reason::wall);
    })));
    CHECK(world.at(orc, climbing.position) == Int3{1, 0, 0});
    CHECK(world.at(elf, climbing.outcome) == Move<Int3>{{1, 0, 0},
                                                        {1, 0, 0},
                                                        {1, 0, ladders ? 1 : 0},
                                                        ladders ? Result::forced : Result::prone,
                                                        Reason::displaced,
                                                        orc});
}

TEST_CASE("one who takes the stairs onto another does not go back up") {
    const Movement<yore::Int3> movement;
    const auto setup = [&](Draft& next) {
        next.spawn(Ent{}.extend(movement.position, {5, 5, 2}));
        next.spawn(Ent{}.extend(movement.position, {5, 5, 1}));
    };
    const World world = World{}.step(setup).step([&](Draft& next) {
        next.set(elf, movement.position, {5, 5, 2});
        movement(next);
    });
    CHECK(world.at(elf, movement.position) == yore::Int3{5, 4, 2});
}

TEST_CASE("movement works on a graph") {
    const Movement<std::string> marching{.position = "province"};
    const World world = loaded(bytes_of(World{}.step([&](Draft& next) {
        next.spawn(Ent{}.extend("province", "Paris").extend("destination", "Brest"));
        marching(next);
    })));
    CHECK(world.at(orc, marching.outcome) == Move<std::string>{"Paris", "Brest", "Brest", Result::moved});
}
