#include "harness/verify/sweep.hpp"

#include "harness/threads.hpp"

#include <yore/types/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>

namespace yore::detail {
namespace {

/// Threads take runs of boards in order, and finish those before a failure, so the first one is always found.
class Sweeper {
public:
    Sweeper(const Boards& boards, Shard shard, const Probe& probe)
        : boards_{boards},
          shard_{shard},
          probe_{probe},
          total_{(boards.size() / shard.count) + (shard.index <= boards.size() % shard.count ? 1 : 0)},
          end_{total_} {}

    void work(const decltype(Sweep::progress)& progress) {
        const auto run = std::clamp<std::uint64_t>(total_ / 1000, 1, 4096);
        Scenario scenario;
        try {
            for (auto first = next_.fetch_add(run); first < end_; first = next_.fetch_add(run)) {
                const auto last = std::min(first + run, total_);
                for (auto step = first; step < last && step < end_; ++step) try_board(step, scenario);
                const auto done = done_ += last - first;
                if (progress) progress(done, total_);
            }
        } catch (...) {
            end_ = 0;
            throw;
        }
    }

    [[nodiscard]] Verdict verdict() && { return {end_, std::move(failure_)}; }

private:
    void try_board(std::uint64_t step, Scenario& scenario) {
        const auto number = (step * shard_.count) + shard_.index - 1;
        boards_.fill(number, scenario);
        auto failure = probe_(scenario);
        if (!failure) return;
        const std::scoped_lock lock{mutex_};
        if (step >= end_) return;
        end_ = step;
        failure_ = std::move(failure);
        failure_->board = number;
    }

    const Boards& boards_;
    Shard shard_;
    const Probe& probe_;
    std::uint64_t total_;
    std::atomic<std::uint64_t> end_;
    std::atomic<std::uint64_t> next_ = 0;
    std::atomic<std::uint64_t> done_ = 0;
    std::mutex mutex_;
    std::optional<Failure> failure_;
};

void shrink_failure(Failure& failure, const Probe& probe) {
    // `shrink` ends on the last scenario that it was told fails, so that is the one kept here.
    static_cast<void>(shrink(failure.scenario, [&](Scenario smaller) {
        auto again = probe(smaller);
        if (!again || again->fault.broken != failure.fault.broken ||
            again->fault.custom_name != failure.fault.custom_name)
            return false;
        again->board = failure.board;
        failure = std::move(*again);
        return true;
    }));
}

}  // namespace

Verdict sweep_boards(const Boards& boards, const Sweep& sweep, const Probe& probe) {
    const auto [index, count] = sweep.shard;
    if (index < 1 || index > count)
        throw Error{fmt::format("there is no shard {} of {}; they count from 1", index, count)};
    Sweeper sweeper{boards, sweep.shard, probe};
    run_on_threads(thread_count(sweep.threads), [&] { sweeper.work(sweep.progress); }, [&] { sweeper.work({}); });
    auto verdict = std::move(sweeper).verdict();
    if (verdict.failure && verdict.failure->fault.broken != Invariant::protocol)
        shrink_failure(*verdict.failure, probe);
    return verdict;
}

}  // namespace yore::detail
