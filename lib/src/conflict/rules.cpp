#include <yore/conflict/rules.hpp>
#include <yore/conflict/unit.hpp>

#include "types/text/choice.hpp"

#include <array>
#include <ostream>

namespace yore {

std::span<const std::string> Rules::preset_names() {
    static const std::array<std::string, 7> names{"roguelike", "flatland", "in-order", "cautious",
                                                  "pommerman", "lux",      "diplomacy"};
    return names;
}

Rules Rules::preset(std::string_view name) {
    const std::array<Rules, 7> presets{{
        {.contest = Contest::roll, .occupied = Occupied::push},
        {.contest = Contest::first},
        {.contest = Contest::first, .follow = Follow::earlier, .rotate = false},
        {.contest = Contest::bounce, .follow = Follow::never, .rotate = false},
        {.contest = Contest::bounce},
        {.contest = Contest::bounce, .swap = Swap::allow},
        {.contest = Contest::strongest, .occupied = Occupied::dislodge},
    }};
    return presets.at(detail::choose("preset", name, preset_names()));
}

std::string_view name_of(Result result) {
    static constexpr std::array names{"held", "moved", "blocked", "forced", "prone", "dislodged"};
    return names.at(static_cast<std::size_t>(result));
}

std::string_view name_of(Reason reason) {
    static constexpr std::array names{"none",      "wall",    "contest",  "head_on",   "occupied", "ring",
                                      "displaced", "stacked", "crossing", "too_heavy", "jammed"};
    return names.at(static_cast<std::size_t>(reason));
}

std::ostream& operator<<(std::ostream& out, Result result) { return out << name_of(result); }
std::ostream& operator<<(std::ostream& out, Reason reason) { return out << name_of(reason); }

}  // namespace yore
