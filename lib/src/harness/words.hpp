#pragma once

#include <yore/harness/scenario.hpp>

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

// What the readers, writers and reports of scenarios share.
namespace yore::detail {

/// No coordinate or team in a file is larger, which leaves numbers for entrances and for named teams.
inline constexpr int farthest = 1'000'000'000;

[[nodiscard]] std::span<const std::string> rule_names();
[[nodiscard]] std::span<const std::string> result_names();
[[nodiscard]] std::span<const std::string> reason_names();

/// Sets one rule from its spelling. Throws `Error` with the cause, for the caller to say where.
void set_rule(Rules& rules, std::string_view name, std::string_view value);
[[nodiscard]] std::string rules_json(const Rules& rules);

/// The words of a typed line, between blanks and any of `,;=()[]`.
[[nodiscard]] std::vector<std::string_view> split_words(std::string_view line);

/// Throws `Error`, naming `what`, unless all of `word` is a number in the range.
template <class Number>
[[nodiscard]] Number parse_number(std::string_view what, std::string_view word, Number low, Number high);

/// Gives each named team a number that no numbered team has.
class Teams {
public:
    int number(std::string_view name) {
        return numbers_.try_emplace(std::string{name}, farthest + 1 + static_cast<int>(numbers_.size())).first->second;
    }

private:
    std::unordered_map<std::string, int> numbers_;
};

[[nodiscard]] std::vector<AnyScenario> read_json_scenarios(std::string_view text, std::string_view file);
[[nodiscard]] std::vector<AnyScenario> read_ascii_scenarios(std::string_view text, std::string_view file);

/// Such as `(1, 2)` or `paris`, safe for a terminal.
template <ScenarioPlace Place>
[[nodiscard]] std::string place_text(const BasicScenario<Place>& scenario, const Place& place);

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
