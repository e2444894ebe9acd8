#pragma once

#include "support/catch.hpp"

#include <yore/types/detail/mix.hpp>
#include <yore/types/error.hpp>

#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>

#include <sstream>
#include <string>
#include <vector>

using Payloads = std::vector<std::string>;

/// Bytes that do not compress.
inline std::string noise(std::size_t size, std::uint64_t seed = 0) {
    std::string bytes(size, '\0');
    for (std::size_t i = 0; i < size; ++i) bytes[i] = static_cast<char>(yore::detail::splitmix(seed, i));
    return bytes;
}

inline std::string with_flip(std::string bytes, std::size_t at, int bits = 1) {
    bytes.at(at) = static_cast<char>(bytes.at(at) ^ bits);
    return bytes;
}

/// The `UnreadableSave` that `action` throws. Any other outcome fails the test.
template <class Action>
yore::UnreadableSave unreadable(Action&& action) {
    try {
        static_cast<void>(action());
    } catch (const yore::UnreadableSave& error) {
        return error;
    }
    FAIL("nothing was thrown");
    throw std::logic_error{"FAIL returned"};
}

/// Collects what yore logs while it lives.
class SaveLog {
public:
    SaveLog() {
        spdlog::register_logger(
            std::make_shared<spdlog::logger>("yore", std::make_shared<spdlog::sinks::ostream_sink_mt>(lines_)));
    }
    SaveLog(const SaveLog&) = delete;
    SaveLog& operator=(const SaveLog&) = delete;
    ~SaveLog() { spdlog::drop("yore"); }

    [[nodiscard]] std::string text() const { return lines_.str(); }

private:
    std::ostringstream lines_;
};
