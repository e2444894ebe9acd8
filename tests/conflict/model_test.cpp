#include "jumble.hpp"
#include "literal.hpp"
#include "support/catch.hpp"

#include <yore/conflict/resolve.hpp>

TEST_CASE("resolve agrees with a literal reading of the rules, in any order of units") {
    std::set<std::pair<yore::Result, yore::Reason>> met;
    for (std::uint64_t seed = 0; seed < 4000; ++seed) {
        Jumble jumble{seed};
        if (seed % 2 == 0) {
            std::sort(jumble.units.begin(), jumble.units.end(), [](auto& a, auto& b) { return a.id < b.id; });
        }
        const auto expected = Literal{jumble.units, jumble.rules, jumble.board, jumble.luck}.outcomes();
        const auto outcomes = yore::resolve(jumble.units, jumble.rules, jumble.board, jumble.luck);
        CAPTURE(seed);
        REQUIRE((outcomes == expected));
        for (const auto& outcome : outcomes) met.emplace(outcome.result, outcome.reason);
    }
    // Held, moved, blocked for five reasons, forced for two, dislodged, and prone for all but a ring or a head-on.
    CHECK(met.size() == 15);
}
