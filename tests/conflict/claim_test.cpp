#include "support/catch.hpp"

#include <yore/conflict/claim.hpp>
#include <yore/conflict/resolve.hpp>
#include <yore/types/error.hpp>

TEST_CASE("each thing goes to the winner of its own contest") {
    using Awards = std::vector<yore::Award<std::string, std::string>>;
    const std::vector<yore::Claim<std::string, std::string>> claims{
        {"orc", "sword", 2}, {"elf", "sword"}, {"orc", "ring"}, {"elf", "ring"}, {"elf", "bow"}};

    CHECK((settle(claims) == Awards{{"orc", "sword", true},
                                    {"elf", "sword", false, "orc"},
                                    {"orc", "ring", false, "elf"},
                                    {"elf", "ring", false, "orc"},
                                    {"elf", "bow", true}}));
    CHECK(settle(claims, {.contest = yore::Contest::first})[1].won);
    CHECK(settle(claims, {.judge = [](auto rivals) { return rivals.size() - 1; }})[2].won);
}

TEST_CASE("a thing goes to whoever would have won a place") {
    std::vector<yore::Claim<int>> claims;
    std::vector<yore::Unit<int>> units;
    for (int i = 1; i <= 12; ++i) {
        claims.push_back({yore::Id(20 - i), i % 4, i % 5, i % 3});
        units.push_back({.id = yore::Id(20 - i), .at = -i, .to = i % 4, .strength = i % 5, .rank = i % 3});
    }
    for (const auto& preset : yore::Rules::preset_names()) {
        const auto rules = yore::Rules::preset(preset);
        const auto awards = settle(claims, rules, {7, 3});
        const auto outcomes = resolve(units, rules, {}, {7, 3});
        for (std::size_t i = 0; i < claims.size(); ++i) {
            CHECK(awards[i].won == (outcomes[i].result == yore::Result::moved));
            CHECK(awards[i].by == outcomes[i].by);
        }
    }
}

TEST_CASE("claiming one thing twice is refused") {
    const yore::Id orc{4};
    const std::vector<yore::Claim<int>> claims{{orc, 1}, {orc, 2}, {orc, 1}};
    CHECK_THAT(message_of<yore::Error>([&] { return settle(claims); }), says("positions 0 and 2 both have the id 4"));
}
