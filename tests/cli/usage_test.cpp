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
        {"yore", "Usage"},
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
