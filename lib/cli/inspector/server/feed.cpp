#include "inspector/server/feed.hpp"

#include "inspector/export/packed_run.hpp"

#include <fmt/format.h>

#include <chrono>
#include <thread>

namespace yore::cli {
namespace {

/// Asking costs about a microsecond, and unlike a notification it works on every file system.
constexpr std::chrono::milliseconds poll_interval{15};
/// Only a write shows that the page has been closed.
constexpr int polls_between_heartbeats = 64;

std::string event_text(std::string_view kind, const JsonText& data) {
    return fmt::format("event: {}\ndata: {}\n\n", kind, data.str());
}

/// Empty if nothing has happened.
std::string next_event(SaveFollower& follower) try {
    const auto first = follower.poll();
    return first ? event_text("turns", packed_run(follower, *first)) : "";
} catch (const UnreadableSave& error) {
    return event_text("problem", error.what());
}

}  // namespace

void feed_save(const std::filesystem::path& save, const std::function<bool(std::string_view)>& send) try {
    SaveFollower follower{save};
    for (int polls = 1;; polls = (polls + 1) % polls_between_heartbeats) {
        const auto event = next_event(follower);
        check_page_size(event.size(), "the save");
        if ((!event.empty() || polls == 0) && !send(event.empty() ? ":\n" : event)) return;
        std::this_thread::sleep_for(poll_interval);
    }
} catch (const std::exception& error) {
    send(event_text("failure", error.what()));
}

}  // namespace yore::cli
