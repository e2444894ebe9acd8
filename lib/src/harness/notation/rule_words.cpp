#include "harness/notation/reading.hpp"

#include "conflict/steps/path.hpp"
#include "types/json/json.hpp"
#include "types/text/choice.hpp"
#include "types/text/number.hpp"

#include <yore/harness/notation.hpp>
#include <yore/types/error.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>

namespace yore {
namespace detail {
namespace {

/// In the order of the enumerators.
struct RuleValues {
    std::array<std::string, 4> contest{"strongest", "bounce", "first", "roll"};
    std::array<std::string, 2> swap{"block", "allow"};
    std::array<std::string, 3> follow{"true", "false", "earlier"};
    std::array<std::string, 2> truth{"false", "true"};
    std::array<std::string, 4> occupied{"block", "push", "dislodge", "shove"};
};

const RuleValues& rule_values() {
    static const RuleValues values;
    return values;
}

std::span<const std::string> rule_names() {
    static const std::array<std::string, 9> names{"contest", "swap", "follow",    "rotate", "occupied",
                                                  "reach",   "die",  "knockback", "sweep"};
    return names;
}

/// Throws `Error` with the cause, for the caller to say where.
void set_rule(Rules& rules, std::string_view name, std::string_view value) {
    const auto& rule = rule_names()[choose("rule", name, rule_names())];
    const auto& values = rule_values();
    const auto chosen = [&](std::span<const std::string> names) { return choose(rule + " rule", value, names); };
    if (rule == "contest") rules.contest = static_cast<Contest>(chosen(values.contest));
    if (rule == "swap") rules.swap = static_cast<Swap>(chosen(values.swap));
    if (rule == "follow") rules.follow = static_cast<Follow>(chosen(values.follow));
    if (rule == "rotate") rules.rotate = chosen(values.truth) == 1;
    if (rule == "occupied") rules.occupied = static_cast<Occupied>(chosen(values.occupied));
    if (rule == "reach") rules.reach = parse_number(rule, value, 0, farthest);
    if (rule == "die") rules.die = parse_number(rule, value, 1, farthest);
    if (rule == "knockback") rules.knockback = parse_number(rule, value, 1, longest_path);
    if (rule == "sweep") rules.sweep = chosen(values.truth) == 1;
}

template <class Enum>
std::vector<std::string> names_up_to(Enum last) {
    std::vector<std::string> names;
    for (int i = 0; i <= static_cast<int>(last); ++i) names.emplace_back(name_of(static_cast<Enum>(i)));
    return names;
}

}  // namespace

std::span<const std::string> result_names() {
    static const auto names = names_up_to(Result::dislodged);
    return names;
}

std::span<const std::string> reason_names() {
    static const auto names = names_up_to(Reason::jammed);
    return names;
}

Rules rules_from_json(const Json& json) {
    if (json.is_string()) return located(json, [&] { return parse_rules(json.string()); });
    if (!json.is_object()) json.must_be("a preset's name or an object");
    Rules rules;
    for (const auto& member : json.members()) {
        const auto& value = member.second.raw();
        if (value.is_null() && find_choice(member.first, rule_names())) continue;
        auto word = value.is_string() ? value.get<std::string>() : value.dump();
        if (value.is_number_float()) word = std::to_string(member.second.integer<int>());
        located(member.second, [&] { set_rule(rules, member.first, word); });
    }
    return rules;
}

JsonText rules_json(const Rules& rules) {
    const auto& values = rule_values();
    const auto word = [](const auto& names, auto value) { return names.at(static_cast<std::size_t>(value)); };
    const auto follow = word(values.follow, rules.follow);
    JsonObject fields;
    fields.add("contest", word(values.contest, rules.contest))
        .add("swap", word(values.swap, rules.swap))
        .add("follow", rules.follow == Follow::earlier ? JsonText{follow} : JsonText{follow == "true"})
        .add("rotate", rules.rotate)
        .add("occupied", word(values.occupied, rules.occupied))
        .add("reach", rules.reach)
        .add("die", rules.die);
    // A resolver that knows neither of these is not shown them.
    if (rules.knockback != 1) fields.add("knockback", rules.knockback);
    if (rules.sweep) fields.add("sweep", true);
    return fields;
}

std::vector<std::string_view> split_words(std::string_view line) {
    constexpr std::string_view gaps = " \t\r\n,;=()[]";
    std::vector<std::string_view> words;
    for (auto start = line.find_first_not_of(gaps); start != std::string_view::npos;) {
        const auto end = line.find_first_of(gaps, start);
        words.push_back(line.substr(start, end - start));
        start = line.find_first_not_of(gaps, end);
    }
    return words;
}

}  // namespace detail

Rules parse_rules(std::string_view text) {
    const auto words = detail::split_words(text);
    if (words.empty()) throw Error{R"(no rules are named; write a preset or rules, such as "roguelike, reach=2")"};
    // Rules come in pairs of words, so an odd one at the front can only be meant as a preset.
    const bool has_preset = detail::find_choice(words.front(), Rules::preset_names()) ||
                            (words.size() % 2 == 1 && !detail::find_choice(words.front(), detail::rule_names()));
    auto rules = has_preset ? Rules::preset(words.front()) : Rules{};
    for (std::size_t i = has_preset ? 1 : 0; i < words.size(); i += 2) {
        if (detail::find_choice(words[i], Rules::preset_names())) {
            throw Error{fmt::format("the preset \"{}\" must come first, and alone", words[i])};
        }
        detail::set_rule(rules, words[i], i + 1 < words.size() ? words[i + 1] : "");
    }
    return rules;
}

}  // namespace yore
