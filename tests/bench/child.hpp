#pragma once

#include <sys/resource.h>

#include <cstdlib>
#include <limits>
#include <string>

namespace bench {

/// The processor time of a shell command, in seconds. NaN if it fails.
inline double seconds_to_run(const std::string& command) {
    const auto spent = [] {
        rusage used{};
        getrusage(RUSAGE_CHILDREN, &used);
        return static_cast<double>(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
               (static_cast<double>(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6);
    };
    const double start = spent();
    return std::system(command.c_str()) == 0 ? spent() - start : std::numeric_limits<double>::quiet_NaN();
}

}  // namespace bench
