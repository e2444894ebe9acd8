#pragma once

#include "save/payload/payload.hpp"

#include <yore/timeline/timeline.hpp>

namespace yore::detail {

/// Keeps a store in step with a line. It appends what happened, and writes the whole line afresh when the store
/// has grown, has failed, or cannot follow. Each call comes after the line has changed.
class Autosaver {
public:
    Autosaver(std::shared_ptr<Store> store, Autosave pace);

    void stepped(const Line& line);
    void moved(const Line& line);
    void rested(const Line& line);
    void barred(const Line& line);
    /// Writes all of it, durably.
    void rewrite(const Line& line);
    void flush(const Line& line);

private:
    enum class When : std::uint8_t { in_time, now, durably };

    void record(const Line& line, When when, Callback<void(PayloadWriter&)> write);

    std::shared_ptr<Store> store_;
    Autosave pace_;
    /// Holds what is not yet written. Absent while the store cannot be appended to.
    std::optional<PayloadWriter> writer_;
    bool unsaved_ = false;
    int waiting_ = 0;
    Turn earliest_ = 0;  ///< The file's own cursor can go back no further: a schema's Keep may have pruned it.
    std::uint64_t compact_at_ = 0;
};

}  // namespace yore::detail
