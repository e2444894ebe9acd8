#include <yore/catch2.hpp>

namespace {

/// Stands in for a game's own code.
yore::Answer my_resolver(const yore::Scenario& scenario) { return yore::resolve(scenario); }

}  // namespace

TEST_CASE("my resolver keeps the invariants") {
    const auto rules = yore::Rules::preset("pommerman");
    CHECK_THAT(yore::verify(my_resolver, yore::Boards::exhaustive({2, 2}, rules)), yore::passes());
    CHECK_THAT(yore::verify(my_resolver, yore::Boards::random(500, rules)), yore::passes());
}

TEST_CASE("a tie stops the queue behind it") {
    const auto scenario = yore::parse_scenario(R"(
        a b . c
        a: right => blocked at 0 0
        b: right
        c: left
    )");
    CHECK_THAT(my_resolver(scenario), yore::meets_expectations(scenario));
}

TEST_CASE("each board can be a case of its own") {
    const auto scenario = GENERATE(yore::each_of(yore::Boards::random(20)));
    CHECK_THAT(my_resolver(scenario), yore::keeps_invariants(scenario));
}
