#include "timeline/timeline_game.hpp"

#include "timeline/replay_record.hpp"
#include "types/system/log.hpp"

#include <algorithm>

namespace yore {
namespace {

/// A game's setup cannot be undone, even in a save that has no barrier to say so.
void bar_setup(detail::TimelineState& timeline) {
    if (timeline.barrier < 1 && detail::is_set_up(timeline.world)) timeline.set_barrier(1);
}

}  // namespace

Keep detail::keeping_record(Keep keep, const Schema& schema) {
    if (keeps_all(keep)) return keep;
    for (const auto& declared : schema.declarations()) {
        if (declared.keep && declared.keep->only_global) keep.add_exception(*declared.variable, *declared.keep);
    }
    return keep;
}

Timeline::Game::Game(detail::TimelineState start, const TimelineOptions& options)
    : timeline{std::move(start)}, keep{detail::keeping_record(options.keep, timeline.world.schema())} {
    if (options.autosave.every < 0) throw Error{"an autosave cannot come every negative number of turns"};
    bar_setup(timeline);
    prune();
}

void Timeline::Game::close_store() noexcept {
    try {
        if (saver) saver->flush(timeline);
    } catch (const std::exception& error) {
        detail::warn(error.what());
    }
    saver.reset();
    store.reset();
}

void Timeline::Game::prune() {
    try {
        detail::prune(detail::Access::own(timeline.world), keep, true);
        if (timeline.rests.size() > 1) timeline.forget_rests_before(detail::earliest_whole(timeline.world));
    } catch (const std::bad_alloc&) {
        return;  // The step stands, and the next one prunes for both.
    }
}

void Timeline::Game::announce(Commit::Cause cause, detail::Observers::Prepared& notice) {
    just_loaded = cause == Commit::Cause::load;
    if (notice.empty()) return;
    const InUse in_use{*this};
    observers.tell(notice, cause, timeline.world);
}

void Timeline::Game::replace(detail::TimelineState other) {
    Keep other_keep = detail::keeping_record(keep, other.world.schema());
    bar_setup(other);
    detail::prune(detail::Access::own(other.world), other_keep);
    auto notice = observers.prepare(other.world, -1);
    if (saver) saver->rewrite(other);
    timeline = std::move(other);
    keep = std::move(other_keep);
    announce(Commit::Cause::restore, notice);
}

bool Timeline::Game::go(Turn wanted, bool rollback) {
    const Turn start = timeline.world.turn();
    const Turn turn = std::max(wanted, timeline.barrier.value_or(0));
    if (turn == start || turn > timeline.tip || (turn < start && turn < detail::earliest_whole(timeline.world)))
        return false;
    auto notice = observers.prepare(timeline.world, std::min(start, turn));
    timeline.seek(turn);
    try {
        if (turn > start) notice = observers.prepare(timeline.world, start);
        if (saver) saver->moved(timeline);
    } catch (...) {
        timeline.seek(start);
        throw;
    }
    announce(rollback ? Commit::Cause::rollback : (turn < start ? Commit::Cause::undo : Commit::Cause::redo), notice);
    return true;
}

}  // namespace yore
