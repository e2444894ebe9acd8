// Reports as a terminal shows them.

#include <yore/harness/balance_report.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ostream>

namespace yore {
namespace {

constexpr double longest_bar = 20;
constexpr std::size_t most_outcomes_shown = 20;

using TableLine = std::vector<std::string>;

/// As fmt counts them, so that a wide letter is two.
std::size_t columns_taken(const std::string& text) {
    return text.size() - (fmt::formatted_size("{:{}}", text, text.size()) - text.size());
}

/// `aligns` has `<` or `>` for each column. A line of one cell is a heading, and may be of any width.
void print_table(std::ostream& out, std::string_view aligns, const std::vector<TableLine>& lines) {
    std::vector<std::size_t> widths(aligns.size());
    for (const TableLine& line : lines) {
        for (std::size_t i = 0; line.size() > 1 && i < line.size(); ++i)
            widths[i] = std::max(widths[i], columns_taken(line[i]));
    }
    for (const TableLine& line : lines) {
        std::string text;
        for (std::size_t i = 0; i < line.size(); ++i) {
            const std::string padding(line.size() > 1 ? widths[i] - columns_taken(line[i]) : 0, ' ');
            text += (aligns[i] == '<' ? line[i] + padding : padding + line[i]) + "  ";
        }
        out << text.substr(0, text.find_last_not_of(' ') + 1) << '\n';
    }
}

/// With the decimals that show two digits of the interval's width.
std::string rounded(double number, const Estimate& estimate, bool with_sign = false) {
    const double width = estimate.high - estimate.low;
    if (width <= 0 || std::isinf(width)) return with_sign ? fmt::format("{:+g}", number) : fmt::format("{:g}", number);
    const int decimals = std::clamp(1 - static_cast<int>(std::floor(std::log10(width))), 0, 15);
    return with_sign ? fmt::format("{:+.{}f}", number, decimals) : fmt::format("{:.{}f}", number, decimals);
}

std::string percent(double share, bool with_sign = false) {
    return with_sign ? fmt::format("{:+.1f}%", 100 * share) : fmt::format("{:.1f}%", 100 * share);
}

TableLine more_outcomes(std::size_t count) { return {fmt::format("  and {} rarer, which CSV and JSON list", count)}; }

}  // namespace

std::ostream& operator<<(std::ostream& out, const BalanceReport& report) {
    out << fmt::format("{} runs", report.runs.size());
    if (report.unfinished() > 0) out << fmt::format(", of which the limit on turns stopped {}", report.unfinished());
    out << ".\n";
    std::vector<TableLine> lines;
    for (const std::string& measure : report.measures) {
        const auto [name, rows, mean] = report[measure];
        lines.insert(lines.end(), {{}, {printable(name), "runs", "share", "95% interval", "", "seed"}});
        if (mean) {
            lines.push_back({"  mean", "", rounded(mean->value, *mean),
                             rounded(mean->low, *mean) + " to " + rounded(mean->high, *mean)});
        }
        for (std::size_t i = 0; i < std::min(rows.size(), most_outcomes_shown); ++i) {
            const auto& [label, count, share, seed] = rows[i];
            const auto bar = static_cast<std::size_t>(std::ceil(share.value * longest_bar));
            lines.push_back({"  " + printable(label), std::to_string(count), percent(share.value),
                             percent(share.low) + " to " + percent(share.high), std::string(bar, '#'),
                             std::to_string(seed)});
        }
        if (rows.size() > most_outcomes_shown) lines.push_back(more_outcomes(rows.size() - most_outcomes_shown));
    }
    print_table(out, "<>>><>", lines);
    return out;
}

std::ostream& operator<<(std::ostream& out, const BalanceComparison& comparison) {
    out << fmt::format("{} runs of each, on the same seeds", comparison.runs);
    if (comparison.unfinished_before + comparison.unfinished_after > 0) {
        out << fmt::format(", of which the limit on turns stopped {} before and {} after", comparison.unfinished_before,
                           comparison.unfinished_after);
    }
    out << ". A * marks a change whose interval leaves out 0.\n";
    std::vector<TableLine> lines;
    const auto& rows = comparison.rows;
    for (std::size_t i = 0, shown = 0; i < rows.size(); ++i) {
        const BalanceComparison::Row& row = rows[i];
        if (i == 0 || row.measure != rows[i - 1].measure) {
            lines.insert(lines.end(),
                         {{}, {printable(row.measure), "before", "after", "change", "95% interval", "", "seed"}});
            shown = 0;
        }
        if (++shown > most_outcomes_shown) {
            if (i + 1 == rows.size() || rows[i + 1].measure != row.measure)
                lines.push_back(more_outcomes(shown - most_outcomes_shown));
            continue;
        }
        const auto figure = [&](double number, bool with_sign) {
            return row.outcome ? percent(number, with_sign) : rounded(number, row.change, with_sign);
        };
        lines.push_back({"  " + printable(row.outcome.value_or("mean")), figure(row.before, false),
                         figure(row.after, false), figure(row.change.value, true),
                         figure(row.change.low, true) + " to " + figure(row.change.high, true),
                         row.significant() ? "*" : "", row.seed ? std::to_string(*row.seed) : ""});
    }
    print_table(out, "<>>>><>", lines);
    return out;
}

}  // namespace yore
