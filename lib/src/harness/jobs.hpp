#pragma once

#include <yore/harness/verify.hpp>

#include <mutex>

namespace yore::detail {

/// Does the job with that number, which is at that place in its shard. False if it failed.
using Job = std::function<bool(std::uint64_t number, std::uint64_t place)>;

/// How many of `count` jobs are in the shard. Throws `Error` if there is no such shard.
[[nodiscard]] std::uint64_t jobs_in(Shard shard, std::uint64_t count);

/// Does a shard of `count` numbered jobs, each thread with a `Job` of its own, and says how many came before the first
/// that failed. All of those have been done, on any number of threads.
[[nodiscard]] std::uint64_t run_jobs(std::uint64_t count, const Sweep& sweep, const std::function<Job()>& make_job);

/// What the failed job with the lowest number left. Any thread may offer one.
template <class T>
class FirstFailure {
public:
    void offer(std::uint64_t number, T failure) {
        const std::scoped_lock lock{mutex_};
        if (failure_ && number_ < number) return;
        number_ = number;
        failure_ = std::move(failure);
    }
    [[nodiscard]] std::optional<T> take() { return std::move(failure_); }

private:
    std::mutex mutex_;
    std::uint64_t number_ = 0;
    std::optional<T> failure_;
};

}  // namespace yore::detail
