#pragma once

#include "long_game.hpp"

namespace bench::long_game {

inline const yore::Var<std::string> name{"name"};
inline const yore::Var<Int2> position{"position"};
inline const yore::Var<int> health{"health"};
inline const yore::Var<int> energy{"energy"};
inline const yore::Var<int> speed{"speed"};
inline const yore::Var<int> attack{"attack"};
inline const yore::Var<int> defence{"defence"};
inline const yore::Var<int> faction{"faction"};
inline const yore::Var<int> bounty{"bounty"};
inline const yore::Var<int> poison{"poison"};
inline const yore::Var<int> decays{"decays"};
inline const yore::Movement<> movement;

/// The game as the manual teaches it. Actors step by `where` and `set`, or else through `Movement`.
template <bool ThroughMovement>
struct YoreGame {
    Arena arena;
    yore::Timeline timeline{World{yore::Schema{}.index(position), seed}, {.keep = Keep::turns(turns_kept)}};
    std::vector<yore::Ent> prefabs;
    yore::Ent bones = yore::Ent{}.extend(name, item_name).extend(movement.solid, false);
    int deaths = 0;

    explicit YoreGame(int actors) : arena{actors} {
        for (const Species& kind : species) {
            prefabs.push_back(yore::Ent{}
                                  .extend(name, kind.name)
                                  .extend(health, kind.health)
                                  .extend(energy, 0)
                                  .extend(speed, kind.speed)
                                  .extend(attack, kind.attack)
                                  .extend(defence, kind.defence)
                                  .extend(faction, kind.team)
                                  .extend(bounty, kind.bounty));
        }
        timeline.step([&](Draft& next) {
            for (int n = 0; n < actors; ++n) add_actor(next);
        });
    }

    static Id actor_at(const Draft& next, Int2 cell) {
        for (const Id id : next.where(position, cell)) {
            if (next.has(id, health)) return id;
        }
        return {};
    }

    void add_actor(Draft& next) const {
        auto dice = next.rng("dice");
        Int2 cell = arena.cell(dice.below(arena.cells()));
        while (actor_at(next, cell) != Id{}) cell = arena.cell(dice.below(arena.cells()));
        next.set(next.spawn(prefabs[dice.below(species.size())]), position, cell);
    }

    /// Who is in the way, if anybody.
    static Id step(Draft& next, Id id, Int2 to) {
        if constexpr (ThroughMovement) return movement.move(next, id, to).by;
        const Id other = actor_at(next, to);
        if (other == Id{}) next.set(id, position, to);
        return other;
    }

    void act(Draft& next) const {
        auto dice = next.rng("dice");
        for (auto [id, ready, at] : next.query(energy, position)) {
            if (ready < energy_to_act) continue;
            next.set(id, energy, ready - energy_to_act);
            const Id other = step(next, id, arena.beside(at, dice.below(4)));
            if (other == Id{}) continue;
            next.set(other, health, next.at(other, health) - damage(next.at(id, attack), next.at(other, defence)));
            if (dice.chance(1, 4)) next.set(other, poison, poison_turns);
        }
    }

    void play() {
        timeline.step([&](Draft& next) {
            next.because("time");
            for (auto [id, ready, gain] : next.query(energy, speed)) next.set(id, energy, ready + gain);
            next.because("action");
            act(next);
            next.because("poison");
            for (auto [id, left, hp] : next.query(poison, health)) {
                next.set(id, health, hp - 1);
                left > 1 ? next.set(id, poison, left - 1) : next.erase(id, poison);
            }
            next.because("death");
            const auto turn = static_cast<int>(next.turn());
            for (auto [id, hp] : next.query(health)) {
                if (hp > 0) continue;
                const Id item = next.spawn(bones);
                next.set(item, position, next.at(id, position));
                next.set(item, decays, turn + item_turns);
                next.destroy(id);
                add_actor(next);
                ++deaths;
            }
            next.because("decay");
            for (auto [id, due] : next.query(decays)) {
                if (due <= turn) next.destroy(id);
            }
        });
    }

    [[nodiscard]] static std::uint64_t digest(const World& world) {
        std::uint64_t sum = 0;
        for (const auto& [id, called, at] : world.query(name, position)) {
            const auto of = [&, who = id](const yore::Var<int>& var) { return world.get_or(who, var, 0); };
            sum += share(called, at,
                         {of(health), of(energy), of(speed), of(attack), of(defence), of(faction), of(bounty),
                          of(poison), of(decays)});
        }
        return sum;
    }
    [[nodiscard]] std::uint64_t digest() const { return digest(timeline.world()); }
};

extern template std::shared_ptr<YoreGame<false>> played_in(int);
extern template std::shared_ptr<YoreGame<true>> played_in(int);
extern template Work turns_of(const std::shared_ptr<YoreGame<false>>&);
extern template Work turns_of(const std::shared_ptr<YoreGame<true>>&);

}  // namespace bench::long_game
