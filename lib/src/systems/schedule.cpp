#include "systems/schedule_hook.hpp"
#include "world/join.hpp"
#include "world/links/links.hpp"

#include <yore/systems/schedule.hpp>
#include <yore/types/text.hpp>
#include <yore/world/diff.hpp>

#include <exception>
#include <sstream>

namespace yore {
namespace {

using detail::Access;

constinit thread_local detail::ScheduleHook* schedule_hook = nullptr;

template <class Kind>
[[noreturn]] void throw_named(std::string_view system, std::string_view problem) {
    std::throw_with_nested(Kind{"system " + quote(system) + ": " + std::string{problem}});
}

/// Errors about a world keep their type, so that scheduling a function does not alter what its caller catches.
template <class... Kinds>
[[noreturn]] void rethrow_named(std::string_view system, const std::exception& error) {
    ((dynamic_cast<const Kinds*>(&error) != nullptr ? throw_named<Kinds>(system, error.what()) : void()), ...);
    throw_named<SystemFailed>(system, printable(error.what()));
}

void run_named(std::string_view name, const std::function<void(Draft&)>& system, Draft& next) {
    next.because(name);
    try {
        system(next);
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        if (schedule_hook != nullptr) schedule_hook->system_threw(next);
        rethrow_named<MissingVar, NoSuchEntity, Pruned, SchemaViolation, Conflict, NotDeterministic>(name, error);
    } catch (...) {
        if (schedule_hook != nullptr) schedule_hook->system_threw(next);
        throw_named<SystemFailed>(name, "it threw something that is no std::exception");
    }
}

std::string how_runs_differ(const Draft& first, const Draft& second) {
    if (first.cancelled() != second.cancelled()) return "only one cancelled the step";
    for (const Difference& difference : diff(first, second)) {
        if (!is_hashed(Access::state(first), difference)) continue;
        std::ostringstream text;
        text << difference;
        return text.str();
    }
    return "they drew or spawned a different number of times";
}

void run_twice(std::string_view name, const std::function<void(Draft&)>& system, Draft& next) {
    Draft trial = Access::fork(next, next);
    Access::throws(trial) = Access::throws(next);
    run_named(name, system, trial);
    run_named(name, system, next);
    if (trial.cancelled() == next.cancelled() && (next.cancelled() || trial.hash() == next.hash())) return;
    throw NotDeterministic{"system " + quote(name) + " is not deterministic: of two runs from one state, " +
                           how_runs_differ(trial, next) + "; keep its state in the world, and draw from rng()"};
}

}  // namespace

detail::ScheduleHook::ScheduleHook() : outer_{std::exchange(schedule_hook, this)} {}

detail::ScheduleHook::~ScheduleHook() { schedule_hook = outer_; }

void detail::run_together(Draft& next, std::size_t size, RunMember run_member) {
    if (Access::state(next).events_split) gather_events(Access::own(next));
    const Moment began = Access::begin_moment(next);
    const World start = Access::snapshot(next);
    const State& base = Access::state(start);
    run_member(0, next);
    for (std::size_t member = 1; member < size && !next.cancelled(); ++member) {
        Draft fork = Access::fork(start, next);
        Access::throws(fork) = Access::throws(next);
        run_member(member, fork);
        Access::throws(next) = std::move(Access::throws(fork));
        if (fork.cancelled()) return next.cancel();
        const World written = Access::snapshot(fork);
        join(next, began, base, Access::state(written), began);
    }
    settle_links(next, began);
}

void Schedule::Stage::run(Draft& next, bool checking) const {
    checking = checking || twice;
    if (system) return checking ? run_twice(name, system, next) : run_named(name, system, next);
    if (group.empty()) return;
    const auto run_member = [&](std::size_t member, Draft& draft) { group[member].run(draft, checking); };
    if (schedule_hook != nullptr) return schedule_hook->run_group(next, group.size(), run_member);
    detail::run_together(next, group.size(), run_member);
}

Schedule& Schedule::append(std::string name, std::function<void(Draft&)> system) {
    if (name.empty()) throw Error{"a system needs a name, which becomes the cause of its writes"};
    if (!system) throw Error{"system " + quote(name) + " is an empty function"};
    stages_.push_back({std::move(name), std::move(system)});
    return *this;
}

Schedule& Schedule::together(Schedule group) & {
    stages_.push_back({.group = std::move(group.stages_), .twice = group.twice_});
    return *this;
}

Schedule& Schedule::check_determinism(bool on) & {
    twice_ = on;
    return *this;
}

void Schedule::operator()(Draft& next) const {
    const detail::Cause outer = Access::cause(next);
    const auto resume = [&] { Access::set_cause(next, outer); };
    try {
        for (const Stage& stage : stages_) {
            if (!next.cancelled()) stage.run(next, twice_);
        }
    } catch (const Error&) {
        resume();
        throw;
    }
    resume();
}

}  // namespace yore
