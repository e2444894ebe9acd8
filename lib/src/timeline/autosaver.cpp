#include "timeline/autosaver.hpp"

#include "types/system/log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace yore::detail {
namespace {

/// A store is written afresh at this multiple of its last fresh size, so each byte appended pays a fixed share.
constexpr std::uint64_t growth = 3;
/// Or a tiny save would be rewritten, and synced, every few turns.
constexpr std::uint64_t slack = 32U << 10U;
/// Steps wait for a compaction only once they have run this far ahead of it, and then some multiple of the save.
constexpr std::uint64_t least_lead = 64U << 20U;

/// A schema's Keep is applied as the timeline is written, at a cost that follows the past in memory, not the save's
/// size.
bool prunes_a_long_past(const World& world) {
    constexpr Turn long_past = 1000;
    return world.turn() > long_past && std::ranges::any_of(world.schema().declarations(), [](const Declaration& each) {
               return each.keep && each.keep->mode != Keep::Mode::all;
           });
}

bool is_trimmed(const TimelineState& timeline) { return Access::state(timeline.world).origin == Origin::trimmed_save; }

}  // namespace

Autosaver::Autosaver(std::shared_ptr<Store> store, Autosave pace) : store_{std::move(store)}, pace_{pace} {}

void Autosaver::loaded(const TimelineState& timeline, bool is_as_saved) try {
    loaded_as_saved_ = is_as_saved;
    compaction_ = std::make_unique<Compaction>(*store_, timeline, 0);
    writer_ = compaction_->run(timeline);
    earliest_ = compaction_->earliest();
    compact_at_ = (growth * store_->size()) + slack;
} catch (const std::exception&) {
    compaction_.reset();  // The first write meets the same failure, and is the one to report it.
}

void Autosaver::stepped(const TimelineState& timeline) {
    record(timeline, When::in_time, [&](PayloadWriter& writer) { writer.turn(timeline.world); });
}

void Autosaver::moved(const TimelineState& timeline) {
    if (timeline.world.turn() < earliest_) writer_.reset();
    lowest_seek_ = std::min(lowest_seek_, timeline.world.turn());
    record(timeline, When::in_time, [&](PayloadWriter& writer) { writer.mark(Entry::seek, timeline.world.turn()); });
}

void Autosaver::rested(const TimelineState& timeline) {
    record(timeline, When::now, [&](PayloadWriter& writer) { writer.mark(Entry::rest, timeline.world.turn()); });
}

void Autosaver::barred(const TimelineState& timeline) {
    record(timeline, When::durably, [&](PayloadWriter& writer) { writer.mark(Entry::barrier, timeline.world.turn()); });
}

void Autosaver::flush(const TimelineState& timeline) {
    if (!unsaved_) {
        if (process_ != process_id()) return;  // A forked child that has saved nothing has nothing to flush.
        Journal* const journal = Journal::of(*store_);
        if (untouched_ && (journal == nullptr || journal->is_intact())) return;
        if (untouched_) writer_.reset();
    }
    record(timeline, When::durably, [](PayloadWriter&) {});
}

void Autosaver::rewrite(const TimelineState& timeline) {
    compaction_.reset();
    writer_.reset();
    unsaved_ = true;
    trimmed_ = is_trimmed(timeline);
    PayloadWriter writer{store_->name()};
    const Turn earliest = writer.timeline(timeline);
    store_->replace(header_of(timeline.world), writer.out.view());
    start_over(earliest, writer.out.size());
    writer.out = {};
    writer_ = std::move(writer);
    note_saved();
}

void Autosaver::note_saved() {
    unsaved_ = false;
    waiting_ = 0;
    process_ = process_id();
}

void Autosaver::start_over(Turn earliest, std::uint64_t payload_bytes) {
    untouched_ = false;
    earliest_ = earliest;
    payload_bytes_ = payload_bytes;
    compact_at_ = (growth * store_->size()) + slack;
}

void Autosaver::record(const TimelineState& timeline, When when, Callback<void(PayloadWriter&)> write) try {
    unsaved_ = true;
    if (is_trimmed(timeline) && !trimmed_) store_->keep_copy(fmt::format("v{}", timeline.world.schema().version()));
    trimmed_ = is_trimmed(timeline);
    if (writer_ && !writer_->can_follow(timeline.world)) writer_.reset();
    if (writer_) {
        write(*writer_);
        // Between rest points, what waits in memory must not grow without end.
        if (pace_.every == 0 && writer_->out.size() > compact_at_) writer_.reset();
    } else if (when == When::in_time && pace_.every != 1) {
        // Nothing is written yet, but a value that can never be saved must fail its own step, not a later one.
        PayloadWriter trial{store_->name()};
        write(trial);
    }
    if (when == When::in_time && (pace_.every == 0 || ++waiting_ < pace_.every)) return;
    if (!writer_ || !append(when)) return rewrite(timeline);
    note_saved();
    compact(timeline);
} catch (...) {
    writer_.reset();
    throw;
}

bool Autosaver::compacts_quickly(const World& world) const {
    const Journal* const journal = Journal::of(*store_);
    return payload_bytes_ <= compaction_limits().inline_bytes && !prunes_a_long_past(world) &&
           (journal == nullptr || journal->sync_time() <= compaction_limits().inline_sync_time);
}

bool Autosaver::append(When when) try {
    try {
        if (untouched_) finish_compaction();
    } catch (const SaveFailed&) {
        return false;
    }
    const auto payload = writer_->out.view();
    if (payload.empty()) {
        store_->flush();
    } else {
        when == When::durably ? store_->commit_durably(payload) : store_->commit(payload);
    }
    payload_bytes_ += payload.size();
    return true;
} catch (const FileChanged&) {
    return false;
}

void Autosaver::start_compaction(const TimelineState& timeline) {
    // Only a timeline with no turns ahead can be copied at once. The next step brings one, but undo and redo may never
    // end.
    const bool has_turns_ahead = timeline.tip != timeline.world.turn();
    const bool here = compacts_quickly(timeline.world) || (has_turns_ahead && store_->size() > 2 * compact_at_);
    if (!here && has_turns_ahead) return;
    compaction_ = std::make_unique<Compaction>(*store_, timeline, least_lead + (growth * payload_bytes_));
    if (here) {
        auto writer = compaction_->run(timeline);
        finish_compaction();
        writer_ = std::move(writer);
    } else {
        compaction_->start(timeline);
        lowest_seek_ = timeline.world.turn();
        writer_->forget_names();  // What follows can then be read after either the old payloads or the snapshot.
    }
}

void Autosaver::finish_compaction() {
    const auto done = std::move(compaction_);
    done->finish(/*is_same_game=*/!untouched_ || loaded_as_saved_);
    start_over(done->earliest(), done->payload_bytes());
}

/// Follows a commit that has succeeded, which nothing here may make look failed.
void Autosaver::compact(const TimelineState& timeline) noexcept {
    try {
        if (compaction_) compaction_->add(writer_->out.view());
        writer_->out.clear();
        if (compaction_) {
            if (!compaction_->is_ready()) return;
            lowest_seek_ < compaction_->earliest() ? compaction_.reset() : finish_compaction();
        } else if (store_->size() > compact_at_) {
            start_compaction(timeline);
        }
    } catch (const std::exception& error) {
        postpone_compaction(error.what());
    } catch (...) {
        postpone_compaction("something that is no std::exception was thrown");
    }
}

void Autosaver::postpone_compaction(const char* cause) noexcept {
    compaction_.reset();
    writer_->out.clear();
    // A journal's old file stands. Any other store may now refuse commits.
    if (Journal::of(*store_) == nullptr) writer_.reset();
    compact_at_ += compact_at_ / 2;
    std::array<char, 1000> message{};  // Memory may be what ran out.
    auto* const end =
        fmt::format_to_n(message.data(), message.size(), "the autosave grows until it can be compacted: {}", cause).out;
    warn({message.data(), end});
}

}  // namespace yore::detail
