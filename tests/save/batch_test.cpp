// Pages, planes and repeated strings.

#include "save/by_hand.hpp"
#include "save/container/container.hpp"

namespace batch_test {

using namespace game;
using namespace by_hand;

std::string mask(std::uint64_t bits) {
    std::string bytes;
    for (int i = 0; i < 8; ++i) bytes += static_cast<char>(bits >> (8 * i));
    return bytes;
}

/// A world of entities 1 to 9, in which "v" has these blocks as its first values.
std::string with_blocks(const std::string& type, const std::string& blocks, int next_id = 10) {
    const auto entities = spelled(0, 0, 1) + mask(0x3fe) + spelled(0) + std::string(9, '\0') + spelled(0, 0);
    return spelled(8, 0, 0, 0, next_id, 2) + entities + spelled(2, "v", type, 0) + blocks + spelled(0, 0);
}

std::string with_nine(const std::string& type, const std::string& batch) {
    return with_blocks(type, spelled(1) + mask(0x3fe) + spelled(0) + batch);
}

template <class T>
World holding_each(const std::vector<T>& values) {
    return World{}.step([&](Draft& next) {
        for (const T& value : values) next.set(next.spawn(), "v", value);
    });
}

std::string payload_of(const World& world) {
    return yore::detail::unpack_save(bytes_of(world), "the save").payloads.at(0);
}

template <class T>
std::vector<T> values_of(const World& world) {
    std::vector<T> values;
    for (const Id id : world.ids()) values.push_back(world.at<T>(id, "v"));
    return values;
}

/// As changes and as first values, and through a tool that lacks the type, which must write the same bytes.
template <class T>
void all_survive(const std::vector<T>& values) {
    for (const Keep& keep : {Keep::all(), Keep::current()}) {
        const World world = holding_each(values).pruned(keep);
        REQUIRE((values_of<T>(loaded(bytes_of(world))) == values));
        REQUIRE((payload_of(line_from(payload_of(world)).world) == payload_of(world)));
    }
}

template <class T>
void every_width_survives() {
    for (unsigned bits = 1; bits <= 8 * sizeof(T); ++bits) {
        for (const std::size_t count : {7, 8, 13, 67}) {
            CAPTURE(bits, count);
            std::vector<T> values(count);
            for (std::size_t i = 0; i < count; ++i)
                values[i] = static_cast<T>((yore::detail::splitmix(bits, i) >> (64 - bits)) - 100);
            all_survive(values);
        }
    }
}

TEST_CASE("planes have the bytes that the format's page gives") {
    const std::vector<int> values{-2, -1, 0, 1, 254, 510, 766, 1021, 255};
    // From -2, in 10 bits: nine low bytes, and then the top bits of values 0, 3, 6; 1, 4, 7; and 2, 5, 8.
    const auto payload = with_nine("i32", spelled(3, 10) + std::string{"\0\1\2\3\0\0\0\xff\1\x30\x34\x18", 12});

    CHECK(values_of<int>(line_from(payload).world) == values);
    CHECK(payload_of(holding_each(values).pruned(Keep::current())).ends_with(payload.substr(payload.find("i32") + 4)));
}

TEST_CASE("numbers of every width come back") {
    every_width_survives<std::int8_t>();
    every_width_survives<std::uint16_t>();
    every_width_survives<std::int32_t>();
    every_width_survives<std::uint64_t>();
    all_survive(std::vector<std::int64_t>{INT64_MIN, INT64_MAX, 0, -1, 1, 2, 3, 4});
}

TEST_CASE("many structs come back, whether they lie in a page or in a box") {
    std::vector<Stats> small;
    std::vector<std::tuple<bool, double, Id, std::array<Int2, 4>>> large;
    std::vector<std::array<char, 33>> too_long_for_planes;
    for (int n = 0; n < 600; ++n) {
        small.push_back({n, -n * n});
        large.emplace_back(n % 3 == 0, n * 0.1, n % 2 == 0 ? Id{} : orc, std::array<Int2, 4>{{{n, 1}, {2, -n}}});
        too_long_for_planes.push_back({static_cast<char>(n)});
    }
    all_survive(small);
    all_survive(large);
    all_survive(too_long_for_planes);
}

TEST_CASE("many values convert as one does") {
    const auto as = []<class T>(const World& world, const T&) {
        yore::Schema schema;
        schema.declare(yore::Var<T>{"v"});
        return values_of<T>(loaded(bytes_of(world), schema));
    };
    using Maybe = std::optional<std::string>;

    CHECK(as(holding_each(std::vector<std::int8_t>(20, -5)), 0.0) == std::vector(20, -5.0));
    CHECK((as(holding_each(Strings(20, "orc")), Maybe{}) == std::vector<Maybe>(20, "orc")));
    CHECK_THROWS_AS(as(holding_each(Ints(20, 5)), std::int8_t{}), yore::UnreadableSave);
}

TEST_CASE("a string that repeats is spelled once, and loads as one") {
    const auto batch = spelled(6) + "orc" + spelled(6) + "elf" + spelled(1, 3, 0, 5, 1, 1, 3);
    const World back = line_from(with_nine("str", batch)).world;
    const Strings values{"orc", "elf", "orc", "elf", "", "", "orc", "orc", "elf"};
    const auto box_of = [&](Id id) {
        const auto* cell = yore::detail::Access::state(back).cell(id, yore::Var<std::string>{"v"}.variable());
        return &yore::detail::read_cell<std::string>(cell);
    };

    CHECK(values_of<std::string>(back) == values);
    CHECK(box_of(Id{1}) == box_of(Id{3}));
    CHECK(payload_of(back) == with_nine("str", batch));
}

TEST_CASE("more strings than the writer remembers come back, long ones among them") {
    Strings values;
    for (int n = 0; n < 40'000; ++n)
        values.push_back(n % 500 == 0 ? std::string(255 + (n / 500 % 2), 'x') : std::to_string(n / 2));
    all_survive(values);
}

TEST_CASE("planes that break a rule are refused") {
    const std::string plenty(80, '\0');
    for (const int width : {0, 7, 11, 33})
        CHECK_THAT(refusal_of(with_nine("i32", spelled(0, width) + plenty)), says("width of planes"));
    CHECK_THAT(refusal_of(with_nine("u8", spelled(256, 8) + plenty)), says("least value is out of range"));
    CHECK_THAT(refusal_of(with_nine("bool", spelled(4, 8) + plenty)), says("a bool is out of range"));
    CHECK_THAT(refusal_of(with_nine("i32", spelled(0, 32) + "short")), says("ends in the middle"));
    CHECK_THAT(refusal_of(with_nine("A{a:A,b:A}", plenty)), says("nests more than 128"));
    CHECK_THAT(refusal_of(with_nine("tag", spelled(1) + plenty)), says("a tag is out of range"));
}

TEST_CASE("a repeat of a string that was long or never spelled is refused") {
    CHECK_THAT(refusal_of(with_nine("str", spelled(0, 3))), says("never spelled"));
    CHECK_THAT(refusal_of(with_nine("str", spelled(512) + std::string(256, 'x') + spelled(1))), says("never spelled"));
}

TEST_CASE("pages that break a rule are refused") {
    const auto full = spelled(1) + mask(UINT64_MAX);
    CHECK_THAT(refusal_of(with_blocks("u8", spelled(1) + mask(0))), says("a page is empty"));
    CHECK_THAT(refusal_of(with_blocks("u8", spelled(1) + mask(1U << 10U))), says("number is out of range"));
    CHECK_THAT(refusal_of(with_blocks("u8", spelled(1U << 24U) + mask(1))), says("number is out of range"));
    CHECK_THAT(refusal_of(with_blocks("u8", full + full + full + full + full, 999)), says("too many values"));
    CHECK_THAT(refusal_of(with_blocks("u8", spelled(2) + mask(1) + spelled(0, 7), 999)), says("not alive"));
}

}  // namespace batch_test
