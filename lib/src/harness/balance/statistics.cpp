#include "harness/balance/statistics.hpp"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace yore::detail {
namespace {

constexpr double upper_tail = 0.975;
/// The normal distribution's quantile there.
constexpr double normal_bound = 1.959963984540054;

}  // namespace

Estimate share_of_runs(std::uint64_t count, std::uint64_t runs) {
    const auto n = static_cast<double>(runs);
    const auto hits = static_cast<double>(count);
    const double squared = normal_bound * normal_bound;
    const double middle = (hits + (squared / 2)) / (n + squared);
    const double margin = normal_bound * std::sqrt((hits * (n - hits) / n) + (squared / 4)) / (n + squared);
    return {hits / n, count == 0 ? 0 : middle - margin, count == runs ? 1 : middle + margin};
}

Estimate mean_of(std::span<const double> numbers) {
    const auto n = static_cast<double>(numbers.size());
    const double mean = std::accumulate(numbers.begin(), numbers.end(), 0.0) / n;
    double margin = std::numeric_limits<double>::infinity();
    if (numbers.size() > 1) {
        double squares = 0;
        for (const double number : numbers) squares += (number - mean) * (number - mean);
        // Boost would work in long double, whose width differs by platform.
        using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
        const boost::math::students_t_distribution<double, InDouble> student{n - 1};
        margin = boost::math::quantile(student, upper_tail) * std::sqrt(squares / (n - 1) / n);
    }
    return {mean, mean - margin, mean + margin};
}

Estimate change_of_share(std::uint64_t gained, std::uint64_t lost, std::uint64_t runs) {
    // Half a run is added to each of the four kinds of pair.
    const double n = static_cast<double>(runs) + 2;
    const double net = static_cast<double>(gained) - static_cast<double>(lost);
    const double margin = normal_bound * std::sqrt(static_cast<double>(gained + lost + 1) - (net * net / n)) / n;
    return {net / static_cast<double>(runs), std::max((net / n) - margin, -1.0), std::min((net / n) + margin, 1.0)};
}

}  // namespace yore::detail
