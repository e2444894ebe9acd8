#pragma once

#include <yore/harness/verify.hpp>

namespace yore::detail {

/// Tries one scenario. It may reorder the units.
using Probe = std::function<std::optional<Failure>(Scenario&)>;

/// Probes the boards of a shard on many threads, and shrinks the failure with the lowest number.
[[nodiscard]] Verdict sweep_boards(const Boards& boards, const Sweep& sweep, const Probe& probe);

}  // namespace yore::detail
