#include "support/catch.hpp"

#include <yore/storage/detail/cells.hpp>

#include <map>
#include <random>

namespace {

using yore::detail::Cells;
using Contents = std::map<std::uint32_t, std::string>;

Contents contents_of(const Cells& cells) {
    Contents found;
    cells.each([&](std::uint32_t key, const void* cell) {
        if (cells.find(key) == cell) found.emplace(key, yore::detail::read_cell<std::string>(cell));
    });
    return found;
}

}  // namespace

TEST_CASE("the page that stands for none is never taken for one that may be written") {
    CHECK_FALSE(Cells{yore::detail::layout_of<int>}.page(7).unique());
}

TEST_CASE("cells act as a map whose copies never change, however far apart the keys lie") {
    const auto seed = GENERATE(range(0U, 20U));
    CAPTURE(seed);
    std::mt19937 dice{seed};
    const std::array<std::uint32_t, 5> starts{0, 60, 4090, 300'000, yore::detail::key_limit - 100};
    Cells cells{yore::detail::layout_of<std::string>};
    Contents model;
    Cells earlier = cells;
    Contents earlier_model;
    for (int round = 0; round < 1500; ++round) {
        const auto key = starts.at(dice() % (1 + (seed % starts.size()))) + static_cast<std::uint32_t>(dice() % 100);
        if (dice() % 10 < (round / 300 % 2 == 0 ? 2U : 9U)) {
            cells.assign(key, nullptr);
            model.erase(key);
        } else {
            cells.assign(key, yore::Value::of(model[key] = std::to_string(round)).cell());
        }
        if (round % 50 != 0) continue;
        REQUIRE(contents_of(cells) == model);
        REQUIRE(cells.count() == model.size());
        REQUIRE(contents_of(earlier) == earlier_model);
        Cells::differences(earlier, cells, [&](std::uint32_t first) {
            earlier_model.erase(earlier_model.lower_bound(first), earlier_model.lower_bound(first + 64));
            earlier_model.insert(model.lower_bound(first), model.lower_bound(first + 64));
        });
        REQUIRE(earlier_model == model);
        earlier = cells;
    }
}
