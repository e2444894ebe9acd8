#pragma once

#include <cstdint>

/// What this program's `operator new` has done on this thread. A test may set any of them.
namespace allocations {

/// How many more succeed before one fails; none fails while it is negative.
inline thread_local std::int64_t left = -1;

/// In bytes.
inline thread_local std::int64_t held = 0;
inline thread_local std::int64_t peak = 0;
inline thread_local std::int64_t total = 0;

}  // namespace allocations
