#include "support/catch.hpp"

#include <yore/storage/detail/chunked_log.hpp>

#include <deque>
#include <list>
#include <memory>
#include <random>

namespace {

using yore::detail::ChunkedLog;
using Shared = std::shared_ptr<int>;

/// A log of boxes, beside the plain deque that it must equal.
struct ModelledLog {
    ChunkedLog log{sizeof(void*), 0};
    std::deque<int> model;

    static int number_in(const std::byte* item) { return *yore::detail::read_cell<Shared>(item); }

    void push(int number, std::vector<std::weak_ptr<int>>& all) {
        const auto shared = std::make_shared<int>(number);
        all.push_back(shared);
        const auto value = yore::Value::of(shared);
        log.reserve();
        yore::detail::retain_box(*::new (log.push(sizeof(void*))) const void*(value.address()));
        model.push_back(number);
    }

    [[nodiscard]] bool agrees(int sought) const {
        std::deque<int> held;
        log.each(log.begin(), log.end(),
                 [&](const std::byte* item, std::uint32_t) { held.push_back(number_in(item)); });
        const auto found = log.partition_point([&](const std::byte* item) { return number_in(item) < sought; });
        return held == model &&
               std::cmp_equal(found - log.begin(), std::ranges::lower_bound(model, sought) - model.begin());
    }
};

}  // namespace

TEST_CASE("copies of a log push, pop and drop without touching each other, and free every box") {
    const auto seed = GENERATE(range(0U, 20U));
    CAPTURE(seed);
    std::mt19937 dice{seed};
    std::vector<std::weak_ptr<int>> all;
    std::list<ModelledLog> logs(1);
    for (int number = 0, round = 0; round < 200; ++round) {
        const auto one = std::next(logs.begin(), static_cast<int>(dice() % logs.size()));
        const auto count = static_cast<std::uint32_t>(dice() % (dice() % 2 == 0 ? 5 : (seed < 15 ? 400 : 2500)));
        const auto fewer = std::min(count, one->log.size());
        switch (dice() % 8) {
            case 0: logs.push_back(*one); break;
            case 1:
                if (logs.size() > 1) logs.erase(one);
                break;
            case 2:
                for (std::uint32_t i = 0; i < fewer; ++i) {
                    one->log.ready_to_pop();
                    one->log.pop();
                    one->model.pop_back();
                }
                break;
            case 3:
                one->log.release_before(one->log.begin() + fewer);
                if (dice() % 2 == 0) one->log.shrink();
                one->model.erase(one->model.begin(), one->model.begin() + fewer);
                break;
            default:
                for (std::uint32_t i = 0; i < count; ++i) one->push(++number, all);
        }
        const int sought = static_cast<int>(dice() % (number + 1));
        REQUIRE(std::ranges::all_of(logs, [&](const ModelledLog& each) { return each.agrees(sought); }));
    }
    logs.clear();
    CHECK(std::ranges::all_of(all, [](const auto& box) { return box.expired(); }));
}
