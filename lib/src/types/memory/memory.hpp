#pragma once

#include <cstddef>

namespace yore::detail {

/// One page of the processor's larger size, which a system maps in a quarter of the time of as many small ones.
inline constexpr std::size_t huge_page = 2U << 20U;

/// Hints that this memory is about to be filled: one call maps it sooner than a fault on each of its pages.
/// If it is as large as a huge page, it must be aligned as one.
void map_now(void* start, std::size_t bytes) noexcept;

}  // namespace yore::detail
