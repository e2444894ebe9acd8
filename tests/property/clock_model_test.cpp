#include "property/model.hpp"
#include "world/clock_variables.hpp"

#include <sstream>

namespace model::clocks {
namespace {

using yore::Ticks;

const yore::Clock game_clock;

/// Entries lie in the order of scheduling, and count down.
struct PlainClock {
    struct Entry {
        Id id;
        Ticks left;
        bool paused = false;
    };
    std::vector<Entry> entries;
    Ticks now = 0;

    void cancel(Id id) {
        std::erase_if(entries, [&](const Entry& entry) { return entry.id == id; });
    }
    [[nodiscard]] std::vector<Entry> running() const {
        auto sorted = entries;
        std::erase_if(sorted, [](const Entry& entry) { return entry.paused; });
        std::ranges::stable_sort(sorted, {}, &Entry::left);
        return sorted;
    }
    Ids advance(std::size_t most) {
        const auto sorted = running();
        Ids taken;
        for (const Entry& entry : sorted) {
            if (taken.size() < most && entry.left == sorted[0].left) taken.push_back(entry.id);
        }
        if (taken.empty()) return taken;
        now += sorted[0].left;
        for (Entry& entry : entries) entry.left -= entry.paused ? 0 : sorted[0].left;
        for (const Id id : taken) cancel(id);
        return taken;
    }
};

void play_clock(Draft& next, PlainClock& plain, Dice& dice, int actors) {
    for (int left = dice(5) == 0 ? dice(actors * 2) : dice(8); left > 0; --left) {
        const Id id(1 + dice(actors));
        const int action = dice(40);
        if (!next.alive(id)) continue;
        if (action < 24) {
            const Ticks delay = dice(2) == 0 ? dice(4) * 10 : dice(1000);
            game_clock.schedule(next, id, delay);
            plain.cancel(id);
            plain.entries.push_back({id, delay});
        } else if (action < 26) {
            dice(8) == 0 ? next.destroy(id) : game_clock.cancel(next, id);
            plain.cancel(id);
        } else if (action < 33) {
            action < 29 ? game_clock.pause(next, id) : game_clock.resume(next, id);
            for (auto& entry : plain.entries) entry.paused = entry.id == id ? action < 29 : entry.paused;
        } else if (action < 38) {
            const auto actor = game_clock.advance(next);
            expect((actor ? Ids{*actor} : Ids{}) == plain.advance(1), "advance took the wrong one");
        } else {
            expect(game_clock.advance_tick(next) == plain.advance(SIZE_MAX), "advance_tick took the wrong ones");
        }
    }
}

void compare_clock(const World& world, const PlainClock& plain) {
    Ids order;
    for (const auto& entry : plain.running()) order.push_back(entry.id);
    expect(game_clock.now(world) == plain.now, "the time is wrong");
    expect(game_clock.upcoming(world, SIZE_MAX) == order, "the order is wrong");
    expect(world.query(game_clock.entry()).count() == plain.entries.size(), "the wrong ones are on the clock");
    for (const auto& [id, left, paused] : plain.entries) {
        expect(game_clock.remaining(world, id) == left && game_clock.paused(world, id) == paused, "a wait is wrong");
        expect(game_clock.due(world, id) == (paused ? std::nullopt : std::optional{plain.now + left}), "due is wrong");
    }
}

}  // namespace

TEST_CASE("the clock matches a list that counts down, through forks, failed steps, undo, pruning and loads") {
    const int seed = GENERATE(range(0, seed_count(6)));
    CAPTURE(seed);
    Dice dice{static_cast<std::uint64_t>(seed)};
    const int actors = std::array{4, 40, 500}.at(seed % 3);
    const yore::TimelineOptions options{.keep = seed % 2 == 0 ? Keep::turns(3) : Keep::all()};
    yore::Timeline game{World{}, options};
    game.step([&](Draft& next) {
        for (int left = actors; left > 0; --left) next.spawn();
    });
    PlainClock plain;
    for (int round = 0; round < 50; ++round) {
        CAPTURE(round);
        const int action = dice(10);
        const PlainClock before = plain;
        const std::optional<World> fork = action < 2 ? std::optional{game.world()} : std::nullopt;
        game.step([&](Draft& next) {
            play_clock(next, plain, dice, actors);
            if (action == 2) next.cancel();
        });
        if (fork) compare_clock(*fork, before);
        if (action == 3 || action == 4) {
            game.undo();
            compare_clock(game.world(), before);
        }
        if (action == 4) game.redo();
        if (action == 2 || action == 3) plain = before;
        if (action == 5) game = yore::Timeline{loaded(bytes_of(game.world().pruned(Keep::last(1)))), options};
        compare_clock(game.world(), plain);
    }
}

TEST_CASE("the clock has its queue after a load, an extract, an adoption and a merge, so a peek sorts nothing") {
    const World base = World{}.step([](Draft& next) { next.spawn(); });
    const World world = base.step([&](Draft& next) { game_clock.schedule(next, Id{1}, 5); });
    std::stringstream file;
    yore::save(world, file);
    std::stringstream json;
    yore::save_json(world, json);
    for (const World& other : {yore::load(file), yore::load_json(json), world.extract(Id{1}),
                               World{}.step([&](Draft& next) { next.adopt(world); }), yore::merge(base, base, world)}) {
        CHECK_FALSE(yore::detail::lacks_queue(yore::detail::Access::state(other)));
        CHECK(game_clock.peek(other) == Id{1});
    }
}

}  // namespace model::clocks
