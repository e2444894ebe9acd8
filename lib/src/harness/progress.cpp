#include "types/system/log.hpp"

#include <yore/harness/progress.hpp>

#include <fmt/format.h>

#include <cstdlib>
#include <iostream>
#include <string_view>

namespace yore {

Progress::Progress(std::string things) : things_{std::move(things)} {}

Progress::~Progress() {
    if (width_ != 0) std::cerr << '\r' << std::string(width_, ' ') << '\r';
}

void Progress::show(std::uint64_t done, std::uint64_t total) {
    const auto now = std::chrono::steady_clock::now();
    if (now - shown_at_ < std::chrono::milliseconds{100} || total == 0) return;
    shown_at_ = now;
    const char* kind = std::getenv("TERM");
    if (!detail::stderr_is_terminal() || (kind != nullptr && std::string_view{kind} == "dumb")) return;
    const auto percent = 100 * static_cast<double>(done) / static_cast<double>(total);
    const auto line = fmt::format("{:3.0f}%  {} of {} {}", percent, done, total, things_);
    width_ = line.size();
    std::cerr << '\r' + line;
}

}  // namespace yore
