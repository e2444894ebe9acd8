#pragma once

// Playing a run again in ways that must change nothing.

#include "harness/playtest/runner.hpp"

namespace yore::detail {

/// Puts a run that has not failed through each check that the options ask for, or through `only`, and gives it the
/// first failure. It then ends with the turn that failed.
void check_repeats(const Runner& runner, GameRun& run, std::optional<FailedCheck> only = {});

/// Plays the command with each `together` group's members run, and then joined, in other orders.
[[nodiscard]] std::optional<PlaytestFailure> check_member_order(const UntypedGame& game, const World& world,
                                                                const PlayedCommand& played);

}  // namespace yore::detail
