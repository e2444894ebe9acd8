#include "support/catch.hpp"

#include <yore/storage/detail/value_index.hpp>

#include <random>
#include <set>

namespace {

using yore::Int3;
using yore::detail::Cells;
using yore::detail::ValueIndex;

struct Indexed {
    Cells places{yore::detail::layout_of<Int3>};
    ValueIndex index{yore::detail::indexing_of<Int3>, places};

    void put(std::uint32_t entity, const Int3* place) {
        const auto before = yore::detail::read_optional<Int3>(places.find(entity));
        places.assign(entity, place);
        if (before && place != nullptr && index.try_move(entity, *before, *place)) return;
        index.update(places, entity, before ? &*before : nullptr, place);
    }

    void check(Int3 place) const {
        std::multiset<std::uint32_t> there;
        places.each([&](std::uint32_t entity, const void* cell) {
            if (yore::detail::read_cell<Int3>(cell) == place) there.insert(entity);
        });
        std::multiset<std::uint32_t> found;
        index.candidates(&place, [&](std::uint32_t entity) {
            if (yore::detail::read_cell<Int3>(places.find(entity)) == place) found.insert(entity);
        });
        REQUIRE(found == there);
        const auto* bucket = index.at(place);
        if (bucket == nullptr || bucket->has_list()) return;
        REQUIRE(there.size() <= 2);
        there.insert({yore::detail::no_key, yore::detail::no_key});
        REQUIRE(bucket->first == *there.begin());
        REQUIRE(bucket->second == *std::next(there.begin()));
    }
};

}  // namespace

TEST_CASE("an index and its copies find what a scan does, as a crowd piles up, drifts and scatters") {
    const auto seed = GENERATE(range(0U, 12U));
    CAPTURE(seed);
    std::mt19937 dice{seed};
    const int spread = std::array{2, 12, 100'000}.at(seed % 3);
    const int start = std::array{0, -7, INT32_MAX - 101'000, INT32_MIN}.at(seed / 3);
    Indexed now;
    Indexed earlier;
    for (int round = 0; round < 3000; ++round) {
        const auto near = [&](int drift) { return start + drift + static_cast<int>(dice() % spread); };
        const Int3 place{near(round / 200), near(0), static_cast<int>(dice() % 2)};
        now.check(place);
        earlier.check(place);
        now.put(static_cast<std::uint32_t>(dice() % 150), dice() % 8 != 0 ? &place : nullptr);
        if (round % 100 == 0) earlier = now;
    }
}

TEST_CASE("a corridor that is too long for a block of buckets is hashed") {
    const auto has_own_bucket = [](int length) {
        Cells places{yore::detail::layout_of<yore::Int2>};
        for (int x = 0; x < length; ++x) {
            const yore::Int2 place{x, 0};
            places.assign(static_cast<std::uint32_t>(x), &place);
        }
        return ValueIndex{yore::detail::indexing_of<yore::Int2>, places}.at(yore::Int2{5, 0}) != nullptr;
    };
    CHECK(has_own_bucket(1000));
    CHECK_FALSE(has_own_bucket(10'000));
}
