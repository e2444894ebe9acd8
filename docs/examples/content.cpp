#include <yore/yore.hpp>

enum class Tile { wall, floor, water };
YORE_ENUM(Tile, wall, floor, water);

struct Drop {
    std::string name;
    int weight = 1;
};
YORE_STRUCT(Drop, name, weight);

namespace {

const yore::Var<int> health{"health"};

const auto* const den_tmx = R"(<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="rock" tilecount="2"><tile id="1" type="floor"/></tileset>
 <layer name="ground" width="2" height="1"><data encoding="csv">1,2</data></layer>
 <objectgroup><object id="1" type="chief" x="16" y="0" width="16" height="16"/></objectgroup>
</map>)";

bool an_orc_carries_its_purse() {
    const auto kit = yore::parse_prefabs(R"({
        "potion": {"heals": 5},
        "purse":  {"$carries": {"inside": ["potion", "potion"]}},
        "orc":    {"health": 10, "$carries": {"inside": ["purse"]}}
    })");
    const yore::Var<yore::Id> inside{"inside"};
    yore::Timeline game{yore::World{yore::Schema{}.link(inside, yore::OnDestroy::cascade)}};
    game.step([&](yore::Draft& next) { next.spawn(kit["orc"]); });  // Four entities.
    return game.world().descendants(yore::Id{1}, inside).size() == 3;
}

bool mods_reach_the_living() {
    const auto* const base = R"({
        "beast": {"$abstract": true, "health": 10, "flags": ["sees"]},
        "wolf":  {"extends": "beast", "attack": 3},
        "alpha": {"extends": "wolf", "$proportional": {"health": 2}}
    })";
    const auto* const hard = R"({
        "beast": {"health": 15, "$extend": {"flags": ["smells"]}},
        "warg":  {"extends": "wolf", "$relative": {"attack": 2}}
    })";
    const auto modded = yore::parse_prefabs({{base, "base.json"}, {hard, "hard.json"}});
    const int alpha_health = modded["alpha"].at(health);  // 30

    const auto original = yore::parse_prefabs(base);
    yore::Timeline game;
    game.step([&](yore::Draft& next) {
        next.spawn(original["wolf"]);
        next.set(next.spawn(original["wolf"]), health, 4);
    });
    game.step([&](yore::Draft& next) { yore::rebalance(next, modded); });
    const bool followed = game.world().at(yore::Id{1}, health) == 15 && game.world().at(yore::Id{2}, health) == 4 &&
                          game.world().at<std::vector<std::string>>(yore::Id{2}, "flags").back() == "smells";
    return alpha_health == 30 && modded["warg"].at<int>("attack") == 5 && followed;
}

bool an_old_save_follows() {
    const yore::Var<std::string> name{"name"};
    const auto original = yore::parse_prefabs(R"([{"name": "wolf", "health": 10}])");
    const auto modded = yore::parse_prefabs(R"([{"name": "wolf", "health": 15}])");
    yore::Timeline game;
    game.step([&](yore::Draft& next) { next.spawn(yore::Ent{}.extend(name, "wolf").extend(health, 10)); });
    game.step([&](yore::Draft& next) { yore::rebalance(next, modded, original, name); });
    return game.world().at(yore::Id{1}, health) == 15;
}

}  // namespace

int main() {
    const yore::Var<yore::Int2> position{"position"};
    const yore::Var<yore::Grid<Tile>> tiles{"tiles"};

    const auto* const monsters = R"({
        "orc":   {"health": 10, "speed": 1.0, "looks": {"glyph": "o", "colour": "green"}},
        // Still green.
        "chief": {"extends": "orc", "health": 25, "speed": 1.5, "looks": {"glyph": "O"}}
    })";
    const auto prefabs = yore::parse_prefabs(monsters, {.schema = yore::Schema{}.declare(health)});
    const yore::Ent chief = prefabs["chief"];

    const auto beasts = yore::parse_prefabs(R"({"wolf": {"attacks": [{"name": "bite", "harm": 4}]}})");
    const auto attacks = beasts["wolf"].at<std::vector<yore::Fields>>("attacks");
    const int harm = std::get<int>(attacks[0].at("harm"));  // 4

    const auto drops = yore::parse_table<Drop>(R"({"loot": [{"name": "axe", "weight": 3}, {"name": "gem"}]})", "loot");

    const yore::Legend<Tile> legend{
        {"#", Tile::wall},
        {".", Tile::floor},
        {"≈", Tile::water},
        {"o", Tile::floor, {prefabs["orc"]}},
        {"O", Tile::floor, {prefabs["chief"]}},
    };
    const auto* const cave = R"(
        #####
        #o≈O#
        #####
    )";
    const auto map = yore::parse_map(cave, legend);
    const auto world = yore::World{}.step([&](yore::Draft& next) {
        next.set(yore::global, tiles, map.tiles);
        map.spawn(next, position);
    });

    const yore::TiledMap den = yore::parse_tiled(den_tmx, {.prefabs = &prefabs});
    const auto to_tile = [](const yore::TiledTile& tile) { return tile.type == "floor" ? Tile::floor : Tile::wall; };
    const yore::Grid<Tile> ground = den.grid(Tile::wall, to_tile);
    const auto lair = yore::World{}.step([&](yore::Draft& next) {
        next.set(yore::global, tiles, ground);
        den.spawn(next, position);
    });

    const bool ok = chief.at<std::string>("looks.colour") == "green" && prefabs["orc"].at<double>("speed") == 1 &&
                    world.at(world.where(position, {3, 1}).at(0), health) == 25 && map.tiles[{2, 1}] == Tile::water;
    const bool drawn = ground[{1, 0}] == Tile::floor && lair.at(lair.where(position, {1, 0}).at(0), health) == 25;
    const bool spawned = an_orc_carries_its_purse() && mods_reach_the_living() && an_old_save_follows();
    return ok && harm == 4 && drops.at(1).weight == 1 && drawn && spawned ? 0 : 1;
}
