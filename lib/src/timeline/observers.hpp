#pragma once

#include <yore/timeline/timeline.hpp>

#include <deque>
#include <list>

namespace yore::detail {

/// Tells each observer of each commit in order, even of those that observers make.
class Observers {
public:
    /// One commit that has yet to be told.
    struct Notice {
        std::vector<const Variable*> variables;
        Commit::Cause cause{};
        std::optional<World> world;
        std::size_t first_observer = 0;
        std::size_t end_observer = 0;
    };
    /// A notice, or none if nobody listens. It is made before a change is final, so that telling cannot fail.
    using Prepared = std::list<Notice>;

    void add(std::function<void(const Commit&)> observer) { observers_.push_back(std::move(observer)); }

    /// Of the variables with a change after that turn, or of them all for -1.
    [[nodiscard]] Prepared prepare(const World& world, Turn since) const {
        return observers_.empty() ? Prepared{} : notice_of(world, since);
    }
    /// Of all variables, and only for the observer that was added last.
    [[nodiscard]] Prepared prepare_for_newest(const World& world) const;

    /// Inside an observer, it waits until all have heard the commits before it. What one throws is logged.
    void tell(Prepared& notice, Commit::Cause cause, const World& world);

    /// Nobody hears any more, as when an observer has closed the timeline that the others would use.
    void stop() { stopped_ = true; }
    [[nodiscard]] bool stopped() const { return stopped_; }

private:
    [[nodiscard]] Prepared notice_of(const World& world, Turn since) const;

    std::deque<std::function<void(const Commit&)>> observers_;  // A deque, so that an observer may add another.
    std::list<Notice> waiting_;                                 ///< The first is being told.
    bool stopped_ = false;
};

}  // namespace yore::detail
