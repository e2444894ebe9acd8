#pragma once

#include <yore/harness/balance_report.hpp>

#include <span>

namespace yore::detail {

/// What one measure gave, sorted into the rows of a table.
struct Outcomes {
    std::vector<std::string> labels;
    std::vector<std::size_t> row_of;  ///< For each value.
};

/// Numbers come first, in order and in ranges if they are many; then texts, commonest first; then "none".
[[nodiscard]] Outcomes outcomes_of(std::span<const Measured> values);

/// That measure of each run. Throws `Error` if a run lacks it.
[[nodiscard]] std::vector<Measured> values_of(const BalanceReport& report, std::size_t measure);

}  // namespace yore::detail
