#pragma once

#include "fixture.hpp"

#include <nlohmann/json.hpp>

/// The same prefab files, as yore reads them and as a game would by hand.
namespace bench::content {

inline const yore::Var<int> health{"health"};
inline const yore::Var<int> attack{"attack"};

/// Of each ten prefabs, nine inherit from the first.
inline std::string bestiary(int count) {
    std::string text = "{";
    for (int n = 0; n < count; ++n) {
        text += n % 10 == 0 ? fmt::format(R"("m{0}": {{"name": "m{0}", "health": 10, "attack": 2, "speed": 100}},)", n)
                            : fmt::format(R"("m{0}": {{"extends": "m{1}", "name": "m{0}", "health": {2}}},)", n,
                                          n / 10 * 10, n % 50);
    }
    text.back() = '}';
    return text;
}

/// It overrides every parent.
inline std::string mod_of(int count, int new_attack) {
    std::string text = "{";
    for (int n = 0; n < count; n += 10) text += fmt::format(R"("m{}": {{"attack": {}}},)", n, new_attack);
    text.back() = '}';
    return text;
}

inline yore::Prefabs yore_prefabs(const std::string& game, const std::string& mod) {
    return yore::parse_prefabs({{game, "game"}, {mod, "mod"}});
}

struct Monster {
    std::string name;
    int health;
    int attack;
    int speed;
};
using Monsters = std::map<std::string, Monster>;

inline nlohmann::json with_parents(const nlohmann::json& all, const nlohmann::json& entry) {
    const auto parent = entry.find("extends");
    if (parent == entry.end()) return entry;
    auto whole = with_parents(all, all.at(parent->get<std::string>()));
    whole.merge_patch(entry);
    return whole;
}

inline Monsters peer_prefabs(const std::string& game, const std::string& mod) {
    auto all = nlohmann::json::parse(game);
    all.merge_patch(nlohmann::json::parse(mod));
    Monsters made;
    for (const auto& entry : all.items()) {
        const auto whole = with_parents(all, entry.value());
        made[entry.key()] = {whole.at("name"), whole.at("health"), whole.at("attack"), whole.at("speed")};
    }
    return made;
}

}  // namespace bench::content
