// Reports as CSV and JSON.

#include <yore/harness/balance_report.hpp>
#include <yore/types/json_text.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <boost/algorithm/string/replace.hpp>

#include <cmath>

namespace yore {
namespace {

constexpr JsonLayout json_lines{"\n", "\n", "\n"};

/// Quoted as RFC 4180 says. What a spreadsheet would take for a formula gets an apostrophe before it.
std::string csv_text(std::string_view text) {
    std::string safe = printable(text);
    const bool is_number = safe.find_first_not_of("+-.0123456789") == std::string::npos &&
                           safe.find_first_of("+-", 1) == std::string::npos;
    if (!is_number && safe.find_first_of("=+-@") == 0) safe.insert(0, 1, '\'');
    if (safe.find_first_of(",;\"") == std::string::npos) return safe;
    return '"' + boost::replace_all_copy(safe, "\"", "\"\"") + '"';
}

std::string csv_number(double number) { return std::isfinite(number) ? fmt::format("{}", number) : ""; }

std::string csv_estimate(const Estimate& estimate) {
    return fmt::format("{},{},{}", csv_number(estimate.value), csv_number(estimate.low), csv_number(estimate.high));
}

JsonText json_number(double number) {
    return std::isfinite(number) ? JsonText::verbatim(fmt::format("{}", number)) : JsonText{std::nullopt};
}

JsonText json_estimate(const Estimate& estimate) {
    JsonObject object;
    object.add("value", json_number(estimate.value)).add("low", json_number(estimate.low));
    return object.add("high", json_number(estimate.high));
}

JsonText json_measured(const Measured& value) {
    if (const auto* number = std::get_if<double>(&value)) return json_number(*number);
    if (const auto* text = std::get_if<std::string>(&value)) return *text;
    return std::nullopt;
}

}  // namespace

std::string BalanceReport::csv() const {
    std::string text = "measure,statistic,outcome,runs,value,low,high,seed\n";
    for (const std::string& measure : measures) {
        const auto [name, rows, mean] = (*this)[measure];
        for (const auto& [label, count, share, seed] : rows)
            text += fmt::format("{},share,{},{},{},{}\n", csv_text(name), csv_text(label), count, csv_estimate(share),
                                seed);
        if (mean) text += fmt::format("{},mean,,,{},\n", csv_text(name), csv_estimate(*mean));
    }
    return text;
}

std::string BalanceReport::runs_csv() const {
    std::string text = "seed,finished";
    for (const std::string& measure : measures) text += ',' + csv_text(measure);
    for (const Run& run : runs) {
        text += fmt::format("\n{},{}", run.seed, run.finished);
        for (const Measured& value : run.values) {
            text += ',';
            if (const auto* number = std::get_if<double>(&value)) text += csv_number(*number);
            if (const auto* words = std::get_if<std::string>(&value)) text += csv_text(*words);
        }
    }
    return text + '\n';
}

std::string BalanceReport::json() const {
    JsonArray tallies{json_lines};
    for (const std::string& measure : measures) {
        const auto [name, rows, mean] = (*this)[measure];
        JsonArray outcomes{json_lines};
        for (const auto& [label, count, share, seed] : rows) {
            JsonObject row;
            outcomes.add(
                row.add("outcome", label).add("runs", count).add("share", json_estimate(share)).add("seed", seed));
        }
        JsonObject tally;
        tally.add("name", name).add("mean", mean ? json_estimate(*mean) : JsonText{std::nullopt});
        tallies.add(tally.add("outcomes", outcomes));
    }
    JsonArray all{json_lines};
    for (const Run& run : runs) {
        JsonArray values;
        for (const Measured& value : run.values) values.add(json_measured(value));
        all.add(JsonObject{}.add("seed", run.seed).add("finished", run.finished).add("values", values));
    }
    return JsonObject{}.add("measures", tallies).add("runs", all).str() + '\n';
}

std::string BalanceComparison::csv() const {
    std::string text = "measure,statistic,outcome,before,after,change,low,high,seed\n";
    for (const Row& row : rows) {
        text += fmt::format("{},{},{},{},{},{},{}\n", csv_text(row.measure), row.outcome ? "share" : "mean",
                            csv_text(row.outcome.value_or("")), csv_number(row.before), csv_number(row.after),
                            csv_estimate(row.change), row.seed ? std::to_string(*row.seed) : "");
    }
    return text;
}

std::string BalanceComparison::json() const {
    JsonArray all{json_lines};
    for (const Row& row : rows) {
        JsonObject object;
        object.add("measure", row.measure).add("outcome", row.outcome);
        object.add("before", json_number(row.before)).add("after", json_number(row.after));
        all.add(object.add("change", json_estimate(row.change)).add("seed", row.seed));
    }
    JsonObject whole;
    whole.add("runs", runs).add("unfinished_before", unfinished_before).add("unfinished_after", unfinished_after);
    return whole.add("rows", all).str() + '\n';
}

}  // namespace yore
