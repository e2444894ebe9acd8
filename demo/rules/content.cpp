#include "data.hpp"
#include "rules/systems.hpp"

#include <yore/content/rebalance.hpp>
#include <yore/tools/io.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace caves {
namespace {

const yore::Prefabs& prefabs_of(const View& world) {
    const yore::Prefabs* given = content.find(world);
    return given != nullptr ? *given : own_prefabs();
}

/// In a drawn map, what can stand or lie on the ground goes by its glyph. Stairs up come only with a cave above.
yore::Legend<char> legend(const yore::Prefabs& prefabs) {
    yore::Legend<char> glyphs{{{rock}, rock}, {{ground}, ground}, {{lava}, lava}, {" ", ground}};
    for (const auto& called : prefabs.names()) {
        const yore::Ent kind = prefabs[called];
        if (kind.has(health) || kind.has(loot) || kind.has(stairs))
            glyphs.push_back({{kind.at(glyph)}, ground, {kind}});
    }
    return glyphs;
}

}  // namespace

const yore::Prefabs& own_prefabs() {
    static const auto all = yore::parse_prefabs(std::string{prefabs_json}, {.schema = schema()}, "prefabs.json");
    return all;
}

yore::Ent prefab(const View& world, std::string_view called) { return prefabs_of(world)[called]; }

std::optional<yore::Map<char>> drawn_cave(const View& world, int its_depth) {
    if (its_depth == deepest) return yore::parse_map(sanctum_txt, legend(prefabs_of(world)), "sanctum.txt");
    const std::string* drawing = its_depth == 1 ? first_cave.find(world) : nullptr;
    return drawing != nullptr ? std::optional{yore::parse_map(*drawing, legend(prefabs_of(world)))} : std::nullopt;
}

void apply_content(Draft& next) {
    // What was spawned before entities remembered their prefabs is known by its name.
    const auto changed = yore::rebalance(next, content.at(next), own_prefabs(), name).changed;
    for (const Id id : changed) {
        if (next.get(id, health) > next.get(id, max_health)) add_health(next, id, 0, "rebalance");
    }
    say(next, Colour::violet, fmt::format("The prefabs are read again. Things that change: {}.", changed.size()));
}

yore::Prefabs load_content(const std::filesystem::path& path) {
    auto prefabs = yore::load_prefabs(path, {.schema = schema()});
    // A missing name or bad dice throw now, and not in the middle of a run.
    const auto require = [&](std::string_view called) { static_cast<void>(prefabs[called]); };
    for (const auto* called : {"hero", "ghost", "bag", "stairs", "stairs up"}) require(called);
    for (int its_depth = 1; its_depth <= deepest; ++its_depth) require(fmt::format("cave {}", its_depth));
    if (!prefabs["hero"].has(player)) throw yore::Error{"the prefab \"hero\" must have \"player\""};
    for (const auto& called : prefabs.names()) {
        const auto dice = prefabs[called].get_or(damage, "1");
        static_cast<void>(yore::World{}.step([&](Draft& next) { static_cast<void>(next.rng().dice(dice)); }));
        for (const auto& row : prefabs[called].get_or(spawns, {})) require(row.prefab);
        for (const auto& var : {hoard, effect}) require(prefabs[called].get_or(var, called));
    }
    static_cast<void>(yore::parse_map(sanctum_txt, legend(prefabs), "sanctum.txt"));
    return prefabs;
}

std::string load_cave(const std::filesystem::path& path, const yore::Prefabs& prefabs) {
    std::string text = yore::read_file(path);
    const auto map = yore::parse_map(text, legend(prefabs), path.string());
    const auto file = yore::printable(path.string());
    if (std::ranges::count_if(map.spawns, [](const yore::Spawn& spawn) { return spawn.ent.has(player); }) > 1) {
        throw yore::Error{file + ": it has several heroes (@); draw rock as #"};
    }
    if (open_cells(map.tiles).empty()) throw yore::Error{file + ": it has no ground (.) to stand on"};
    return text;
}

}  // namespace caves
