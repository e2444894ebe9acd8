#include "run.hpp"
#include "support/catch.hpp"

#include <yore/timeline/timeline.hpp>

#include <nlohmann/json.hpp>

TEST_CASE("yore verify passes yore itself, in the program and over the line protocol") {
    CHECK(run_shell("yore verify --exhaustive 2x2 --rules roguelike").out == "Every invariant holds on 1296 boards.\n");
    const auto ran =
        run_shell("yore verify --random 60 --rules roguelike --exact --json --resolver 'yore resolve --lines -'");
    CHECK(ran.status == 0);
    CHECK(ran.out == "{\"ok\": true, \"passed\": 60}\n");
}

TEST_CASE("shards numbered from 0 or from 1 cover every board once") {
    const int first = GENERATE(0, 1);
    int boards = 0;
    for (int shard = first; shard < first + 3; ++shard) {
        const auto ran = run_shell("yore verify --json --random 100 --shard " + std::to_string(shard) + "/3");
        boards += nlohmann::json::parse(ran.out)["passed"].get<int>();
    }
    CHECK(boards == 100);
}

TEST_CASE("a wrong outside resolver gets its smallest board, as a file that yore resolve reads") {
    const Scratch folder;
    put_contents(folder / "swapper.sh", R"(while read -r line; do
        printf '%s\n' "${line%%\"swap\": \"block\"*}\"swap\": \"allow\"${line#*\"swap\": \"block\"}"
    done | yore resolve --lines -)");
    CHECK(run_in(folder, "yore verify --random 30 --plain --resolver 'sh swapper.sh'").status == 0);

    const auto ran = run_in(folder, "yore verify --random 30 --plain --exact --resolver 'sh swapper.sh' -o small.json");
    CHECK(ran.status == 1);
    const auto small = contents_of(folder / "small.json");
    CHECK(nlohmann::json::parse(small)["units"].size() == 2);
    CHECK_THAT(ran.out, says("same_answer") && says(small));
    CHECK_THAT(run_in(folder, "yore resolve small.json").out, says("head-on"));
}

TEST_CASE("a resolver that hangs is reported with its scenario") {
    const auto ran = run_shell("yore verify --timeout 0.1 --resolver 'cat >/dev/null'");
    CHECK(ran.status == 1);
    CHECK_THAT(ran.out, says("no answer within 100 ms") && says("\"units\": ["));
}

TEST_CASE("bodies, shoves and sweeps reach an outside resolver, and come back the same") {
    const auto ran = run_shell(
        "yore verify --random 60 --bodies --rules 'roguelike, occupied=shove, knockback=2, sweep=true' "
        "--exact --resolver 'yore resolve --lines -'");
    CHECK(ran.out == "Every invariant holds on 60 boards.\n");
    // An empty board, three places for one cell and two for a domino, each with five moves.
    CHECK(run_shell("yore verify --exhaustive 3x1 --bodies --units 1").out == "Every invariant holds on 26 boards.\n");
}

TEST_CASE("yore verify asks a command about each answer, and names it if it says false or nonsense") {
    const std::string never_forced =
        R"(--invariant 'while read -r line; do case $line in *forced*) echo false;; *) echo true;; esac; done')";
    CHECK(run_shell("yore verify --exhaustive 2x1 " + never_forced).status == 0);
    const auto ran = run_shell("yore verify --exhaustive 3x1 --rules occupied=shove " + never_forced);
    CHECK(ran.status == 1);
    CHECK_THAT(ran.out, says("esac; done: It does not hold on this board.") && says("⇐"));
    CHECK_THAT(run_shell("yore verify --invariant 'while read -r line; do echo maybe; done'").out,
               says("The invariant's command printed `maybe`"));
}

TEST_CASE("yore verify --against exits 1 where two rule sets differ") {
    const auto ran = run_shell("yore verify --rules pommerman --against lux");
    CHECK(ran.status == 1);
    CHECK_THAT(ran.out, says("differ") && says("under the other rules"));
    CHECK(run_shell("yore verify --random 200 --rules lux --against 'pommerman, swap=allow'").status == 0);
}

TEST_CASE("a resolver does not outlive a yore that is killed") {
    // The pipe stays open for as long as any process that the resolver started.
    const auto ran =
        run_shell("yore verify --resolver 'echo asked >&2; kill $PPID; sleep 20; echo alive >&2' 2>&1 | cat");
    CHECK_THAT(ran.out, says("asked") && !says("alive"));
}

TEST_CASE("a failure is reported as JSON, and -o - leaves standard output to the scenario") {
    const auto ran = run_shell("yore verify --rules pommerman --against lux --json -o -");
    const auto report = nlohmann::json::parse(ran.err);
    CHECK(ran.status == 1);
    CHECK(report["ok"] == false);
    CHECK(report["invariant"] == "same_answer");
    CHECK(report["answer"]["units"].size() == 2);
    CHECK(report["scenario"] == nlohmann::json::parse(ran.out));
}

TEST_CASE("a failing scenario never replaces the autosave of a running game") {
    const Scratch folder;
    const auto running = yore::Timeline::open(folder / "run.yore");
    const auto before = contents_of(folder / "run.yore");

    CHECK(run_in(folder, "yore verify --rules pommerman --against lux -o run.yore").status == 2);
    CHECK(contents_of(folder / "run.yore") == before);
}

TEST_CASE("a resolver may write to the terminal and set its modes, and is not blamed for not flushing if it reads it") {
    const auto [touch, expected] = GENERATE(table<std::string, std::string>({
        {"echo hello >/dev/tty; stty sane </dev/tty", "status 0"},
        {"read -r key </dev/tty || exit 7", "exited with status 7"},
        {"env --default-signal=TTIN head -c 1 /dev/tty", "stopped for using the terminal"},
    }));
    const Scratch folder;
    put_contents(folder / "resolver", touch + "\nexec yore resolve --lines -\n");
    put_contents(folder / "session",
                 "stty tostop; yore verify --exhaustive 1x1 --timeout 2 --resolver 'sh resolver' >said\n"
                 "echo status $? >>said; tmux wait-for -S done\n");
    const auto ran = run_in(folder,
                            "timeout 60 tmux -f /dev/null -S socket new-session -d 'env --default-signal sh session' "
                            "\\; wait-for done; cat said");
    CHECK_THAT(ran.out, says(expected));
}
