// A tree search. Each node is a fork in which one unit steps, tires and wounds another, and is hashed. Each leaf sums
// two variables over all units.

#include "fixture.hpp"

namespace bench {
namespace {

constexpr int depth = 5;
constexpr int branching = 5;
constexpr int nodes = 5 + 25 + 125 + 625 + 3125;

struct Play {
    std::uint32_t unit;
    std::uint32_t target;
    Int2 step;
};

Play play_at(std::uint64_t path, std::uint32_t units) {
    const auto bits = draw(path);
    const auto pick = [&](unsigned shift) {
        return static_cast<std::uint32_t>((bits >> shift & 0xffffU) * units >> 16U);
    };
    return {pick(0), pick(16), {static_cast<int>(bits >> 32U & 1U), static_cast<int>(bits >> 33U & 1U)}};
}

/// The hashes differ between the sides, so they go where the compiler cannot drop them.
template <class Position>
std::uint64_t search(const Position& position, int left, std::uint64_t path) {
    [[maybe_unused]] static volatile std::uint64_t last_hash;
    if (left == 0) return position.score();
    std::uint64_t sum = 0;
    for (int choice = 1; choice <= branching; ++choice) {
        const Position next = position.after(play_at((path * 8) + choice, position.units()));
        last_hash = next.hash();
        sum += search(next, left - 1, (path * 8) + choice);
    }
    return sum;
}

const yore::Var<Int2> place{"place"};
const yore::Var<int> life{"life"};
const yore::Var<int> stamina{"stamina"};
const yore::Var<int> might{"might"};
const yore::Var<int> side{"side"};

struct YorePosition {
    World world;

    static YorePosition start(int count) {
        return {World{}.step([&](Draft& next) {
            for (int n = 0; n < count; ++n) {
                next.spawn(yore::Ent{}
                               .extend(place, value_from<Int2>(draw(n)))
                               .extend(life, 100)
                               .extend(stamina, 10)
                               .extend(might, 1 + (n % 5))
                               .extend(side, n % 2));
            }
        })};
    }

    [[nodiscard]] std::uint32_t units() const { return static_cast<std::uint32_t>(world.size()); }
    [[nodiscard]] std::uint64_t hash() const { return world.hash(); }

    [[nodiscard]] YorePosition after(const Play& play) const {
        return {world.step([&](Draft& next) {
            const Id unit{play.unit + 1};
            const Id target{play.target + 1};
            next.set(unit, place, next.at(unit, place) + play.step);
            next.set(unit, stamina, next.at(unit, stamina) - 1);
            next.set(target, life, next.at(target, life) - next.at(unit, might));
        })};
    }

    [[nodiscard]] std::uint64_t score() const {
        std::uint64_t sum = 0;
        world.query(life, side).each([&](Id, int hp, int team) { sum += team == 0 ? hp : -hp; });
        return sum;
    }
};

/// A word at a time, as a game writes for itself.
struct HashEachValue {
    template <class T>
    static std::uint64_t add(std::uint64_t hash, const std::vector<T>& values) {
        using Word = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
        for (const T& value : values) hash = (hash ^ std::bit_cast<Word>(value)) * 0x100000001b3;
        return hash;
    }
};

/// Each vector's bytes at once, which works only while its values have no padding and no pointers.
struct HashWithXxh3 {
    template <class T>
    static std::uint64_t add(std::uint64_t hash, const std::vector<T>& values) {
        return yore::detail::hash_bytes({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)},
                                        hash);
    }
};

template <class Hash>
struct PlainPosition {
    std::vector<Int2> places;
    std::vector<int> lives, staminas, mights, sides;

    static PlainPosition start(int count) {
        PlainPosition made;
        for (int n = 0; n < count; ++n) {
            made.places.push_back(value_from<Int2>(draw(n)));
            made.lives.push_back(100);
            made.staminas.push_back(10);
            made.mights.push_back(1 + (n % 5));
            made.sides.push_back(n % 2);
        }
        return made;
    }

    [[nodiscard]] std::uint32_t units() const { return static_cast<std::uint32_t>(lives.size()); }

    [[nodiscard]] std::uint64_t hash() const {
        std::uint64_t hashed = 0;
        std::apply([&](const auto&... values) { ((hashed = Hash::add(hashed, values)), ...); },
                   std::tie(places, lives, staminas, mights, sides));
        return hashed;
    }

    [[nodiscard]] PlainPosition after(const Play& play) const {
        PlainPosition next = *this;
        next.places[play.unit] += play.step;
        --next.staminas[play.unit];
        next.lives[play.target] -= mights[play.unit];
        return next;
    }

    [[nodiscard]] std::uint64_t score() const {
        std::uint64_t sum = 0;
        for (std::size_t n = 0; n < lives.size(); ++n) sum += sides[n] == 0 ? lives[n] : -lives[n];
        return sum;
    }
};

template <class Position>
std::function<Work()> searching(int units) {
    return [=]() -> Work {
        const auto root = Position::start(units);
        return [root, root_hash = root.hash()] { return search(root, depth, 0); };
    };
}

const Rows search_rows{[] {
    for (const auto& [units, goal] : {std::pair{30, 1.0}, {300, 4.0}}) {
        add({fmt::format("a tree search, {}", units), "a struct of vectors", goal, nodes,
             searching<YorePosition>(units), searching<PlainPosition<HashEachValue>>(units)});
        add({fmt::format("a tree search, {}", units), "the same, hashed by XXH3", 0, nodes,
             searching<YorePosition>(units), searching<PlainPosition<HashWithXxh3>>(units)});
    }
}};

}  // namespace
}  // namespace bench
