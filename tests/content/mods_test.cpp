#include "support/files.hpp"
#include "support/game.hpp"

using namespace game;

namespace {

yore::Prefabs modded(const std::string& base, const std::string& mod, const yore::PrefabOptions& options = {}) {
    return yore::parse_prefabs({{base, "game.json"}, {mod, "mod.json"}}, options);
}

std::string mod_error(const std::string& base, const std::string& mod, const yore::PrefabOptions& options = {}) {
    return message_of<yore::Error>([&] { return modded(base, mod, options); });
}

std::string printed(const Ent& ent) {
    std::ostringstream out;
    out << ent;
    return out.str();
}

/// What the prefab becomes when a mod gives it these keys.
std::string edited(const std::string& fields, const std::string& edits, const yore::PrefabOptions& options = {}) {
    return printed(modded(R"({"a": {)" + fields + "}}", R"({"a": {)" + edits + "}}", options)["a"]);
}

std::string written(const std::string& fields, const yore::PrefabOptions& options = {}) {
    return printed(yore::parse_prefabs(R"({"a": {)" + fields + "}}", options)["a"]);
}

template <class Action>
Strings warnings_of(Action action) {
    Strings heard;
    yore::on_warning([&](std::string_view message) { heard.emplace_back(message); });
    const std::shared_ptr<void> stop{nullptr, [](void*) { yore::on_warning({}); }};
    static_cast<void>(action());
    return heard;
}

const std::string orcs = R"({"orc": {"health": 10, "speed": 1.5, "looks": {"glyph": "o", "size": 1}},
                             "chief": {"extends": "orc", "looks": {"size": 2}},
                             "bat": {"health": 1, "flies": {}}})";

}  // namespace

TEST_CASE("a later file extends a prefab, and its override reaches those who inherit") {
    const auto prefabs = modded(orcs, R"({"orc": {"health": 12, "looks": {"glyph": "r", "size": 5}},
                                          "king": {"extends": "chief", "speed": null}})");

    CHECK(prefabs.names() == Strings{"bat", "chief", "king", "orc"});
    CHECK(printed(prefabs["orc"]) == R"({health: 12, looks.glyph: "r", looks.size: 5, speed: 1.5})");
    CHECK(printed(prefabs["chief"]) == R"({health: 12, looks.glyph: "r", looks.size: 2, speed: 1.5})");
    CHECK(printed(prefabs["king"]) == R"({health: 12, looks.glyph: "r", looks.size: 2})");
}

TEST_CASE("an override that names parents has only those, and its own name means what it was") {
    const auto chief_with = [](const std::string& parents) {
        return printed(modded(orcs, R"({"orc": {"extends": )" + parents + "}}")["chief"]);
    };
    CHECK(chief_with("[]") == "{looks.size: 2}");
    CHECK(chief_with(R"("bat")") ==
          printed(Ent{}.extend(yore::Var<yore::Tag>{"flies"}).extend(health, 1).extend("looks.size", 2)));
    CHECK(chief_with(R"("orc")") == printed(yore::parse_prefabs(orcs)["chief"]));
    CHECK(modded(orcs, R"({"orc": {"extends": ["bat", "orc"]}})")["chief"].all<int, yore::Tag>("health", "flies") ==
          std::tuple{10, yore::Tag{}});
    CHECK(mod_error(orcs, "\n{\"orc\": {\"extends\": \"chief\"}}") ==
          R"(mod.json:2: prefabs inherit in a cycle: "chief" at game.json:2 -> "orc" -> "chief")");
}

TEST_CASE("an abstract prefab is only inherited, and one entry may have several names") {
    const auto prefabs = modded(R"([{"$abstract": "beast", "health": 1}, {"name": "bat", "extends": "beast"},
                                    {"name": ["rat", "cat"], "extends": "beast"}])",
                                R"({"beast": {"health": 2}, "bat": {"$abstract": true}})");
    CHECK(prefabs.names() == Strings{"cat", "rat"});
    CHECK(printed(prefabs["cat"]) == R"({health: 2, name: "cat"})");
}

TEST_CASE("a field has one type over all files") {
    const auto prefabs = modded(R"({"orc": {"speed": 1.5, "odds": [0.5]}})", R"({"imp": {"speed": 2, "odds": []}})");
    CHECK(prefabs["imp"].all<double, std::vector<double>>("speed", "odds") == std::tuple{2.0, std::vector<double>{}});

    CHECK_THAT(mod_error(orcs, "\n\n{\"imp\": {\"health\": 2.5}}"),
               says(R"(mod.json:3: "imp.health" must be i32, like "bat.health" at game.json:3)"));
    CHECK(mod_error(orcs, R"({"imp": {"speed": "fast"}})") ==
          R"(mod.json:1: "imp.speed" must be a number, like "orc.speed" at game.json:1, found "fast")");
}

TEST_CASE("edits change what is inherited") {
    const auto [before, edit, after] = GENERATE(table<std::string, std::string, std::string>({
        {R"("n": 10)", R"("$relative": {"n": -3, "m": 2})", R"("n": 7, "m": 2)"},
        {R"("n": 100, "x": 1.0)", R"("$proportional": {"n": 1.15, "x": 0.25})", R"("n": 115, "x": 0.25)"},
        {R"("n": 1)", R"("n": 10, "$relative": {"n": 1}, "$proportional": {"n": 2})", R"("n": 21)"},
        {R"("g": {"k": "cut", "n": 4})", R"("$relative": {"g": {"k": "cut", "n": 1}})", R"("g": {"k": "cut", "n": 5})"},
        {R"("g": {"k": "cut", "n": 4})", R"("$proportional": {"g": 2})", R"("g": {"k": "cut", "n": 8})"},
        {R"("w": "1 kg", "t": "1 h 30 m")", R"("$relative": {"w": "-75 g", "t": "5 m"})",
         R"("w": "1 kg -75 g", "t": "1 h 35 m")"},
        {R"("v": "250 ml")", R"("$proportional": {"v": 0.25})", R"("v": "62.5 ml")"},
        {R"("at": [1, 2])", R"("$relative": {"at": [1, -1]})", R"("at": [2, 1])"},
        {R"("r": [["a", 1], ["b", 2]])", R"("$relative": {"r": [["b", 3], ["c", 1]]})",
         R"("r": [["a", 1], ["b", 5], ["c", 1]])"},
        {R"("r": [{"k": "a", "n": 2}, {"k": "b", "n": 2}])", R"("$proportional": {"r": {"k": "b", "n": 3}})",
         R"("r": [{"k": "a", "n": 2}, {"k": "b", "n": 6}])"},
        {R"("f": ["a", "b"])", R"("$extend": {"f": ["b", "c"], "e": "z"}, "$delete": {"f": "a", "x": 1})",
         R"("f": ["b", "c"], "e": ["z"])"},
        {R"("r": [["a", 1], {"id": "b"}, {"k": 1, "n": 2}, ["c", 2]])", R"("$delete": {"r": ["a", "b", {"k": 1}]})",
         R"("r": [["c", 2]])"},
        {R"("g": {"a": 1, "b": 2, "c": 3})", R"("$delete": {"g": ["a", "b"]})", R"("g": {"c": 3})"},
        {R"("g": {"a": 1, "b": 2})", R"("$delete": {"g": {"a": 1, "b": 3}})", R"("g": {"b": 2})"},
    }));
    CAPTURE(before, edit);
    CHECK(edited(before, edit) == written(after));
}

TEST_CASE("edits keep a declared type, and start from the schema's default") {
    yore::PrefabOptions options;
    options.schema.declare(yore::Var<Stats>{"stats"}, yore::Var<std::set<Faction>>{"foes"}, yore::Var<float>{"pace"},
                           yore::Var<std::map<std::string, int>>{"resist"});
    options.schema.default_value(armour, 4).range(health, 1, 99).mode(yore::Schema::Mode::strict);

    CHECK(edited(R"("stats": {"might": 3}, "foes": ["orc"], "pace": 3, "resist": {"fire": 1, "ice": 2})",
                 R"("$relative": {"stats": {"wits": 2}}, "$proportional": {"pace": 0.5, "armour": 2},
                    "$extend": {"foes": ["Elf", "ORC"], "resist": {"acid": 3}}, "$delete": {"resist": "ice"})",
                 options) ==
          written(R"("stats": {"might": 3, "wits": 3}, "foes": ["orc", "elf"], "pace": 1.5, "armour": 8,
                     "resist": {"fire": 1, "acid": 3})",
                  options));
    CHECK(mod_error(R"({"a": {"health": 60}})", "{\"a\":\n{\"$proportional\": {\"health\": 2}}}", options) ==
          R"(mod.json:2: "a.$proportional.health" must be from 1 to 99, found 120)");
    CHECK_THAT(mod_error(R"({"a": {}})", R"({"a": {"$relative": {"helth": 2}}})", options), says("\"health\"?"));
}

TEST_CASE("rows are added to their default") {
    const yore::Var<std::vector<yore::Fields>> bites{"bites"};
    const yore::PrefabOptions options{.schema = yore::Schema{}.default_value(bites, {{{"harm", 1}}})};
    CHECK(edited("", R"("$extend": {"bites": {"harm": 2}})", options) ==
          written(R"("bites": [{"harm": 1}, {"harm": 2}])"));
}

TEST_CASE("an edit follows an override of the parent") {
    const auto prefabs = modded(R"({"orc": {"health": 10}, "chief": {"extends": "orc", "$relative": {"health": 5}}})",
                                R"({"orc": {"$proportional": {"health": 2}}})");
    CHECK(prefabs["chief"].at(health) == 25);
}

TEST_CASE("an edit that cannot apply is refused or warned of") {
    const auto error = [](const std::string& edit) { return mod_error(orcs, R"({"orc": {)" + edit + "}}"); };
    CHECK(error(R"("$relative": {"health": "3 g"})") ==
          R"(mod.json:1: "orc.$relative.health" must be a number, since it inherits 10, found "3 g")");
    CHECK_THAT(error(R"("$relative": {"health": 0.5})"), says("\"orc.$relative.health\" must be a whole number"));
    CHECK_THAT(error(R"("$proportional": {"health": 1e300})"), says("must be a whole number"));
    CHECK_THAT(error(R"("$extend": {"health": [1]})"), says("must be given as a plain field"));
    CHECK_THAT(error(R"("$relative": {"looks": 1})"), says("must be an object"));
    CHECK_THAT(error(R"("$relative": 1)"), says("must be an object"));
    CHECK_THAT(error(R"("$relativ": {})"), says("did you mean \"$relative\"?"));

    CHECK(warnings_of([] { return modded(orcs, R"({"orc": {"$proportional": {"mana": 2}}})"); }) ==
          Strings{R"(mod.json:1: "orc.$proportional.mana" has no inherited value or default to multiply)"});
    CHECK_THAT(warnings_of([] { return modded(orcs, R"({"orc": {"relative": {"health": 2}}})"); }).at(0),
               says("write $relative"));
}

TEST_CASE("a folder's JSON files load in order of path, and a mod's after them") {
    const Scratch root;
    for (const auto* folder : {"data/b", "data/.git", "mod", "empty"})
        std::filesystem::create_directories(root / folder);
    put_contents(root / "data/a.json", R"({"mobs": {"imp": {"extends": "orc", "armour": 1}}})");
    put_contents(root / "data/b/z.JSON", "\xef\xbb\xbf{\"mobs\":\r\n{\"orc\": {\"health\": 1, \"armour\": 2}}}");
    put_contents(root / "data/c.jsonc", R"({"mobs": {"orc": {"health": 2}}, "items": {}})");
    for (const auto* junk : {"data/._a.json", "data/.git/a.json", "data/a.json~", "data/README"})
        put_contents(root / junk, "?");
    put_contents(root / "mod/orcs.json", R"({"items": {"axe": {}}, "mobs": {"orc": {"health": 3}}})");
    const yore::PrefabOptions options{.lists = {"mobs", "items"}};

    CHECK(printed(yore::load_prefabs(root / "data", options)["imp"]) == "{armour: 1, health: 2}");
    const auto prefabs = yore::load_prefabs({root / "data", root / "empty", root / "mod"}, options);
    CHECK(prefabs.names() == Strings{"axe", "imp", "orc"});
    CHECK(prefabs["imp"].at(health) == 3);

    put_contents(root / "mod/typo.json", R"({"mob": {}})");
    CHECK_THAT(message_of<yore::Error>([&] { return yore::load_prefabs({root / "data", root / "mod"}, options); }),
               says("typo.json:1: the file has no field \"mobs\" to hold prefabs; it has \"mob\""));
    CHECK_THAT(message_of<yore::Error>([] { return yore::load_prefabs({"no such game", "no such mod"}); }),
               says("no such game: cannot open it"));
}

TEST_CASE("prefabs and tables may lie side by side, and a mod needs only one of them") {
    const Scratch root;
    std::filesystem::create_directories(root / "game/mod");
    put_contents(root / "game/mobs.json", R"({"mobs": {"orc": {"health": 1}}})");
    put_contents(root / "game/a_table.json", R"({"spawns": [1, 2]})");
    put_contents(root / "game/mod/about.json", R"({"title": "Hard", "version": 2})");
    put_contents(root / "game/mod/mobs.json", R"({"mobs": {"imp": {}}})");
    put_contents(root / "game/mod/spawns.json", R"({"spawns": [3]})");
    const auto prefabs = [&] { return yore::load_prefabs(root / "game", {.lists = {"mobs"}}); };
    const auto table = [&](const char* list) { return yore::load_table<int>(root / "game", list); };

    CHECK(prefabs().names() == Strings{"imp", "orc"});
    CHECK(table("spawns") == std::vector{1, 2, 3});
    CHECK_THROWS_WITH(table("loot"), says("has no field \"loot\""));

    put_contents(root / "game/more.json", R"({"orc": {"health": 2}})");
    CHECK_THROWS_WITH(prefabs(), says("more.json:1: the file has no field \"mobs\""));
    put_contents(root / "game/more.json", R"({"spawn": [4]})");
    CHECK_THROWS_WITH(table("spawns"), says("it has \"spawn\""));
    put_contents(root / "game/more.json", "[4]");
    CHECK_THROWS_WITH(table("spawns"), says("more.json:1"));
}

TEST_CASE("Cataclysm's files follow its own rules") {
    const std::string base = R"([
        {"abstract": "blade", "type": "GENERIC", "name": {"str": "blade", "str_pl": "blades"}, "material": "steel",
         "weight": "1 kg", "thickness": 1, "price": 10, "use_action": "CUT"},
        {"id": "knife", "type": "TOOL", "copy-from": "blade", "name": "knife", "proportional": {"weight": 0.5},
         "relative": {"thickness": 0.5}, "extend": {"material": ["wood"]}, "//": "a comment"},
        {"id": "knife", "type": "ammunition_type"},
        {"type": "recipe", "result": "knife"},
        {"id": ["rat", "vole"], "type": "MONSTER", "hp": 2, "price": "2 USD", "use_action": [{"type": "pet"}]}])";
    const std::string mod = R"([
        {"abstract": "blade", "type": "GENERIC", "copy-from": "blade", "weight": "2 kg", "delete": {"material": "steel"}},
        {"id": "rat", "type": "MONSTER", "hp": 5},
        {"id": "rat", "type": "MONSTER", "hp": 6}])";
    yore::PrefabOptions options{.format = yore::PrefabFormat::cataclysm};
    const auto prefabs = modded(base, mod, options);

    CHECK(prefabs.names() == Strings{"knife", "rat", "vole"});
    CHECK(printed(prefabs["knife"]) == written(R"("id": "knife", "type": "TOOL", "name": "knife", "material": ["wood"],
        "weight": "1 kg", "thickness": 1.5, "price": 10, "use_action": [["CUT"]])"));
    CHECK(printed(prefabs["rat"]) == R"({hp: 6, id: "rat", type: "MONSTER"})");
    CHECK(prefabs["vole"].at<std::string>("price") == "2 USD");

    CHECK_THAT(mod_error(base, R"({"id": "rat", "type": "MONSTER", "edit-mode": "modify"})", options),
               says("not supported"));
    const auto reused = modded(base, R"({"id": "blade", "type": "TOOL", "copy-from": "knife", "price": 3})", options);
    CHECK(reused["blade"].all<int, std::string>("price", "weight") == std::tuple{3, std::string{"0.5 kg"}});
    CHECK(reused["knife"].at<int>("price") == 10);
    options.types = {"ammunition_type"};
    CHECK(modded(base, mod, options).names() == Strings{"knife"});
    options.types = {"ITEM", "ammunition_type"};
    CHECK_THAT(mod_error(base, mod, options),
               says(R"(game.json:6: "knife" has the type "ammunition_type" here and "TOOL" on line 4)"));
    options.types = {"monster"};
    CHECK_THAT(mod_error(base, mod, options), says("did you mean \"MONSTER\"?"));
}
