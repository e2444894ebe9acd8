#pragma once

// Each gives a 95% confidence interval.

#include <yore/harness/balance_report.hpp>

#include <span>

namespace yore::detail {

/// By Wilson's score, which holds for few runs and for shares near 0 or 1.
[[nodiscard]] Estimate share_of_runs(std::uint64_t count, std::uint64_t runs);

/// By Student's t. There must be a number.
[[nodiscard]] Estimate mean_of(std::span<const double> numbers);

/// The change in a share between paired runs, of which so many gained the outcome and so many lost it, as Agresti and
/// Min (2005) give it.
[[nodiscard]] Estimate change_of_share(std::uint64_t gained, std::uint64_t lost, std::uint64_t runs);

}  // namespace yore::detail
