#include "child.hpp"
#include "compare.hpp"

#include <fmt/format.h>

namespace bench {
namespace {

double seconds_to_compile(const char* file, const char* level) {
    const auto command =
        fmt::format("cd '{}' && {} -std=c++20 {} -DNDEBUG -Ilib/include -I'{}' -c tests/bench/compile/{} -o /dev/null",
                    YORE_SOURCE, YORE_COMPILER, level, ENTT_HEADERS, file);
    return seconds_to_run(command);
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
