#include "support/catch.hpp"
#include "support/files.hpp"

#include <yore/catch2.hpp>
#include <yore/harness/outside.hpp>

#include <thread>

using namespace std::chrono_literals;

#ifdef _WIN32

TEST_CASE("an outside resolver is run by cmd.exe, and its answer, its end or its silence is reported") {
    const auto scenario = yore::parse_scenario("a.\na: right");
    CHECK(yore::outside_resolver(R"(set /p line= >nul & echo {"units": {"a": {"at": [1, 0]}}})")(scenario) ==
          yore::Answer{{"a", {1, 0}, yore::Result::moved}});
    const auto loss = [&](const char* command, std::chrono::milliseconds patience) {
        return message_of<yore::ResolverLost>([&] { return yore::outside_resolver(command, patience)(scenario); });
    };
    CHECK_THAT(loss("exit 3", 60s), says("exited with status 3 without answering"));
    CHECK_THAT(loss("set /p one= >nul & set /p two= >nul", 50ms), says("no answer within 50 ms"));
}

#else

TEST_CASE("an outside resolver needs to give only places") {
    const auto resolver =
        yore::outside_resolver(R"(while read -r line; do printf '{"units": {"a": {"at": [1, 0]}}}\r\n'; done)");
    const auto scenario = yore::parse_scenario("a.\na: right");
    for (int round = 0; round < 2; ++round)
        CHECK(resolver(scenario) == yore::Answer{{"a", {1, 0}, yore::Result::moved}});
}

TEST_CASE("an outside resolver that dies or prints nonsense is reported with the scenario that did it") {
    const auto [command, cause] = GENERATE(table<std::string, std::string>({
        {"exit 3", "exited with status 3 without answering"},
        {"read -r line; kill -9 $$", "killed by signal 9"},
        {R"(read -r line; printf 'hello \033[2J\n')", R"(printed `hello \x1b[2J`, which is no answer)"},
        {R"(read -r line; echo '{"units": {"a": {}}}')", R"("units.a" needs the field "at")"},
    }));
    const auto boards = yore::Boards::random(5);
    const auto verdict = yore::verify(yore::outside_resolver(command), boards);
    REQUIRE(verdict.failure);
    CHECK(verdict.failure->fault.broken == yore::Invariant::protocol);
    CHECK_THAT(verdict.failure->fault.message, says(cause));
    CHECK(to_json(verdict.failure->scenario) == to_json(boards[0]));
}

TEST_CASE("writing to a resolver that closed its input does not end the program") {
    const auto resolver = yore::outside_resolver(R"(read -r line; exec <&-; echo '{"units": {}}'; sleep 0.1)");
    CHECK(resolver({}).empty());
    CHECK_THROWS_AS(resolver({}), yore::ResolverLost);
}

TEST_CASE("a resolver that hangs is given up on, and all that it started is ended") {
    const Scratch scratch;
    const auto beats = scratch / "beats";
    {
        const auto heart = "(for i in $(seq 200); do echo >>'" + beats.string() + "'; sleep 0.02; done) & wait";
        const auto resolver = yore::outside_resolver(heart, 50ms);
        CHECK_THAT(message_of<yore::ResolverLost>([&] { return resolver({}); }), says("no answer within 50 ms"));
    }
    std::this_thread::sleep_for(50ms);
    const auto at_the_end = contents_of(beats).size();
    std::this_thread::sleep_for(100ms);
    CHECK(at_the_end > 0);
    CHECK(contents_of(beats).size() == at_the_end);
}

#endif
