#include "harness/jobs.hpp"

#include "harness/threads.hpp"
#include "types/memory/thread_blocks.hpp"

#include <yore/types/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

namespace yore::detail {
namespace {

/// Threads take batches of jobs in order, and finish those before a failure, so the first one is always found.
class JobQueue {
public:
    JobQueue(std::uint64_t total, Shard shard) : shard_{shard}, total_{total}, end_{total} {}

    void work(const std::function<Job()>& make_job, const decltype(Sweep::progress)& progress) {
        const auto batch = std::clamp<std::uint64_t>(total_ / 1000, 1, 4096);
        const ThreadBlocks blocks;
        try {
            const Job job = make_job();
            for (auto first = next_.fetch_add(batch); first < end_; first = next_.fetch_add(batch)) {
                const auto last = std::min(first + batch, total_);
                for (auto place = first; place < last && place < end_; ++place) {
                    if (!job((place * shard_.count) + shard_.index - 1, place)) end_at(place);
                }
                const auto done = done_ += last - first;
                if (progress && done < total_) progress(done, total_);
            }
        } catch (...) {
            end_ = 0;
            throw;
        }
    }

    [[nodiscard]] std::uint64_t end() const { return end_; }

private:
    void end_at(std::uint64_t place) {
        for (auto known = end_.load(); place < known && !end_.compare_exchange_weak(known, place);) {
        }
    }

    Shard shard_;
    std::uint64_t total_;
    std::atomic<std::uint64_t> end_;
    std::atomic<std::uint64_t> next_ = 0;
    std::atomic<std::uint64_t> done_ = 0;
};

}  // namespace

std::uint64_t jobs_in(Shard shard, std::uint64_t count) {
    if (shard.index < 1 || shard.index > shard.count)
        throw Error{fmt::format("there is no shard {} of {}; they count from 1", shard.index, shard.count)};
    return (count / shard.count) + (shard.index <= count % shard.count ? 1 : 0);
}

std::uint64_t run_jobs(std::uint64_t count, const Sweep& sweep, const std::function<Job()>& make_job) {
    const auto total = jobs_in(sweep.shard, count);
    JobQueue queue{total, sweep.shard};
    run_on_threads(
        static_cast<std::size_t>(std::min<std::uint64_t>(thread_count(sweep.threads), total)),
        [&] { queue.work(make_job, sweep.progress); }, [&] { queue.work(make_job, {}); });
    if (sweep.progress && queue.end() == total) sweep.progress(total, total);
    return queue.end();
}

}  // namespace yore::detail
