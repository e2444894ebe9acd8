#pragma once

#include <yore/world/draft.hpp>

namespace yore::detail {

/// Runs one member of a group on that draft.
using RunMember = Callback<void(std::size_t, Draft&)>;

/// Runs `size` members as if at once, and joins their writes in `next`.
void run_together(Draft& next, std::size_t size, RunMember run_member);

/// While one lives, every `Schedule` on its thread reports to it. They nest, and only the newest hears.
class ScheduleHook {
public:
    ScheduleHook();
    ScheduleHook(const ScheduleHook&) = delete;
    ScheduleHook& operator=(const ScheduleHook&) = delete;
    virtual ~ScheduleHook();

    /// In place of `run_together`.
    virtual void run_group(Draft& next, std::size_t size, RunMember run_member) = 0;
    /// A system is throwing, and `next` still has its cause.
    virtual void system_threw(const Draft& /*next*/) {}

private:
    ScheduleHook* outer_;
};

}  // namespace yore::detail
