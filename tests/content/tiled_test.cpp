// The maps in tiled/ were drawn for these tests, and saved by Tiled 1.8.

#include "support/files.hpp"
#include "support/game.hpp"

using namespace game;
using yore::TiledMap;
using yore::TiledTile;

namespace {

std::filesystem::path saved_map(const std::string& name) { return source_file("tests/content/tiled/" + name); }

/// Each cell as a tile's id and its flips, with a bar after each row.
std::string drawn(const yore::Grid<std::string>& grid) {
    std::string text;
    for (Int2 at; at.y < grid.height(); ++at.y, text += '|') {
        for (at.x = 0; at.x < grid.width(); ++at.x) text += grid[at];
    }
    return text;
}

std::string glyph_of(const TiledTile& tile) {
    return std::to_string(tile.id) + (tile.flipped_horizontally ? "h" : "") + (tile.flipped_vertically ? "v" : "") +
           (tile.flipped_diagonally ? "d" : "") + (tile.turned_120_degrees ? "t" : "");
}

std::string drawn(const TiledMap& map) { return drawn(map.grid(std::string{"."}, glyph_of)); }

/// A map of 2 by 1 cells with a tileset of 4 tiles. `inside` is on its third line.
std::string tmx(const std::string& inside,
                const std::string& attributes = R"(orientation="orthogonal" tilewidth="16")") {
    return "<map " + attributes + R"( width="2" height="1" tileheight="16">
               <tileset firstgid="1" name="rock" tilecount="4" tilewidth="16" tileheight="16"/>
           )" +
           inside + "</map>";
}

std::string tmx_with_data(const std::string& data) {
    return tmx(R"(<layer name="a" width="2" height="1">)" + data + "</layer>");
}

std::string tmx_with_property(const std::string& property) {
    return tmx(R"(<objectgroup><object id="1" type="orc"><properties>)" + property +
               "</properties></object></objectgroup>");
}

std::string tiled_error(const std::string& text, const yore::TiledOptions& options = {}) {
    return message_of<yore::Error>([&] { return yore::parse_tiled(text, options, "cave.tmx"); });
}

const yore::Var<Stats> tiled_stats{"stats"};
const yore::Var<Int2> home{"home"};

yore::Schema tiled_schema() {
    return yore::Schema{}.declare(health, player, prone, home, tiled_stats, yore::Var<Faction>{"faction"});
}

yore::Prefabs cave_dwellers(int their_health = 10) {
    return yore::parse_prefabs(
        R"({"orc": {"pace": 1.5, "prone": {}, "stats": {"might": 4}, "health": )" + std::to_string(their_health) + "}}",
        {.schema = tiled_schema()});
}

}  // namespace

TEST_CASE("a tile layer reads the same in each of Tiled's encodings, with its flips") {
    const std::string name = GENERATE("xml.tmx", "csv.tmx", "base64.tmx", "zlib.tmx", "gzip.tmx", "zstd.tmx", "csv.tmj",
                                      "base64.tmj", "zlib.tmj", "gzip.tmj", "zstd.tmj");
    CAPTURE(name);
    const auto map = yore::load_tiled(saved_map(name));
    CHECK(drawn(map) == "111h|0v.2d|");
    CHECK(map.tiles.at(0) == TiledTile{"rock", 1, "wall", {{"hardness", 2.0}}});
}

TEST_CASE("layers keep their groups' names, and the topmost tile shows") {
    const auto map = yore::load_tiled(saved_map(GENERATE("cave.tmx", "cave.tmj")));
    const auto initial = [](const TiledTile& tile) { return tile.type.substr(0, 1); };

    CHECK(map.properties == yore::Fields{{"depth", 3}});
    CHECK(drawn(map.grid("ground", std::string{"."}, initial)) == "www|ff.|");
    CHECK(drawn(map.grid(std::string{"."}, initial)) == "www|fm.|");
    CHECK(map.layer("plants").name == "upper/plants");
    CHECK(map.layer("upper/plants").properties == yore::Fields{{"soft", true}});
    CHECK_FALSE(map.layer("plants").visible);
    CHECK_THAT(message_of<yore::Error>([&] { return map.layer("gruond"); }), says("did you mean \"ground\"?"));
}

TEST_CASE("an object is its prefab with the properties of its tile, its template and itself") {
    const auto path = saved_map(GENERATE("cave.tmx", "cave.tmj"));
    std::string text = contents_of(path);
    if (GENERATE(false, true)) {
        for (auto at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 2)) text.insert(at, "\r");
        text.insert(0, "\xef\xbb\xbf");
    }
    const auto prefabs = cave_dwellers();
    const auto map = yore::parse_tiled(text, {&prefabs, tiled_schema()}, path);
    const World world =
        arena().step([&](Draft& next) { CHECK(map.spawn(next, position) == Ids{Id{3}, Id{4}, Id{5}, Id{}, Id{}}); });

    const Ent boss = world[Id{3}];
    CHECK(boss.all(position, home, health, armour) == std::tuple{Int2{1, 1}, Int2{1, 2}, 7, 1});
    CHECK(boss.all<double, double, Faction, Id>("pace", "reach", "faction", "post") ==
          std::tuple{2.0, 2.0, Faction::elf, Id{5}});
    CHECK(boss.at(desc) == "tall & \"gr\xc3\xbcn\"\nand <loud>");
    CHECK((boss.has(player) && !boss.has(prone) && !boss.has<Id>("foe")));
    CHECK(world[Id{4}].all(position, health, armour, desc) ==
          std::tuple{Int2{2, 0}, 21, 2, std::string{"from the tile"}});
    CHECK(yore::prefab_of(world, Id{4}) == "orc");
    CHECK(world.step([](Draft& next) { yore::rebalance(next, cave_dwellers(12)); }).at(Id{4}, health) == 21);

    const auto& objects = map.objects;
    CHECK(std::tie(objects[0].name, objects[0].layer, objects[1].name) ==
          std::tuple{"Grishnak", "upper/things", "guard"});
    CHECK(objects[0].tile.value().flipped_horizontally);
    CHECK(objects[2].points == std::vector<Int2>{{0, 0}, {2, 0}, {2, 1}});
    CHECK(std::tie(objects[3].corner, objects[3].at, objects[3].opposite) ==
          std::tuple{Int2{0, 0}, Int2{1, 1}, Int2{2, 1}});
    CHECK(std::tie(objects[4].corner, objects[4].opposite, objects[4].text) ==
          std::tuple{Int2{0, 0}, Int2{0, 1}, "Beware"});
}

TEST_CASE("objects spawn on a storey or a level") {
    const auto map = yore::load_tiled(saved_map("cave.tmx"));
    const yore::Var<yore::Int3> in_tower{"in_tower"};
    const yore::Var<yore::Location> in_cave{"in_cave"};
    const World world = arena().step([&](Draft& next) {
        map.spawn(next, in_tower, 5);
        map.spawn(next, in_cave, elf);
    });
    CHECK(world.at(Id{4}, in_tower) == yore::Int3{2, 0, 5});
    CHECK(world.at(Id{7}, in_cave) == yore::Location{elf, {2, 0}});
    CHECK(world.at<Id>(Id{6}, "post") == Id{8});
}

TEST_CASE("a class property sets a struct member by member, and a reference may be optional or a list") {
    const auto prefabs = cave_dwellers();
    const yore::Var<std::optional<Id>> idol{"idol"};
    const yore::Var<Ids> friends{"friends"};
    const auto map = yore::parse_tiled(tmx_with_property(R"(
        <property name="stats" type="class"><properties><property name="wits" type="int" value="9"/></properties></property>
        <property name="light" type="class"><properties><property name="hue" value="red"/></properties></property>
        <property name="idol" type="object" value="1"/><property name="friends" type="object" value="1"/>)"),
                                       {&prefabs, tiled_schema().declare(idol, friends)});
    const World world = World{}.step([&](Draft& next) { map.spawn(next, position); });
    CHECK(world[orc].all(tiled_stats, idol, friends) == std::tuple{Stats{4, 9}, std::optional{orc}, Ids{orc}});
    CHECK(world.at<std::string>(orc, "light.hue") == "red");
}

TEST_CASE("an infinite map is cut to its tiles") {
    const auto map = yore::load_tiled(saved_map(GENERATE("infinite.tmx", "infinite.tmj")));
    CHECK(map.origin == Int2{-2, -1});
    CHECK(drawn(map) == '1' + std::string(18, '.') + '|' + std::string(19, '.') + '|' + std::string(18, '.') + "1|");
    CHECK(map.objects.at(0).at == Int2{2, 1});
}

TEST_CASE("an object is in the cell that it is drawn on, in each orientation") {
    const std::string isometric = R"(orientation="isometric" tilewidth="32")";
    const std::string diamonds = R"(orientation="staggered" tilewidth="32" staggeraxis="y" staggerindex="odd")";
    const std::string hexagons =
        R"(orientation="hexagonal" tilewidth="20" hexsidelength="10" staggeraxis="x" staggerindex="even")";
    const std::string square = R"(orientation="orthogonal" tilewidth="16")";
    const auto [attributes, object, cell] = GENERATE_COPY(table<std::string, std::string, Int2>({
        {square, R"(x="-0.5" y="16")", {-1, 1}},
        {square, R"(gid="1" x="16" y="48" width="16" height="48")", {1, 2}},
        {square, R"(gid="1" x="16" y="48")", {1, 2}},
        {square, R"(gid="1" x="16" y="16" width="16" height="16" rotation="180")", {0, 1}},
        {isometric, R"(x="32" y="16" width="16" height="16")", {2, 1}},
        {isometric, R"(gid="1" x="48" y="32" width="32" height="64")", {2, 1}},
        {diamonds, R"(x="16" y="8")", {0, 0}},
        {diamonds, R"(x="30" y="14")", {0, 1}},
        {diamonds, R"(x="2" y="2")", {-1, -1}},
        {hexagons, R"(x="10" y="16")", {0, 0}},
        {hexagons, R"(x="25" y="20")", {1, 1}},
        {hexagons, R"(x="17" y="9")", {1, 0}},
    }));
    CAPTURE(attributes, object);
    CHECK(yore::parse_tiled(tmx("<objectgroup><object " + object + "/></objectgroup>", attributes)).objects.at(0).at ==
          cell);
}

TEST_CASE("only a hexagonal map turns tiles by 120 degrees") {
    const std::string layer = R"(<layer width="2" height="1"><data encoding="csv">268435458,0</data></layer>)";
    CHECK(drawn(yore::parse_tiled(tmx(layer))) == "1.|");
    CHECK(drawn(yore::parse_tiled(tmx(layer, R"(orientation="hexagonal" tilewidth="16")"))) == "1t.|");
}

TEST_CASE("the JSON of Tiled 1.1 reads as today's does") {
    const auto map =
        yore::parse_tiled(R"({"orientation": "orthogonal", "tilewidth": 1, "tileheight": 1, "width": 1, "height": 1,
        "layers": [{"type": "tilelayer", "width": 1, "height": 1, "data": [2]}],
        "tilesets": [{"firstgid": 1, "name": "rock", "tiles": {"1": {"type": "wall"}},
                      "tileproperties": {"1": {"hardness": 2}}, "tilepropertytypes": {"1": {"hardness": "float"}}}]})");
    CHECK(map.tiles == std::vector{TiledTile{"rock", 1, "wall", {{"hardness", 2.0}}}});
}

TEST_CASE("what Tiled maps may have and yore does not support is refused by name") {
    CHECK(
        tiled_error(tmx("", R"(orientation="oblique" tilewidth="16")")) ==
        "cave.tmx:1: the orientation \"oblique\" is not supported; use orthogonal, isometric, staggered or hexagonal");
    CHECK_THAT(tiled_error(tmx_with_data(R"(<data encoding="hex">00</data>)")),
               says("cave.tmx:3: the encoding \"hex\" is not"));
    CHECK_THAT(tiled_error(tmx_with_data(R"(<data encoding="base64" compression="lz4"/>)")),
               says("compression \"lz4\" is not"));
    CHECK_THAT(tiled_error(tmx_with_property(R"(<property name="a" type="list"/>)")),
               says("a property of type \"list\" is not"));
    CHECK_THAT(tiled_error(R"(<!DOCTYPE map [<!ENTITY a "b">]><map/>)"), says("DOCTYPE with definitions"));
    CHECK_THAT(tiled_error(R"({"type": "world", "maps": []})"), says("a Tiled world is not"));
    CHECK_THAT(tiled_error(contents_of(saved_map("rock.tsx"))), says("must be a Tiled map, but is a \"tileset\""));
}

TEST_CASE("a bad Tiled map is refused with the file, the line and the cause") {
    CHECK(tiled_error(tmx_with_data(R"(<data encoding="csv">1</data>)")) ==
          "cave.tmx:3: the layer's data has 1 cells, and its size needs 2");
    CHECK_THAT(tiled_error(tmx_with_data(R"(<data encoding="csv">1,x</data>)")), says("cell 2 of the CSV"));
    CHECK_THAT(tiled_error(tmx_with_data(R"(<data encoding="csv">1,5</data>)")), says("\"rock\", which has only 4"));
    CHECK_THAT(tiled_error(tmx_with_data(R"(<data encoding="base64">AA*A</data>)")), says("must be base64"));
    CHECK_THAT(tiled_error(tmx(R"(<tileset firstgid="9" source="gone.tsx"/>)")),
               says("cave.tmx:3: its tileset \"gone.tsx\" is not there"));
    CHECK_THAT(tiled_error(tmx(R"(<objectgroup><object x="1e300"/></objectgroup>)")), says("past the limit"));
    CHECK_THAT(tiled_error(tmx("<layer>")), says("cave.tmx:3: not valid XML"));
    CHECK_THAT(tiled_error(tmx("<layer name=\"\xff\"/>")), says("cave.tmx:3: it is not UTF-8"));

    const auto prefabs = cave_dwellers();
    const auto error = [&](const std::string& property) {
        return tiled_error(tmx_with_property("\n<property " + property + "/>"),
                           {&prefabs, tiled_schema().declare(yore::Var<Id>{"post"})});
    };
    CHECK_THAT(error(R"(name="health" value="ten")"), says("cave.tmx:4: ") && says("must be i32, found \"ten\""));
    CHECK_THAT(error(R"(name="helth" type="int" value="1")"), says("did you mean \"health\"?"));
    CHECK_THAT(error(R"(name="home" value="[1,")"), says("not valid JSON"));
    CHECK_THAT(error(R"(name="post" type="object" value="2")"), says("refers to object 2, which the map lacks"));
    CHECK_THAT(error(R"(name="post" type="int" value="1")"), says("make it a property of type object"));
    CHECK_THAT(error(R"(name="health" type="object" value="1")"), says("cannot hold a reference"));
    CHECK(tiled_error(tmx(R"(<objectgroup><object id="7" class="ork"/></objectgroup>)"), {&prefabs}) ==
          R"(cave.tmx:3: the type of object 7 is an unknown prefab "ork"; did you mean "orc"?)");
}

TEST_CASE("a strict schema holds an object's properties to its names and rules") {
    const auto error = [](const std::string& name) {
        const auto schema =
            yore::Schema{}.mode(yore::Schema::Mode::strict).range(health, 1, 99).declare(yore::Var<int>{"light.range"});
        return tiled_error(tmx_with_property(R"(<property type="int" value="100" name=")" + name + "\"/>"),
                           {.schema = schema});
    };
    CHECK_THAT(error("health"), says("must be from 1 to 99, found 100"));
    CHECK_THAT(error("mana"), says("unknown variable \"mana\"; use health or light.range"));
    CHECK_THAT(error("light"), says("must be a class"));
}

TEST_CASE("a compressed layer must be whole, and expands no further than its size") {
    const std::string name = GENERATE("zlib", "gzip", "zstd");
    const auto path = saved_map(name + ".tmx");
    const auto text = contents_of(path);
    const auto error = [&](const std::string& from, const std::string& to) {
        auto edited = text;
        edited.replace(text.rfind(from), from.size(), to);
        return message_of<yore::Error>([&] { return yore::parse_tiled(edited, {}, path); });
    };
    CHECK_THAT(error("height=\"2\"", "height=\"1\""), says(name + " data is damaged, or is not of 3 cells"));
    CHECK_THAT(error("height=\"2\"", "height=\"3\""), says("is not of 9 cells"));
    CHECK_THAT(error("height=\"2\"", "height=\"2000000000\""), says("limit of 67108864 cells"));

    const auto end = text.rfind("\n  </data>");
    for (auto cut = text.rfind(' ', end) + 1; cut + 4 < end; ++cut)
        CHECK_THAT(error(text.substr(cut, end + 1 - cut), ""), says("is damaged"));
    // Tiled's zstd has no checksum.
    if (name != "zstd") CHECK_THAT(error(text.substr(end - 9, 10), 'z' + text.substr(end - 8, 9)), says("is damaged"));
}

TEST_CASE("a Tiled map that is cut short or endlessly nested is refused") {
    const auto path = saved_map("cave.tmx");
    const auto text = contents_of(path);
    for (std::size_t size = 0; size + 1 < text.size(); size += 7)
        CHECK_THROWS_AS(yore::parse_tiled(text.substr(0, size), {}, path), yore::Error);

    const std::string level = GENERATE("<group>", "<group a='/>'>", "<group><!-- </group> -->");
    std::string deep;
    for (int i = 0; i < 100'000; ++i) deep += level;
    CHECK_THAT(tiled_error(tmx(deep)), says("nests deeper than the limit of 90"));
}

TEST_CASE("Tiled's own examples read the same as the JSON that it makes of them", "[.outside-data]") {
    const std::filesystem::path examples = "/usr/share/doc/tiled/examples";
    if (!std::filesystem::exists(examples)) {
        std::cout << "SKIPPED: a test needs Debian's tiled package\n";
        a_test_was_skipped = true;
        return;
    }
    const Scratch folder;
    std::filesystem::copy(examples, folder.path(), std::filesystem::copy_options::recursive);
    const auto* const script =
        R"( && gunzip -r . && chmod 700 . && export HOME="$PWD" XDG_RUNTIME_DIR="$PWD" QT_QPA_PLATFORM=offscreen &&
        for map in $(find . -name '*.tmx' ! -name 'rule_*'); do tiled --export-map json "$map" "${map%x}j" || exit; done)";
    REQUIRE(std::system(("cd '" + folder.path().string() + "'" + script).c_str()) ==
            0);  // NOLINT(cert-env33-c,concurrency-mt-unsafe)

    const auto summary = [](const TiledMap& map) {
        std::ostringstream out;
        for (const auto& layer : map.layers)
            out << layer.name << drawn(map.grid(layer.name, std::string{"."}, glyph_of));
        for (const auto& object : map.objects)
            out << object.type << object.at << object.opposite << object.ent.value_or(Ent{});
        return out.str();
    };
    int compared = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{folder.path()}) {
        if (entry.path().extension() != ".tmj") continue;
        CAPTURE(entry.path());
        CHECK(summary(yore::load_tiled(entry.path())) ==
              summary(yore::load_tiled(std::filesystem::path{entry}.replace_extension(".tmx"))));
        ++compared;
    }
    CHECK(compared >= 10);
    CHECK(yore::load_tiled(folder / "rpg/island.tmx").objects.at(1).at == Int2{22, 14});
}
