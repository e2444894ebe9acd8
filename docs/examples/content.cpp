#include <yore/yore.hpp>

enum class Tile { wall, floor, water };
YORE_ENUM(Tile, wall, floor, water);

int main() {
    const yore::Var<int> health{"health"};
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

    const bool ok = chief.at<std::string>("looks.colour") == "green" && prefabs["orc"].at<double>("speed") == 1 &&
                    world.at(world.where(position, {3, 1}).at(0), health) == 25 && map.tiles[{2, 1}] == Tile::water;
    return ok && harm == 4 ? 0 : 1;
}
