#include "faults/autosaves.hpp"
#include "support/fake_disk.hpp"
#include "types/system/log.hpp"

#include <thread>

namespace warnings_test {

using yore::detail::warn;

/// Puts the default back.
struct Handled {
    Handled() = default;
    Handled(const Handled&) = delete;
    Handled& operator=(const Handled&) = delete;
    ~Handled() { yore::on_warning({}); }

    SaveLog log;
    Payloads heard;
};

TEST_CASE_METHOD(Handled, "a handler takes the warnings in place of spdlog, until it is taken away") {
    CHECK_FALSE(yore::on_warning([&](std::string_view message) { heard.emplace_back(message); }));
    warn("one");
    const auto handler = yore::on_warning({});
    warn("two");
    handler("three");

    CHECK(heard == Payloads{"one", "three"});
    CHECK_THAT(log.text(), says("two") && !says("one"));
}

TEST_CASE_METHOD(Handled, "a handler that throws breaks neither a step nor a destructor, and the warning is logged") {
    yore::on_warning([](std::string_view) { throw 1; });
    FakeDisk disk;
    {
        auto game = yore::Timeline::open("run.yore");
        disk.put("run.yore", "theirs");
        autosaves::play(game, 1);
        CHECK(game.world().turn() == 1);
        disk.die_after(0);
    }

    CHECK_THAT(log.text(), says("by another program") && says("cannot write"));
}

TEST_CASE_METHOD(Handled, "a handler may cause a warning, and may replace itself") {
    yore::on_warning([&](std::string_view message) {
        warn("inner");
        yore::on_warning({});
        heard.emplace_back(message);
    });
    warn("outer");

    CHECK(heard == Payloads{"outer"});
    CHECK_THAT(log.text(), says("inner"));
}

TEST_CASE_METHOD(Handled, "warnings from many threads reach the handler one at a time") {
    yore::on_warning([&](std::string_view message) { heard.emplace_back(message); });
    std::array<std::thread, 4> threads;
    for (auto& thread : threads) {
        thread = std::thread{[] {
            for (int n = 0; n < 500; ++n) warn("busy");
        }};
    }
    for (auto& thread : threads) thread.join();

    CHECK(heard == Payloads(2000, "busy"));
}

}  // namespace warnings_test
