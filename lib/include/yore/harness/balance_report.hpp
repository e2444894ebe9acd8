#pragma once

#include <yore/types/detail/compiler.hpp>

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace yore {

/// What one measure gave in one run: nothing, a number, or text.
using Measured = std::variant<std::monostate, double, std::string>;

/// A figure, and its 95% confidence interval. An end is infinite where too few runs cannot bound it.
struct Estimate {
    double value = 0;
    double low = 0;
    double high = 0;

    friend bool operator==(const Estimate&, const Estimate&) = default;
};

/// One measure over all runs.
struct Tally {
    /// The runs that gave one text, one number or range of numbers, or nothing.
    struct Row {
        std::string label;
        std::uint64_t count = 0;
        Estimate share;          ///< Of all runs, with Wilson's interval.
        std::uint64_t seed = 0;  ///< Of the first such run.
    };

    std::string name;
    std::vector<Row> rows;         ///< Texts, commonest first, or numbers in order. Last come those that gave nothing.
    std::optional<Estimate> mean;  ///< Of its numbers, with Student's interval.

    /// Throws `Error` if no run gave that.
    [[nodiscard]] YORE_API const Row& operator[](std::string_view label) const;
};

/// What `balance` measured.
struct BalanceReport {
    /// One run.
    struct Run {
        std::uint64_t seed = 0;
        bool finished = true;          ///< False if the limit on turns stopped it.
        std::vector<Measured> values;  ///< One for each measure.

        friend bool operator==(const Run&, const Run&) = default;
    };

    std::vector<std::string> measures;
    std::vector<Run> runs;  ///< In the order in which their seeds were counted.

    /// O(runs log runs). Throws `Error` if there is no such measure.
    [[nodiscard]] YORE_API Tally operator[](std::string_view measure) const;

    /// How many runs the limit on turns stopped.
    [[nodiscard]] YORE_API std::uint64_t unfinished() const;

    /// The table that `<<` prints.
    [[nodiscard]] YORE_API std::string csv() const;
    /// A line for each run.
    [[nodiscard]] YORE_API std::string runs_csv() const;
    /// Both.
    [[nodiscard]] YORE_API std::string json() const;

    friend bool operator==(const BalanceReport&, const BalanceReport&) = default;
};

/// A table, with a bar, an interval and a seed for each outcome.
YORE_API std::ostream& operator<<(std::ostream& out, const BalanceReport& report);

/// The runs of several shards as one report. Throws `Error` if their measures differ or a seed is in two.
[[nodiscard]] YORE_API BalanceReport combine(const std::vector<BalanceReport>& shards);

/// How two reports differ, seed by seed.
struct BalanceComparison {
    /// The share of one outcome, or the mean of a measure.
    struct Row {
        std::string measure;
        std::optional<std::string> outcome;  ///< None for the mean.
        double before = 0;
        double after = 0;
        Estimate change;
        std::optional<std::uint64_t> seed;  ///< Of the first run in which it changed.

        /// Whether the interval leaves out 0.
        [[nodiscard]] bool significant() const { return change.low > 0 || change.high < 0; }
    };

    std::uint64_t runs = 0;
    std::uint64_t unfinished_before = 0;
    std::uint64_t unfinished_after = 0;
    std::vector<Row> rows;

    [[nodiscard]] YORE_API std::string csv() const;
    [[nodiscard]] YORE_API std::string json() const;
};

/// Pairs the runs by seed, which gives narrower intervals than those of either report. A mean is over the seeds that
/// gave a number in both. Throws `Error` unless the two have the same seeds and measures.
[[nodiscard]] YORE_API BalanceComparison compare(const BalanceReport& before, const BalanceReport& after);

YORE_API std::ostream& operator<<(std::ostream& out, const BalanceComparison& comparison);

}  // namespace yore
