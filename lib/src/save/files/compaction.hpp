#pragma once

#include "save/files/journal.hpp"
#include "save/payload/payload.hpp"

#include <chrono>
#include <deque>
#include <future>

namespace yore::detail {

/// What decides how a store is compacted. Only tests change it.
struct CompactionLimits {
    /// A store whose payloads come to no more than this is rewritten within the step, which starts no thread.
    std::uint64_t inline_bytes = 512U << 10U;
    /// Unless its disk takes longer than this to sync.
    std::chrono::milliseconds inline_sync_time{10};
    /// The most that a step would rather write itself than hand to another thread.
    std::uint64_t catch_up_bytes = 256U << 10U;
    /// If false, background work is done at once, and noticed when a thread's would be.
    bool use_threads = true;
};

[[nodiscard]] CompactionLimits& compaction_limits();

/// A store's replacement, made on another thread while commits go on. It holds a snapshot, and then the payloads
/// committed since. That thread never calls the store: it encodes and, for a `FileStore`, writes the next file.
class Compaction {
public:
    /// `store` must outlive it. It waits for its thread once `most_behind` bytes have been added.
    Compaction(Store& store, const TimelineState& timeline, std::uint64_t most_behind);
    Compaction(const Compaction&) = delete;
    Compaction& operator=(const Compaction&) = delete;
    /// Waits for its thread.
    ~Compaction();

    /// Call one of these two, once. This takes a timeline with no turns ahead, and costs O(rest points).
    void start(const TimelineState& timeline);
    /// This does the work here and now, and returns the writer of the payloads that follow.
    PayloadWriter run(const TimelineState& timeline);

    /// A payload that was committed after the snapshot. The first must start with `forget_names`.
    void add(std::string_view payload);
    /// Moves the work on, and says whether `finish` would be quick. Throws what the thread threw.
    [[nodiscard]] bool is_ready();
    /// Replaces the store's contents. With `is_same_game`, a follower of the old file need not read the snapshot.
    void finish(bool is_same_game);

    /// Once it is ready: how far back the cursor can go in the snapshot, and the size of all payloads.
    [[nodiscard]] Turn earliest() const { return earliest_; }
    [[nodiscard]] std::uint64_t payload_bytes() const { return snapshot_bytes_ + added_bytes_; }

private:
    void take(std::string_view payload);

    Store& store_;
    Journal* journal_;
    std::string name_;
    SaveHeader header_;
    std::uint64_t most_behind_;
    /// Added and not yet handed over, in pieces so that none is ever copied to grow.
    std::deque<std::string> backlog_;
    std::uint64_t backlog_bytes_ = 0;
    std::uint64_t added_bytes_ = 0;
    int rounds_ = 0;
    std::future<void> job_;

    // These are the thread's while there is a job.
    NextJournal next_;
    Out payload_;  ///< For a store with no journal.
    Turn earliest_ = 0;
    std::uint64_t snapshot_bytes_ = 0;
};

}  // namespace yore::detail
