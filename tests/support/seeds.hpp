#pragma once

#include <cstdlib>
#include <string>

namespace model {

/// YORE_SEEDS asks for a longer run.
inline int seed_count(int usual) {
    const char* wanted = std::getenv("YORE_SEEDS");
    return wanted != nullptr ? std::stoi(wanted) : usual;
}

}  // namespace model
