#pragma once

#include "harness/playtest/runner.hpp"

namespace yore::detail {

/// The shortest run found that fails as this one does, on its seed or another. It depends only on that run and the
/// options. Nothing if the same commands do not fail again.
[[nodiscard]] std::optional<GameRun> shortest_like(const Runner& runner, const GameRun& failed);

}  // namespace yore::detail
