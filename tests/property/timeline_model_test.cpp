#include "property/model.hpp"

using namespace model;

TEST_CASE("random steps, undos, rests, barriers, restores and reopenings match a list of copies") {
    const int seed = GENERATE(range(0, seed_count(8)));
    CAPTURE(seed);
    Dice dice{static_cast<std::uint64_t>(seed)};
    const Turn window = seed % 2 == 0 ? 1000 : 7;
    auto store = std::make_shared<yore::MemoryStore>();
    const yore::TimelineOptions options{
        .seed = 0, .schema = schema(), .keep = Keep::turns(window), .autosave = {seed / 2 % 4}};
    std::optional game{yore::Timeline::open(store, options)};
    std::vector<Plain> turns{{.hashes = {World{}.hash()}}};
    std::set<Turn> rests;
    Turn cursor = 0;
    Turn barrier = 0;
    Turn horizon = 0;

    for (int round = 0; round < 150; ++round) {
        CAPTURE(round);
        const int action = dice(25);
        if (action < 12) {
            Plain plain = turns[cursor];
            game->step([&](Draft& next) { play(next, plain, dice); });
            plain.hashes.push_back(game->world().hash());
            turns.resize(++cursor);
            turns.push_back(plain);
            rests.erase(rests.lower_bound(cursor), rests.end());
            horizon = std::max(horizon, cursor - window);
        } else if (action < 18) {
            const Turn wanted = std::max<Turn>(0, cursor + dice(9) - 5);
            const Turn reached = std::max(wanted, barrier);
            if (reached >= horizon && reached < std::ssize(turns)) cursor = reached;
            CHECK(game->seek(wanted) == (cursor == wanted));
        } else if (action == 18) {
            game->rest();
            rests.insert(cursor);
        } else if (action == 19) {
            const auto later = rests.upper_bound(cursor);
            if (later == rests.begin()) continue;
            const Turn reached = std::max(*std::prev(later), barrier);
            CHECK(game->rollback() == (reached >= horizon && reached != cursor));
            if (reached >= horizon) cursor = reached;
        } else if (action == 20 && dice(3) == 0) {
            game->barrier();
            barrier = cursor;
        } else if (action == 24) {
            // A timeline that knows nothing of this one must learn the barrier from the world.
            const World world = loaded(bytes_of(game->world()));
            game.reset();
            store = std::make_shared<yore::MemoryStore>();
            game = yore::Timeline::open(store, options);
            game->restore(world);
            turns.resize(cursor + 1);
            rests.clear();
            horizon = std::max(horizon, cursor - window);
            CHECK(game->earliest() == std::max(horizon, barrier));
        } else if (action > 20) {
            game.reset();
            game = yore::Timeline::open(store, options);
            // The file may have kept more than the window did. Opening prunes as a step does, and a redo does not.
            CHECK(game->earliest() <= std::max({horizon, barrier, cursor - window}));
            horizon = game->earliest();
        }
        Plain plain = turns[cursor];
        plain.prune({Keep::Mode::turns, cursor - std::max(horizon, Turn{0})});
        compare(game->world(), plain, dice(cursor + 1));
        CHECK(game->latest() == std::ssize(turns) - 1);
    }
}
