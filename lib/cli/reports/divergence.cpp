#include "io/console.hpp"
#include "reports/first_divergence.hpp"
#include "reports/reports.hpp"
#include "reports/wording.hpp"

#include <yore/tools/facts.hpp>
#include <yore/tools/values.hpp>
#include <yore/types/text.hpp>
#include <yore/world/diff.hpp>
#include <yore/world/schema.hpp>

#include <fmt/format.h>

#include <iostream>

namespace yore::cli {
namespace {

JsonObject difference_json(const Difference& one) {
    static constexpr std::array whats{"spawned", "destroyed", "value"};
    JsonObject fields;
    fields.add("what", whats.at(static_cast<std::size_t>(one.what))).add("id", one.id.number());
    if (one.what == Difference::What::value) fields.add("name", exact_json(one.name)).add("type", exact_json(one.type));
    if (one.before) fields.add("a", json_of(one.before));
    if (one.after) fields.add("b", json_of(one.after, one.before));
    return fields;
}

std::string difference_text(const Difference& one) {
    const auto who = entity_title(one.id);
    if (one.what == Difference::What::spawned) return styled(TextStyle::green, who + " is only in the second");
    if (one.what == Difference::What::destroyed) return styled(TextStyle::red, who + " is only in the first");
    const auto side = [](const Value& value, const std::string& text) { return value ? text : "absent"; };
    return fmt::format("{} {} ({}): {} -> {}", who, quote(one.name), printable(one.type),
                       styled(TextStyle::red, side(one.before, show(one.before))),
                       styled(TextStyle::green, side(one.after, value_text(one.after, one.before))));
}

/// One line, or one JSON object, for each thing that differs.
std::vector<std::string> differences_between(const World& a, const World& b, bool json) {
    std::vector<std::string> found;
    const auto compare = [&](std::string_view what, const JsonText& was, const JsonText& is) {
        if (was.str() == is.str()) return;
        found.push_back(json ? JsonObject{}.add("what", what).add("a", was).add("b", is).str()
                             : fmt::format("{}: {} -> {}", what, was.str(), is.str()));
    };
    const WorldFacts of_a = facts_of(a);
    const WorldFacts of_b = facts_of(b);
    compare("game", exact_json(a.schema().game()), exact_json(b.schema().game()));
    compare("version", a.schema().version(), b.schema().version());
    compare("turn", a.turn(), b.turn());
    compare("seed", json_of(Value::of(a.seed())), json_of(Value::of(b.seed())));
    compare("next_id", of_a.next_id.number(), of_b.next_id.number());
    if (of_a.draws != of_b.draws)
        found.push_back(json ? JsonObject{}.add("what", "streams").str() : "the random streams are at other positions");
    for (const Difference& one : diff(a, b)) found.push_back(json ? difference_json(one).str() : difference_text(one));
    return found;
}

JsonArray array_of(const std::vector<std::string>& objects) {
    JsonArray array{hanging_lines};
    for (const auto& object : objects) array.add(JsonText::verbatim(object));
    return array;
}

}  // namespace

bool print_differences(SaveFile a, SaveFile b, bool json) {
    const auto now = differences_between(a.world(), b.world(), json);
    const auto first = first_divergence(a, b);
    const auto then = first ? differences_between(first->a, first->b, json) : std::vector<std::string>{};
    const bool same = now.empty() && !first;
    if (json) {
        JsonText divergence = std::nullopt;
        if (first) {
            divergence = JsonObject{}
                             .add("turn", first->turn)
                             .add("or_earlier", first->or_earlier)
                             .add("differences", array_of(then));
        }
        std::cout << JsonObject{}.add("same", same).add("parting", divergence).add("differences", array_of(now))
                  << '\n';
        return same;
    }
    const auto section = [](const std::string& title, const std::vector<std::string>& lines) {
        std::cout << styled(TextStyle::bold, title) << '\n';
        for (const auto& line : lines) std::cout << "  " << line << '\n';
    };
    if (first)
        section(fmt::format("They part at turn {}{}:", first->turn, first->or_earlier ? " or earlier" : ""), then);
    if (now.empty()) section(same ? "They are the same." : "They are the same now.", {});
    if (!now.empty() && now != then) section("Now:", now);
    return same;
}

}  // namespace yore::cli
