#include "run.hpp"
#include "support/catch.hpp"

#include <yore/save/file_store.hpp>
#include <yore/save/save.hpp>
#include <yore/timeline/timeline.hpp>

#include <nlohmann/json.hpp>

namespace {

/// A folder with the golden saves, as `plain` and `auto`.
class Saves {
public:
    Saves() {
        put("plain", contents_of(source_file("tests/golden/plain-1.yore")));
        put("auto", contents_of(source_file("tests/golden/autosave-1.yore")));
    }

    Ran operator()(const std::string& line, std::string_view input = "") const { return run_in(folder_, line, input); }
    [[nodiscard]] nlohmann::json json(const std::string& line) const {
        return nlohmann::json::parse((*this)(line + " --json").out);
    }
    [[nodiscard]] std::string get(std::string_view name) const { return contents_of(folder_ / name); }
    void put(std::string_view name, std::string_view bytes) const { put_contents(folder_ / name, bytes); }

private:
    Scratch folder_;
};

}  // namespace

TEST_CASE("info sums up any game's save") {
    const Saves run;
    CHECK_THAT(run("yore info - <auto").out, says("\"sample\", schema version 3") && says("1 undone turn") &&
                                                 says("18446744073709551615") && says("\"health\" (i32)"));
    const auto info = run.json("yore info plain");
    CHECK(info["turn"] == 4);
    CHECK(info["entities"] == 1);
    CHECK(std::count(info["variables"].begin(), info["variables"].end(), R"({"name": "health", "type": "i32",
        "structure": "i32", "values": 1, "changes": 4, "bytes": 5})"_json) == 1);
}

TEST_CASE("info and schema know a save's links, and export and import keep them") {
    const Saves run;
    run.put("hoard", contents_of(source_file("tests/golden/hoard-3.yore")));
    CHECK_THAT(run("yore export hoard | yore import - -o - | yore info -").out,
               says("link      \"inside\" (id), cascade\n") && says("\"foes\" (list<id>), erase\n"));
    CHECK(run.json("yore info hoard")["links"][0] ==
          R"({"name": "foes", "type": "list<id>", "on_destroy": "erase"})"_json);
    CHECK_THAT(run("yore schema hoard").out, says("schema.link(var::inside, yore::OnDestroy::cascade);") &&
                                                 says("schema.link(var::leader, yore::OnDestroy::refuse);"));
}

TEST_CASE("show prints entities now, in the past and in turns that were undone") {
    const Saves run;
    CHECK_THAT(run("yore show plain").out, says("entity 1\n") && says("= {might: 7, mood: angry}") && says("\"..>\""));
    CHECK(run("yore show plain --id 2 --turn 3").out == "entity 2\n  health (i32) = 50\n");
    CHECK(run("yore show plain --id 2").out == "entity 2 is not alive at turn 4\n");
    CHECK_THAT(run("yore show auto --id 1 --turn 7").out, says("health (i32) = 92"));
    CHECK(run.json("yore show plain --turn 1")["pruned"] == R"(["noise"])"_json);
    CHECK_THAT(run("yore show plain --turn 1").out, says("values may be missing: \"noise\" (i32)\n"));
    CHECK(run.json("yore show auto --id 3")["entities"] ==
          R"([{"id": 3, "alive": true, "values": [{"name": "depth", "type": "i32", "value": 9}]}])"_json);
}

TEST_CASE("history explains an entity, oldest first") {
    const Saves run;
    CHECK(run("yore history plain --id 2").out ==
          "turn 1     spawned\n"
          "turn 1     health = 50\n"
          "turn 4     health erased  (poison)\n"
          "turn 4     destroyed  (poison)\n");
    CHECK(run("yore history plain --id 1 --var noise").out ==
          "turn 2     noise = 2  (then or earlier)\n"
          "turn 4     noise = 3  (poison)\n");
    CHECK(run.json("yore history plain --id global")["changes"][1]["value"] == R"({"edit": [[2, 1, ">"]]})"_json);
}

TEST_CASE("diff names the first turn at which saves part, and exits 1") {
    const Saves run;
    CHECK(run("yore diff plain - <plain").status == 0);
    const auto longer = run("yore diff plain auto");
    CHECK(longer.status == 1);
    CHECK_THAT(longer.out, says("turn: 4 -> 6") && says("entity 3 is only in the second") && !says("part"));

    REQUIRE(run(R"(yore export plain | sed 's/\[2, 50\]/[2, 51]/' | yore import - -o other)").status == 0);
    CHECK(run("yore diff plain other").status == 1);
    CHECK(run.json("yore diff plain other") == R"({"same": false, "differences": [], "parting": {"turn": 2,
        "or_earlier": true, "differences": [{"what": "value", "id": 2, "name": "health", "type": "i32", "a": 50, "b": 51}]}})"_json);
}

TEST_CASE("prune drops the past, and keeps the present and the turns ahead") {
    const Saves run;
    const std::string keep = GENERATE("--last 1", "--turns 0");
    REQUIRE(run("yore prune auto -o - " + keep + " >small").status == 0);
    CHECK(run.get("small").size() < contents_of(source_file("tests/golden/autosave-2.yore")).size());
    CHECK(run("yore diff auto small").status == 0);
    CHECK(run.json("yore history small --id 1 --var health")["changes"].size() == 1);
    CHECK(run.json("yore info small")["last_turn"] == 7);
}

TEST_CASE("export and import lose nothing of an autosave") {
    const Saves run;
    REQUIRE(run("yore export auto -o a.json && yore import a.json -o back && yore export back >b.json").status == 0);
    CHECK(run.get("a.json") == run.get("b.json"));
    auto info = run.json("yore info back");
    CHECK(info["hash"] == run.json("yore info auto")["hash"]);
    CHECK(info["last_turn"] == 7);
    CHECK(info["rests"] == "[5]"_json);
    CHECK(info["barrier"] == 4);
    CHECK(run("yore export plain").out == contents_of(source_file("tests/golden/plain-1.json")));
}

TEST_CASE("import reports the types that it took from the values") {
    auto report = Saves{}.json(R"(echo '{"entities": [{"health": 95}, {"health": 1.5}]}' | yore import - -o new)");
    report.erase("bytes");
    CHECK(report == R"({"turn": 0, "entities": 2, "inferred": [{"name": "health", "type": "f64"}]})"_json);
}

TEST_CASE("view writes the same page to a file and to standard output") {
    const Saves run;
    REQUIRE(run("yore view auto -o page.html").status == 0);
    CHECK_THAT(run.get("page.html"), says(R"("game":"sample")") && says(R"("cursor":6,)") && says(R"("tip":7,)"));
    CHECK((run("yore view auto -o -").out == run.get("page.html")));
}

TEST_CASE("recover stops before a turn that passes its checksum but breaks the format") {
    const Scratch folder;
    {
        const auto store = std::make_shared<yore::FileStore>(folder / "run");
        auto game = yore::Timeline::open(store);
        for (int turn = 0; turn < 5; ++turn) game.step([](yore::Draft& next) { next.spawn(); });
        store->commit("\x7f");
        game.step([](yore::Draft& next) { next.spawn(); });
    }
    const auto checked = run_in(folder, "yore check run");
    CHECK(checked.status == 1);
    CHECK_THAT(checked.out, says("It can be recovered up to turn 5."));
    REQUIRE(run_in(folder, "yore recover run -o out").status == 0);
    CHECK(yore::load(folder / "out").size() == 5);
}

TEST_CASE("check tells damage from a torn tail, and recover salvages the turns before it") {
    const Saves run;
    const auto bytes = run.get("auto");
    auto flipped = bytes;
    flipped.at(bytes.find("depth")) ^= 1;
    run.put("flipped", flipped);
    run.put("torn", bytes.substr(0, bytes.find("depth")));
    run.put("cut", run.get("plain").substr(0, 100));

    CHECK(run("yore check auto").status == 0);
    CHECK(run.json("yore check torn") == R"({"whole": true, "torn": true, "damage": null, "turn": 5})"_json);
    CHECK(run("yore check cut").status == 1);
    CHECK(run("yore recover cut -o out").status == 2);
    CHECK(run("yore check flipped").status == 1);
    CHECK(run("yore info flipped").status == 2);
    REQUIRE(run("yore recover flipped -o out").status == 0);
    CHECK(run.json("yore check out") == R"({"whole": true, "torn": false, "damage": null, "turn": 5})"_json);
    CHECK(run.get("flipped") == flipped);
}

TEST_CASE("a command that is refused says why, and changes no file") {
    const auto [line, cause] = GENERATE(table<std::string, std::string>({
        {"yore prune plain -o ./plain --last 1", "is the input"},
        {"ln -s plain link && yore recover link -o plain", "is the input"},
        {"yore export - -o plain <plain", "is the input"},
        {"echo '{\"entities\": 1}' | yore import - -o plain", "standard input:1: \"entities\" must be"},
        {"yore import auto -o plain", "binary"},
        {"yore prune auto -o plain", "--last N or --turns N"},
        {"yore prune auto -o plain --last 1 --turns 1", "excludes"},
        {"yore show plain --turn 5", "its last is 4"},
        {"yore show plain --id -1", "--id must be a whole number"},
        {"yore history plain --id 3", "they run from 1 to 2"},
        {"yore history plain --id 1 --var helth", "did you mean \"health\""},
        {"yore check absent", "does not exist"},
        {"echo text | yore check -", "not a yore save"},
        {"yore diff - -", "only one"},
    }));
    const Saves run;
    const auto before = run.get("plain");
    const auto ran = run(line);
    CAPTURE(line);
    CHECK(ran.status == 2);
    CHECK(ran.out.empty());
    CHECK_THAT(ran.err, says(cause));
    CHECK(run.get("plain") == before);
}

TEST_CASE("names and strings from a save reach the terminal as text") {
    const Saves run;
    const auto made = run("yore import - -o odd", R"({"game": "\u001b[2J", "variables": {"t": "`\u001b`{x:i32}"},
        "entities": [{"\u001b[2J": "\u009b2J", "t": {"x": 1}}],
        "history": [{"turn": 1, "cause": "\u001b[2J", "spawn": [1]}]})");
    REQUIRE(made.status == 0);
    CHECK_THAT(made.out, !says("\x1b"));
    for (const std::string command : {"info", "show", "history --id 1", "diff plain", "export", "schema"}) {
        for (const char* flag : {"", " --json"}) {
            const auto ran = run("yore " + command + " odd" + flag);
            CAPTURE(command, flag);
            CHECK_THAT(ran.out, says("2J") && !says("\x1b") && !says("\xc2\x9b"));
        }
    }
}

TEST_CASE("schema prints C++, and points out typos and one name with two types") {
    const Saves run;
    CHECK_THAT(run("yore schema plain").out,
               says("struct Stats {\n    int might{};\n    ::sample::Mood mood{};\n};") &&
                   says("YORE_ENUM(sample::Mood, calm, angry);") && says("yore::Var<bool> bool_{\"bool\"};") &&
                   says("schema.declare(var::tiles);") && says("\"purse\" (sample::Purse) is left out"));
    REQUIRE(run("yore import - -o sketch", R"({"variables": {"f": {"name": "health", "type": "f32"}}, "entities":
        [{"health": 1, "hp": 1, "xp": 1}, {"health": 2, "f": 0.5}, {"helth": 3}]})")
                .status == 0);
    const auto findings = run.json("yore schema sketch")["findings"];
    REQUIRE(findings.size() == 2);
    CHECK(findings[0]["what"] == "two_types");
    CHECK(findings[1]["message"] == R"x("helth" (i32), with 1 write, may be a typo for "health" (i32))x");
}

TEST_CASE("schema names yore's own Location, and declares neither the clock, events nor inputs") {
    const Saves run;
    REQUIRE(run("yore import - -o levels", R"({"variables": {"at": "Location"}, "entities":
        [{"at": {"level": 1, "cell": [0, 0]}, "clock:now": 1, "event:noise": 1, "replay.input.luck": 1}]})")
                .status == 0);
    CHECK_THAT(run("yore schema levels").out,
               says("Var<yore::Location> at") && !says("clock") && !says("luck") && !says("declare(var::event"));
}

TEST_CASE("schema leaves out the types that it cannot define") {
    const Saves run;
    run.put("odd.json", R"x({"variables": {"a": "Gem{x:i32}", "b": "Gem{y:i32}", "c": "Orc::Mood(calm)"},
        "entities": [{"a": {"x": 1}, "b": {"y": 2}, "c": "calm"}]})x");
    CHECK_THAT(run("yore import odd.json -o - | yore schema -").out,
               says("schema.declare(var::a);") && says("has other members elsewhere") &&
                   says("seems to be nested in a class") && !says("var::b") && !says("var::c"));
}

#ifdef __linux__
TEST_CASE("import and export exit 2 with a plain message wherever memory runs out, and write nothing") {
    const Scratch folder;
    std::string numbers;
    for (int i = 0; i < 50'000; ++i) numbers += "[1],";
    put_contents(folder / "in.json", R"({"entities": [{"v": [)" + numbers + "[1]]}]}");
    REQUIRE(run_in(folder, "yore import in.json -o in.yore").status == 0);
    const std::string command = GENERATE("import in.json", "export in.yore");
    const auto limited = [&](int kilobytes, const std::string& words) {
        return run_in(folder, "ulimit -v " + std::to_string(kilobytes) + "; yore " + words);
    };
    int limit = 8'000;
    while (limited(limit, "--version").status != 0 && limit < 1'000'000) limit += 1'000;
    int refusals = 0;
    for (; refusals < 20; ++refusals) {
        const auto ran = limited(limit + (1'000 << refusals), command + " -o out");
        if (ran.status == 0) break;
        CHECK(ran.status == 2);
        CHECK_THAT(ran.err, says("ran out of memory"));
        CHECK_FALSE(std::filesystem::exists(folder / "out"));
    }
    CHECK(refusals > 0);
    CHECK(run_in(folder, "yore " + command + " -o whole && cmp whole out").status == 0);
}
#endif
