#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/types/detail/describe.hpp>

#include <cstdint>

namespace yore {

/// A time on the `Clock`, or a length of it. The game chooses what one tick stands for.
using Ticks = std::int64_t;

/// What the `Clock` keeps on each entity that is scheduled.
struct YORE_VISIBLE ClockEntry {
    Ticks time = 0;           ///< When it is due; while it is paused, how long it has left.
    std::uint64_t order = 0;  ///< How many calls of `schedule` came before its own, which breaks ties.
    bool paused = false;

    friend constexpr bool operator==(const ClockEntry&, const ClockEntry&) = default;
};

}  // namespace yore

/// @cond
YORE_STRUCT(yore::ClockEntry, time, order, paused);
/// @endcond
