#include "run.hpp"
#include "support/catch.hpp"

#include <nlohmann/json.hpp>

TEST_CASE("yore resolve draws and explains, without colour in a pipe") {
    const auto ran = run_shell("yore resolve -", "name: a tie\na.b\na: right\nb: left => blocked\n");
    CHECK(ran.status == 0);
    CHECK_THAT(ran.out, says("a tie") && says("a → . ← b") && says("b wants it too") && says("1 of 1 as expected"));
    CHECK_THAT(ran.out, !says("\x1b"));
}

TEST_CASE("yore resolve --json prints an answer for each scenario, and exits 1 if one is unexpected") {
    const auto ran = run_shell("yore resolve --json -", "ab\na: right => moved\n---\nname: two\na\n");
    CHECK(ran.status == 1);
    CHECK(nlohmann::json::parse(ran.out) == nlohmann::json::parse(R"([
        {"name": "", "units": {"a": {"at": [0, 0], "result": "blocked", "reason": "occupied", "by": "b"},
                               "b": {"at": [1, 0], "result": "held"}}},
        {"name": "two", "units": {"a": {"at": [0, 0], "result": "held"}}}])"));
    CHECK(ran.err == "FAILED scenario 1: a: expected result moved, found blocked\n");
}

TEST_CASE("names from a scenario reach the terminal as text, in JSON too") {
    const std::string flag = GENERATE("", " --json");
    const auto ran =
        run_shell("yore resolve -" + flag, R"({"name": "\u009b2J", "units": [{"id": "\u001b[2J", "at": "\u009b"}]})");
    CHECK_THAT(ran.out, says("2J") && !says("\x1b") && !says("\xc2\x9b"));
}

TEST_CASE("yore resolve passes the cases of other engines", "[.outside-data]") {
    const auto [name, summary] = GENERATE(table<std::string, std::string>(
        {{"cases/named.json", "52 of 52 as expected"}, {"cases/random.json", "200 of 200 as expected"}}));
    if (const auto file = outside_file(name)) {
        const auto ran = run_shell("yore resolve " + shell_word(std::filesystem::absolute(*file).string()));
        CHECK(ran.status == 0);
        CHECK_THAT(ran.out, says(summary));
    }
}
