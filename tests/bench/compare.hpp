#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace bench {

/// One side of a comparison, set up and ready. Each call does the same amount of work and returns a digest of
/// its result; the first calls of the two sides must return equal digests.
using Work = std::function<std::uint64_t()>;

/// The work and its size, such as "random read, struct, 2000".
struct Title {
    Title(const char* words) : text{words} {}
    Title(std::string words) : text{std::move(words)} {}

    std::string text;
    /// Rows in one setting start from copies of one process, in which `build` has run once.
    std::string setting;
    std::function<void()> build;
};

/// A row of the table: yore beside a peer, timed in turns within one run.
struct Row {
    Title name;
    std::string peer;                 ///< What yore is held against.
    double target = 1;                ///< The wanted ratio of the peer's time to yore's.
    double operations = 1;            ///< In one call of the work.
    std::function<Work()> make_yore;  ///< Setting up is not timed.
    std::function<Work()> make_peer;
};

/// A row that is counted or clocked by itself, such as bytes per change.
struct Figure {
    Title name;
    std::string unit;
    double at_most = 0;
    std::function<double()> measure;
};

/// The processor time of `action`, in seconds.
double seconds_for(const std::function<void()>& action);
/// Leaves `action` out of the time of the work that calls it.
void untimed(const std::function<void()>& action);

void add(Row row);
void add(Figure figure);

/// `const bench::Rows rows{[] { bench::add(...); }};` at namespace scope adds a file's rows.
struct Rows {
    explicit Rows(void (*add_all)()) noexcept { add_all(); }
};

}  // namespace bench
