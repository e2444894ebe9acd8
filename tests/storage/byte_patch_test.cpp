#include "storage/packed/byte_patch.hpp"

#include "support/catch.hpp"

#include <yore/types/error.hpp>

#include <random>

using yore::detail::apply_patch;
using yore::detail::make_patch;

TEST_CASE("a patch gives the new bytes, and takes about the size of a few changes") {
    const auto seed = GENERATE(range(0U, 100U));
    CAPTURE(seed);
    std::mt19937 dice{seed};
    const auto lines = [&](std::size_t count) {
        std::string text;
        while (count-- > 0) text += "The orc hits you for " + std::to_string(dice() % 100);
        return text;
    };
    const std::string from = lines(dice() % 2000);
    std::string to = from;
    const auto changes = dice() % 4;
    for (std::size_t i = 0; i < changes; ++i) {
        const std::array<std::size_t, 3> places{0, to.size(), dice() % (to.size() + 1)};
        const auto place = places.at(dice() % places.size());
        const auto removed = dice() % 30;
        to.replace(place, removed, lines(dice() % 2));
    }
    const auto patch = make_patch(from, to);
    std::string patched = from;
    apply_patch(patched, patch);
    CHECK(patched == to);
    CHECK(patch.size() <= changes * 300);
}

TEST_CASE("a patch that reaches past its bytes is damage") {
    std::string bytes = "abc";
    CHECK_THROWS_AS(apply_patch(bytes, std::string{"\4\0\0", 3}), yore::UnreadableSave);
    CHECK_THROWS_AS(apply_patch(bytes, std::string{"\1\3\0", 3}), yore::UnreadableSave);
    CHECK(bytes == "abc");
}
