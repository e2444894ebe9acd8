#include "harness/verify/sweep.hpp"

#include "harness/jobs.hpp"

namespace yore::detail {
namespace {

void shrink_failure(Failure& failure, const Probe& probe) {
    // `shrink` ends on the last scenario that it was told fails, so that is the one kept here.
    static_cast<void>(shrink(failure.scenario, [&](Scenario smaller) {
        auto again = probe(smaller);
        if (!again || again->fault.broken != failure.fault.broken ||
            again->fault.custom_name != failure.fault.custom_name)
            return false;
        again->board = failure.board;
        failure = std::move(*again);
        return true;
    }));
}

}  // namespace

Verdict sweep_boards(const Boards& boards, const Sweep& sweep, const Probe& probe) {
    FirstFailure<Failure> first;
    Verdict verdict;
    verdict.passed = run_jobs(boards.size(), sweep, [&]() -> Job {
        return [&, scenario = Scenario{}](std::uint64_t number, std::uint64_t /*place*/) mutable {
            boards.fill(number, scenario);
            auto failure = probe(scenario);
            if (!failure) return true;
            failure->board = number;
            first.offer(number, *std::move(failure));
            return false;
        };
    });
    verdict.failure = first.take();
    if (verdict.failure && verdict.failure->fault.broken != Invariant::protocol)
        shrink_failure(*verdict.failure, probe);
    return verdict;
}

}  // namespace yore::detail
