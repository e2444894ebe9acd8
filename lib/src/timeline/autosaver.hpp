#pragma once

#include "save/files/compaction.hpp"
#include "types/system/process.hpp"

#include <yore/timeline/timeline.hpp>

namespace yore::detail {

/// Keeps a store in step with a timeline. It appends what happened, and writes the whole timeline afresh when the store
/// has grown, has failed, or cannot follow. Each call comes after the timeline has changed.
class Autosaver {
public:
    Autosaver(std::shared_ptr<Store> store, Autosave pace);

    /// The store holds this timeline, perhaps in other types or an older format, so the first write must replace it.
    /// This makes that replacement ready, and leaves the store as it is. For `is_as_saved`, see `LoadedTimeline`.
    void loaded(const TimelineState& timeline, bool is_as_saved);
    void stepped(const TimelineState& timeline);
    void moved(const TimelineState& timeline);
    void rested(const TimelineState& timeline);
    void barred(const TimelineState& timeline);
    /// Writes all of it, durably.
    void rewrite(const TimelineState& timeline);
    void flush(const TimelineState& timeline);

private:
    enum class When : std::uint8_t { in_time, now, durably };

    void record(const TimelineState& timeline, When when, Callback<void(PayloadWriter&)> write);
    [[nodiscard]] bool compacts_quickly(const World& world) const;
    /// False if only a rewrite will do.
    [[nodiscard]] bool append(When when);
    void compact(const TimelineState& timeline) noexcept;
    void start_compaction(const TimelineState& timeline);
    void finish_compaction();
    void postpone_compaction(const char* cause) noexcept;
    void note_saved();
    void start_over(Turn earliest, std::uint64_t payload_bytes);

    std::shared_ptr<Store> store_;
    Autosave pace_;
    std::uint64_t process_ = process_id();  ///< The one that last wrote.
    /// Holds what is not yet written. Absent while the store cannot be appended to.
    std::optional<PayloadWriter> writer_;
    std::unique_ptr<Compaction> compaction_;
    bool untouched_ = true;  ///< The store is as it was loaded.
    bool loaded_as_saved_ = false;
    bool unsaved_ = false;
    /// The timeline has lost something of the original save, which is set aside. A variable's first use may cause that.
    bool trimmed_ = false;
    int waiting_ = 0;
    Turn earliest_ = 0;     ///< The file's own cursor can go back no further: a schema's Keep may have pruned it.
    Turn lowest_seek_ = 0;  ///< Since the compaction's snapshot.
    std::uint64_t payload_bytes_ = 0;
    std::uint64_t compact_at_ = 0;
};

}  // namespace yore::detail
