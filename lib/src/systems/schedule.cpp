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
        rethrow_named<MissingVar, NoSuchEntity, Pruned, SchemaViolation, Conflict, NotDeterministic>(name, error);
    } catch (...) {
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

void Schedule::Stage::run(Draft& next, bool checking) const {
    checking = checking || twice;
    if (system) return checking ? run_twice(name, system, next) : run_named(name, system, next);
    if (group.empty()) return;

    if (Access::state(next).events_split) detail::gather_events(Access::own(next));
    const detail::Moment began = Access::begin_moment(next);
    const World start = Access::snapshot(next);
    const detail::State& base = Access::state(start);
    group.front().run(next, checking);
    for (auto member = group.begin() + 1; member != group.end() && !next.cancelled(); ++member) {
        Draft fork = Access::fork(start, next);
        Access::throws(fork) = Access::throws(next);
        member->run(fork, checking);
        Access::throws(next) = std::move(Access::throws(fork));
        if (fork.cancelled()) return next.cancel();
        const World written = Access::snapshot(fork);
        join(next, began, base, Access::state(written), began);
    }
    detail::settle_links(next, began);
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
