#include "property/model.hpp"

using namespace model;

// Large enough for pooled pages and logs, thinned pages and a trie of three levels, which small worlds never reach.
TEST_CASE("a large, churned world matches a plain map through undo, pruning and loading") {
    using Values = std::map<Id, std::pair<int, std::string>>;
    const auto values_of = [](const World& world) {
        Values found;
        for (const auto& [id, hp, text] : world.query(health, desc)) found[id] = {hp, text};
        return found;
    };
    Dice dice{1};
    yore::Timeline game{World{yore::Schema{}.index(health)}, {.keep = GENERATE(Keep::all(), Keep::turns(3))}};
    Values plain;
    Ids living;
    const auto spawn = [&](Draft& next) {
        const Id id = next.spawn();
        const auto& [hp, text] = plain[id] = {dice(1000), std::to_string(dice(1000))};
        next.set(id, health, hp);
        next.set(id, desc, text);
        return id;
    };
    game.step([&](Draft& next) {
        for (int n = 0; n < 250'000; ++n) next.destroy(next.spawn());
        for (int n = 0; n < 17'000; ++n) living.push_back(spawn(next));
    });

    for (int round = 0; round < 5; ++round) {
        const Values before = plain;
        const World fork = round % 2 == 0 ? game.world() : World{};
        game.step([&](Draft& next) {
            for (int n = 0; n < 10'000; ++n) {
                Id& victim = living[dice(living.size())];
                next.destroy(victim);
                plain.erase(victim);
                victim = spawn(next);
            }
        });
        REQUIRE(game.undo());
        expect(values_of(game.world()) == before, "undo is wrong");
        REQUIRE(game.redo());
        expect(values_of(game.world()) == plain, "the present is wrong");
        expect(round % 2 != 0 || values_of(fork) == before, "a fork has changed");
    }
    const World world = game.world();
    Ids sevens;
    for (const auto& [id, value] : plain) {
        expect(world.get(id, health) == value.first, "get is wrong");
        if (value.first == 7) sevens.push_back(id);
    }

    CHECK(world.where(health, 7) == sevens);
    CHECK(loaded(bytes_of(world, {.keep = Keep::current()})).hash() == world.hash());
    CHECK(loaded(bytes_of(world)).as_of(4).hash() == world.as_of(4).hash());
}

TEST_CASE("ids that lie millions apart are all read, written and saved") {
    std::istringstream json{
        R"({"entities": {"1": {"health": 1}, "5000000": {"health": 2}, "900000000": {"health": 3}}})"};
    const auto world = yore::load_json(json).step([](Draft& next) {
        next.update_all(health, [](int hp) { return hp * 10; });
        next.set(next.spawn(), health, 40);
        next.destroy(Id{5'000'000});
    });
    Ints seen;
    for (const auto [id, hp] : loaded(bytes_of(world)).query(health)) seen.push_back(hp + world.at(id, health));

    CHECK(seen == Ints{20, 60, 80});
}
