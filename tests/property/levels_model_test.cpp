#include "property/model.hpp"

namespace model::levels {
namespace {

using yore::Location;

const yore::Var<Location> place{"place"};
const yore::Var<int> side{"side"};

/// Some are ids that no entity can have. One is as large as an entity's can be.
const std::array all_levels{Id{1}, Id{2}, Id{70}, yore::global, Id{}, Id{(1U << 30U) - 2}, Id{1U << 31U}};

struct Being {
    std::optional<Location> at;
    std::optional<int> side;
};
using Beings = std::map<Id, Being>;

template <class Passes>
Ids those(const Beings& beings, Passes passes) {
    Ids ids;
    for (const auto& [id, being] : beings) {
        if (passes(being)) ids.push_back(id);
    }
    return ids;
}

struct Play {
    Dice dice;
    Beings beings;

    Location somewhere() { return {all_levels.at(dice(dice(3) == 0 ? all_levels.size() : 2)), {dice(9) - 2, dice(6)}}; }
    /// Most sides are rare enough for a query to take them from the index.
    int some_side() { return dice(3) == 0 ? 0 : dice(40); }

    void write(Draft& next, int wanted_side) {
        const int action = dice(12);
        if (action < 2 || beings.empty()) {
            const Being being{somewhere(), some_side()};
            beings[next.spawn(Ent{}.extend(place, *being.at).extend(side, *being.side))] = being;
            return;
        }
        auto& [id, being] = *std::next(beings.begin(), dice(beings.size()));
        if (action == 2) {
            next.destroy(id);
            beings.erase(Id{id});
        } else if (action == 3) {
            next.erase(id, place);
            being.at.reset();
        } else if (action < 7) {
            next.set(id, side, being.side.emplace(dice(2) == 0 ? wanted_side : some_side()));
        } else {
            const Location to = being.at && action < 10 ? *being.at + Int2{dice(3) - 1, dice(3) - 1} : somewhere();
            next.set(id, place, being.at.emplace(to));
        }
    }

    /// Each row must be the next that matches, of those who were there at the start, whatever the loop writes.
    template <class Query, class Passes>
    void write_in_loop(Draft& next, const Query& query, int wanted_side, Passes passes) {
        const Id last = beings.empty() ? yore::global : beings.rbegin()->first;
        Id before = yore::global;
        const auto following = [&] {
            for (auto at = beings.upper_bound(before); at != beings.end() && at->first <= last; ++at) {
                if (passes(at->second)) return at->first;
            }
            return Id{};
        };
        for (const auto& row : query) {
            expect(std::get<0>(row) == following(), "a loop has the wrong row");
            before = std::get<0>(row);
            if (dice(9) == 0) static_cast<void>(next[before]);
            for (int left = dice(3); left > 0; --left) write(next, wanted_side);
        }
        expect(following() == Id{}, "a loop ended early");
    }

    void turn(Draft& next) {
        const Id level = somewhere().level;
        const int wanted = some_side();
        const auto is_on = [=](const Being& being) { return being.at && being.at->level == level; };
        const auto is_wanted = [=](const Being& being) { return being.side == wanted; };
        const auto made_early = next.query(yore::is(side, wanted));
        for (int left = dice(8); left > 0; --left) write(next, wanted);
        write_in_loop(next, made_early, wanted, is_wanted);
        write_in_loop(next, next.query(place, yore::on(place, level)), wanted, is_on);
        write_in_loop(next, next.query(yore::is(side, wanted), yore::on(place, level)), wanted,
                      [&](const Being& being) { return is_on(being) && is_wanted(being); });
    }

    void compare(const World& world, const Beings& plain) {
        const Location at = somewhere();
        const int wanted = some_side();
        const int radius = dice(4);
        const auto on_level = those(plain, [&](const Being& being) { return being.at && being.at->level == at.level; });
        const auto there = those(plain, [&](const Being& being) { return being.at == at; });
        Ids visited;
        world.query(yore::on(place, at.level), place).each([&](Id id, Location) { visited.push_back(id); });
        expect(visited == on_level, "on is wrong");
        expect(world.where(place, at) == there && ids_of(world.query(yore::is(place, at))) == there, "where is wrong");
        expect(world.query(yore::is(side, wanted), yore::without(place)).count() ==
                   those(plain, [&](const Being& being) { return being.side == wanted && !being.at; }).size(),
               "is is wrong");
        const auto offsets = [&](auto passes) {
            return those(plain, [&](const Being& being) {
                return being.at && being.at->level == at.level && passes(being.at->cell - at.cell);
            });
        };
        expect(world.around(place, at, radius) ==
                   offsets([&](Int2 d) { return (d.x * d.x) + (d.y * d.y) <= radius * radius; }),
               "around is wrong");
        expect(world.within(place, at + Int2{radius, 1}, at) ==
                   offsets([&](Int2 d) { return d.x >= 0 && d.x <= radius && d.y >= 0 && d.y <= 1; }),
               "within is wrong");
    }
};

}  // namespace

TEST_CASE("searches and query terms over levels match a plain map, while loops write, fork, fail, undo and load") {
    const int seed = GENERATE(range(0, seed_count(4)));
    CAPTURE(seed);
    const auto rules = seed % 4 != 3 ? yore::Schema{}.index(place).index(side) : yore::Schema{};
    Play play{{static_cast<std::uint64_t>(seed)}, {}};
    World world = World{rules}.step([&](Draft& next) {
        for (int left = seed % 4 == 1 ? 0 : 2500; left > 0; --left) {
            play.write(next, 0);
            // Gaps spread the ids over several groups of pages.
            for (int gap = play.dice(4); gap > 0; --gap) next.destroy(next.spawn());
        }
    });
    std::vector<Beings> past{{}, play.beings};
    for (int round = 0; round < 40; ++round) {
        CAPTURE(round);
        const int action = play.dice(8);
        const std::optional<World> fork = action < 3 ? std::optional{world} : std::nullopt;
        const bool cancels = play.dice(6) == 0;
        world = std::move(world).step([&](Draft& next) {
            play.turn(next);
            if (cancels) next.cancel();
        });
        if (fork) play.compare(*fork, past.back());
        if (!cancels) past.push_back(play.beings);
        play.beings = past.back();
        if (action == 3 && round % 4 == 0) world = loaded(bytes_of(world), rules);
        for (int left = 6; left > 0; --left) play.compare(world, play.beings);
        const auto turn = past.size() - 1 - play.dice(std::min<std::size_t>(3, past.size()));
        play.compare(world.as_of(static_cast<Turn>(turn)), past[turn]);
    }
}

TEST_CASE("movement on each of several levels ends as it does on a lone grid") {
    const int seed = GENERATE(range(0, seed_count(60)));
    CAPTURE(seed);
    Dice dice{static_cast<std::uint64_t>(seed)};
    const yore::Rules rules{.contest = yore::Contest::strongest,
                            .occupied = seed % 2 == 0 ? yore::Occupied::push : yore::Occupied::block};
    const auto board = yore::board_from(tiles, [](char tile) { return tile == '#'; });
    const yore::Movement<Location> movement{.rules = rules, .board = board, .position = place};
    const std::array levels{Id{1}, Id{2}, Id{3}};

    std::map<Id, std::vector<yore::Unit<>>> units;
    const World start = World{seed % 3 != 0 ? yore::Schema{}.index(place) : yore::Schema{}}.step([&](Draft& next) {
        for (const Id level : levels)
            next.set(next.spawn(), tiles,
                     yore::Grid{3 + dice(2), 3, '.'}.with({dice(3), static_cast<int>(level.number()) - 1}, '#'));
        for (int left = 18; left > 0; --left) {
            const Location at{levels.at(dice(3)), {dice(3), dice(3)}};
            const Location to = at + Int2{dice(3) - 1, dice(3) - 1};
            const int strength = dice(3);
            const Id id = next.spawn(
                Ent{}.extend(place, at).extend(movement.destination, to).extend(movement.strength, strength));
            units[at.level].push_back({.id = id, .at = at.cell, .to = to.cell, .strength = strength});
        }
    });
    const World at_once = start.step(movement);
    const World in_turn = start.step([&](Draft& next) {
        for (const Id level : levels) movement(next, level);
    });
    CHECK(at_once.hash() == in_turn.hash());
    for (const Id level : levels) {
        for (const auto& end : yore::resolve(units[level], rules, board(start, level)))
            expect(at_once.at(end.id, place) == Location{level, end.at}, "a unit ended elsewhere");
    }
}

}  // namespace model::levels
