#include "data.hpp"
#include "rules/systems.hpp"

#include <yore/content/prefabs.hpp>
#include <yore/types/text.hpp>

#include <algorithm>

namespace caves {
namespace {

const yore::Prefabs& prefabs() {
    static const auto all = yore::parse_prefabs(std::string{prefabs_json}, {.schema = schema()}, "prefabs.json");
    return all;
}

/// In a drawn map, each prefab goes by its glyph.
yore::Legend<char> legend() {
    yore::Legend<char> glyphs{{{rock}, rock}, {{ground}, ground}, {{lava}, lava}, {" ", ground}};
    for (const yore::Ent& kind : bestiary()) glyphs.push_back({{kind.at(glyph)}, ground, {kind}});
    return glyphs;
}

}  // namespace

yore::Schema schema() {
    yore::Schema all{"caves", 1};
    all.mode(yore::Schema::Mode::strict)
        .declare(tiles, seen, depth, fate, order, message)
        .declare(name, lore, glyph, colour, per_cave)
        .declare(destination, strength, hold, team, solid, prone, health, max_health, armour, edge, damage, blow)
        .declare(player, errand, habit, awake, reach, aim, spores, hoard, stairs, loot, prize, heals)
        .range(health, 0, 999)
        .range(depth, 1, deepest)
        .kind(name, glyph, colour, lore)
        .kind(health, max_health, position, strength, damage, blow)
        .kind(habit, health)
        .index(position)
        .index(owner);
    return all;
}

yore::Ent prefab(std::string_view called) { return prefabs()[called]; }

std::vector<yore::Ent> bestiary() {
    std::vector<yore::Ent> kinds;
    for (const auto& called : prefabs().names()) {
        if (prefab(called).has(glyph)) kinds.push_back(prefab(called));
    }
    return kinds;
}

yore::Map<char> last_cave() { return yore::parse_map(sanctum_txt, legend(), "sanctum.txt"); }

yore::Map<char> load_cave(const std::filesystem::path& path) {
    auto map = yore::load_map(path, legend());
    const auto file = yore::printable(path.string());
    if (std::ranges::count_if(map.spawns, [](const yore::Spawn& spawn) { return spawn.ent.has(player); }) > 1) {
        throw yore::Error{file + ": it has several heroes (@); draw rock as #"};
    }
    if (open_cells(map.tiles).empty()) throw yore::Error{file + ": it has no ground (.) to stand on"};
    return map;
}

}  // namespace caves
