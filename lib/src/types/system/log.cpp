#include "types/system/log.hpp"

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

namespace yore::detail {

void warn(std::string_view message) {
    // The default stays out of spdlog's registry, so that the name is free for the application at any time.
    static const auto standard_error =
        std::make_shared<spdlog::logger>("yore", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    const auto registered = spdlog::get("yore");
    (registered ? registered : standard_error)
        ->log(spdlog::level::warn, spdlog::string_view_t{message.data(), message.size()});
}

}  // namespace yore::detail
