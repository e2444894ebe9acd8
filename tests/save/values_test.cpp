#include "support/files.hpp"
#include "support/game.hpp"
#include "support/saves.hpp"

#include <boost/serialization/base_object.hpp>
#include <boost/serialization/nvp.hpp>
#include <boost/serialization/split_member.hpp>

#include <bit>
#include <cmath>

using namespace game;

/// Has the name of one of Boost.Hana's concepts, as a game's struct may.
struct Sequence {
    int length = 0;
};
YORE_STRUCT(Sequence, length);

namespace values {

struct Node {
    std::string label;
    std::vector<Node> children;
    bool operator==(const Node&) const = default;
};

inline Node too_deep() {
    Node deep;
    for (int depth = 0; depth < 100; ++depth) deep = {"", {deep}};
    return deep;
}

/// Has the name of one of yore's own types, as a game's enum may.
enum Kind : std::int8_t { low = -3, high = 100 };
struct Nothing {
    bool operator==(const Nothing&) const = default;
};

struct Plain {
    enum Mood { calm, cross } mood = calm;
    std::array<short, 2> pair{};
    bool operator==(const Plain&) const = default;
    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & mood & pair;
    }
};

class Purse : Plain {
public:
    explicit Purse(int coins) : Plain{cross, {4, 5}}, coins_{coins}, others_(2) {}
    bool operator==(const Purse&) const = default;

private:
    friend class boost::serialization::access;
    Purse() = default;
    template <class Archive>
    void save(Archive& archive, unsigned /*version*/) const {
        archive << boost::serialization::base_object<Plain>(*this) << BOOST_SERIALIZATION_NVP(coins_) << others_;
    }
    template <class Archive>
    void load(Archive& archive, unsigned /*version*/) {
        archive >> boost::serialization::base_object<Plain>(*this) >> BOOST_SERIALIZATION_NVP(coins_) >> others_;
    }
    BOOST_SERIALIZATION_SPLIT_MEMBER()

    int coins_ = 0;
    std::vector<Plain> others_;
};

struct Level {
    int depth = 0;
    std::optional<yore::Grid<int>> floor;
    bool operator==(const Level&) const = default;
};

template <class T>
void survives(const T& value) {
    const auto world = holding("value", value);
    const auto back = loaded(bytes_of(world));
    CHECK((back.template get<T>(yore::global, "value") == value));
    CHECK(back.hash() == world.hash());
}

}  // namespace values

YORE_STRUCT(values::Node, label, children);
YORE_STRUCT(values::Level, depth, floor);
YORE_STRUCT(values::Nothing);
YORE_ENUM(values::Kind, low, high);
YORE_TYPE(values::Purse);

using values::survives;

TEST_CASE("every savable type comes back, nested at will") {
    survives(std::tuple{true, '\xe9', std::int8_t{-128}, std::uint16_t{65535}, INT64_MIN, UINT64_MAX,
                        std::string{"a\0\xff", 3}});
    survives(std::tuple{Id{}, yore::global, Int2{INT32_MIN, INT32_MAX}, yore::Int3{1, -2, 3}, Stats{3, 4}, Faction::elf,
                        values::low, values::Nothing{}});
    survives(std::vector<std::optional<std::variant<std::monostate, int, std::pair<std::string, yore::Tag>>>>{
        {}, std::monostate{}, 4, std::pair{std::string{"x"}, yore::Tag{}}});
    survives(std::tuple{std::vector{true, false}, std::deque{1, 2}, std::set{3, 1}, std::unordered_set{5, 6, 7},
                        std::array<int, 0>{}});
    survives(std::map<Int2, std::unordered_map<std::string, Ints>>{{{1, 2}, {{"a", {1}}, {"b", {}}}}});
    survives(values::Node{"root", {{"leaf", {}}, {"branch", {{"twig", {}}}}}});
    survives(values::Purse{12});
    survives(yore::Grid<Strings>{9, 9, {"dust"}}.with({8, 8}, {"gold", "key"}));
    survives(yore::Grid<char>{});
}

TEST_CASE("infinities, NaN, negative zero and denormals survive bit for bit") {
    using Limits = std::numeric_limits<double>;
    const std::array odd{Limits::infinity(), -Limits::infinity(), Limits::quiet_NaN(), -0.0, Limits::denorm_min()};
    const auto back = loaded(bytes_of(holding("odd", odd))).at<std::array<double, 5>>(yore::global, "odd");

    CHECK(std::bit_cast<std::array<std::uint64_t, 5>>(back) == std::bit_cast<std::array<std::uint64_t, 5>>(odd));
}

TEST_CASE("an unordered container saves the same whatever its order") {
    std::unordered_set<int> roomy(1000);
    roomy.insert({30, 20, 10, 500});

    CHECK(bytes_of(holding("set", roomy)) == bytes_of(holding("set", std::unordered_set{10, 20, 500, 30})));
}

TEST_CASE("what cannot be saved fails with the variable's name, and leaves the file") {
    const Scratch folder;
    yore::save(arena(), folder / "run.yore");
    const auto before = contents_of(folder / "run.yore");
    const auto refusal = [&](auto value) {
        return message_of<yore::SaveFailed>([&] { yore::save(holding("brain", value), folder / "run.yore"); });
    };

    CHECK_THAT(refusal(std::vector<int*>{}), says("\"brain\"") && says("YORE_STRUCT"));
    CHECK_THAT(refusal(std::map<Id, std::pair<Stats, Boom>>{}), says(": game::Boom cannot be saved"));
    CHECK_THAT(refusal(values::too_deep()), says("\"brain\"") && says("nests more than"));
    CHECK(contents_of(folder / "run.yore") == before);
}

TEST_CASE("a value that cannot be hashed fails with the variable's name") {
    CHECK_THAT(message_of<yore::Error>([] { return holding("tree", values::too_deep()).hash(); }),
               says("\"tree\"") && says("nests more than"));
}

TEST_CASE("a variable that cannot be saved is no obstacle once it is erased and pruned") {
    const yore::Var<int*> brain{"brain"};
    const auto world =
        holding<int*>("brain", nullptr, arena()).step([&](Draft& next) { next.erase(yore::global, brain); });

    CHECK_THROWS_AS(bytes_of(world), yore::SaveFailed);
    CHECK(loaded(bytes_of(world, {.keep = Keep::current()})).hash() == arena().hash());
}

TEST_CASE("single edits to a large grid add bytes in proportion to the edits, wherever the grid lies") {
    using Levels = std::map<int, values::Level>;
    const yore::Var<Levels> levels{"levels"};
    yore::Grid cave{300, 300, 0};
    for (int n = 0; n < 300 * 300; n += 7)
        cave = std::move(cave).with({n % 300, n / 300}, static_cast<int>(yore::detail::splitmix(0, n)));
    World world = holding("levels", Levels{{1, {1, cave}}, {2, {2, {}}}});
    const auto start = bytes_of(world).size();
    for (int edit = 0; edit < 1000; ++edit) {
        world = std::move(world).step([&](Draft& next) {
            next.update(yore::global, levels,
                        [&](Levels& all) { all[1].floor = all[1].floor->with({edit % 300, edit * 7 % 300}, edit); });
        });
    }
    const auto back = loaded(bytes_of(world));

    CHECK(bytes_of(world).size() < start + (1000 * 30));
    CHECK((back.get(yore::global, levels) == world.get(yore::global, levels)));
    CHECK((back.get_as_of(yore::global, levels, 500) == world.get_as_of(yore::global, levels, 500)));
}

TEST_CASE("a struct may share its name with something in Boost.Hana") {
    CHECK(loaded(bytes_of(holding("combo", Sequence{3}))).at<Sequence>(yore::global, "combo").length == 3);
}
