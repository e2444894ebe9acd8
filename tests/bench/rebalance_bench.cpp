#include "bestiary.hpp"

namespace bench::content {
namespace {

constexpr int kinds = 10;

/// Each call brings in the other of two versions, in which every attack differs. The game has changed one in ten.
void add_rebalance(int size) {
    const auto yore = [=]() -> Work {
        const std::array versions{yore_prefabs(bestiary(kinds), mod_of(kinds, 2)),
                                  yore_prefabs(bestiary(kinds), mod_of(kinds, 3))};
        const auto game = std::make_shared<yore::Timeline>(World{}, yore::TimelineOptions{.keep = Keep::turns(1)});
        game->step([&](Draft& next) {
            for (int n = 0; n < size; ++n) {
                const Id id = next.spawn(versions[0][fmt::format("m{}", draw(n) % kinds)]);
                if (n % 10 == 0) next.set(id, attack, 9);
            }
        });
        return [=] {
            std::size_t changed = 0;
            game->step([&](Draft& next) {
                changed = yore::rebalance(next, versions.at((next.turn() + 1) % 2)).changed.size();
            });
            return changed;
        };
    };
    // Each instance points to the version of the prefab that it follows.
    const auto peer = [=]() -> Work {
        struct Game {
            std::array<std::vector<Monster>, 2> versions;
            entt::registry registry;
            std::vector<std::pair<entt::entity, int>> old_numbers;
            std::vector<std::pair<entt::entity, std::string>> old_names;
            std::vector<std::pair<entt::entity, const Monster*>> old_prefabs;
            int now = 0;
        };
        const auto game = std::make_shared<Game>();
        for (const int version : {0, 1}) {
            for (const auto& [name, monster] : peer_prefabs(bestiary(kinds), mod_of(kinds, 2 + version)))
                game->versions.at(version).push_back(monster);
        }
        for (int n = 0; n < size; ++n) {
            const Monster& monster = game->versions[0][draw(n) % kinds];
            const auto id = game->registry.create();
            game->registry.emplace<const Monster*>(id, &monster);
            game->registry.emplace<Part<std::string, 0>>(id, monster.name);
            game->registry.emplace<Part<int, 0>>(id, monster.health);
            game->registry.emplace<Part<int, 1>>(id, n % 10 == 0 ? 9 : monster.attack);
            game->registry.emplace<Part<int, 2>>(id, monster.speed);
        }
        return [game] {
            game->old_numbers.clear();
            game->old_names.clear();
            game->old_prefabs.clear();
            const Monster* before = game->versions.at(game->now).data();
            const Monster* after = game->versions.at(game->now ^= 1).data();
            auto& names = game->registry.storage<Part<std::string, 0>>();
            auto& healths = game->registry.storage<Part<int, 0>>();
            auto& attacks = game->registry.storage<Part<int, 1>>();
            auto& speeds = game->registry.storage<Part<int, 2>>();
            std::vector<entt::entity> changed;
            game->registry.view<const Monster*>().each([&](entt::entity id, const Monster*& prefab) {
                const Monster& fresh = after[prefab - before];
                bool any = false;
                const auto follow = [&](auto& storage, auto field, auto& log) {
                    if (prefab->*field == fresh.*field || !storage.contains(id) ||
                        storage.get(id).value != prefab->*field)
                        return;
                    log.emplace_back(id, std::exchange(storage.get(id).value, fresh.*field));
                    any = true;
                };
                follow(names, &Monster::name, game->old_names);
                follow(healths, &Monster::health, game->old_numbers);
                follow(attacks, &Monster::attack, game->old_numbers);
                follow(speeds, &Monster::speed, game->old_numbers);
                game->old_prefabs.emplace_back(id, std::exchange(prefab, &fresh));
                if (any) changed.push_back(id);
            });
            return changed.size();
        };
    };
    add({fmt::format("rebalance, {}", size), "undo log", 1, 1.0 * size, yore, peer});
}

/// What remembering its prefab adds to an entity's life.
void add_spawning(int size) {
    constexpr int per_turn = 100;
    const auto side = [=](bool from_file) {
        return [=]() -> Work {
            const yore::Ent by_hand =
                yore::Ent{}.extend(attack, 2).extend(health, 10).extend("name", "m0").extend("speed", 100);
            const yore::Ent prefab = from_file ? yore::parse_prefabs(bestiary(1))["m0"] : by_hand;
            const auto game = std::make_shared<yore::Timeline>(World{}, yore::TimelineOptions{.keep = Keep::turns(4)});
            std::vector<Id> ids(size);
            game->step([&](Draft& next) {
                for (Id& id : ids) id = next.spawn(prefab);
            });
            return [=, drawn = std::uint64_t{0}]() mutable {
                game->step([&](Draft& next) {
                    for (int n = 0; n < per_turn; ++n) {
                        Id& victim = ids[draw(drawn++) % ids.size()];
                        next.destroy(victim);
                        victim = next.spawn(prefab);
                    }
                });
                return game->world().size();
            };
        };
    };
    add({fmt::format("spawn and destroy a prefab of 4 fields, {}", size), "the same Ent, made by hand", 1, per_turn,
         side(true), side(false)});
}

const Rows rows{[] {
    for (const int size : {2'000, 100'000}) add_rebalance(size);
    for (const int size : {2'000, 100'000}) add_spawning(size);
}};

}  // namespace
}  // namespace bench::content
