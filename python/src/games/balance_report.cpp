#include "games/balance_report.hpp"

#include "values/fields.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/variant.h>

namespace yore::python {
namespace {

using namespace nb::literals;

constinit Imported balance_class{"yore._balance", "BalanceReport"};

BalanceReport balance_from(nb::handle given) {
    expect_class(given, balance_class);
    BalanceReport report;
    read_field(given, "measures", report.measures);
    for (const nb::handle run : items_of(given.attr("runs"))) {
        auto& read = report.runs.emplace_back();
        read_field(run, "seed", read.seed);
        read_field(run, "finished", read.finished);
        for (const nb::handle value : items_of(run.attr("values"))) {
            Measured& measured = read.values.emplace_back();
            if (nb::isinstance<nb::str>(value)) {
                measured = text_from(value);
            } else if (!value.is_none()) {
                measured = field_from<double>(value, "a measure");
            }
        }
        if (read.values.size() != report.measures.size()) throw Error{"each run needs one value for each measure"};
    }
    return report;
}

nb::object estimate_to_python(const Estimate& estimate) {
    static constinit Imported estimate_class{"yore._balance", "Estimate"};
    return named_tuple(*estimate_class, nb::cast(estimate.value), nb::cast(estimate.low), nb::cast(estimate.high));
}

nb::object tally_of(nb::handle report, const nb::str& measure) {
    static constinit Imported tally_class{"yore._balance", "Tally"};
    static constinit Imported row_class{"yore._balance", "TallyRow"};
    const Tally tally = balance_from(report)[text_from(measure)];
    const nb::dict rows;
    for (const Tally::Row& row : tally.rows)
        rows[to_python(row.label)] =
            named_tuple(*row_class, nb::cast(row.count), estimate_to_python(row.share), nb::cast(row.seed));
    return named_tuple(*tally_class, nb::object{rows}, tally.mean ? estimate_to_python(*tally.mean) : nb::none());
}

nb::object compare_reports(nb::handle before, nb::handle after) {
    static constinit Imported comparison_class{"yore._balance", "BalanceComparison"};
    static constinit Imported row_class{"yore._balance", "ComparisonRow"};
    const BalanceComparison found = compare(balance_from(before), balance_from(after));
    const auto row_to_python = [](const BalanceComparison::Row& row) {
        return named_tuple(*row_class, to_python(row.measure), or_none(row.outcome), nb::cast(row.before),
                           nb::cast(row.after), estimate_to_python(row.change), nb::cast(row.significant()),
                           nb::cast(row.seed));
    };
    return call(*comparison_class, nb::cast(found.runs), nb::cast(found.unfinished_before),
                nb::cast(found.unfinished_after), list_of(found.rows, row_to_python), printed(found),
                to_python(found.csv()), to_python(found.json()));
}

nb::object combine_reports(const nb::iterable& shards) {
    std::vector<BalanceReport> all;
    for (const nb::handle shard : items_of(shards)) all.push_back(balance_from(shard));
    return balance_to_python(combine(all));
}

}  // namespace

nb::object balance_to_python(const BalanceReport& report) {
    static constinit Imported run_class{"yore._balance", "BalanceRun"};
    const auto value_to_python = [](const Measured& value) {
        const auto* text = std::get_if<std::string>(&value);
        return text != nullptr ? to_python(*text) : nb::cast(value);
    };
    return call(*balance_class, list_of(report.measures), list_of(report.runs, [&](const BalanceReport::Run& run) {
        return named_tuple(*run_class, nb::cast(run.seed), nb::cast(run.finished),
                           list_of(run.values, value_to_python));
    }));
}

void bind_balance_report(nb::module_& module) {
    module.def("compare", compare_reports, "before"_a, "after"_a);
    module.def("combine", combine_reports, "shards"_a);
    module.def("_tally", tally_of);
    module.def("_balance_table", [](nb::handle report) { return printed(balance_from(report)); });
    module.def("_balance_csv", [](nb::handle report) { return to_python(balance_from(report).csv()); });
    module.def("_balance_runs_csv", [](nb::handle report) { return to_python(balance_from(report).runs_csv()); });
    module.def("_balance_json", [](nb::handle report) { return to_python(balance_from(report).json()); });
}

}  // namespace yore::python
