#pragma once

#include "long_game.hpp"

namespace bench::long_game {

using Name = Part<std::string, 0>;
using Position = Part<Int2, 0>;
using Health = Part<int, 0>;
using Energy = Part<int, 1>;
using Speed = Part<int, 2>;
using Attack = Part<int, 3>;
using Defence = Part<int, 4>;
using Faction = Part<int, 5>;
using Bounty = Part<int, 6>;
using Poison = Part<int, 7>;
using Decays = Part<int, 8>;

/// All that it takes to undo one turn.
struct TurnRecord {
    struct Actor {
        entt::entity id;
        std::string name;
        Int2 at;
        int health, energy, speed, attack, defence, faction, bounty, poison;
    };
    struct Item {
        entt::entity id;
        std::string name;
        Int2 at;
        int decays;
    };

    std::vector<Undo<int>> energies, healths, poisons;
    std::vector<Undo<Int2>> positions;
    std::vector<entt::entity> spawned;
    std::vector<Actor> dead;
    std::vector<Item> decayed;
    std::uint64_t draws = 0;

    void clear() {
        energies.clear();
        healths.clear();
        poisons.clear();
        positions.clear();
        spawned.clear();
        dead.clear();
        decayed.clear();
    }
};

/// The game on EnTT, with cached pools, a flat array for a grid, and a ring of typed vectors that it reuses.
struct EnttGame {
    Arena arena;
    entt::registry registry;
    entt::storage_for_t<Name>& names = registry.storage<Name>();
    entt::storage_for_t<Position>& positions = registry.storage<Position>();
    entt::storage_for_t<Health>& healths = registry.storage<Health>();
    entt::storage_for_t<Energy>& energies = registry.storage<Energy>();
    entt::storage_for_t<Speed>& speeds = registry.storage<Speed>();
    entt::storage_for_t<Attack>& attacks = registry.storage<Attack>();
    entt::storage_for_t<Defence>& defences = registry.storage<Defence>();
    entt::storage_for_t<Faction>& factions = registry.storage<Faction>();
    entt::storage_for_t<Bounty>& bounties = registry.storage<Bounty>();
    entt::storage_for_t<Poison>& poisons = registry.storage<Poison>();
    entt::storage_for_t<Decays>& decay_turns = registry.storage<Decays>();
    std::vector<entt::entity> grid;
    std::vector<entt::entity> oldest_first;
    std::vector<entt::entity> newborn;
    std::array<TurnRecord, turns_kept> ring;
    TurnRecord* record = ring.data();
    std::uint64_t dice_key = yore::detail::mix(seed) ^ yore::detail::hash_bytes("dice");
    std::uint64_t draws = 0;
    int turn = 1;
    int deaths = 0;

    explicit EnttGame(int actors) : arena{actors}, grid(arena.cells(), entt::entity{entt::null}) {
        for (int n = 0; n < actors; ++n) oldest_first.push_back(add_actor());
    }

    /// yore's numbers, but for one draw in billions that it would throw away as biased.
    int below(int count) { return static_cast<int>(yore::detail::splitmix(dice_key, draws++) % count); }
    entt::entity& actor_at(Int2 cell) { return grid[(cell.y * arena.side) + cell.x]; }

    entt::entity add_actor() {
        Int2 cell = arena.cell(below(arena.cells()));
        while (actor_at(cell) != entt::null) cell = arena.cell(below(arena.cells()));
        const Species& kind = species[below(species.size())];
        const auto id = actor_at(cell) = record->spawned.emplace_back(registry.create());
        names.emplace(id, kind.name);
        positions.emplace(id, cell);
        healths.emplace(id, kind.health);
        energies.emplace(id, 0);
        speeds.emplace(id, kind.speed);
        attacks.emplace(id, kind.attack);
        defences.emplace(id, kind.defence);
        factions.emplace(id, kind.team);
        bounties.emplace(id, kind.bounty);
        return id;
    }

    void act(entt::entity id) {
        int& ready = energies.get(id).value;
        if (ready < energy_to_act) return;
        record->energies.push_back({id, std::exchange(ready, ready - energy_to_act)});
        Int2& at = positions.get(id).value;
        const Int2 to = arena.beside(at, below(4));
        const auto other = actor_at(to);
        if (other == entt::null) {
            actor_at(to) = std::exchange(actor_at(at), entt::null);
            return record->positions.push_back({id, std::exchange(at, to)});
        }
        int& hp = healths.get(other).value;
        record->healths.push_back({other, hp});
        hp -= damage(attacks.get(id).value, defences.get(other).value);
        if (below(4) != 0) return;
        int& left = (poisons.contains(other) ? poisons.get(other) : poisons.emplace(other, 0)).value;
        record->poisons.push_back({other, std::exchange(left, poison_turns)});
    }

    /// False if it lives on.
    bool die(entt::entity id) {
        if (healths.get(id).value > 0) return false;
        const Int2 at = positions.get(id).value;
        const auto item = record->spawned.emplace_back(registry.create());
        names.emplace(item, item_name);
        positions.emplace(item, at);
        decay_turns.emplace(item, turn + item_turns);
        record->dead.push_back({id, std::move(names.get(id).value), at, healths.get(id).value, energies.get(id).value,
                                speeds.get(id).value, attacks.get(id).value, defences.get(id).value,
                                factions.get(id).value, bounties.get(id).value,
                                poisons.contains(id) ? poisons.get(id).value : 0});
        actor_at(at) = entt::null;
        registry.destroy(id);
        newborn.push_back(add_actor());
        ++deaths;
        return true;
    }

    void play() {
        record = &ring[++turn % turns_kept];
        record->clear();
        record->draws = draws;
        entt::basic_view{energies, speeds}.each([&](entt::entity id, Energy& ready, const Speed& gain) {
            record->energies.push_back({id, std::exchange(ready.value, ready.value + gain.value)});
        });
        for (const auto id : oldest_first) act(id);
        for (auto [id, left] : poisons.each()) {
            record->healths.push_back({id, healths.get(id).value--});
            record->poisons.push_back({id, left.value});
            if (--left.value == 0) poisons.erase(id);
        }
        std::erase_if(oldest_first, [&](entt::entity id) { return die(id); });
        oldest_first.insert(oldest_first.end(), newborn.begin(), newborn.end());
        newborn.clear();
        for (auto [id, due] : decay_turns.each()) {
            if (due.value > turn) continue;
            record->decayed.push_back({id, std::move(names.get(id).value), positions.get(id).value, due.value});
            registry.destroy(id);
        }
    }

    [[nodiscard]] static std::uint64_t digest(const entt::registry& world) {
        std::uint64_t sum = 0;
        for (auto [id, called, at] : world.view<Name, Position>().each()) {
            const auto numbers = [&, who = id]<class... P>(const P*... /*types*/) {
                return share(called.value, at.value, {(world.all_of<P>(who) ? world.get<P>(who).value : 0)...});
            };
            sum += std::apply(
                numbers,
                std::tuple<Health*, Energy*, Speed*, Attack*, Defence*, Faction*, Bounty*, Poison*, Decays*>{});
        }
        return sum;
    }
    [[nodiscard]] std::uint64_t digest() const { return digest(registry); }
};

extern template std::shared_ptr<EnttGame> played_in(int);
extern template Work turns_of(const std::shared_ptr<EnttGame>&);

}  // namespace bench::long_game
