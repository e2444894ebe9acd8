#include "compare.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <cstdlib>
#include <limits>

namespace bench {
namespace {

double children_seconds() {
    rusage used{};
    getrusage(RUSAGE_CHILDREN, &used);
    const auto seconds = [](timeval time) {
        return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_usec) / 1e6);
    };
    return seconds(used.ru_utime) + seconds(used.ru_stime);
}

double seconds_to_compile(const char* file, const char* level) {
    const auto command =
        fmt::format("cd '{}' && {} -std=c++20 {} -DNDEBUG -Ilib/include -I'{}' -c tests/bench/compile/{} -o /dev/null",
                    YORE_SOURCE, YORE_COMPILER, level, ENTT_HEADERS, file);
    const double start = children_seconds();
    return std::system(command.c_str()) == 0 ? children_seconds() - start : std::numeric_limits<double>::quiet_NaN();
}

const Rows compile_rows{[] {
    for (const char* level : {"-O0", "-O2"}) {
        add(Figure{fmt::format("compiling reads, writes and a query of three types, {}", level), "of EnTT's time", 1,
                   [=] {
                       double ours = 0;
                       double theirs = 0;
                       for (int round = 0; round < 2; ++round) {
                           ours += seconds_to_compile("with_yore.cpp", level);
                           theirs += seconds_to_compile("with_entt.cpp", level);
                       }
                       return ours / theirs;
                   }});
    }
}};

}  // namespace
}  // namespace bench
