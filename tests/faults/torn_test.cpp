#include "save/container/container.hpp"
#include "support/fake_disk.hpp"
#include "support/saves.hpp"

#include <yore/save/file_store.hpp>

namespace torn_test {

using namespace yore::detail;
using yore::FileStore;
using Reason = yore::UnreadableSave::Reason;

/// An autosave of four payloads that was flushed after the second, as it was before and after closing.
struct Autosave {
    Autosave() {
        {
            FileStore store{"run.yore"};
            for (const auto& payload : payloads) {
                ends.empty() ? store.replace({"caves", 1}, payload) : store.commit(payload);
                ends.push_back(store.size());
                if (ends.size() == 2) store.flush();
            }
            running = disk.contents("run.yore");
        }
        closed = disk.contents("run.yore");
    }

    [[nodiscard]] Payloads whole_before(std::size_t offset) const {
        return {payloads.begin(), payloads.begin() + (std::ranges::upper_bound(ends, offset) - ends.begin())};
    }

    FakeDisk disk;
    SaveLog log;
    Payloads payloads{"world", "one", std::string(600, 'x'), "three"};
    std::vector<std::size_t> ends;
    std::string running;
    std::string closed;
};

TEST_CASE_METHOD(Autosave, "an autosave cut at any length opens at its last whole frame, if it has one") {
    for (std::size_t size = 1; size <= running.size(); ++size) {
        CAPTURE(size);
        const auto read = [&] { return unpack_save(running.substr(0, size), "run.yore"); };
        if (size < ends[0]) {
            CHECK(unreadable(read).reason() == Reason::cut);
            continue;
        }
        CHECK(read().payloads == whole_before(size));
        CHECK(read().torn == (std::ranges::count(ends, size) == 0 && size != ends[1] + frame_head_size));
    }
    CHECK_THAT(log.text(), says("run.yore has a torn tail"));
}

TEST_CASE_METHOD(Autosave, "a flipped byte is damage up to the synced mark, and a torn tail after it") {
    const bool was_closed = GENERATE(true, false);
    const auto& bytes = was_closed ? closed : running;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        CAPTURE(was_closed, at);
        const auto found = salvage_save(with_flip(bytes, at), "run.yore");
        CHECK(found.contents.payloads == whole_before(at));
        CHECK(found.damage.has_value() == (at < ends[was_closed ? 3 : 1]));
        CHECK(found.contents.torn != found.damage.has_value());
        if (found.damage) CHECK(found.damage->reason() == Reason::damaged);
    }
}

TEST_CASE_METHOD(Autosave, "a frame from another past does not pass, though its place and number are right") {
    std::string other;
    {
        FileStore store{"other.yore"};
        store.replace({"caves", 1}, payloads[0]);
        store.commit_durably("uno");
        store.commit(payloads[2]);
        other = disk.contents("other.yore");
    }
    const auto found = unpack_save(running.substr(0, ends[1]) + other.substr(ends[1]), "run.yore");
    CHECK(found.payloads == whole_before(ends[1]));
    CHECK(found.torn);
}

TEST_CASE_METHOD(Autosave, "each torn tail is kept beside the file when a write cuts it off") {
    disk.put("run.yore", running + "first tail");
    CHECK(FileStore{"run.yore"}.load()->torn);
    CHECK(disk.contents("run.yore") == running + "first tail");

    FileStore{"run.yore"}.commit("four");
    payloads.emplace_back("four");
    CHECK(read_save("run.yore").payloads == payloads);
    CHECK_FALSE(read_save("run.yore").torn);

    disk.put("run.yore", running + "second tail");
    FileStore{"run.yore"}.replace({}, "anew");
    CHECK(disk.contents("run.yore.torn") == "first tail");
    CHECK(disk.contents("run.yore.torn.2") == "second tail");
}

TEST_CASE_METHOD(Autosave, "a flush after reopening covers what a killed process left") {
    disk.put("run.yore", running);
    FileStore{"run.yore"}.flush();
    const auto bytes = disk.contents("run.yore");
    CHECK(salvage_save(with_flip(bytes, bytes.rfind("three")), "run.yore").damage);
}

}  // namespace torn_test
