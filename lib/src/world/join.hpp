#pragma once

#include "world/access.hpp"

#include <yore/world/detail/fleeting.hpp>

namespace yore::detail {

/// Where the changes that are to be joined begin in a fork's column.
using FirstRecord = Callback<std::uint32_t(const Column&)>;

/// Adds the writes of `fork`, none older than `since` + 1, to `target`. That began as `base` and has taken other
/// writes since, which count as the first side. Throws `Conflict`, and leaves `target` to be rolled back.
void join(Draft& target, const State& base, const State& fork, Turn since, FirstRecord first_record);

/// How many records the state has of this column's variable.
[[nodiscard]] inline std::uint32_t records_in(const State& state, const Column& column) {
    const Column* own = state.column(column.variable->slot);
    return own != nullptr ? own->log.records.end() : 0;
}

/// How two lists of this kind of event are joined; null if it is none.
[[nodiscard]] JoinEvents joiner_of(const Variable& variable);

}  // namespace yore::detail
