#include "compare.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <limits>
#include <regex>
#include <vector>

namespace bench {
namespace {

std::vector<Row>& rows() {
    static std::vector<Row> all;
    return all;
}

std::vector<Figure>& figures() {
    static std::vector<Figure> all;
    return all;
}

/// Processor seconds for one call, averaged over at least 20 ms of calls.
double seconds_per_call(const Work& work) {
    const auto start = std::clock();
    double calls = 0;
    double spent = 0;
    for (int batch = 1; spent < 0.02; batch *= 2) {
        for (int call = 0; call < batch; ++call) work();
        calls += batch;
        spent = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }
    return spent / calls;
}

/// The sides take turns, so that a busy moment of the machine hits both, and each keeps its best round.
bool run(const Row& row) {
    const auto yore = row.make_yore();
    const auto peer = row.make_peer();
    if (yore() != peer()) {
        fmt::print("| {} | {} | RESULTS DIFFER |\n", row.name, row.peer);
        return false;
    }
    auto ours = std::numeric_limits<double>::max();
    auto theirs = ours;
    for (int round = 0; round < 5; ++round) {
        ours = std::min(ours, seconds_per_call(yore));
        theirs = std::min(theirs, seconds_per_call(peer));
    }
    const double to_ns = 1e9 / row.operations;
    fmt::print("| {} | {} | {:.2f} | {:.2f} | {:.2f} | {} | {} |\n", row.name, row.peer, ours * to_ns, theirs * to_ns,
               theirs / ours, row.target > 0 ? fmt::format("{}", row.target) : "",
               theirs / ours >= row.target ? "" : "missed");
    return true;
}

}  // namespace

void add(Row row) { rows().push_back(std::move(row)); }
void add(Figure figure) { figures().push_back(std::move(figure)); }

}  // namespace bench

/// Prints Markdown tables of the rows whose names match the first argument, a regular expression.
int main(int argc, char** argv) {
    const std::regex wanted{argc > 1 ? argv[1] : ""};
    bool agreed = true;
    fmt::print("| work | peer | yore, ns | peer, ns | ratio | target | |\n|---|---|--:|--:|--:|--:|---|\n");
    for (const auto& row : bench::rows()) {
        if (std::regex_search(row.name, wanted)) agreed = bench::run(row) && agreed;
        std::fflush(stdout);
    }
    fmt::print("\n| figure | measured | at most | |\n|---|--:|--:|---|\n");
    for (const auto& figure : bench::figures()) {
        if (!std::regex_search(figure.name, wanted)) continue;
        const double value = figure.measure();
        fmt::print("| {} | {:.2f} {} | {} | {} |\n", figure.name, value, figure.unit, figure.at_most,
                   value <= figure.at_most ? "" : "missed");
        std::fflush(stdout);
    }
    return agreed ? 0 : 1;
}
