#include "types/system/log.hpp"

#include <yore/types/warnings.hpp>

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <atomic>
#include <cstdio>
#include <memory>
#include <mutex>
#include <utility>

namespace yore {
namespace {

struct WarningRoute {
    std::recursive_mutex mutex;
    /// Shared, so that a handler may replace itself.
    std::shared_ptr<const WarningHandler> handler;
    bool in_handler = false;
};

/// Never destroyed, since the destructor of a global may warn.
WarningRoute& warning_route() {
    static auto* const route = new WarningRoute;
    return *route;
}

std::atomic<bool> spdlog_registry_gone{false};

/// spdlog's registry is a static that dies at exit. This is made just after it, and so is destroyed just before.
const struct SpdlogRegistryWatch {
    SpdlogRegistryWatch() { static_cast<void>(spdlog::get("yore")); }
    ~SpdlogRegistryWatch() { spdlog_registry_gone = true; }
} spdlog_registry_watch;

/// It stays out of the registry, so that the name is free for the application at any time.
spdlog::logger& standard_error_logger() {
    static auto* const logger = [] {
        auto made = std::make_unique<spdlog::logger>("yore", std::make_shared<spdlog::sinks::stderr_sink_mt>());
        // The default pattern reads a thread_local in newer releases, and those die before the globals do.
        made->set_pattern("[%Y-%m-%d %H:%M:%S.%e] [%n] [%l] %v");
        return made.release();
    }();
    return *logger;
}

/// False if there is no handler, if it threw, or if it is itself the cause of this warning.
bool handle_warning(std::string_view message) {
    WarningRoute& route = warning_route();
    const std::lock_guard lock{route.mutex};
    const auto handler = route.handler;
    if (!handler || std::exchange(route.in_handler, true)) return false;
    bool handled = true;
    try {
        (*handler)(message);
    } catch (...) {
        handled = false;
    }
    route.in_handler = false;
    return handled;
}

}  // namespace

WarningHandler on_warning(WarningHandler handler) {
    auto next = handler ? std::make_shared<const WarningHandler>(std::move(handler)) : nullptr;
    WarningRoute& route = warning_route();
    const std::lock_guard lock{route.mutex};
    auto before = route.handler ? *route.handler : WarningHandler{};
    route.handler.swap(next);
    return before;
}

void detail::warn(std::string_view message) noexcept {
    try {
        if (handle_warning(message)) return;
        const auto registered = spdlog_registry_gone ? nullptr : spdlog::get("yore");
        (registered ? *registered : standard_error_logger())
            .log(spdlog::level::warn, spdlog::string_view_t{message.data(), message.size()});
    } catch (...) {
        std::fprintf(stderr, "[yore] [warning] %.*s\n", static_cast<int>(message.size()), message.data());
    }
}

}  // namespace yore
