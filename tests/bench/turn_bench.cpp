// A whole roguelike turn. Each monster picks a direction, and hits whoever stands there or else tries to go there.
// Where several want one cell, none gets it. Both sides keep an index of places, and ten turns to undo.

#include "fixture.hpp"

#include <yore/conflict/movement.hpp>

#include <cmath>
#include <unordered_map>

namespace bench {
namespace {

constexpr int turns_kept = 10;

int side_for(int monsters) { return static_cast<int>(std::sqrt(monsters * 4)) + 1; }
Int2 start_of(int monster, int side) { return {monster * 4 % side, monster * 4 / side}; }

Int2 wanted(Int2 at, std::uint64_t monster, std::uint64_t turn, int side) {
    constexpr std::array<Int2, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    const Int2 to = at + steps[draw((turn << 32U) + monster) % 4];
    return {(to.x + side) % side, (to.y + side) % side};
}

const yore::Movement<> movement{.rules = yore::Rules::preset("cautious")};

/// Wishes and outcomes are variables, and so in the history too, which the peer does not keep.
struct ByMovement {
    static void wish(Draft& next, Id id, Int2 to) { next.set(id, movement.destination, to); }
    static void move(Draft& next) { movement(next); }
};

/// Wishes are a list that lasts a turn, as the peer's are.
struct ByClaims {
    std::vector<yore::Claim<Int2>> claims;

    void wish(Draft& /*next*/, Id id, Int2 to) { claims.push_back({id, to}); }
    void move(Draft& next) {
        for (const auto& award : yore::settle(claims, movement.rules)) {
            if (award.won) next.set(award.id, movement.position, award.thing);
        }
        claims.clear();
    }
};

template <class Mover>
Work yore_turns(int monsters) {
    const yore::Var<int> health{"health"};
    const int side = side_for(monsters);
    const auto game = std::make_shared<yore::Timeline>(World{yore::Schema{}.index(movement.position)},
                                                       yore::TimelineOptions{.keep = Keep::turns(turns_kept)});
    game->step([&](Draft& next) {
        for (int n = 0; n < monsters; ++n)
            next.spawn(yore::Ent{}.extend(movement.position, start_of(n, side)).extend(health, 0));
    });
    return [=, mover = Mover{}]() mutable {
        std::uint64_t sum = 0;
        game->step([&](Draft& next) {
            for (const auto [id, at] : next.query(movement.position)) {
                const Int2 to = wanted(at, id.number() - 1, next.turn(), side);
                if (const auto there = next.where(movement.position, to); !there.empty()) {
                    next.update(there[0], health, [](int hp) { return hp - 1; });
                } else {
                    mover.wish(next, id, to);
                }
            }
            mover.move(next);
        });
        game->world().query(movement.position, health).each([&](Id, Int2 at, int hp) { sum += digest(at) * (7 - hp); });
        return sum;
    };
}

struct EnttGame {
    struct Record {
        std::vector<std::pair<entt::entity, Int2>> moves;
        std::vector<std::pair<entt::entity, int>> wounds;
    };

    entt::registry registry;
    int side;
    std::uint64_t turn = 1;
    std::unordered_map<Int2, entt::entity> grid;
    std::unordered_map<Int2, int> claims;
    std::vector<std::pair<entt::entity, Int2>> intents;
    std::array<Record, turns_kept> undo;

    explicit EnttGame(int monsters) : side{side_for(monsters)} {
        for (int n = 0; n < monsters; ++n) {
            const auto id = registry.create();
            registry.emplace<int>(id, 0);
            grid.emplace(registry.emplace<Int2>(id, start_of(n, side)), id);
        }
    }

    std::uint64_t play() {
        Record& record = undo.at(++turn % turns_kept);
        record.moves.clear();
        record.wounds.clear();
        claims.clear();
        intents.clear();
        registry.view<Int2>().each([&](entt::entity id, Int2 at) {
            const Int2 to = wanted(at, entt::to_entity(id), turn, side);
            if (const auto there = grid.find(to); there != grid.end()) {
                record.wounds.emplace_back(there->second, registry.get<int>(there->second)--);
            } else {
                intents.emplace_back(id, to);
                ++claims[to];
            }
        });
        for (const auto& [id, to] : intents) {
            if (claims[to] > 1) continue;
            const Int2 from = std::exchange(registry.get<Int2>(id), to);
            record.moves.emplace_back(id, from);
            grid.erase(from);
            grid.emplace(to, id);
        }
        std::uint64_t sum = 0;
        registry.view<Int2, int>().each([&](Int2 at, int hp) { sum += digest(at) * (7 - hp); });
        return sum;
    }
};

const Rows turn_rows{[] {
    for (const int monsters : {100, 2'000, 100'000, 1'000'000}) {
        const auto row = [=](std::string_view how, Work (*turns)(int)) {
            add({fmt::format("a whole roguelike turn with {}, {}", how, monsters), "hash grid and undo log", 2,
                 1.0 * monsters, [=] { return turns(monsters); },
                 [=]() -> Work { return [game = std::make_shared<EnttGame>(monsters)] { return game->play(); }; }});
        };
        row("settle", yore_turns<ByClaims>);
        row("Movement", yore_turns<ByMovement>);
    }
}};

}  // namespace
}  // namespace bench
