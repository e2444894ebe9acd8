#include "timeline/autosaver.hpp"

namespace yore::detail {
namespace {

/// A store is written afresh at this multiple of its last fresh size, so each byte appended pays a fixed share.
constexpr std::uint64_t growth = 3;
/// Or a tiny save would be rewritten, and synced, every few turns.
constexpr std::uint64_t slack = 32U << 10U;

}  // namespace

Autosaver::Autosaver(std::shared_ptr<Store> store, Autosave pace) : store_{std::move(store)}, pace_{pace} {}

void Autosaver::stepped(const Line& line) {
    record(line, When::in_time, [&](PayloadWriter& writer) { writer.turn(line.world); });
}

void Autosaver::moved(const Line& line) {
    if (line.world.turn() < earliest_) writer_.reset();
    record(line, When::in_time, [&](PayloadWriter& writer) { writer.mark(Entry::seek, line.world.turn()); });
}

void Autosaver::rested(const Line& line) {
    record(line, When::now, [&](PayloadWriter& writer) { writer.mark(Entry::rest, line.world.turn()); });
}

void Autosaver::barred(const Line& line) {
    record(line, When::durably, [&](PayloadWriter& writer) { writer.mark(Entry::barrier, line.world.turn()); });
}

void Autosaver::flush(const Line& line) {
    if (unsaved_ || writer_) record(line, When::durably, [](PayloadWriter&) {});
}

void Autosaver::rewrite(const Line& line) {
    writer_.reset();
    unsaved_ = true;
    PayloadWriter writer{store_->name()};
    earliest_ = writer.line(line);
    store_->replace(header_of(line.world), writer.out.view());
    writer.out = {};
    writer_ = std::move(writer);
    compact_at_ = (growth * store_->size()) + slack;
    unsaved_ = false;
    waiting_ = 0;
}

void Autosaver::record(const Line& line, When when, Callback<void(PayloadWriter&)> write) try {
    unsaved_ = true;
    if (writer_) {
        write(*writer_);
        if (store_->size() + writer_->out.size() > compact_at_) writer_.reset();
    } else if (when == When::in_time && pace_.every != 1) {
        // Nothing is written yet, but a value that can never be saved must fail its own step, not a later one.
        PayloadWriter trial{store_->name()};
        write(trial);
    }
    if (when == When::in_time && (pace_.every == 0 || ++waiting_ < pace_.every)) return;
    if (!writer_) return rewrite(line);
    const auto payload = writer_->out.view();
    if (payload.empty()) {
        store_->flush();
    } else {
        when == When::durably ? store_->commit_durably(payload) : store_->commit(payload);
    }
    writer_->out.clear();
    unsaved_ = false;
    waiting_ = 0;
} catch (...) {
    writer_.reset();
    throw;
}

}  // namespace yore::detail
