#pragma once

#include <yore/harness/scenario.hpp>
#include <yore/types/json_text.hpp>

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

// What the readers, writers and reports of scenarios share.
namespace yore::detail {

class Json;

/// No coordinate or team in a file is larger, which leaves numbers for entrances and for named teams.
inline constexpr int farthest = 1'000'000'000;

[[nodiscard]] std::span<const std::string> result_names();
[[nodiscard]] std::span<const std::string> reason_names();

/// An object of single rules, or a string for `parse_rules`.
[[nodiscard]] Rules rules_from_json(const Json& json);
[[nodiscard]] JsonText rules_json(const Rules& rules);

/// The words of a typed line, between blanks and any of `,;=()[]`.
[[nodiscard]] std::vector<std::string_view> split_words(std::string_view line);

/// Such as `(1, 2)` or `paris`, safe for a terminal.
template <ScenarioPlace Place>
[[nodiscard]] std::string place_text(const BasicScenario<Place>& scenario, const Place& place);

/// Where a place that is not open lies, such as "in a wall, at (1, 2)".
template <ScenarioPlace Place>
[[nodiscard]] std::string closed_text(const BasicScenario<Place>& scenario, const Place& place) {
    return (scenario.walls.contains(place) ? "in a wall, at " : "off the board, at ") + place_text(scenario, place);
}

/// Finds units or outcomes by id. Of several with one id, the first counts.
template <class Entry>
class ById {
public:
    explicit ById(const std::vector<Entry>& entries) {
        for (const auto& entry : entries) entries_.emplace(entry.id, &entry);
    }

    [[nodiscard]] const Entry* find(std::string_view id) const {
        const auto found = entries_.find(id);
        return found != entries_.end() ? found->second : nullptr;
    }

private:
    std::unordered_map<std::string_view, const Entry*> entries_;
};

}  // namespace yore::detail
