#include <yore/harness/notation.hpp>

#include "harness/notation/reading.hpp"
#include "types/text/input.hpp"

#include <yore/types/error.hpp>

#include <nlohmann/json.hpp>

namespace yore {
namespace {

/// Whether the first thing after blanks and `//` comments opens JSON. No line of the ASCII notation starts so.
bool looks_like_json(std::string_view text) {
    auto start = text.find_first_not_of(" \t\r\n");
    while (start != std::string_view::npos && text.substr(start).starts_with("//")) {
        start = text.find_first_not_of(" \t\r\n", text.find_first_of("\r\n", start));
    }
    return start != std::string_view::npos && std::string_view{"{[/"}.find(text[start]) != std::string_view::npos;
}

}  // namespace

std::vector<AnyScenario> parse_scenarios(std::string_view text, std::string_view file) {
    text = detail::as_text(text, file);
    return looks_like_json(text) ? detail::read_json_scenarios(text, file) : detail::read_ascii_scenarios(text, file);
}

Scenario parse_scenario(std::string_view text) {
    auto all = parse_scenarios(text);
    if (all.size() == 1 && std::holds_alternative<Scenario>(all.front()))
        return std::get<Scenario>(std::move(all.front()));
    throw Error{"the text is not one scenario on a flat grid; read it with parse_scenarios"};
}

Answer parse_answer(std::string_view line, const Scenario& scenario) {
    const detail::JsonFile file{std::string{line}, "answer"};
    const auto root = file.root();
    const detail::ById units{scenario.units};
    Answer answer;
    for (const auto& [id, json] :
         (root.is_array() && root.raw().size() == 1 ? root.items()[0] : root).at("units").members()) {
        auto& outcome =
            answer.emplace_back(Answer::value_type{std::string{id}, detail::read_grid_cell<Int2>(json.at("at"))});
        if (const auto result = json.find("result")) {
            outcome.result = static_cast<Result>(result->one_of("result", detail::result_names()));
        } else if (const auto* unit = units.find(id); unit != nullptr && unit->moves()) {
            const bool stopped = scenario.rules.sweep ? outcome.at != unit->to : outcome.at == unit->at;
            outcome.result = stopped ? Result::blocked : Result::moved;
        }
    }
    return answer;
}

}  // namespace yore
