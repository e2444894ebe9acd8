#include "property/model.hpp"

using namespace model;

namespace {

struct Pair {
    World world;
    Plain plain;
};

void step_both(Pair& pair, Dice& dice) {
    Plain next_plain = pair.plain;
    const int ending = dice(10);
    const auto make = [&](Draft& next) {
        play(next, next_plain, dice);
        if (ending == 0) next.cancel();
        if (ending == 1) throw Boom{};
    };
    try {
        pair.world = dice(4) == 0 ? pair.world.step(make) : std::move(pair.world).step(make);
    } catch (const Boom&) {
        return;
    }
    if (ending == 0) return;
    pair.plain = std::move(next_plain);
    pair.plain.hashes.push_back(pair.world.hash());
}

/// Two sides make one turn between them, as forks that are merged or as systems that act together.
void join_both(Pair& pair, Dice& dice) {
    std::array plains{pair.plain, pair.plain};
    const auto side = [&](int which) {
        return [&, which](Draft& next) {
            next.because("");
            play(next, plains.at(which), dice, static_cast<Side>(which));
        };
    };
    const int leading = dice(2);
    if (dice(2) == 0) {
        const World one = pair.world.step(side(leading));
        pair.world = yore::merge(pair.world, one, pair.world.step(side(1 - leading)));
    } else {
        const auto group = yore::Schedule{}.add("one", side(leading)).add("other", side(1 - leading));
        pair.world = std::move(pair.world).step(yore::Schedule{}.together(group));
    }
    pair.plain = plains[0];
    for (std::size_t n = 1; n < plains[1].beings.size(); n += 2) pair.plain.beings[n] = plains[1].beings[n];
    pair.plain.hashes.push_back(pair.world.hash());
}

}  // namespace

TEST_CASE("random spawns, writes, forks, joins, throws, prunes, saves and loads match a world that copies everything") {
    const int seed = GENERATE(range(0, seed_count(6)));
    CAPTURE(seed);
    Dice dice{static_cast<std::uint64_t>(seed)};
    const auto rules = seed % 2 == 0 ? schema() : yore::Schema{};
    std::vector<Pair> copies{{World{rules}, {.hashes = {World{}.hash()}}}};

    for (int round = 0; round < 120; ++round) {
        CAPTURE(round);
        Pair& pair = copies[dice(copies.size())];
        const Keep keep = dice(2) == 0 ? Keep::turns(dice(12)) : Keep::last(dice(5));
        const int action = dice(20);
        if (action == 0 && seed % 3 != 0) {
            pair.world = std::move(pair.world).pruned(keep);
            pair.plain.prune(keep.rule());
        } else if (action == 1 && seed % 3 != 0) {
            pair.world = loaded(bytes_of(pair.world, {.keep = keep}), rules);
            pair.plain.prune(keep.rule());
        } else if (action == 2) {
            const auto bytes = bytes_of(pair.world);
            pair.world = loaded(bytes, rules);
            CHECK(bytes_of(pair.world) == bytes);
        } else if (action == 3) {
            copies.push_back(Pair{pair});
            if (copies.size() > 3) copies.erase(copies.begin() + dice(copies.size()));
        } else if (action < 8) {
            join_both(pair, dice);
        } else {
            step_both(pair, dice);
        }
        for (const auto& [world, plain] : copies) compare(world, plain, dice(plain.turn + 1));
    }
    for (const auto& [world, plain] : copies) compare(world, plain, std::nullopt);
    CHECK(copies[0].plain.turn > 10);
}
