#pragma once

#include "timeline/autosaver.hpp"
#include "timeline/observers.hpp"

namespace yore {

/// All that a timeline holds. It outlives a timeline that is closed in its own step or observer, until that call ends.
struct Timeline::Game {
    detail::TimelineState timeline;
    Keep keep;
    std::shared_ptr<Store> store;
    std::optional<detail::Autosaver> saver;
    detail::Observers observers;
    bool just_loaded = false;
    int users = 1;  ///< Its timeline, and each `InUse`.

    /// Held across any call to a game's own code.
    class InUse {
    public:
        explicit InUse(Game& game) noexcept : game_{game} { ++game_.users; }
        InUse(const InUse&) = delete;
        InUse& operator=(const InUse&) = delete;
        ~InUse() { game_.release(); }

    private:
        Game& game_;
    };

    Game(detail::TimelineState start, const TimelineOptions& options);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game() { close_store(); }

    void release() noexcept {
        if (--users == 0) delete this;
    }
    /// Writes what is not yet saved, logs a failure to, and lets go of the store.
    void close_store() noexcept;

    /// Saves a change to the timeline, or takes it back.
    template <class Save, class TakeBack>
    void saving(Save save, TakeBack take_back) {
        try {
            if (saver) save(*saver);
        } catch (...) {
            take_back();
            throw;
        }
    }

    void prune();

    /// An observer may close the timeline, so after these four only an `InUse` keeps this alive.
    void announce(Commit::Cause cause, detail::Observers::Prepared& notice);
    /// Saves and announces the turn that the world has just made, or takes it back and throws.
    void finish_step();
    /// Saves another timeline in place of this one, and plays on from it.
    void replace(detail::TimelineState other);
    /// True if the cursor moved.
    bool go(Turn wanted, bool rollback = false);
};

}  // namespace yore
