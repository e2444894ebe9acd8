#include "support/catch.hpp"

#include <yore/storage/detail/cells.hpp>

#include <algorithm>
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

/// Keys are born in order and die at random, as entities do, under copies that come and go.
template <std::size_t Size>
void churn(unsigned seed) {
    using Cell = std::array<std::uint8_t, Size>;
    using Model = std::map<std::uint32_t, Cell>;
    const auto check = [](const Cells& cells, const Model& model, std::uint32_t end) {
        Model read;
        Model listed;
        for (std::uint32_t key = 0; key < end + 5000; ++key) {
            if (const void* cell = cells.find(key)) read.emplace(key, yore::detail::read_cell<Cell>(cell));
        }
        cells.each(
            [&](std::uint32_t key, const void* cell) { listed.emplace(key, yore::detail::read_cell<Cell>(cell)); });
        REQUIRE((read == model && listed == model && cells.count() == model.size()));
    };
    std::mt19937 dice{seed};
    Cells cells{yore::detail::layout_of<Cell>};
    Model model;
    Cells earlier = cells;
    Model earlier_model;
    std::uint32_t end = 1;
    bool had_table = false;
    for (int round = 1; round <= 6000; ++round) {
        Cell value;
        std::ranges::generate(value, [&] { return static_cast<std::uint8_t>(dice()); });
        const auto near = static_cast<std::uint32_t>(end - 1 - (dice() % std::min(end, 6000U)));
        const auto key = dice() % 2 == 0 ? (end += 1 + static_cast<std::uint32_t>(dice() % (3 + (seed * 4)))) : near;
        cells.assign(key, &(model[key] = value));
        for (int death = 0; death < 2 && model.size() > 700; ++death) {
            const auto dying = death == 0 ? model.begin() : model.lower_bound(std::min(near, model.rbegin()->first));
            cells.assign(dying->first, nullptr);
            model.erase(dying);
        }
        had_table = had_table || cells.window().has_table();
        if (round % 1500 != 0) continue;
        check(cells, model, end);
        check(earlier, earlier_model, end);
        earlier = round % 3000 == 0 ? Cells{cells.layout()} : cells;
        earlier_model = round % 3000 == 0 ? Model{} : model;
    }
    CHECK(had_table);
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

TEST_CASE("cells of every size act as a map through a long game, in which their window moves and is shared") {
    const auto seed = GENERATE(range(0U, 3U));
    CAPTURE(seed);
    churn<3>(seed);
    churn<4>(seed);
    churn<12>(seed);
    churn<20>(seed);
}

TEST_CASE("a lone cell takes little room, as does the last of a page among many cells") {
    Cells cells{yore::detail::layout_of<int>};
    const int value = 7;
    cells.assign(100'030, &value);
    CHECK(cells.page(100'030).capacity <= 4);

    for (std::uint32_t key = 0; key < 1000; ++key) cells.assign(key, &value);
    for (std::uint32_t key = 64; key < 127; ++key) cells.assign(key, nullptr);
    CHECK(cells.page(127).capacity <= 4);
    CHECK(yore::detail::read_cell<int>(cells.find(127)) == value);
}
