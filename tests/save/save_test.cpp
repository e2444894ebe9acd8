#include "support/files.hpp"
#include "support/game.hpp"
#include "support/saves.hpp"

#include <yore/boost.hpp>

using namespace game;
using Reason = yore::UnreadableSave::Reason;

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

TEST_CASE("a save prunes the file and not the world") {
    const Scratch folder;
    const auto world = poisoned(30);
    yore::save(world, folder / "run.yore", {.keep = Keep::last(20)});
    const auto back = yore::load(folder / "run.yore");

    CHECK(back.hash() == world.hash());
    CHECK(back.turn() == 31);
    CHECK(listed(back[orc].history(health)).size() == 20);
    CHECK(listed(world[orc].history(health)).size() == 31);
}

TEST_CASE("an Ent saves as one entity, never as its world") {
    std::stringstream stream;
    yore::save(poisoned(1)[orc], stream);

    CHECK(loaded(stream.str()).size() == 1);
    CHECK_FALSE(loaded(stream.str()).only(player));
    CHECK((*yore::load_ent(stream).changes(health).begin()).cause == "poison");
}

TEST_CASE("worlds and Ents go through the stock Boost archives, which then notice damage") {
    using namespace boost::archive;
    through_stock_archive<text_oarchive, text_iarchive>();
    through_stock_archive<binary_oarchive, binary_iarchive>();
    through_stock_archive<xml_oarchive, xml_iarchive>();
}

TEST_CASE("a missing, empty or foreign file is refused by name") {
    const Scratch folder;
    const auto path = folder / "run.yore";
    const auto reason = [&] {
        const auto error = unreadable([&] { return yore::load(path); });
        CHECK_THAT(error.what(), says("run.yore"));
        return error.reason();
    };

    CHECK(reason() == Reason::missing);
    put_contents(path, "");
    CHECK(reason() == Reason::empty);
    put_contents(path, "a list of groceries, and not a save at all");
    CHECK(reason() == Reason::foreign);
}

TEST_CASE("every flipped byte and every cut of a save is an error, never a partial world") {
    const auto bytes = bytes_of(poisoned(3));
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        CHECK_THROWS_AS(loaded(with_flip(bytes, at)), yore::UnreadableSave);
        CHECK_THROWS_AS(loaded(bytes.substr(0, at)), yore::UnreadableSave);
    }
}
