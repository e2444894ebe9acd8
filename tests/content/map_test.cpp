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

yore::Legend<char> sokoban_legend() { return {{"#", '#'}, {" ", ' '}, {".", '.'}, {"$", '$'}, {"*", '*'}, {"@", '@'}}; }

/// Each map's title and rows.
Strings levels_in(const std::string& text) {
    Strings levels;
    for (const auto& map : yore::parse_maps(text, sokoban_legend()))
        levels.push_back(map.title + '=' + rows_of(map.tiles));
    return levels;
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

TEST_CASE("a room whose floor is spaces keeps its margin") {
    const auto room = [](std::string_view text) { return tiles_of(text, {{"#", '#'}, {" ", '_'}, {"≈", '~'}}); };
    CHECK(room("\n   \n ≈ \n   \n") == "___|_~_|___|");
    CHECK(room("\xc2\xa0\xc2\xa0\xc2\xa0\r\n #\r\n") == "___|_#_|");
    CHECK(room("\n\t # \n\t   \n\t # \n\t") == "_#_|___|_#_|");
    CHECK(room(" ## \n #  ") == "_##_|_#__|");
    CHECK(room("##  \n#   \n") == "##__|#___|");
}

TEST_CASE("indentation and stray spaces are no margin") {
    const auto* const text = GENERATE("\n    ###\n    # #\n    ", "### \n# # \n \n", "  ###  \n  # #\n");
    CHECK(tiles_of(text, spaced_legend()) == "###|#_#|");
}

TEST_CASE("each Sokoban level gets its own title, wherever the collection puts it") {
    const std::string a = "#####\n#@$.#\n#####\n";
    const std::string b = " ####\n##*@#\n ####\n";
    const Strings texts{
        "; A set\n\n; One\n\n" + a + "\n; Two\n; Author: Ann\n\n" + b + "\n; the end\n",
        "; One\n'A walk'\n\n" + a + "\n; Two\n'A walk'\n\n" + b,
        a + "\n; One\n\n" + b + "\n; Two\n",
        "; A set\n\n" + a + "; One\n\n" + b + "; Two\n",
        "Title: A set\nComment:\n" + a + "Comment-End:\n\n;1\n" + a + "Title: One\nAuthor: Ann\n\n;2\n" + b +
            "title:Two\n",
        "Title: One\n" + a + "\nTitle: Two\nAuthor: Ann\n" + b,
        ":: a header ::\n#####\nA set, by Ann\n-----\n\nOne\n\n" + a + "\nSolution\nrRlu\n\nTwo\n" + b +
            "\nSolution\nL\n",
        "A set\nby Ann\n\nOne\n'A walk'\n" + a + "\nTwo\n" + b,
        a + "One\n\n" + b + "Two\n",
        "; One\n#####\n#pb.#\n#####\n; Two\n-####\n##B@#\n_####\n",
        "  ; One\r\n   ##### \r\n   #@$.# \r\n   ##### \r\n         \r\n; Two\r\n" + b,
    };
    for (const auto& text : texts) {
        CAPTURE(text);
        CHECK(levels_in(text) == Strings{"One=#####|#@$.#|#####|", "Two= ####|##*@#| ####|"});
    }
    CHECK(levels_in(a + '\n' + a).size() == 2);
    CHECK(yore::parse_map(a + "Title: One\n", sokoban_legend()).title == "One");
}

TEST_CASE("a mistyped row is refused, and never taken for a note") {
    const auto error = [](const std::string& text) { return message_of<yore::Error>([&] { return levels_in(text); }); };
    CHECK_THAT(error("#####\n#@$x#\n#####\n"), says(":2: cell 4 is \"x\""));
    CHECK_THAT(error("##x##\n#@$.#\n#####\n"), says(":1: cell 3 is \"x\""));
    CHECK_THAT(error("#####\n#+$ #\n#####\n"), says(":2: cell 2 is \"+\""));
    CHECK_THAT(error("#####\n\n#@$.#\n\n#####\n"), says(":2: a blank line"));
    CHECK_THAT(error("One\n5#|#@$.#|5#\n"), says("run-length encoding"));
    CHECK_THAT(map_error("TT\n.."), says("cave.txt:1: cell 1 is \"T\""));
    CHECK_THAT(map_error("oo:\n..."), says("cave.txt:1: cell 3 is \":\""));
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

TEST_CASE("published maps load", "[.outside-data]") {
    const auto benchmark = outside_file("maps/random-32-32-10.map");
    const auto levels = outside_file("maps/boxoban-hard-003.txt");
    if (!benchmark || !levels) return;
    const yore::Legend<char> sokoban{{"#", '#'}, {" ", ' '}, {".", '.'}, {"$", ' ', {Ent{}}}, {"@", ' ', {Ent{}}}};

    CHECK(std::ranges::count(rows_of(yore::load_map(*benchmark, cave_legend()).tiles), '.') == 922);
    const auto maps = yore::load_maps(*levels, sokoban);
    CHECK(maps.size() == 332);
    CHECK(std::ranges::all_of(maps, [](const auto& map) { return map.spawns.size() == 5; }));
}
