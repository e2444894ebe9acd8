// Compaction that goes on beside the steps.

#include "faults/autosaves.hpp"
#include "save/loading/loading.hpp"
#include "support/fake_disk.hpp"
#include "timeline/autosaver.hpp"

#include <atomic>
#include <map>
#include <thread>

namespace compaction_test {

using namespace autosaves;
using yore::Keep;
using yore::Timeline;
using yore::Turn;

const yore::TimelineOptions three_turns{.seed = 0, .keep = Keep::turns(3)};

/// Its encoding notes whether it ran on the thread that made it, and otherwise waits until it may go on.
struct Gate {
    static inline std::atomic<bool> open{true};
    static inline std::atomic<int> encoded_here{0};
    static inline std::thread::id home;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        if (std::this_thread::get_id() == home) ++encoded_here;
        while (std::this_thread::get_id() != home && !open) std::this_thread::yield();
        archive & value;
    }

    int value = 0;
};

}  // namespace compaction_test

YORE_TYPE(compaction_test::Gate);

namespace compaction_test {

/// A store as a user may write one, which notes any call from another thread.
class Watched final : public yore::Store {
public:
    [[nodiscard]] std::string name() const override { return inner().name(); }
    [[nodiscard]] std::optional<yore::SaveContents> load() override { return inner().load(); }
    void replace(const yore::SaveHeader& header, std::string_view payload) override {
        refuses = std::exchange(fail_once, false);
        if (refuses) throw yore::SaveFailed{"no room"};
        inner().replace(header, payload);
        ++replaced;
    }
    void commit(std::string_view payload) override {
        if (refuses) throw yore::SaveFailed{"replace first"};
        inner().commit(payload);
    }
    void commit_durably(std::string_view payload) override { commit(payload), flush(); }
    void flush() override { inner().flush(); }
    [[nodiscard]] std::uint64_t size() const override { return inner().size(); }
    void keep_copy(std::string_view label) override { inner().keep_copy(label); }

    int replaced = 0;
    bool fail_once = false;
    bool refuses = false;
    mutable std::atomic<bool> called_elsewhere{false};

private:
    yore::Store& inner() const {
        if (std::this_thread::get_id() != home_) called_elsewhere = true;
        return inner_;
    }

    std::thread::id home_ = std::this_thread::get_id();
    mutable yore::MemoryStore inner_;
};

TEST_CASE("steps and barriers go on while a large save is compacted, and none of them encodes the world") {
    const Scratch folder;
    const auto path = folder / "run.yore";
    Gate::home = std::this_thread::get_id();
    auto game = Timeline::open(path, three_turns);
    game.restore(game::holding("gate", Gate{}, game::holding("ballast", noise(600'000))));
    Gate::encoded_here = 0;
    Gate::open = false;
    play(game, 150, 20'000);
    game.barrier();
    const auto grown = std::filesystem::file_size(path);
    const auto saved = contents_of(path);
    Gate::open = true;
    CHECK(grown > 3'600'000);

    for (int tries = 0; tries < 20'000 && std::filesystem::file_size(path) >= grown; ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
        play(game, 1);
    }
    CHECK(std::filesystem::file_size(path) < grown);
    CHECK(Gate::encoded_here == 0);
    CHECK(game::loaded(saved).turn() == 152);
    CHECK(yore::load(path).hash() == game.world().hash());
}

TEST_CASE("at every point of a compaction, the file opens as the same line") {
    const SmallCompactions small{GENERATE(false, true)};
    const int every = GENERATE(1, 3);
    const auto schema = GENERATE(yore::Schema{}, yore::Schema{}.keep(game::desc, Keep::turns(1)));
    const Scratch folder;
    const yore::TimelineOptions options{.schema = schema, .keep = Keep::turns(6), .autosave = {every}};
    auto game = Timeline::open(folder / "run.yore", options);
    for (std::uint64_t round = 0; round < 150; ++round) {
        CAPTURE(every, round);
        const auto draw = yore::detail::splitmix(1, round) % 12;
        if (draw < 8) play(game, 1, 4000);
        if (draw == 8 || draw == 9) game.seek(game.world().turn() - 2);
        if (draw == 10) game.redo();
        if (draw == 11) game.rest();
        if (every != 1 && draw != 11) continue;

        put_contents(folder / "copy.yore", contents_of(folder / "run.yore"));
        auto copy = Timeline::open(folder / "copy.yore", options);
        REQUIRE(copy.world().hash() == game.world().hash());
        REQUIRE(copy.latest() == game.latest());
        const auto newest = copy.world()[yore::global].changes(game::desc);
        if (draw < 8) REQUIRE((*newest.begin()).cause == "cause " + std::to_string(game.world().turn() % 7));
    }
}

TEST_CASE("under a Keep, a file that is compacted beside the steps stays bounded, through endless undo too") {
    const SmallCompactions small{false};
    FakeDisk disk;
    auto game = Timeline::open("run.yore", three_turns);
    std::size_t most = 0;
    for (int round = 0; round < 20'000; ++round) {
        round < 1000 ? play(game, 1, 1000) : static_cast<void>(game.undo() || game.seek(1000));
        if (round % 10 == 0) most = std::max<std::size_t>(most, disk.stamp("run.yore")->size);
    }

    CHECK(most < 150'000);
}

TEST_CASE("a failure, a kill or a power cut at any point of a compaction loses nothing that was promised") {
    const SaveLog log;
    const SmallCompactions small{false};
    const bool dies = GENERATE(false, true);
    const int barrier_every = GENERATE(3, 7, 13);
    if (GENERATE(false, true)) yore::detail::compaction_limits().inline_bytes = 1'000'000;
    for (int call = 0;; ++call) {
        CAPTURE(dies, barrier_every, call);
        FakeDisk disk;
        std::map<Turn, std::uint64_t> hashes{{0, yore::World{}.hash()}};
        Turn returned = 0;
        Turn safe = 0;
        bool replaced = false;
        bool struck = false;
        {
            auto game = Timeline::open("run.yore", three_turns);
            dies ? disk.die_after(call) : disk.fail(call);
            for (int round = 1; round <= 16; ++round) try {
                    const auto file = disk.stamp("run.yore").value();
                    game.step([&](yore::Draft& next) {
                        scribble(next, round <= 6 ? 6000 : 10);
                        hashes[next.turn()] = next.hash();
                    });
                    returned = game.world().turn();
                    if (round % barrier_every == 0) game.barrier(), safe = returned;
                    replaced = replaced || !disk.stamp("run.yore")->same_file(file);
                } catch (const yore::SaveFailed&) {
                    if (dies) break;
                }
            struck = disk.heal();
            disk.die_after(0);  // Or closing would make all of it durable.
        }
        disk.heal();
        REQUIRE(yore::load("run.yore").turn() >= returned);
        disk.cut_power(call);
        const auto world = Timeline::open("run.yore", three_turns).world();
        REQUIRE(world.turn() >= safe);
        REQUIRE(world.hash() == hashes.at(world.turn()));
        REQUIRE_FALSE(disk.stamp("run.yore.yore-next"));
        if (struck) continue;
        REQUIRE(replaced);
        break;
    }
}

TEST_CASE("a small save is compacted within a step, unless its disk is slow") {
    const SmallCompactions small{false};
    yore::detail::compaction_limits().inline_bytes = yore::detail::CompactionLimits{}.inline_bytes;
    const bool slow = GENERATE(false, true);
    FakeDisk disk;
    disk.slow_down(std::chrono::milliseconds{slow ? 30 : 1});
    auto game = Timeline::open("run.yore", three_turns);
    bool outlasted_a_step = false;
    for (int turn = 0; turn < 200; ++turn) {
        play(game, 1, 1000);
        outlasted_a_step = outlasted_a_step || disk.stamp("run.yore.yore-next");
    }

    CHECK(outlasted_a_step == slow);
    CHECK(disk.stamp("run.yore")->size < 100'000);
}

TEST_CASE("a user's store is compacted from the game's own thread, and a replace that fails costs no step") {
    const SaveLog log;
    const SmallCompactions small{true};
    const auto store = std::make_shared<Watched>();
    auto game = Timeline::open(store, three_turns);
    store->fail_once = true;
    for (int tries = 0; tries < 20'000 && store->replaced < 4; ++tries) {
        play(game, 1, 2000);
        std::this_thread::sleep_for(std::chrono::microseconds{200});
    }

    CHECK(store->replaced == 4);
    CHECK_FALSE(store->called_elsewhere);
    CHECK_THAT(log.text(), says("no room"));
    CHECK(Timeline::open(store).world().hash() == game.world().hash());
}

TEST_CASE("after a save is loaded, its file is untouched until a write that neither encodes it nor syncs") {
    const SaveLog log;
    FakeDisk disk;
    Gate::home = std::this_thread::get_id();
    yore::save(game::holding("gate", Gate{}, game::holding("ballast", noise(100'000))), "run.yore");
    const auto original = disk.contents("run.yore");
    const bool writes = GENERATE(false, true);
    {
        auto game = Timeline::open("run.yore");
        game.flush();
        CHECK(disk.contents("run.yore") == original);
        if (writes) {
            Gate::encoded_here = 0;
            disk.fail(0, FakeDisk::Call::sync);
            game.step([](yore::Draft& next) { scribble(next, 10); });
            CHECK_FALSE(disk.heal());
            CHECK(Gate::encoded_here == 0);
        }
    }
    disk.cut_power();

    CHECK(yore::load("run.yore").turn() == (writes ? 3 : 2));
}

}  // namespace compaction_test
