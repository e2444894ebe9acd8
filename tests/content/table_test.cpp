#include "support/files.hpp"
#include "support/game.hpp"

using namespace game;

struct SpawnRow {
    std::string name;
    int weight = 1;
    int min_depth = 0;
    int max_depth = 100;

    friend bool operator==(const SpawnRow&, const SpawnRow&) = default;
};
YORE_STRUCT(SpawnRow, name, weight, min_depth, max_depth);

TEST_CASE("a table keeps its order and its repeats, and a row its defaults") {
    const auto* const text =
        "\xef\xbb\xbf// Loot\r\n"
        R"({"data": {"loot": [{"name": "b", "weight": 3}, {"//": "rare"}, {"name": "a"}, {"name": "b"}]}})";
    CHECK(yore::parse_table<SpawnRow>(text, "data.loot") == std::vector<SpawnRow>{{"b", 3}, {"a"}, {"b"}});
    CHECK(yore::parse_table<yore::Fields>(text, "data.loot").at(0) ==
          yore::Fields{{"name", std::string{"b"}}, {"weight", 3}});
    CHECK(yore::parse_table<std::pair<Faction, int>>(R"([["elf", 2]])") == std::vector{std::pair{Faction::elf, 2}});
    CHECK(yore::parse_table<int>("[]").empty());
}

TEST_CASE("a mod's rows follow the game's") {
    const Scratch root;
    put_contents(root / "game.json", "[1, 2]");
    put_contents(root / "a mod.json", "[3]");
    CHECK(yore::load_table<int>({root / "game.json", root / "a mod.json"}) == Ints{1, 2, 3});
    CHECK(yore::load_table<int>(root.path()) == Ints{3, 1, 2});
}

TEST_CASE("a bad table is refused with the file, the line and the cause") {
    const auto error = [](const std::string& text, std::string_view list = {}) {
        return message_of<yore::Error>([&] { return yore::parse_table<SpawnRow>(text, list, "loot.json"); });
    };
    CHECK(error("[{},\n{\"weight\": \"3\"}]") == R"(loot.json:2: "[1].weight" must be i32, found "3")");
    CHECK_THAT(error(R"([{"wieght": 3}])"), says("did you mean \"weight\"?"));
    CHECK_THAT(error(R"({"loot": []})"), says("name the field that has them"));
    CHECK_THAT(error(R"({"loot": []})", "lot"), says("it has \"loot\""));
}

TEST_CASE("a published game's spawn table loads whole", "[.outside-data]") {
    const auto file = outside_file("cases/spawns.json");
    if (!file) return;
    const auto rows = yore::load_table<SpawnRow>(*file, "spawn_table");
    std::set<std::string> names;
    for (const auto& row : rows) names.insert(row.name);

    CHECK(rows.size() == 82);
    CHECK(names.size() == 81);
    CHECK(rows.at(0) == SpawnRow{"Goblin", 10, 3, 4});
}
