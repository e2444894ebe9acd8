#include "harness/shop.hpp"

#include <yore/harness/balance.hpp>

#include <nlohmann/json.hpp>

#include <cmath>

namespace shop {
namespace {

using yore::BalanceReport;
using yore::Measured;

const yore::Input<yore::Prefabs> dice{"dice"};

/// Each turn the hero loses a roll of the die in the prefabs, until nothing is left.
yore::Game<Deed> gamble() {
    auto game = shop_game([](Draft& next, Deed) {
        next.set(hero, health, next.at(hero, health) - next.rng().range(1, dice.at(next)["die"].at<int>("sides")));
    });
    game.inputs = {dice};
    return game;
}

yore::BalanceOptions<Deed> gambling(int sides) {
    return {
        .bot = [](const World& world) { return world.at(hero, health) > 0 ? std::optional{Deed::work} : std::nullopt; },
        .measures = {{"turn", [](const World& world) { return world.turn(); }},
                     {"exact", [](const World& world) { return world.at(hero, health) == 0; }}},
        .runs = 40,
        .seed = 100,
        .inputs = {dice(yore::parse_prefabs(R"({"die": {"sides": )" + std::to_string(sides) + "}}"))},
        .threads = 1};
}

/// One measure, whose runs have the seeds 0, 1 and so on.
BalanceReport report_of(const std::vector<Measured>& values, const std::string& name = "m") {
    BalanceReport report{{name}, {}};
    for (const Measured& value : values) report.runs.push_back({report.runs.size(), true, {value}});
    return report;
}

Strings labels_of(const std::vector<Measured>& values) {
    Strings labels;
    for (const auto& row : report_of(values)["m"].rows) labels.push_back(row.label + ": " + std::to_string(row.count));
    return labels;
}

bool is_near(const yore::Estimate& found, double value, double low, double high) {
    return std::abs(found.value - value) + std::abs(found.low - low) + std::abs(found.high - high) < 2e-4;
}

TEST_CASE("a balance run measures what a plain loop over the same seeds does") {
    const auto options = gambling(4);
    const auto report = yore::balance(gamble(), options);
    REQUIRE(report.runs.size() == 40);
    for (std::size_t i = 0; i < 40; ++i) {
        World world = gamble().start(100 + i, options.inputs);
        while (world.at(hero, health) > 0) world = gamble().after(world, Deed::work);
        const std::string exact = world.at(hero, health) == 0 ? "true" : "false";
        CHECK(report.runs[i] == BalanceReport::Run{100 + i, true, {static_cast<double>(world.turn()), exact}});
    }
    for (const auto& row : report["exact"].rows)
        CHECK(report.runs.at(static_cast<std::size_t>(row.seed - 100)).values[1] == Measured{row.label});
}

TEST_CASE("a balance report is the same on any number of threads, and in shards", "[threads]") {
    auto options = gambling(4);
    options.bot = {};
    options.commands = legal_deeds;
    options.turns = 8;
    options.measures.emplace_back("gold", [](const World& world) { return world.at(hero, gold); });
    const auto whole = yore::balance(gamble(), options);
    CHECK(whole["gold"].rows.size() > 3);
    CHECK_THAT(printed(whole), says("40 runs, of which the limit on turns stopped 40."));

    options.threads = 3;
    std::vector<std::uint64_t> progress;
    options.progress = [&](std::uint64_t done, std::uint64_t) { progress.push_back(done); };
    CHECK(yore::balance(gamble(), options) == whole);
    CHECK((std::ranges::is_sorted(progress) && progress.back() == 40));
    std::vector<BalanceReport> shards;
    for (const std::uint64_t index : {3U, 1U, 2U}) {
        options.shard = {index, 3};
        shards.push_back(yore::balance(gamble(), options));
    }
    CHECK(yore::combine(shards) == whole);
    CHECK_THAT(message_of<yore::Error>([&] { return yore::combine({whole, shards[0]}); }), says("seed 102 is in two"));
}

TEST_CASE("two prefab files are compared on the same seeds") {
    const auto before = yore::balance(gamble(), gambling(1));
    const auto found = yore::compare(before, yore::balance(gamble(), gambling(6)));
    const auto& turn = found.rows.at(0);
    CHECK(std::tie(turn.measure, turn.outcome, turn.before, turn.seed) == std::tuple{"turn", std::nullopt, 11.0, 100U});
    CHECK(turn.change.high < -6);
    for (const auto& row : yore::compare(before, before).rows) CHECK_FALSE((row.significant() || row.seed));

    auto other = gambling(1);
    other.seed = 5;
    CHECK_THAT(message_of<yore::Error>([&] { return yore::compare(before, yore::balance(gamble(), other)); }),
               says("different seeds"));
}

TEST_CASE("intervals are the published ones") {
    // Newcombe (1998), "Two-sided confidence intervals for the single proportion", method 3.
    std::vector<Measured> values(263, "no");
    std::fill_n(values.begin(), 81, "yes");
    CHECK(is_near(report_of(values)["m"]["yes"].share, 0.3080, 0.2553, 0.3662));
    // Student's sleep data, as paired differences.
    const auto first = report_of({0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0});
    const auto second = report_of({1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4});
    CHECK(is_near(first["m"].mean.value(), 0.75, -0.5298, 2.0298));
    CHECK(is_near(yore::compare(first, second).rows.at(0).change, 1.58, 0.7001, 2.4599));
    CHECK(std::isinf(report_of({1.0})["m"].mean.value().high));
}

TEST_CASE("the interval of a change in a share covers the true change 95 times in 100") {
    std::uint64_t draws = 0;
    int covered = 0;
    for (int trial = 0; trial < 400; ++trial) {
        std::vector<Measured> before;
        std::vector<Measured> after;
        for (int run = 0; run < 50; ++run) {
            const auto lot = yore::detail::splitmix(1, draws++) % 10;
            before.emplace_back(lot < 3 ? "won" : "lost");
            after.emplace_back(lot >= 1 && lot < 6 ? "won" : "lost");
        }
        for (const auto& row : yore::compare(report_of(before), report_of(after)).rows)
            covered += row.outcome == "won" && row.change.low <= 0.2 && row.change.high >= 0.2 ? 1 : 0;
    }
    CHECK((covered >= 368 && covered <= 392));
}

TEST_CASE("texts are tallied commonest first, few numbers each by itself, and many in round ranges") {
    CHECK(labels_of({"rat", {}, "orc", "bat", "orc"}) == Strings{"orc: 2", "bat: 1", "rat: 1", "none: 1"});
    CHECK(labels_of({10.0, -0.0, 2.5, 0.0, {}}) == Strings{"0: 2", "2.5: 1", "10: 1", "none: 1"});
    CHECK(labels_of({"none", {}}) == Strings{"none: 2"});
    std::vector<Measured> wholes;
    std::vector<Measured> tenths;
    for (int i = -5; i < 25; ++i) {
        wholes.emplace_back(1.0 * i);
        tenths.emplace_back(i / 100.0);
    }
    CHECK(labels_of(wholes) ==
          Strings{"-5 to -1: 5", "0 to 4: 5", "5 to 9: 5", "10 to 14: 5", "15 to 19: 5", "20 to 24: 5"});
    CHECK(labels_of(tenths).at(4) == "0.15 to under 0.2: 5");
    CHECK_THAT(message_of<yore::Error>([] { return report_of({"orc"}, "killer")["kiler"]; }), says("mean \"killer\""));
}

TEST_CASE("a report is a table with bars, intervals and seeds") {
    auto report = report_of({"won", "dead", "dead", "dead"}, "fate");
    report.measures.emplace_back("depth");
    for (auto& run : report.runs) run.values.emplace_back(run.seed == 0 ? 4.0 : 2.0);
    CHECK(printed(report) == R"(4 runs.

fate    runs  share    95% interval                   seed
  dead     3  75.0%  30.1% to 95.4%  ###############     1
  won      1  25.0%   4.6% to 69.9%  #####               0

depth   runs  share    95% interval                   seed
  mean          2.5      0.9 to 4.1
  2        3  75.0%  30.1% to 95.4%  ###############     1
  4        1  25.0%   4.6% to 69.9%  #####               0
)");
    const auto changed =
        yore::compare(report_of(std::vector<Measured>(10, "won")), report_of(std::vector<Measured>(10, "dead")));
    CHECK_THAT(printed(changed), says("  dead    0.0%  100.0%  +100.0%  +56.7% to +100.0%  *     0\n"));
    CHECK_THAT(changed.csv(), says("before,after,change,low,high,seed\nm,share,dead,0,1,1,0.56"));
    CHECK(nlohmann::json::parse(changed.json())["rows"][1]["change"]["value"] == -1);
}

TEST_CASE("a user's text stays text in a table, in CSV and in JSON") {
    const auto report = report_of({"=1+2", "a \"b\", c", "\x1b[2J\n", -3.0, {}}, "-m");
    CHECK_THAT(printed(report), says("\\x1b[2J") && !says("\x1b"));
    CHECK_THAT(report.runs_csv(), says("seed,finished,'-m\n0,true,'=1+2\n1,true,\"a \"\"b\"\", c\"\n2,true,\\x1b[2J") &&
                                      says("\n3,true,-3\n4,true,\n"));
    CHECK_THAT(report.csv(), says("\n'-m,share,-3,1,0.2,0.036") && says("\n'-m,mean,,,-3,,,\n"));
    const auto json = nlohmann::json::parse(report.json());
    CHECK(json["runs"][2]["values"][0] == "\x1b[2J\n");
    CHECK(json["measures"][0]["outcomes"][0]["seed"] == 3);
    CHECK(json["measures"][0]["mean"]["low"].is_null());
}

TEST_CASE("a balance run that fails names its seed") {
    auto options = gambling(4);
    options.threads = 2;
    const auto refusal = [&] { return message_of<yore::Error>([&] { return yore::balance(gamble(), options); }); };
    options.measures = {{"odds", [](const World& world) { return world.seed() < 107 ? 1 : std::nan(""); }}};
    CHECK_THAT(refusal(), says("seed 107") && says("\"odds\" gives nan"));
    options.measures = {{"name", [](const World& world) { return world.at(hero, desc); }}};
    CHECK_THAT(refusal(), says("seed 100") && says("the measure \"name\" throws"));
    options.inputs = {};
    CHECK_THAT(refusal(), says("seed 100 failed: in turn 2, the command throws"));
    options.measures.push_back(options.measures[0]);
    CHECK_THAT(refusal(), says("two measures are called \"name\""));
    options.measures = {};
    CHECK_THAT(refusal(), says("at least one measure"));
}

}  // namespace
}  // namespace shop
