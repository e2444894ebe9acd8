#pragma once

// What a `Game` writes on `global`, besides each turn's command.

#include "world/access.hpp"

#include <yore/timeline/game.hpp>

namespace yore::detail {

/// Of the world as each turn ends, with that turn's command and the hash before it, so that it vouches for all turns.
[[nodiscard]] inline Var<std::uint64_t> recorded_hash() { return "replay.hash"; }
[[nodiscard]] inline Var<int> recorded_rules() { return "replay.rules_version"; }

}  // namespace yore::detail
