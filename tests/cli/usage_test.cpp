#include "run.hpp"
#include "support/catch.hpp"

TEST_CASE("help names the commands, and each command's help has examples") {
    const auto help = run_shell("yore --help");
    CHECK(help.status == 0);
    CHECK_THAT(help.out, says("resolve") && says("verify") && says("Exit status"));
    CHECK_THAT(run_shell("yore verify --help").out, says("Examples:\n  yore verify"));
    CHECK_THAT(run_shell("yore --version").out, says("yore "));
}

TEST_CASE("bad usage exits 2, with the cause on standard error alone") {
    const auto [line, cause] = GENERATE(table<std::string, std::string>({
        {"yore", "yore [OPTIONS] SUBCOMMAND"},
        {"yore reslove x", "did you mean \"resolve\""},
        {"yore resolve", "FILE is required"},
        {"yore resolve missing.json", "missing.json: cannot open it"},
        {"yore resolve -", "standard input: it is empty"},
        {"yore verify --rules luxe", "did you mean \"lux\""},
        {"yore verify --random -1", "--random must be a whole number"},
        {"yore verify --exhaustive 3", "must look like 3x3"},
        {"yore verify --exhaustive 9x9", "the limit is 1 to 16 cells"},
        {"yore verify --exhaustive 2x2 --random 5", "excludes"},
        {"yore verify --shard 3/2", "no shard 3 of 2"},
        {"yore verify --timeout nan", "--timeout"},
    }));
    const auto ran = run_shell(line);
    CAPTURE(line);
    CHECK(ran.status == 2);
    CHECK(ran.out.empty());
    CHECK_THAT(ran.err, says(cause));
}

TEST_CASE("a terminal gets colour unless it is dumb or NO_COLOR is set, and never a binary save") {
    const Scratch folder;
    put_contents(folder / "step.txt", "a.\na: right");
    put_contents(folder / "empty.json", R"({"entities": []})");
    const auto on_terminal = [&](const std::string& settings, const std::string& line) {
        return run_in(folder, settings + " python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' " + line).out;
    };

    CHECK_THAT(on_terminal("TERM=xterm NO_COLOR=", "yore resolve step.txt"), says("\x1b[32m→"));
    CHECK_THAT(on_terminal("TERM=xterm NO_COLOR=1", "yore resolve step.txt"), says("→") && !says("\x1b"));
    CHECK_THAT(on_terminal("TERM=dumb NO_COLOR=", "yore resolve step.txt"), says("→") && !says("\x1b"));
    CHECK_THAT(on_terminal("", "yore import empty.json -o -"), says("a save is binary"));
}
