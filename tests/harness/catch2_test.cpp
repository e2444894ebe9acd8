#include "support/catch.hpp"

#include <yore/catch2.hpp>

TEST_CASE("a generator runs a test on each board") {
    const auto scenario = GENERATE(yore::each_of(yore::Boards::random(25, yore::Rules::preset("roguelike"))));
    CHECK_THAT(yore::resolve(scenario), yore::keeps_invariants(scenario));
}

TEST_CASE("matchers refuse a wrong answer, and say why with a drawing") {
    const auto scenario = yore::parse_scenario("ab\na: right => blocked at 0 0, occupied by b");
    const yore::Answer wrong{{"a", {1, 0}}, {"b", {1, 0}}};
    const auto invariants = yore::keeps_invariants(scenario);
    const auto expectations = yore::meets_expectations(scenario);

    CHECK_THAT(yore::resolve(scenario), invariants && expectations);
    CHECK_FALSE(invariants.match(wrong));
    CHECK_THAT(invariants.describe(), says("a and b both end standing on (1, 0)") && says("a,b"));
    CHECK_FALSE(expectations.match(wrong));
    CHECK_THAT(expectations.describe(),
               says("a: expected at (0, 0), found (1, 0)") && says("expected by b, found nobody"));
    CHECK_FALSE(yore::meets_expectations(yore::parse_scenario("ab")).match(wrong));
}

TEST_CASE("a failed verdict shows the smallest board") {
    const auto passes = yore::passes();
    const auto boards = yore::Boards::exhaustive({2, 1});
    CHECK_THAT(yore::verify(yore::own_resolver, boards), passes);
    CHECK_FALSE(passes.match(yore::verify([](const yore::Scenario&) { return yore::Answer{}; }, boards)));
    CHECK_THAT(passes.describe(), says("a has no outcome") && says(R"("size": [1, 1])"));
}
