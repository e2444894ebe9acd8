#include "support/game.hpp"
#include "support/saves.hpp"

#include <yore/boost.hpp>

using namespace game;

namespace {

std::vector<std::uint64_t> next_draws(const World& world) {
    std::vector<std::uint64_t> draws(1000);
    static_cast<void>(
        world.step([&](Draft& next) { std::ranges::generate(draws, [&] { return next.rng("loot").bits(); }); }));
    return draws;
}

template <class Out, class In>
void through_stock_archive() {
    const auto world =
        holding("noise", noise(100'000), poisoned(3, arena(World{{}, UINT64_MAX}))).step([](Draft& next) {
            next.rng("loot").bits();
        });
    std::stringstream stream;
    {
        Out out{stream};
        const Ent ent = world[orc];
        const int after = 42;
        out << BOOST_SERIALIZATION_NVP(world) << BOOST_SERIALIZATION_NVP(ent) << BOOST_SERIALIZATION_NVP(after);
    }
    const auto read = [](const std::string& bytes) {
        std::istringstream from{bytes};
        In in{from};
        std::tuple<World, Ent, int> all;
        using boost::serialization::make_nvp;
        in >> make_nvp("world", std::get<0>(all)) >> make_nvp("ent", std::get<1>(all)) >>
            make_nvp("after", std::get<2>(all));
        return all;
    };
    const auto [back, ent, after] = read(stream.str());

    CHECK(bytes_of(back) == bytes_of(world));
    CHECK(next_draws(back) == next_draws(world));
    CHECK(listed(ent.history(health)) == Ints{97, 98, 99, 100});
    CHECK(after == 42);
    auto damaged = stream.str();
    damaged[5000] = damaged[5000] == 'A' ? 'B' : 'A';
    CHECK_THROWS_AS(read(damaged), yore::UnreadableSave);
}

}  // namespace

TEST_CASE("worlds and Ents go through the stock Boost archives, which then notice damage") {
    using namespace boost::archive;
    through_stock_archive<text_oarchive, text_iarchive>();
    through_stock_archive<binary_oarchive, binary_iarchive>();
    through_stock_archive<xml_oarchive, xml_iarchive>();
}

TEST_CASE("a stock archive that is cut, or has an impossible length, is an unreadable save") {
    std::ostringstream stream;
    const World world = arena();
    {
        boost::archive::text_oarchive out{stream, boost::archive::no_header};
        out << world;
    }
    const auto refusal = [](const std::string& bytes) {
        std::istringstream from{bytes};
        boost::archive::text_iarchive in{from, boost::archive::no_header};
        World back;
        return std::string{unreadable([&] { in >> back; }).what()};
    };
    CHECK_THAT(refusal(""), says("cut or damaged"));
    CHECK_THAT(refusal("9999" + stream.str()), says("a length is out of range"));
}

TEST_CASE("a world with no schema of its own reads any game, also after it has read one") {
    std::stringstream stream;
    {
        boost::archive::binary_oarchive out{stream};
        for (const char* game : {"caves", "towers", "towers"}) out << World{yore::Schema{game, 2}};
    }
    boost::archive::binary_iarchive in{stream};
    World any;
    World caves{yore::Schema{"caves", 2}};
    in >> any >> any;

    CHECK(any.schema().game() == "towers");
    CHECK_THROWS_AS(in >> caves, yore::UnreadableSave);
}
