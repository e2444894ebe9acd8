#include "support/catch.hpp"

#include <yore/types/detail/mix.hpp>
#include <yore/types/text.hpp>

#include <vector>

TEST_CASE("text reaches a terminal as text") {
    CHECK(yore::printable("caf\xc3\xa9") == "caf\xc3\xa9");
    CHECK(yore::printable("\x1b[2J\n") == "\\x1b[2J\\n");
    CHECK(yore::printable("\xc2\x9b") == "\\xc2\\x9b");
    CHECK(yore::printable("a\xff\xc3") == "a\\xff\\xc3");
    CHECK(yore::quote(R"(a"b\)") == R"("a\"b\\")");
}

TEST_CASE("a misspelt name finds the right one, and a stranger finds none") {
    const std::vector<std::string> names{"health", "wealth", "position"};
    CHECK(yore::nearest_name("helth", names) == "health");
    CHECK(yore::nearest_name("POSITION", names) == "position");
    CHECK(yore::nearest_name("psoition", names) == "position");
    CHECK(yore::nearest_name("HAETLH", names) == "health");
    CHECK_FALSE(yore::nearest_name("armour", names));
}

TEST_CASE("the generator is the published SplitMix64") {
    CHECK(yore::detail::splitmix(1234567, 0) == 6457827717110365317U);
    CHECK(yore::detail::splitmix(1234567, 1) == 3203168211198807973U);
}
