#include "timeline/timeline_game.hpp"

#include "timeline/replay_record.hpp"
#include "types/system/log.hpp"

#include <algorithm>

namespace yore {
namespace {

/// A game's record outlasts the `Keep`, unless the game lets it go.
Keep keeping_record(Keep keep, const Schema& schema) {
    if (detail::keeps_all(keep)) return keep;
    for (const auto& declared : schema.declarations()) {
        if (declared.keep && declared.keep->only_global) keep.add_exception(*declared.variable, *declared.keep);
    }
    return keep;
}

/// A game's setup cannot be undone, even in a save that has no barrier to say so.
void bar_setup(detail::Line& line) {
    if (line.barrier < 1 && detail::is_set_up(line.world)) line.set_barrier(1);
}

}  // namespace

Timeline::Game::Game(detail::Line start, const TimelineOptions& options)
    : line{std::move(start)}, keep{keeping_record(options.keep, line.world.schema())} {
    if (options.autosave.every < 0) throw Error{"an autosave cannot come every negative number of turns"};
    bar_setup(line);
    prune();
}

void Timeline::Game::close_store() noexcept {
    try {
        if (saver) saver->flush(line);
    } catch (const std::exception& error) {
        detail::warn(error.what());
    }
    saver.reset();
    store.reset();
}

void Timeline::Game::prune() {
    try {
        detail::prune(detail::Access::own(line.world), keep, true);
        if (line.rests.size() > 1) line.forget_rests_before(detail::earliest_whole(line.world));
    } catch (const std::bad_alloc&) {
        return;  // The step stands, and the next one prunes for both.
    }
}

void Timeline::Game::announce(Commit::Cause cause, detail::Observers::Prepared& notice) {
    just_loaded = cause == Commit::Cause::load;
    if (notice.empty()) return;
    const InUse in_use{*this};
    observers.tell(notice, cause, line.world);
}

void Timeline::Game::replace(detail::Line other) {
    Keep other_keep = keeping_record(keep, other.world.schema());
    bar_setup(other);
    detail::prune(detail::Access::own(other.world), other_keep);
    auto notice = observers.prepare(other.world, -1);
    if (saver) saver->rewrite(other);
    line = std::move(other);
    keep = std::move(other_keep);
    announce(Commit::Cause::restore, notice);
}

bool Timeline::Game::go(Turn wanted, bool rollback) {
    const Turn start = line.world.turn();
    const Turn turn = std::max(wanted, line.barrier.value_or(0));
    if (turn == start || turn > line.tip || (turn < start && turn < detail::earliest_whole(line.world))) return false;
    auto notice = observers.prepare(line.world, std::min(start, turn));
    line.seek(turn);
    try {
        if (turn > start) notice = observers.prepare(line.world, start);
        if (saver) saver->moved(line);
    } catch (...) {
        line.seek(start);
        throw;
    }
    announce(rollback ? Commit::Cause::rollback : (turn < start ? Commit::Cause::undo : Commit::Cause::redo), notice);
    return true;
}

}  // namespace yore
