#include "compare.hpp"

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <limits>
#include <map>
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

double seconds_left_out = 0;

/// Processor seconds for one call, averaged over at least 10 ms of calls.
double seconds_per_call(const Work& work) {
    seconds_left_out = 0;
    double calls = 0;
    double spent = 0;
    for (int batch = 1; spent < 0.01; batch *= 2) {
        spent += seconds_for([&] {
            for (int call = 0; call < batch; ++call) work();
        });
        calls += batch;
    }
    return (spent - seconds_left_out) / calls;
}

/// In a copy of this process, so that no row leaves its heap or its threads to the next.
bool apart(const std::function<bool()>& action) {
    std::fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        const bool fine = action();
        std::fflush(stdout);
        _exit(fine ? 0 : 1);
    }
    int status = 1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

/// The sides take turns, so that a busy moment of the machine hits both, and each keeps its best round.
bool run(const Row& row) {
    const auto yore = row.make_yore();
    const auto peer = row.make_peer();
    if (yore() != peer()) {
        fmt::print("| {} | {} | RESULTS DIFFER |\n", row.name.text, row.peer);
        return false;
    }
    auto ours = std::numeric_limits<double>::max();
    auto theirs = ours;
    const auto start = std::clock();
    for (int round = 0; round < 5 && (round < 2 || std::clock() - start < CLOCKS_PER_SEC); ++round) {
        ours = std::min(ours, seconds_per_call(yore));
        theirs = std::min(theirs, seconds_per_call(peer));
    }
    const double to_ns = 1e9 / row.operations;
    fmt::print("| {} | {} | {:.2f} | {:.2f} | {:.2f} | {} | {} |\n", row.name.text, row.peer, ours * to_ns,
               theirs * to_ns, theirs / ours, row.target > 0 ? fmt::format("{}", row.target) : "",
               theirs / ours >= row.target ? "" : "missed");
    return true;
}

bool run_all(const std::vector<const Row*>& setting) {
    if (setting[0]->name.build) setting[0]->name.build();
    return std::ranges::count_if(setting, [](const Row* row) { return !apart([&] { return run(*row); }); }) == 0;
}

void measure_all(const std::regex& wanted) {
    for (const auto& figure : figures()) {
        if (!std::regex_search(figure.name.text, wanted)) continue;
        const double value = figure.measure();
        fmt::print("| {} | {:.2f} {} | {} | {} |\n", figure.name.text, value, figure.unit, figure.at_most,
                   value <= figure.at_most ? "" : "missed");
        std::fflush(stdout);
    }
}

}  // namespace

double seconds_for(const std::function<void()>& action) {
    const auto start = std::clock();
    action();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void untimed(const std::function<void()>& action) { seconds_left_out += seconds_for(action); }

void add(Row row) { rows().push_back(std::move(row)); }
void add(Figure figure) { figures().push_back(std::move(figure)); }

}  // namespace bench

/// Prints Markdown tables of the rows whose names match the first argument, a regular expression.
int main(int argc, char** argv) {
    const std::regex wanted{argc > 1 ? argv[1] : ""};
    bool agreed = true;
    fmt::print("| work | peer | yore, ns | peer, ns | ratio | target | |\n|---|---|--:|--:|--:|--:|---|\n");
    std::map<std::string, std::vector<const bench::Row*>> settings;
    for (const auto& row : bench::rows()) {
        if (std::regex_search(row.name.text, wanted)) settings[row.name.setting].push_back(&row);
    }
    for (const auto& setting : settings)
        agreed = bench::apart([&] { return bench::run_all(setting.second); }) && agreed;
    fmt::print("\n| figure | measured | at most | |\n|---|--:|--:|---|\n");
    bench::measure_all(wanted);
    return agreed ? 0 : 1;
}
