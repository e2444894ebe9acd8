#include "support/files.hpp"
#include "support/game.hpp"

using namespace game;

namespace {

yore::Legend<char> cave_legend() {
    return {{"#", '#'},
            {".", '.'},
            {"≈", '~'},
            {"❤", 'h'},
            {"❤️", 'H'},
            {"@", '.', {Ent{}.extend(player)}},
            {"o", '.', {Ent{}.extend(health, 5), Ent{}.extend(desc, "club")}}};
}

yore::Legend<char> spaced_legend() { return {{"#", '#'}, {" ", '_'}}; }

std::string rows_of(const yore::Grid<char>& grid) {
    std::string text;
    for (Int2 at; at.y < grid.height(); ++at.y, text += '|') {
        for (at.x = 0; at.x < grid.width(); ++at.x) text += grid[at];
    }
    return text;
}

std::string tiles_of(std::string_view text, const yore::Legend<char>& legend = cave_legend()) {
    return rows_of(yore::parse_map(text, legend).tiles);
}

std::string map_error(std::string_view text, const yore::Legend<char>& legend = cave_legend()) {
    return message_of<yore::Error>([&] { return yore::parse_map(text, legend, "cave.txt"); });
}

}  // namespace

TEST_CASE("a map gives its tiles, and spawns in reading order") {
    const auto map = yore::parse_map("#.o\n@.#\n", cave_legend());
    Ids ids;
    const auto world = World{}.step([&](Draft& next) { ids = map.spawn(next, position); });

    CHECK(rows_of(map.tiles) == "#..|..#|");
    REQUIRE(ids.size() == 3);
    CHECK(world.at(ids[0], health) == 5);
    CHECK(world.where(position, {2, 0}) == Ids{ids[0], ids[1]});
    CHECK(world.at(*world.only(player), position) == Int2{0, 1});
}

TEST_CASE("a map reads the same however it was saved") {
    const auto* const text = GENERATE("#.\n.#", "#.\r\n.#\r\n", "#.\r.#\r", "\xef\xbb\xbf#.\n.#\n", "\n\n#.\n\n.#\n \n",
                                      "#.  \t\n.#\xc2\xa0\n", "\n    #.\n    .#\n  ", "\t#.\n\t.#", "; cave\n#.\n.#");
    CHECK(tiles_of(text) == "#.|.#|");
}

TEST_CASE("a glyph of several bytes is one cell") { CHECK(tiles_of("≈❤❤️.\n....") == "~hH.|....|"); }

TEST_CASE("a short row is filled with the tile of a space, or else of the first glyph") {
    CHECK(tiles_of("...\n.\n") == "...|.##|");
    CHECK(tiles_of(" #\n#\xc2\xa0#\n#", spaced_legend()) == "_#_|#_#|#__|");
}

TEST_CASE("a bad map is refused with its place and cause") {
    CHECK(map_error("##\n\n≈é") == "cave.txt:3: cell 2 is \"é\" (U+00E9), which the legend lacks; add it there");
    CHECK_THAT(map_error("#\xe9#"), says("cave.txt:1: cell 2 is not UTF-8"));
    CHECK_THAT(map_error("# #"), says("U+0020"));
    CHECK_THAT(map_error("#\x1b"), says("\\x1b"));
    CHECK_THAT(map_error(" \n"), says("it has no map"));
    CHECK_THAT(map_error("#\n\n#", spaced_legend()), says("cave.txt:2: a blank line inside the map"));
    CHECK_THAT(map_error("#\n; next\n#"), says("cave.txt:3: a second map"));
    CHECK_THAT(map_error("#", {{"#", 'a'}, {"#", 'b'}}), says("has \"#\" twice"));
    CHECK_THAT(map_error("#", {}), says("a legend needs"));
    CHECK_THAT(map_error("#", {{" ", 'a', {Ent{}}}}), says("a space cannot spawn"));

    std::string huge(9000, '#');
    for (int row = 0; row < 9000; ++row) huge += "\n#";
    CHECK_THAT(map_error(huge), says("9000 by 9001, past the limit"));
}

TEST_CASE("titles part the maps of a collection") {
    const Scratch folder;
    put_contents(folder / "levels.txt", "; a set\n; one\n# #\n\n;two\n#\n#\n\n");
    const auto maps = yore::load_maps(folder / "levels.txt", spaced_legend());

    REQUIRE(maps.size() == 2);
    CHECK(maps[0].title + rows_of(maps[0].tiles) == "one#_#|");
    CHECK(maps[1].title + rows_of(maps[1].tiles) == "two#|#|");
    CHECK_THAT(message_of<yore::Error>([] { return yore::parse_maps("#\n\n#", cave_legend()); }), says("a blank line"));
    CHECK(tiles_of(";;\n;", {{";", 's'}}) == "ss|ss|");
    CHECK_THAT(message_of<yore::Error>([&] { return yore::load_map(folder / "none.txt", spaced_legend()); }),
               says("none.txt: cannot open it"));
}

TEST_CASE("a MovingAI map is known by its header, and its @ is a wall") {
    const std::string header = "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n";
    const auto map = yore::parse_map(header + ".GS@\r\nOTW.", cave_legend());

    CHECK(rows_of(map.tiles) == "...#|###.|");
    CHECK(map.spawns.empty());
    CHECK(tiles_of(header + "..TT\n@@..", {{".", '.'}, {"T", 't'}, {"@", 'x'}}) == "..tt|xx..|");
    CHECK_THAT(map_error(header + "...."), says("a height of 2, but there are 1 rows"));
    CHECK_THAT(map_error(header + "....\n..."), says("cave.txt:6: the header gives a width of 4"));
    CHECK_THAT(map_error(header + "....\n...x"), says("cell 4 is \"x\""));
    CHECK_THAT(map_error("type octile\nheight 1\nmap\n."), says("a MovingAI header has four lines"));
    CHECK_THAT(map_error("type octile\nheight 1\nheight 1\nmap\n."), says("gives no width"));
    CHECK_THAT(map_error("type octile\nheight two\nwidth 1\nmap\n."), says("cave.txt:2: the height must be"));
}

TEST_CASE("published maps load") {
    const auto benchmark = outside_file("maps/random-32-32-10.map");
    const auto levels = outside_file("maps/boxoban-hard-003.txt");
    if (!benchmark || !levels) return;
    const yore::Legend<char> sokoban{{"#", '#'}, {" ", ' '}, {".", '.'}, {"$", ' ', {Ent{}}}, {"@", ' ', {Ent{}}}};

    CHECK(std::ranges::count(rows_of(yore::load_map(*benchmark, cave_legend()).tiles), '.') == 922);
    const auto maps = yore::load_maps(*levels, sokoban);
    CHECK(maps.size() == 332);
    CHECK(std::ranges::all_of(maps, [](const auto& map) { return map.spawns.size() == 5; }));
}
