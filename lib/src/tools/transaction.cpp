#include "timeline/timeline_game.hpp"
#include "tools/tool_access.hpp"
#include "types/system/log.hpp"
#include "world/open_step.hpp"

#include <yore/tools/transaction.hpp>

namespace yore {

struct Transaction::Parts {
    using InUse = std::unique_ptr<Timeline::Game::InUse>;

    Parts(World& world, Timeline::Game* timeline)
        : game{timeline},
          in_use{timeline != nullptr ? std::make_unique<Timeline::Game::InUse>(*timeline) : nullptr},
          step{world, 1} {}

    Timeline::Game* game;  ///< Null for a step on a world.
    InUse in_use;
    detail::Access::OpenStep step;
    bool open = true;

    /// Runs what ends the step, and leaves the draft disabled even if that throws.
    template <class Action>
    auto end(Action action) {
        struct Disable {
            detail::Access::OpenStep& ended;
            ~Disable() { ended.disable_draft(); }
        };
        open = false;
        const Disable disable{step};
        return action();
    }
};

Transaction::Transaction(World& world) : parts_{std::make_unique<Parts>(world, nullptr)} {}

Transaction::Transaction(Timeline& timeline)
    : parts_{std::make_unique<Parts>(timeline.game().timeline.world, &timeline.game())} {}

Transaction::~Transaction() {
    try {
        abandon();
    } catch (const std::exception& error) {
        detail::warn(error.what());
    }
}

bool Transaction::is_open() const noexcept { return parts_->open; }

Draft& Transaction::draft() { return parts_->step.draft(); }

bool Transaction::commit() {
    if (!is_open()) throw StaleHandle{"this transaction has ended; begin another"};
    static_cast<void>(draft().turn());  // Throws inside `update_all`, which has the state.
    // An observer may destroy this object, so what is needed after the step is taken out of it.
    Timeline::Game* const game = parts_->game;
    const Parts::InUse in_use = std::move(parts_->in_use);
    if (!parts_->end([&] { return parts_->step.commit(); })) return false;
    if (game != nullptr) game->finish_step();
    return true;
}

void Transaction::abandon() {
    if (!is_open()) return;
    static_cast<void>(draft().turn());
    const Parts::InUse in_use = std::move(parts_->in_use);
    parts_->end([&] { parts_->step.take_back(); });
}

DraftHandle::DraftHandle(Draft& draft) : token_{detail::Access::ForTools::token(draft)} {}

Draft& DraftHandle::operator*() const {
    if (is_stale()) throw StaleHandle{"this draft belongs to a step that has ended; use the draft of a new step"};
    return *token_->draft;
}

DraftHandle::Cause DraftHandle::cause() const {
    const detail::Cause& cause = detail::Access::cause(**this);
    return {std::string{detail::text_of(cause.shared())}, cause.by()};
}

}  // namespace yore
