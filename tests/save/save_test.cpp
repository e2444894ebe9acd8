#include "support/files.hpp"
#include "support/game.hpp"
#include "support/saves.hpp"

using namespace game;
using Reason = yore::UnreadableSave::Reason;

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
