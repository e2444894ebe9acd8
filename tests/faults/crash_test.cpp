#include "faults/process.hpp"
#include "support/fake_disk.hpp"
#include "support/files.hpp"
#include "support/game.hpp"
#include "support/saves.hpp"

#include <thread>

using namespace game;
using yore::Timeline;

namespace {

/// The world at turn t says t everywhere, so any mix of two turns shows.
void count_up(Draft& next) {
    if (next.size() < 5) next.spawn();
    for (const Id id : next.ids()) next.set(id, health, static_cast<int>(next.turn()));
    next.set(yore::global, desc, noise(2000, next.turn()));
}

void check_whole(const World& world) {
    REQUIRE(std::cmp_equal(world.where(health, static_cast<int>(world.turn())).size(),
                           std::min<yore::Turn>(world.turn(), 5)));
    REQUIRE((world.turn() == 0 || world.get(yore::global, desc) == noise(2000, world.turn())));
}

const yore::TimelineOptions short_memory{.seed = 0, .keep = Keep::turns(3)};

}  // namespace

TEST_CASE("when any one call to the disk fails, the game goes on from what it has") {
    const SaveLog log;
    for (int call = 0;; ++call) {
        CAPTURE(call);
        FakeDisk disk;
        auto game = Timeline::open("run.yore", short_memory);
        disk.fail(call);
        for (int round = 0; round < 24; ++round) {
            const auto before = game.world().turn();
            try {
                round % 8 == 7 ? game.barrier() : static_cast<void>(round % 8 == 5 ? game.undo() : game.step(count_up));
            } catch (const yore::SaveFailed&) {
                REQUIRE(game.world().turn() == before);
            }
        }
        const bool struck = disk.heal();
        game.flush();
        check_whole(game.world());
        REQUIRE(yore::load("run.yore").hash() == game.world().hash());
        if (!struck) break;
    }
}

TEST_CASE("a power cut at any point loses nothing before the last barrier") {
    const SaveLog log;
    for (int call = 0;; ++call) {
        CAPTURE(call);
        FakeDisk disk;
        yore::Turn safe = 0;
        try {
            auto game = Timeline::open("run.yore", short_memory);
            disk.die_after(call);
            for (int turn = 1; turn <= 24; ++turn) {
                game.step(count_up);
                if (turn % 5 != 0) continue;
                game.barrier();
                safe = turn;
            }
        } catch (const yore::SaveFailed&) {  // NOLINT(bugprone-empty-catch): the machine has died
        }
        const bool struck = disk.heal();
        disk.cut_power(call);
        const auto world = Timeline::open("run.yore", short_memory).world();
        check_whole(world);
        REQUIRE(world.turn() >= safe);
        if (!struck) break;
    }
}

void Victim::live(const std::filesystem::path& path, const std::function<bool(yore::Turn)>& tell) {
    auto game = Timeline::open(path, short_memory);
    while (game.step(count_up) && tell(game.latest())) {
    }
}

TEST_CASE("an autosaving process that is killed 200 times loses no step that returned, and its lock dies with it") {
    const SaveLog log;
    const Scratch folder;
    const auto path = folder / "run.yore";
    yore::Turn returned = 0;
    for (int round = 0; round < 200; ++round) {
        Victim victim{path};
        // Some are killed as they start, and the rest at some point after a step.
        if (round % 4 != 0) REQUIRE(victim.hear(returned));
        if (round % 4 == 1) REQUIRE_THAT(message_of<yore::SaveFailed>([&] { yore::FileStore{path}; }), says("in use"));
        std::this_thread::sleep_for(std::chrono::microseconds{yore::detail::splitmix(0, round) % 3000});
        REQUIRE(victim.kill());
        while (victim.hear(returned)) {
        }
        if (returned == 0) continue;
        const auto world = yore::load(path);
        check_whole(world);
        REQUIRE(world.turn() >= returned);
    }
}
