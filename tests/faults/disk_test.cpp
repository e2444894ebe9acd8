#include "save/container/container.hpp"
#include "support/fake_disk.hpp"
#include "support/saves.hpp"

#include <yore/save/file_store.hpp>

namespace disk_test {

using namespace yore::detail;
using yore::FileStore;
using yore::SaveFailed;
using Call = FakeDisk::Call;

/// Plays on through failures, and keeps a model of what the file may hold.
class Session {
public:
    explicit Session(FakeDisk& disk) {
        std::string bytes;
        static_cast<void>(append_frame(bytes, start_file(bytes, {}, SaveKind::autosave, ""), "old", ""));
        disk.put("run.yore", bytes + "torn");
    }

    void play(FileStore& store) {
        for (const char action : std::string_view{"ccdcfccrcdccrcfcc"}) {
            const auto payload = noise(20 + (played_ % 3 * 30), played_);
            ++played_;
            auto next = action == 'r' ? Payloads{} : present;
            if (action != 'f') next.push_back(payload);
            after_power_cut.insert(next);
            try {
                if (action == 'c') store.commit(payload);
                if (action == 'd') store.commit_durably(payload);
                if (action == 'f') store.flush();
                if (action == 'r') store.replace({}, payload);
            } catch (const SaveFailed&) {
                after_kill.insert(next);
                ++failures;
                continue;
            }
            present = next;
            after_kill = {present};
            if (action != 'c') after_power_cut = {present};
        }
    }

    void open_and_play() {
        try {
            FileStore store{"run.yore"};
            play(store);
        } catch (const SaveFailed&) {
            ++failures;
        }
    }

    Payloads present{"old"};
    std::set<Payloads> after_kill{present};
    std::set<Payloads> after_power_cut{present};
    int failures = 0;

private:
    std::size_t played_ = 0;
};

/// Seed 0 stands for losing all that was not synced.
void cut_power(FakeDisk& disk, int seed) { disk.cut_power(seed == 0 ? std::nullopt : std::optional{seed}); }

TEST_CASE("a plain save that fails or dies at any call leaves the old save or the new") {
    const bool dies = GENERATE(false, true);
    const int seed = GENERATE(0, 1, 2, 3);
    for (int call = 0;; ++call) {
        CAPTURE(dies, seed, call);
        FakeDisk disk;
        disk.put("run.yore", pack_save({}, "old"));
        disk.limit_transfers(25);
        dies ? disk.die_after(call) : disk.fail(call);
        std::string failure;
        try {
            write_save("run.yore", {}, "new");
        } catch (const SaveFailed& error) {
            failure = error.what();
        }
        const bool struck = disk.heal();
        REQUIRE(struck == !failure.empty());
        const bool written = !struck || failure.starts_with("run.yore was written");
        CHECK(read_save("run.yore").payloads == Payloads{written ? "new" : "old"});
        if (!dies) CHECK(disk.files() == Payloads{"run.yore"});

        cut_power(disk, seed);
        const auto survivor = read_save("run.yore").payloads.at(0);
        CHECK((survivor == "new" || (struck && survivor == "old")));
        if (!struck) break;
    }
}

TEST_CASE("an autosave killed at any call loses no commit, and a power cut then nothing durable") {
    const SaveLog log;
    const int seed = GENERATE(0, 1, 2, 3, 4, 5);
    for (int call = 0;; ++call) {
        CAPTURE(seed, call);
        FakeDisk disk;
        Session session{disk};
        disk.die_after(call);
        session.open_and_play();
        if (!disk.heal()) break;
        REQUIRE(session.after_kill.contains(read_save("run.yore").payloads));

        cut_power(disk, seed);
        auto survivors = read_save("run.yore").payloads;
        REQUIRE(session.after_power_cut.contains(survivors));
        FileStore{"run.yore"}.commit("onward");
        survivors.emplace_back("onward");
        CHECK(read_save("run.yore").payloads == survivors);
        CHECK(disk.contents("run.yore.torn") == "torn");
        CHECK_FALSE(exists(disk.status("run.yore.yore-temp")));
    }
}

TEST_CASE("after failures at any call, an autosave holds just the writes that returned") {
    const SaveLog log;
    const int count = GENERATE(1, 2, 3);
    const int seed = GENERATE(0, 1);
    int failures = 0;
    for (int call = 0;; ++call) {
        CAPTURE(count, seed, call);
        FakeDisk disk;
        disk.limit_transfers(60);
        Session session{disk};
        disk.fail(call, Call::any, count);
        session.open_and_play();
        if (!disk.heal()) break;
        failures += session.failures;
        REQUIRE(session.after_kill.contains(read_save("run.yore").payloads));
        cut_power(disk, seed);
        REQUIRE(session.after_power_cut.contains(read_save("run.yore").payloads));
    }
    CHECK(failures > 40);
}

TEST_CASE("a failed commit leaves the file as it was, and the next ones are durable") {
    FakeDisk disk;
    {
        FileStore store{"run.yore"};
        store.replace({}, "world");
        store.commit("one");
        const auto before = disk.contents("run.yore");
        disk.fail(0, GENERATE(Call::write, Call::sync));
        CHECK_THAT(message_of<SaveFailed>([&] { store.commit_durably("lost"); }), says("cannot write run.yore: "));
        CHECK(disk.contents("run.yore") == before);
        store.commit_durably("two");
        disk.die_after(0);
    }
    disk.heal();
    disk.cut_power();
    CHECK(read_save("run.yore").payloads == Payloads{"world", "one", "two"});
}

TEST_CASE("once a failed sync has really lost commits, only a replace goes on") {
    const SaveLog log;
    FakeDisk disk;
    FileStore store{"run.yore"};
    store.replace({}, "world");
    const auto stored = disk.contents("run.yore");
    store.commit("one");
    disk.fail(0, Call::sync);
    CHECK_THROWS_AS(store.flush(), SaveFailed);
    disk.put("run.yore", stored);

    CHECK_THAT(message_of<SaveFailed>([&] { store.commit("two"); }), says("call replace"));
    store.replace({}, "whole");
    store.commit("three");
    CHECK(read_save("run.yore").payloads == Payloads{"whole", "three"});
}

TEST_CASE("a read that fails is not taken for a missing or short file") {
    FakeDisk disk;
    disk.put("run.yore", pack_save({}, "world"));
    FileStore store{"run.yore"};
    disk.fail(GENERATE(0, 1, 2, 3));
    CHECK(unreadable([&] { return store.load(); }).reason() == yore::UnreadableSave::Reason::io);
}

}  // namespace disk_test
