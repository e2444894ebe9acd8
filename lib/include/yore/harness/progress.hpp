#pragma once

#include <yore/types/detail/compiler.hpp>

#include <chrono>
#include <cstdint>
#include <string>

namespace yore {

/// A line on standard error that rewrites itself and is gone at the end. Silent unless that is a terminal.
class Progress {
public:
    /// `things` is what is counted, such as "runs".
    explicit YORE_API Progress(std::string things);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    YORE_API ~Progress();

    /// Call it as often as you like: it writes ten times a second at most.
    YORE_API void show(std::uint64_t done, std::uint64_t total);

private:
    std::string things_;
    std::chrono::steady_clock::time_point shown_at_ = std::chrono::steady_clock::now();
    std::size_t width_ = 0;
};

}  // namespace yore
