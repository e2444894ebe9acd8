#include "fixture.hpp"

#include <cmath>

namespace bench {
namespace {

using yore::Location;
using yore::Timeline;

const yore::Var<Location> location{"location"};
const yore::Var<int> faction{"faction"};
constexpr std::size_t turns_kept = 100;

/// Levels of one size, each a quarter full. The first is played, and the rest are frozen.
struct Dungeon {
    int actors = 0;
    int frozen = 0;
    bool mingled = false;  ///< Ids go round the levels, as if everybody had changed level.

    [[nodiscard]] int side() const { return 2 * static_cast<int>(std::ceil(std::sqrt(actors))); }
    [[nodiscard]] Int2 start(int n) const { return Int2{n % (side() / 2), n / (side() / 2)} * 2; }
    static Int2 step(int n, int turn) {
        const auto bits = draw((static_cast<std::uint64_t>(turn) << 20U) + n);
        return {static_cast<int>(bits % 3) - 1, static_cast<int>(bits / 3 % 3) - 1};
    }

    [[nodiscard]] std::shared_ptr<Timeline> open(bool autosaves) const {
        const yore::TimelineOptions options{
            .seed = 1, .schema = yore::Schema{}.index(location), .keep = Keep::turns(turns_kept)};
        auto game = std::make_shared<Timeline>(
            autosaves ? Timeline::open(std::make_shared<yore::MemoryStore>(), options) : Timeline{{}, options});
        game->step([&](Draft& next) {
            const int levels = frozen + 1;
            for (int level = 0; level < levels; ++level)
                next.set(next.spawn(), tiles(), yore::Grid{side(), side(), '.'});
            for (int n = 0; n < actors * levels; ++n) {
                const Id level(1 + (mingled ? n % levels : n / actors));
                next.set(next.spawn(), location, {level, start(mingled ? n / levels : n % actors)});
            }
        });
        return game;
    }
    static yore::Var<yore::Grid<char>> tiles() { return "level tiles"; }
};

constexpr Id played{1};

/// A query, simultaneous movement, pruning and an autosave.
Work whole_turn(Dungeon dungeon) {
    const yore::Movement<Location> movement{
        .board = yore::board_from(Dungeon::tiles(), [](char tile) { return tile == '#'; }), .position = location};
    return [game = dungeon.open(true), movement, turn = 0]() mutable {
        std::uint64_t sum = 0;
        ++turn;
        game->step([&](Draft& next) {
            int n = 0;
            for (const auto [id, at] : next.query(location, yore::on(location, played)))
                next.set(id, movement.destination, at + Dungeon::step(n++, turn));
            movement(next, played);
            for (const auto [id, at] : next.query(location, yore::on(location, played))) sum += digest(at.cell);
        });
        return sum;
    };
}

/// Each actor of the level in turn steps to a cell, if that is free.
Work walk(Dungeon dungeon) {
    return [game = dungeon.open(false), side = dungeon.side(), turn = 0]() mutable {
        std::uint64_t moved = 0;
        ++turn;
        game->step([&](Draft& next) {
            int n = 0;
            for (const auto [id, at] : next.query(location, yore::on(location, played))) {
                const Location to = at + Dungeon::step(n++, turn);
                if (std::min(to.cell.x, to.cell.y) < 0 || std::max(to.cell.x, to.cell.y) >= side) continue;
                if (!next.where(location, to).empty()) continue;
                next.set(id, location, to);
                ++moved;
            }
        });
        return moved;
    };
}

/// The same with a registry and an array of occupants for each level, and a ring of the moves to take back.
Work walk_by_hand(Dungeon dungeon) {
    struct Level {
        entt::registry registry;
        std::vector<entt::entity> occupants;
    };
    const int side = dungeon.side();
    const auto levels = std::make_shared<std::vector<Level>>(dungeon.frozen + 1);
    for (auto& [registry, occupants] : *levels) {
        occupants.assign(std::size_t{1} * side * side, entt::null);
        // A view goes from the last to the first.
        for (int n = dungeon.actors - 1; n >= 0; --n) {
            const Int2 at = dungeon.start(n);
            registry.emplace<Int2>(occupants[(at.y * side) + at.x] = registry.create(), at);
        }
    }
    return [=, turn = 0, undo = std::vector<std::vector<std::pair<entt::entity, Int2>>>(turns_kept)]() mutable {
        auto& [registry, occupants] = levels->front();
        auto& moves = undo[++turn % undo.size()];
        moves.clear();
        int n = 0;
        for (auto [entity, at] : registry.view<Int2>().each()) {
            const Int2 to = at + Dungeon::step(n++, turn);
            if (std::min(to.x, to.y) < 0 || std::max(to.x, to.y) >= side) continue;
            if (occupants[(to.y * side) + to.x] != entt::null) continue;
            moves.emplace_back(entity, at);
            std::swap(occupants[(at.y * side) + at.x], occupants[(to.y * side) + to.x]);
            at = to;
        }
        return std::uint64_t{moves.size()};
    };
}

/// Asks who is on each cell of the level.
template <class Place>
Work look(const World& world, const yore::Var<Place>& var, Place corner, int side) {
    return [=] {
        std::uint64_t found = 0;
        for (Int2 cell; cell.y < side; ++cell.y) {
            for (cell.x = 0; cell.x < side; ++cell.x) found += world.where(var, corner + cell).size();
        }
        return found;
    };
}

Work look_on_one_grid(Dungeon dungeon) {
    const yore::Var<Int2> cell{"cell"};
    const World world = World{yore::Schema{}.index(cell)}.step([&](Draft& next) {
        for (int n = 0; n < dungeon.actors; ++n) next.set(next.spawn(), cell, dungeon.start(n));
    });
    return look(world, cell, {}, dungeon.side());
}

/// Sums the health of one faction in a hundred.
void add_is(int size) {
    const auto faction_of = [](int n) { return static_cast<int>(draw(n) % 100); };
    const auto ours = [=](bool indexed) {
        return [=]() -> Work {
            const World world = World{indexed ? yore::Schema{}.index(faction) : yore::Schema{}}.step([&](Draft& next) {
                for (int n = 0; n < size; ++n)
                    next.spawn(yore::Ent{}.extend(faction, faction_of(n)).extend(var<std::int64_t, 0>, n));
            });
            return [=] {
                std::uint64_t sum = 0;
                world.query(var<std::int64_t, 0>, yore::is(faction, 7)).each([&](Id, std::int64_t hp) { sum += hp; });
                return sum;
            };
        };
    };
    const auto peer = [=]() -> Work {
        const auto registry = std::make_shared<entt::registry>();
        for (int n = 0; n < size; ++n) {
            const auto entity = registry->create();
            registry->emplace<int>(entity, faction_of(n));
            registry->emplace<std::int64_t>(entity, n);
        }
        return [=] {
            std::uint64_t sum = 0;
            const auto& health = registry->storage<std::int64_t>();
            for (const auto [entity, its] : registry->view<int>().each()) {
                if (its == 7) sum += health.get(entity);
            }
            return sum;
        };
    };
    add({fmt::format("query by value, {}", size), "an EnTT view and a test", 1, 1.0 * size, ours(false), peer});
    add({fmt::format("query by indexed value, {}", size), "an EnTT view and a test", 1, 1.0 * size, ours(true), peer});
}

const Rows rows{[] {
    for (const int actors : {50, 2'000}) {
        const Dungeon deep{actors, 100};
        add({fmt::format("a turn with 100 levels frozen, {}", actors), "the same with 1 frozen", 0.9, 1,
             [=] { return whole_turn(deep); }, [=] { return whole_turn({actors, 1}); }});
        add({fmt::format("a turn with 100 levels frozen and ids mingled, {}", actors), "the same with 1 frozen", 0, 1,
             [=] { return whole_turn({actors, 100, true}); }, [=] { return whole_turn({actors, 1, true}); }});
        add({fmt::format("a walk on one level of 101, {}", actors), "EnTT, a grid and an undo ring for each level", 1,
             1.0 * actors, [=] { return walk(deep); }, [=] { return walk_by_hand(deep); }});
        add({fmt::format("where on one level of 101, {}", actors), "where on a lone grid", 0.8,
             1.0 * deep.side() * deep.side(),
             [=] { return look(deep.open(false)->world(), location, {played, {}}, deep.side()); },
             [=] { return look_on_one_grid(deep); }});
    }
    for (const int size : {2'000, 100'000}) add_is(size);
}};

}  // namespace
}  // namespace bench
