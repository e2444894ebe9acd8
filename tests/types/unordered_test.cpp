#include "types/round_trip.hpp"

#include <numeric>

namespace unordered {

using namespace round_trip;
using Numbers = std::unordered_set<int>;

struct Roster {
    std::unordered_multimap<int, int> ranks;
    std::vector<Numbers> squads;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & ranks & squads;
    }
};

struct Army {
    std::unordered_map<std::string, std::optional<Numbers>> camps;
    yore::Grid<Numbers> field;
    Roster roster;
};

}  // namespace unordered

YORE_TYPE(unordered::Roster);
YORE_STRUCT(unordered::Army, camps, field, roster);

namespace unordered {
namespace {

/// Always the same contents, added in an order and with spare room that depend on the seed.
Army army_from(std::uint64_t seed) {
    std::vector<int> numbers(40);
    std::iota(numbers.begin(), numbers.end(), 0);
    std::ranges::sort(numbers, {}, [&](int n) { return splitmix(seed, n); });
    Numbers set(static_cast<std::size_t>(seed * 37));
    Army army;
    for (const int n : numbers) {
        set.insert(n * 53);
        army.roster.ranks.emplace(n % 7, n);
    }
    for (const int n : numbers) army.camps.emplace(std::to_string(n % 9), set);
    army.field = yore::Grid{2, 1, set}.with({1, 0}, set);
    army.roster.squads = {set};
    return army;
}

game::Strings iterated(const game::World& world) {
    const auto army = world.at<Army>(yore::global, "army");
    game::Strings seen;
    const auto walk = [&](const Numbers& set) {
        for (const int n : set) seen.push_back(std::to_string(n));
    };
    for (const auto& [name, camp] : army.camps) {
        seen.push_back(name);
        walk(camp.value());
    }
    for (const auto& [rank, n] : army.roster.ranks) seen.push_back(std::to_string(n));
    for (const Numbers& set : {army.field[{0, 0}], army.field[{1, 0}], army.roster.squads[0]}) walk(set);
    return seen;
}

TEST_CASE("a stored unordered container, at any depth, iterates alike however it was built or loaded") {
    const auto world = game::holding("army", army_from(0));
    std::stringstream json;
    yore::save_json(world, json);

    CHECK(iterated(world).size() == (9 * 41) + (4 * 40));
    CHECK(iterated(game::loaded(game::bytes_of(world))) == iterated(world));
    CHECK(iterated(yore::load_json(json)) == iterated(world));
    for (std::uint64_t seed = 1; seed <= 5; ++seed)
        CHECK(iterated(game::holding("army", army_from(seed))) == iterated(world));
}

TEST_CASE("a copy of a stored unordered container grows alike however the original was built") {
    const auto grown = [](std::size_t buckets) {
        auto set = game::holding("set", Numbers({5, 1, 9}, buckets)).at<Numbers>(yore::global, "set");
        for (int n = 100; n < 3000; n += 100) set.insert(n);
        return game::listed(set);
    };

    CHECK(grown(1) == grown(5000));
}

}  // namespace
}  // namespace unordered
