#pragma once

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <functional>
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

/// In a copy of this process: once a thread has been started, as by a large save, every later figure would count
/// owners atomically.
inline double in_a_child(const std::function<double()>& measure) {
    void* shared = mmap(nullptr, sizeof(double), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    double result = std::numeric_limits<double>::quiet_NaN();
    if (shared == MAP_FAILED) return result;
    const pid_t child = fork();
    if (child == 0) {
        *static_cast<double*>(shared) = measure();
        _exit(0);
    }
    int status = 1;
    if (child > 0 && waitpid(child, &status, 0) == child && status == 0) result = *static_cast<double*>(shared);
    munmap(shared, sizeof(double));
    return result;
}

}  // namespace bench
