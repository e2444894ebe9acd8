#pragma once

#include "types/system/process.hpp"

#include <algorithm>
#include <cstddef>
#include <future>
#include <thread>
#include <vector>

namespace yore::detail {

/// How many threads an option asks for, where 0 is one for each core.
[[nodiscard]] inline unsigned thread_count(unsigned threads) {
    if (!has_threads) return 1;
    return threads != 0 ? threads : std::max(std::thread::hardware_concurrency(), 1U);
}

/// Runs `lead` on this thread and `help` on each other of `size` threads. Waits for all, and throws what one threw.
template <class Lead, class Help>
void run_on_threads(std::size_t size, const Lead& lead, const Help& help) {
    std::vector<std::future<void>> others;
    for (; size > 1; --size) others.push_back(std::async(std::launch::async, help));
    lead();
    for (auto& other : others) other.get();
}

}  // namespace yore::detail
