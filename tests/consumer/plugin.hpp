#pragma once

#include <yore/types/detail/describe.hpp>
#include <yore/world/draft.hpp>
#include <yore/world/world.hpp>

#include <string>
#include <vector>

struct Stats {
    int might = 0;
    std::vector<std::string> titles;
};
YORE_STRUCT(Stats, might, titles);

/// Cannot be saved, so only its C++ type tells it from another.
struct Handle {
    int number = 0;
};

/// Adds one to each of the variables "health", "stats" and "handle", from inside another shared library.
[[gnu::visibility("default")]] void bless(yore::Draft& next, yore::Id id);
