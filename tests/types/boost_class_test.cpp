// This suite is not linked with Boost.Serialization.

#include "types/round_trip.hpp"

#include <boost/serialization/array_wrapper.hpp>
#include <boost/serialization/base_object.hpp>
#include <boost/serialization/complex.hpp>
#include <boost/serialization/deque.hpp>
#include <boost/serialization/forward_list.hpp>
#include <boost/serialization/list.hpp>
#include <boost/serialization/map.hpp>
#include <boost/serialization/optional.hpp>
#include <boost/serialization/queue.hpp>
#include <boost/serialization/split_member.hpp>
#include <boost/serialization/stack.hpp>
#include <boost/serialization/strong_typedef.hpp>
#include <boost/serialization/variant.hpp>
#include <boost/serialization/vector.hpp>
#include <boost/unordered_map.hpp>
#include <boost/variant/recursive_wrapper.hpp>

#include <bitset>
#include <chrono>

namespace classes {

using namespace round_trip;
using boost::serialization::base_object;

/// Makes any type an item of a `serialize` function.
template <class T>
struct Holder {
    T held{};
    bool operator==(const Holder&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive& BOOST_SERIALIZATION_NVP(held);
    }
};

BOOST_STRONG_TYPEDEF(int, Gold)  // NOLINT

struct Streamed {
    double share = 0;
    bool operator==(const Streamed&) const = default;
    friend std::ostream& operator<<(std::ostream& out, const Streamed& value) { return out << value.share; }
    friend std::istream& operator>>(std::istream& in, Streamed& value) { return in >> value.share; }
};

struct Bitwise {
    float x = 0;
    float y = 0;
    bool operator==(const Bitwise&) const = default;
};

class Effect {
public:
    Effect() = default;
    Effect(const Effect&) = default;
    Effect& operator=(const Effect&) = default;
    [[nodiscard]] virtual int strength() const = 0;

    int turns = 0;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & turns;
    }

protected:
    virtual ~Effect() = default;
};

template <int Which>
struct Side : virtual Effect {
    int dose = 0;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive& base_object<Effect>(*this) & dose;
    }
};

struct Poison : Side<1>, Side<2> {
    [[nodiscard]] int strength() const override { return (100 * turns) + (10 * Side<1>::dose) + Side<2>::dose; }
    bool operator==(const Poison& other) const { return strength() == other.strength(); }

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive& base_object<Side<1>>(*this) & base_object<Side<2>>(*this);
    }
};

class Secret {
public:
    explicit Secret(int code) : code_{code} {}
    auto operator<=>(const Secret&) const = default;

private:
    friend class boost::serialization::access;
    Secret() = default;
    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & code_;
    }

    int code_ = 0;
};

/// Has no default constructor at all.
struct Born {
    explicit Born(int in) : year{in} {}
    bool operator==(const Born&) const = default;

    int year;
    int age = 0;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & age;
    }
};

template <class Archive>
void save_construct_data(Archive& archive, const Born* born, unsigned /*version*/) {
    archive << born->year;
}

template <class Archive>
void load_construct_data(Archive& archive, Born* room, unsigned /*version*/) {
    int year = 0;
    archive >> year;
    ::new (room) Born{year};
}

struct Family {
    Born founder{1};
    std::vector<Born> heirs;
    std::map<int, Secret> secrets;
    bool operator==(const Family&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & founder & heirs & secrets;
    }
};

using Containers = std::tuple<std::list<int>, std::multimap<int, Holder<char>>, std::queue<int>,
                              std::stack<std::string>, std::forward_list<int>, boost::unordered_map<int, int>>;
using Choice = boost::variant<int, std::string, boost::recursive_wrapper<Holder<char>>>;
using Choices = std::tuple<boost::optional<int>, boost::optional<Holder<char>>, std::vector<Choice>>;
using Leaves =
    std::tuple<Gold, Streamed, Bitwise, std::complex<float>, std::wstring, wchar_t, long double, std::chrono::seconds>;
using Pointers = std::vector<Holder<std::vector<int*>>>;

}  // namespace classes

BOOST_CLASS_IMPLEMENTATION(classes::Streamed, boost::serialization::primitive_type)
BOOST_CLASS_IMPLEMENTATION(classes::Bitwise, boost::serialization::primitive_type)
YORE_TYPE(classes::Holder<classes::Containers>);
YORE_TYPE(classes::Holder<classes::Choices>);
YORE_TYPE(classes::Holder<classes::Leaves>);
YORE_TYPE(classes::Holder<classes::Pointers>);
YORE_TYPE(classes::Holder<std::bitset<3>>);
YORE_TYPE(classes::Holder<classes::Choice>);
YORE_TYPE(classes::Holder<std::list<int>>);
YORE_TYPE(classes::Gold);
YORE_TYPE(classes::Poison);
YORE_TYPE(classes::Born);
YORE_TYPE(classes::Family);

namespace classes {

TEST_CASE("a serialize function may give the containers that Boost's archives take") {
    survives(Holder<Containers>{{{2, 1},
                                 {{1, {'b'}}, {1, {'a'}}},
                                 std::queue<int>{std::deque{3, 4}},
                                 std::stack<std::string>{std::deque<std::string>{"top"}},
                                 {5, 6},
                                 {{7, 8}, {9, 10}}}});
}

TEST_CASE("a serialize function may give Boost's optionals and variants") {
    survives(Holder<Choices>{
        {boost::none, Holder<char>{'x'}, {Choice{1}, Choice{std::string{"two"}}, Choice{Holder<char>{'3'}}}}});
}

TEST_CASE("a serialize function may give strong typedefs, primitive classes, and numbers whose width varies") {
    survives(Holder<Leaves>{
        {Gold{7}, {1.0 / 3}, {0.5F, -2}, {1, 2}, L"\u20ac", L'\u00e9', 1.0L / 3, std::chrono::seconds{4}}});
    survives(Gold{12});
}

TEST_CASE("a class may have abstract and virtual bases") {
    Poison poison;
    poison.turns = 3;
    poison.Side<1>::dose = 4;
    poison.Side<2>::dose = 5;

    survives(poison);
}

TEST_CASE("the items of a class need no public default constructor") {
    Family family{Born{1}, {Born{30}, Born{32}}, {{1, Secret{42}}}};
    family.founder.age = family.heirs[1].age = 9;

    survives(family);
}

TEST_CASE("a bitset and a Boost variant in a class have the items that Boost's headers give them") {
    CHECK(json_of(Holder<std::bitset<3>>{4}) ==
          R"({"version": 0, "items": [["@", {"version": 0, "items": [["str", "100"]]}]]})");
    CHECK(json_of(Holder<Choice>{std::string{"a"}}) ==
          R"({"version": 0, "items": [["@", {"version": 0, "items": [["i32", 1], ["str", "a"]]}]]})");
}

TEST_CASE("a list that was saved as a class loads through its serialize function") {
    const auto number = [](const std::string& item) { return R"(["@", {"items": [)" + item + "]}]"; };
    const auto items = number(R"(["u64", 1])") + ", " + number(R"(["u32", 0])") + R"(, ["i32", 8])";

    CHECK(loaded_as<Holder<std::list<int>>>("Holder@", R"({"items": [)" + number(items) + "]}").held == std::list{8});
}

TEST_CASE("what a class cannot save or load is named in the error") {
    const auto refusal = [](const auto& value) {
        return message_of<yore::SaveFailed>([&] { return game::bytes_of(game::holding("value", value)); });
    };
    const auto* third = R"({"items": [["@", {"items": [["i32", 3]]}]]})";

    CHECK_THAT(refusal(Holder<Pointers>{Pointers(1)}),
               says("in classes::Holder<std::") && says("int* cannot be saved") && !says("@"));
    CHECK_THAT(refusal(Born{1}), says("classes::Born cannot be saved") && says("default constructor"));
    CHECK_THAT(misfit_of<Holder<Choice>>("Holder@", third), says("boost::variant<int") && says("fewer alternatives"));
    CHECK_THAT(misfit_of<Holder<std::bitset<3>>>("Holder@", R"({"items": [["@", {"items": []}]]})"),
               says("bitset<3") && !says("@"));
}

}  // namespace classes
