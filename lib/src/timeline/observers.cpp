#include "timeline/observers.hpp"

#include "types/system/log.hpp"
#include "world/access.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace yore {
namespace detail {
namespace {

void call_observer(const std::function<void(const Commit&)>& observer, const Commit& commit) {
    const auto report = [&](std::string_view what) {
        warn(fmt::format("an observer threw at turn {}, and the change stands: {}", commit.world.turn(), what));
    };
    try {
        observer(commit);
    } catch (const std::exception& error) {
        report(printable(error.what()));
    } catch (...) {
        report("it was no std::exception");
    }
}

}  // namespace

Observers::Prepared Observers::notice_of(const World& world, Turn since) const {
    const State& state = Access::state(world);
    const auto columns = user_columns_by_name(since < 0 ? state.all_columns() : state.changed_after(since));
    Prepared notice(1);
    notice.front().variables.resize(columns.size());
    std::ranges::transform(columns, notice.front().variables.begin(), &Column::variable);
    notice.front().end_observer = observers_.size();
    return notice;
}

Observers::Prepared Observers::prepare_for_newest(const World& world) const {
    Prepared notice = notice_of(world, -1);
    notice.front().first_observer = observers_.size() - 1;
    return notice;
}

void Observers::tell(Prepared& notice, Commit::Cause cause, const World& world) {
    notice.front().cause = cause;
    notice.front().world = world;
    waiting_.splice(waiting_.end(), notice);
    if (waiting_.size() > 1) return;
    for (; !waiting_.empty(); waiting_.pop_front()) {
        Notice& next = waiting_.front();
        const Commit commit{next.cause, *std::move(next.world), std::move(next.variables)};
        for (auto i = next.first_observer; i < next.end_observer && !stopped_; ++i) {
            try {
                call_observer(observers_[i], commit);
            } catch (...) {
                continue;  // Even the log failed, and the others must still hear.
            }
        }
    }
}

}  // namespace detail

std::vector<std::string> Commit::names() const {
    std::vector<std::string> all(variables.size());
    std::ranges::transform(variables, all.begin(), &detail::Variable::name);
    return all;
}

bool Commit::changed(const detail::Variable& variable) const {
    return cause == Cause::restore || std::ranges::count(variables, &variable) > 0;
}

}  // namespace yore
