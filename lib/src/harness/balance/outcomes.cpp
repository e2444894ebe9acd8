#include "harness/balance/outcomes.hpp"

#include <yore/types/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace yore::detail {
namespace {

/// Up to this many different numbers each have a row. More are put in about as many ranges.
constexpr std::size_t most_number_rows = 12;
/// So that a number which lies on the edge of a range, but for rounding, is in the range that starts there.
constexpr double edge_tolerance = 1e-9;

/// Puts numbers in rows, each of which is known by a number that sorts as they do.
class NumberRows {
public:
    explicit NumberRows(const std::set<double>& numbers) {
        if (numbers.size() <= most_number_rows) return;
        const double least = (*numbers.rbegin() - *numbers.begin()) / most_number_rows;
        const double power = std::pow(10.0, std::floor(std::log10(least)));
        for (const double times : {10, 5, 2, 1}) {
            if (times * power >= least) width_ = times * power;
        }
        whole_ = std::ranges::all_of(numbers, [](double number) { return number == std::floor(number); });
    }

    [[nodiscard]] double row_of(double number) const {
        // Adding 0 turns a negative zero into the usual one.
        return (width_ == 0 ? number : std::floor((number / width_) + (whole_ ? 0 : edge_tolerance))) + 0.0;
    }

    [[nodiscard]] std::string label_of(double row) const {
        if (width_ == 0 || (whole_ && width_ == 1)) return fmt::format("{}", row);
        if (whole_) return fmt::format("{} to {}", row * width_, ((row + 1) * width_) - 1);
        return fmt::format("{:.15g} to under {:.15g}", row * width_, (row + 1) * width_);
    }

private:
    double width_ = 0;  ///< 1, 2 or 5 times a power of ten; 0 for a row to each number.
    bool whole_ = false;
};

}  // namespace

Outcomes outcomes_of(std::span<const Measured> values) {
    std::set<double> numbers;
    std::map<std::string_view, std::int64_t> counts;
    for (const Measured& value : values) {
        if (const auto* number = std::get_if<double>(&value)) numbers.insert(*number);
        if (const auto* text = std::get_if<std::string>(&value)) ++counts[*text];
    }
    const NumberRows number_rows{numbers};
    enum class Sort : std::uint8_t { number, text, none };
    using Key = std::tuple<Sort, double, std::string_view>;
    const auto key_of = [&](const Measured& value) -> Key {
        if (const auto* number = std::get_if<double>(&value)) return {Sort::number, number_rows.row_of(*number), {}};
        const auto* text = std::get_if<std::string>(&value);
        if (text == nullptr && !counts.contains("none")) return {Sort::none, 0, "none"};
        const auto counted = counts.find(text != nullptr ? std::string_view{*text} : "none");
        return {Sort::text, static_cast<double>(-counted->second), counted->first};
    };
    std::map<Key, std::size_t> rows;
    for (const Measured& value : values) rows.try_emplace(key_of(value));
    Outcomes outcomes;
    for (auto& [key, row] : rows) {
        row = outcomes.labels.size();
        const auto& [sort, rank, text] = key;
        outcomes.labels.push_back(sort == Sort::number ? number_rows.label_of(rank) : std::string{text});
    }
    for (const Measured& value : values) outcomes.row_of.push_back(rows.at(key_of(value)));
    return outcomes;
}

std::vector<Measured> values_of(const BalanceReport& report, std::size_t measure) {
    std::vector<Measured> values;
    for (const BalanceReport::Run& run : report.runs) {
        if (run.values.size() != report.measures.size())
            throw Error{fmt::format("the run with seed {} does not have one value for each measure", run.seed)};
        values.push_back(run.values[measure]);
    }
    return values;
}

}  // namespace yore::detail
