#include "save/files/compaction.hpp"

#include "types/system/process.hpp"

#include <chrono>
#include <functional>
#include <system_error>
#include <utility>

namespace yore::detail {
namespace {

constexpr std::size_t backlog_piece = 64U << 10U;
/// Each round writes what was added during the last, and so is shorter, until it is as short as a sync.
constexpr int most_catch_up_rounds = 4;
/// Freeing the blocks and cached pages of a larger file takes milliseconds.
constexpr std::uint64_t largest_closed_inline = 4U << 20U;

/// What `work` holds is freed on that thread too. With no thread to be had, it runs at once.
std::future<void> in_background(std::function<void()> work) {
    const auto job = std::make_shared<std::pair<std::function<void()>, std::promise<void>>>();
    job->first = std::move(work);
    auto result = job->second.get_future();
    const auto run = [job] {
        try {
            std::exchange(job->first, nullptr)();
            job->second.set_value();
        } catch (...) {
            job->second.set_exception(std::current_exception());
        }
    };
    try {
        compaction_limits().use_threads ? start_thread(run) : run();
    } catch (const std::system_error&) {
        run();
    }
    return result;
}

}  // namespace

CompactionLimits& compaction_limits() {
    static CompactionLimits limits;
    return limits;
}

Compaction::Compaction(Store& store, const TimelineState& timeline, std::uint64_t most_behind)
    : store_{store},
      journal_{Journal::of(store)},
      name_{store.name()},
      header_{header_of(timeline.world)},
      most_behind_{most_behind} {
    if (journal_ != nullptr) next_ = journal_->start_replacing(header_);
}

Compaction::~Compaction() {
    if (job_.valid()) job_.wait();
}

PayloadWriter Compaction::run(const TimelineState& timeline) {
    PayloadWriter writer{name_};
    earliest_ = writer.timeline(timeline);
    auto payload = std::exchange(writer.out, {});
    snapshot_bytes_ = payload.size();
    if (journal_ != nullptr) {
        next_.add(payload.view());
        next_.sync();
        writer.forget_names();  // A follower skips the snapshot.
    } else {
        payload_ = std::move(payload);
    }
    return writer;
}

void Compaction::start(const TimelineState& timeline) {
    auto snapshot = std::make_shared<TimelineState>(
        TimelineState{.world = timeline.world, .rests = timeline.rests, .barrier = timeline.barrier});
    job_ = in_background([this, held = std::move(snapshot)] { run(*held); });
}

void Compaction::add(std::string_view payload) {
    if (payload.empty()) return;
    if (backlog_.empty() || backlog_.back().size() + payload.size() > backlog_piece) backlog_.emplace_back();
    backlog_.back() += payload;
    backlog_bytes_ += payload.size();
    added_bytes_ += payload.size();
}

bool Compaction::is_ready() {
    if (job_.valid()) {
        if (added_bytes_ < most_behind_ && job_.wait_for(std::chrono::seconds{0}) != std::future_status::ready)
            return false;
        job_.get();
    }
    if (backlog_bytes_ <= compaction_limits().catch_up_bytes || rounds_++ == most_catch_up_rounds) return true;
    backlog_bytes_ = 0;
    job_ = in_background([this, pieces = std::exchange(backlog_, {})] {
        for (const auto& piece : pieces) take(piece);
        if (journal_ != nullptr) next_.sync();
    });
    return false;
}

void Compaction::take(std::string_view payload) { journal_ != nullptr ? next_.add(payload) : payload_.raw(payload); }

void Compaction::finish(bool is_same_game) {
    for (const auto& piece : backlog_) take(piece);
    if (journal_ == nullptr) return store_.replace(header_, payload_.view());
    const bool is_large = store_.size() > largest_closed_inline;
    if (is_same_game) journal_->hand_over(next_);
    auto old = journal_->finish_replacing(next_);
    try {
        if (is_large) in_background([file = std::shared_ptr{std::move(old)}] {});
    } catch (const std::bad_alloc&) {
        return;  // It has been closed here instead.
    }
}

}  // namespace yore::detail
