#include "support/catch.hpp"

#include "types/text/lines.hpp"

TEST_CASE("typed lines keep their numbers and indentation, whatever their ends") {
    const auto plain = yore::detail::plain_text("a\r\n \t\r\xc2\xa0 b \n\nc");
    std::string listed;
    for (const auto [number, text] : yore::detail::typed_lines(plain))
        listed += std::to_string(number).append(text) + '|';
    CHECK(listed == "1a|3  b|5c|");
}
