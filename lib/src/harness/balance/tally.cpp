#include "harness/balance/outcomes.hpp"
#include "harness/balance/statistics.hpp"
#include "types/text/choice.hpp"

#include <yore/types/error.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace yore {
namespace {

void compare_means(BalanceComparison& found, const BalanceReport& before, const std::string& name,
                   std::span<const Measured> both) {
    std::vector<double> firsts;
    std::vector<double> seconds;
    std::vector<double> changes;
    std::optional<std::uint64_t> seed;
    for (std::size_t i = 0; i < before.runs.size(); ++i) {
        const auto* first = std::get_if<double>(&both[i]);
        const auto* second = std::get_if<double>(&both[before.runs.size() + i]);
        if (first == nullptr || second == nullptr) continue;
        firsts.push_back(*first);
        seconds.push_back(*second);
        changes.push_back(*second - *first);
        if (!seed && *first != *second) seed = before.runs[i].seed;
    }
    if (changes.empty()) return;
    found.rows.push_back(
        {name, {}, detail::mean_of(firsts).value, detail::mean_of(seconds).value, detail::mean_of(changes), seed});
}

void compare_shares(BalanceComparison& found, const BalanceReport& before, const std::string& name,
                    std::span<const Measured> both) {
    struct Counts {
        std::uint64_t kept = 0;
        std::uint64_t gained = 0;
        std::uint64_t lost = 0;
        std::optional<std::uint64_t> seed;
    };
    const auto [labels, row_of] = detail::outcomes_of(both);
    std::vector<Counts> counts(labels.size());
    for (std::size_t i = 0; i < before.runs.size(); ++i) {
        Counts& first = counts[row_of[i]];
        Counts& second = counts[row_of[before.runs.size() + i]];
        if (&first == &second) {
            ++first.kept;
            continue;
        }
        ++first.lost;
        ++second.gained;
        for (Counts* changed : {&first, &second}) changed->seed = changed->seed.value_or(before.runs[i].seed);
    }
    const auto share = [&](std::uint64_t count) {
        return static_cast<double>(count) / static_cast<double>(found.runs);
    };
    for (std::size_t row = 0; row < labels.size(); ++row) {
        const auto& [kept, gained, lost, seed] = counts[row];
        found.rows.push_back({name, labels[row], share(kept + lost), share(kept + gained),
                              detail::change_of_share(gained, lost, found.runs), seed});
    }
}

}  // namespace

const Tally::Row& Tally::operator[](std::string_view label) const {
    std::vector<std::string> labels;
    for (const Row& row : rows) {
        if (row.label == label) return row;
        labels.push_back(row.label);
    }
    throw Error{detail::unknown_choice("outcome", label, labels)};
}

Tally BalanceReport::operator[](std::string_view measure) const {
    const auto found = std::ranges::find(measures, measure);
    if (found == measures.end()) throw Error{detail::unknown_choice("measure", measure, measures)};
    const auto values = detail::values_of(*this, static_cast<std::size_t>(found - measures.begin()));
    const auto [labels, row_of] = detail::outcomes_of(values);
    Tally tally{*found, {}, {}};
    for (const std::string& label : labels) tally.rows.push_back({label, 0, {}, 0});
    std::vector<double> numbers;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        Tally::Row& row = tally.rows[row_of[i]];
        if (row.count++ == 0) row.seed = runs[i].seed;
        if (const auto* number = std::get_if<double>(&values[i])) numbers.push_back(*number);
    }
    for (Tally::Row& row : tally.rows) row.share = detail::share_of_runs(row.count, runs.size());
    if (!numbers.empty()) tally.mean = detail::mean_of(numbers);
    return tally;
}

BalanceReport combine(const std::vector<BalanceReport>& shards) {
    if (shards.empty()) throw Error{"there are no reports to combine"};
    BalanceReport whole{shards.front().measures, {}};
    for (const BalanceReport& shard : shards) {
        if (shard.measures != whole.measures) throw Error{"reports with different measures cannot be combined"};
        whole.runs.insert(whole.runs.end(), shard.runs.begin(), shard.runs.end());
    }
    std::ranges::sort(whole.runs, {}, &BalanceReport::Run::seed);
    const auto twice = std::ranges::adjacent_find(whole.runs, {}, &BalanceReport::Run::seed);
    if (twice != whole.runs.end())
        throw Error{fmt::format("the run with seed {} is in two of the reports, and would count twice", twice->seed)};
    return whole;
}

BalanceComparison compare(const BalanceReport& before, const BalanceReport& after) {
    constexpr auto seed = &BalanceReport::Run::seed;
    if (before.measures != after.measures) throw Error{"reports with different measures cannot be compared"};
    if (!std::ranges::equal(before.runs, after.runs, {}, seed, seed))
        throw Error{"reports of different seeds cannot be compared; give both the same seed, runs and shard"};
    BalanceComparison found{before.runs.size(), before.unfinished(), after.unfinished(), {}};
    for (std::size_t measure = 0; measure < before.measures.size(); ++measure) {
        auto both = detail::values_of(before, measure);
        std::ranges::move(detail::values_of(after, measure), std::back_inserter(both));
        compare_means(found, before, before.measures[measure], both);
        compare_shares(found, before, before.measures[measure], both);
    }
    return found;
}

std::uint64_t BalanceReport::unfinished() const {
    return static_cast<std::uint64_t>(std::ranges::count(runs, false, &Run::finished));
}

}  // namespace yore
