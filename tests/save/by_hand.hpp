#pragma once

#include "save/loading/loading.hpp"
#include "support/game.hpp"

/// Payloads that are written from docs/format.md alone.
namespace by_hand {

/// Numbers and strings, as docs/format.md spells them.
template <class... Items>
std::string spelled(const Items&... items) {
    yore::detail::Out out;
    const auto put = [&](const auto& item) {
        if constexpr (std::is_integral_v<std::remove_cvref_t<decltype(item)>>) {
            out.number(item);
        } else {
            out.text(item);
        }
    };
    (put(items), ...);
    return std::string{out.view()};
}

inline yore::detail::TimelineState line_from(const std::string& payload) {
    return yore::detail::load_timeline_as_saved({{}, {payload}}, "run.yore");
}

inline std::string refusal_of(const std::string& payload) {
    return message_of<yore::UnreadableSave>([&] { return line_from(payload); });
}

}  // namespace by_hand
