#include "skipping.hpp"

#if __has_include(<catch2/catch_session.hpp>)
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#ifdef __EMSCRIPTEN__
#include <emscripten/val.h>

#include <cstdlib>
#include <string>
#endif

int main(int argc, char** argv) {
#ifdef __EMSCRIPTEN__
    // Emscripten makes up an environment of its own.
    for (const char* name : {"YORE_SOURCE", "YORE_EXCHANGE", "YORE_SEEDS"}) {
        const auto value = emscripten::val::global("process")["env"][name];
        if (value.isString()) ::setenv(name, value.as<std::string>().c_str(), 1);
    }
#endif
    constexpr int skipped = 77;  // As Meson understands it.
    const int failures = Catch::Session().run(argc, argv);
    if (failures != 0) return 1;
    return a_test_was_skipped ? skipped : 0;
}
