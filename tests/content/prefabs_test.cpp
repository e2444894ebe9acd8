#include "support/files.hpp"
#include "support/game.hpp"

using namespace game;

namespace {

using Rows = std::vector<yore::Fields>;

const yore::Var<Stats> prefab_stats{"stats"};
const yore::Var<Faction> prefab_faction{"faction"};

yore::PrefabOptions typed() {
    return {.schema = yore::Schema{}.declare(health, position, player, prefab_stats, prefab_faction)};
}

std::string prefab_error(const std::string& text, const yore::PrefabOptions& options = {}) {
    return message_of<yore::Error>([&] { return yore::parse_prefabs(text, options, "monsters.json"); });
}

}  // namespace

TEST_CASE("a prefab has the schema's types, and inherits a struct member by member") {
    const auto prefabs = yore::parse_prefabs(
        "\xef\xbb\xbf// Monsters\r\n"
        R"({"chief": {"extends": "orc", "stats": {"wits": 9}, "player": false, "position": null, "loud": true},
            "orc": {"health": 10.0, "stats": {"might": 4}, "faction": "Elf", "position": [1, 2], "player": true}})",
        typed());

    CHECK(prefabs.names() == Strings{"chief", "orc"});
    CHECK(prefabs["orc"].all(health, position, prefab_stats) == std::tuple{10, Int2{1, 2}, Stats{4, 1}});
    CHECK(prefabs["orc"].has(player));
    const auto chief = prefabs["chief"];
    CHECK(chief.at(prefab_faction) == Faction::elf);
    CHECK(listed(chief.history(prefab_stats)) == std::vector{Stats{4, 9}});
    CHECK(chief.at<bool>("loud"));
    CHECK(chief.values().size() == 4);
}

TEST_CASE("later parents win, and a shared ancestor counts once") {
    const auto prefabs = yore::parse_prefabs(R"({
        "base": {"a": 1, "b": 1, "c": 1, "light": {"range": 3}, "lighter": 1},
        "left": {"extends": "base", "a": 2, "b": 2},
        "right": {"extends": "base", "b": 3},
        "both": {"extends": ["left", "right"], "light": null}})");

    CHECK(prefabs["both"].all<int, int, int, int>("a", "b", "c", "lighter") == std::tuple{2, 3, 1, 1});
    CHECK(prefabs["left"].at<int>("light.range") == 3);
    CHECK_FALSE(prefabs["both"].has<int>("light.range"));
}

TEST_CASE("without a schema, a field has the type of its own value") {
    const auto a = yore::parse_prefabs(R"([
        {"name": "a", "hp": 1, "speed": 1.0, "gold": 5000000000, "odds": [1, 0.5], "tags": [], "boss": {}, "on": [true],
         "skills": {"melee": 2}, "attacks": [{"hit": 1, "uses": {"mana": [2]}}, {"hit": 0.5, "note": null}],
         "path": [[1, 2]]}])")["a"];

    CHECK(a.all<std::string, int, double, std::int64_t>("name", "hp", "speed", "gold") ==
          std::tuple{std::string{"a"}, 1, 1.0, std::int64_t{5000000000}});
    CHECK(a.at<std::vector<double>>("odds") == std::vector{1.0, 0.5});
    CHECK(a.at<Strings>("tags").empty());
    CHECK(a.at<std::vector<bool>>("on") == std::vector{true});
    CHECK(a.has<yore::Tag>("boss"));
    CHECK_FALSE(a.has<yore::Tag>("skills"));
    CHECK(a.at<int>("skills.melee") == 2);
    CHECK((a.at<Rows>("attacks") == Rows{{{"hit", 1.0}, {"uses.mana.0", 2}}, {{"hit", 0.5}}}));
    CHECK((a.at<Rows>("path") == Rows{{{"0", 1}, {"1", 2}}}));
}

TEST_CASE("editing one prefab never changes how another reads") {
    const auto alike = GENERATE(Strings{"18", "7.5", "5000000000"}, Strings{"[]", "[1]", "[0.5]", "[5000000000]"},
                                Strings{"{}", R"({"x": 1})", R"({"x": 0.5})"},
                                Strings{"[]", R"([{"x": 1}])", R"([{"x": 0.5}])", R"([{"x": "a"}])", "[[1, true]]"});
    const auto orc_in = [](const std::string& text) {
        return World{}.step([&](Draft& next) { next.spawn(yore::parse_prefabs(text)["orc"]); }).hash();
    };
    for (const auto& own : alike) {
        const auto entry = R"({"orc": {"v": )" + own + '}';
        for (const auto& other : alike) {
            CAPTURE(own, other);
            const auto imp = R"(, "imp": {"v": )" + other + "}}";
            CHECK(orc_in(entry + imp) == orc_in(entry + '}'));
        }
    }
}

TEST_CASE("a child's number replaces its parent's, whatever their types") {
    const auto imp = yore::parse_prefabs(R"({"orc": {"speed": 1}, "imp": {"extends": "orc", "speed": 1.5}})")["imp"];
    CHECK(imp.at<double>("speed") == 1.5);
    CHECK(imp.values().size() == 1);
}

TEST_CASE("rows may mix kinds of value, whether or not they are declared") {
    yore::PrefabOptions options;
    if (GENERATE(false, true)) options.schema.declare(yore::Var<Rows>{"attacks"});
    const auto wolf =
        yore::parse_prefabs(R"({"wolf": {"attacks": [["claw", 3, 0.5], {"leap": true}]}})", options)["wolf"];
    CHECK((wolf.at<Rows>("attacks") == Rows{{{"0", std::string{"claw"}}, {"1", 3}, {"2", 0.5}}, {{"leap", true}}}));
}

TEST_CASE("keys for comments and for editors are no prefabs and no fields") {
    auto options = typed();
    options.schema.mode(yore::Schema::Mode::strict);
    const std::string fields = R"("//": "a", "$schema": "x", "stats": {"//": 1, "wits": 2}, "//": {"b": []}, "//2": 3)";
    const auto text = GENERATE_COPY(R"({"$schema": "m.json", "//": "one", "//": "two", "orc": {)" + fields + "}}",
                                    R"([{"//": "only a comment"}, {"name": "orc", )" + fields + "}]");
    const auto prefabs = yore::parse_prefabs(text, options);

    CHECK(prefabs.names() == Strings{"orc"});
    CHECK(prefabs["orc"].at(prefab_stats) == Stats{1, 2});
    CHECK(prefabs["orc"].values().size() == 1);
    CHECK_THAT(prefab_error("{\"//\": 1,\n\"//\": 2,\n\"orc\": 3}"), says("monsters.json:3: \"orc\" must be"));
}

TEST_CASE("the options say where the lists are, and which fields name and inherit") {
    const Scratch folder;
    put_contents(folder / "all.json", R"({"version": 2, "data": {"mobs": [{"id": "rat", "hp": 1}]},
                                          "bosses": {"king": {"like": "rat"}}})");
    const auto prefabs = yore::load_prefabs(
        folder / "all.json", {.lists = {"data.mobs", "bosses"}, .name_field = "id", .parent_field = "like"});

    CHECK(prefabs.size() == 2);
    CHECK(prefabs["king"].at<int>("hp") == 1);
    CHECK_THAT(message_of<yore::Error>([&] { return prefabs["kin"]; }),
               says("all.json: unknown prefab \"kin\"; did you mean \"king\"?"));
}

TEST_CASE("a bad prefab is refused with the file, the place and the nearest name") {
    CHECK(prefab_error("{\"orc\":\n{\"health\": \"ten\"}}", typed()) ==
          "monsters.json:2: \"orc.health\" must be i32, found \"ten\"");
    CHECK_THAT(prefab_error("3"), says("must be an object or an array of prefabs"));
    CHECK_THAT(prefab_error(R"({"orc": {"health": 1.5}})", typed()), says("whole number"));
    CHECK_THAT(prefab_error(R"({"orc": {"stats": {"mite": 1, "wit": 1}}})", typed()), says("unknown member"));
    CHECK_THAT(prefab_error(R"({"orc": {"stats.might": 1}})", typed()), says("is inside \"stats\""));
    CHECK_THAT(prefab_error(R"({"orc": {}, "imp": {"extends": "ork"}})"),
               says("\"imp.extends\" names an unknown prefab \"ork\"; did you mean \"orc\"?"));
    CHECK_THAT(prefab_error(R"({"orc": {}, "imp": {"extend": "orc"}})"), says("did you mean \"extends\"?"));
    CHECK(prefab_error("{\"a\": {\"hp\": 1},\n\"b\": {\"hp\": \"2\"}}") ==
          "monsters.json:2: \"b.hp\" must be a number, like \"a.hp\" on line 1, found \"2\"");
    CHECK_THAT(prefab_error("[{\"name\": \"a\"},\n{\"name\": \"a\"}]"), says(":2: there is a prefab \"a\" on line 1"));
    CHECK_THAT(prefab_error(R"([{"name": ""}])"), says("cannot be empty"));
    CHECK_THAT(prefab_error(R"([{"Name": "a"}])"), says("has no field \"name\" to name it; it has \"Name\""));
    CHECK_THAT(prefab_error(R"({"mobs": []})", {.lists = {"mob"}}), says("it has \"mobs\""));
    CHECK_THAT(prefab_error(R"({"mobs": []})"), says("named among the options' lists"));
    CHECK_THAT(prefab_error(R"({"a": {"odds": [1, "2"]}})"), says("\"a.odds[1]\" must be a number"));
    CHECK_THAT(prefab_error(R"({"a": {"odds": [1, null]}})"), says("\"a.odds[1]\" must be a value"));
}

TEST_CASE("a slip of a declared name is refused, and other names are inferred") {
    const std::string slip = GENERATE("helth", "Health", "haelth", "healths");
    CHECK_THAT(prefab_error("{\"orc\": {\"" + slip + "\": 1}}", typed()), says("did you mean \"health\"?"));
    CHECK(yore::parse_prefabs(R"({"orc": {"health": 1, "wealth": 2}})", typed())["orc"].at<int>("wealth") == 2);
    CHECK(yore::parse_prefabs(R"({"orc": {"stealth": 2}})", typed())["orc"].at<int>("stealth") == 2);
}

TEST_CASE("a strict schema holds prefabs to its names and rules") {
    auto options = typed();
    options.schema.mode(yore::Schema::Mode::strict).range(health, 1, 99).declare(yore::Var<char>{"looks.glyph"});
    const auto orc_with = [](const std::string& fields) { return R"([{"name": "orc", )" + fields + "}]"; };

    const auto ent = yore::parse_prefabs(orc_with(R"("health": 99, "looks": {"glyph": "o"})"), options)["orc"];
    CHECK(World{options.schema}.step([&](Draft& next) { next.spawn(ent); }).at<char>(orc, "looks.glyph") == 'o');
    CHECK(yore::parse_prefabs(orc_with(R"("looks": {})"), options)["orc"].values().empty());
    CHECK(prefab_error(orc_with(R"("health": 100)"), options) ==
          R"(monsters.json:1: "[0].health" must be from 1 to 99, found 100)");
    CHECK_THAT(prefab_error(orc_with(R"("looks": {"glif": "o"})"), options),
               says(R"(is an unknown variable "looks.glif"; did you mean "looks.glyph"?)"));
}

TEST_CASE("a cycle is named, and endless ancestry is refused") {
    CHECK(prefab_error(R"({"a": {"extends": "b"}, "b": {"extends": "c"}, "c": {"extends": "b"}})") ==
          R"(monsters.json:1: prefabs inherit in a cycle: "b" -> "c" -> "b")");
    CHECK_THAT(prefab_error(R"({"a": {"extends": "a"}})"), says(R"("a" -> "a")"));

    const auto chain = [](int ancestors) {
        std::string text = "{";
        for (int i = 0; i < ancestors; ++i)
            text += '"' + std::to_string(i) + R"(": {"extends": ")" + std::to_string(i + 1) + "\"},";
        return text + '"' + std::to_string(ancestors) + R"(": {"hp": 4}})";
    };
    CHECK(yore::parse_prefabs(chain(100))["0"].at<int>("hp") == 4);
    CHECK_THAT(prefab_error(chain(101)), says("more ancestors than the limit of 100"));
}

TEST_CASE("endless different fields are refused") {
    std::string text = R"({"a": {"last": 0)";
    for (int i = 0; i < 10'000; ++i) text += ", \"" + std::to_string(i) + "\": 0";
    CHECK_THAT(prefab_error(text + "}}"), says("more than 10000 different fields"));
}

TEST_CASE("a published game's monsters and items load, spawn and save", "[.outside-data]") {
    const auto file = outside_file("cases/spawns.json");
    if (!file) return;
    const auto prefabs = yore::load_prefabs(*file, {.lists = {"mobs", "items", "props"}});
    const auto world = World{}.step([&](Draft& next) {
        for (const auto& name : prefabs.names()) next.spawn(prefabs[name]);
    });

    CHECK(world.size() == 49 + 65 + 20);
    CHECK(ids_of(world.query<double>("initiative_penalty")).size() == 31);
    CHECK(ids_of(world.query<int>("initiative_penalty")).size() == 9);
    CHECK(ids_of(world.query<std::vector<yore::Fields>>("abilities")).size() == 7);
    CHECK(prefabs["Barkeep"].at<std::string>("renderable.glyph") == "☻");
    CHECK(loaded(bytes_of(world)).hash() == world.hash());
}
