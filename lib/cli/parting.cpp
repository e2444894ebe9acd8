#include "console.hpp"
#include "reports.hpp"
#include "wording.hpp"

#include "save/json/value.hpp"

#include <yore/types/text.hpp>
#include <yore/world/diff.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iostream>

namespace yore::cli {
namespace {

using detail::Access;

struct Parting {
    Turn turn;
    bool or_earlier;  ///< It is the first turn that both know.
    World a;
    World b;
};

/// The first turn, of those that both know whole, at which they differ. It visits only turns that change something.
std::optional<Parting> parting_of(const World& a, const World& b) {
    const Turn from = std::max(detail::earliest_whole(a), detail::earliest_whole(b));
    const Turn to = std::min(a.turn(), b.turn());
    if (from > to) return std::nullopt;
    std::set<Turn> turns{from};
    for (const World* world : {&a, &b}) {
        for (const detail::Column* column : Access::state(*world).changed_after(from)) {
            const auto& log = column->log;
            for (auto i = log.marks_through(from); i < log.marks_through(to); ++i) turns.insert(log.mark(i).turn);
        }
    }
    std::array<detail::Line, 2> lines{{{.world = a}, {.world = b}}};
    Progress progress{"turns"};
    for (const Turn turn : turns) {
        progress.show(turn - from, to - from);
        for (auto& line : lines) line.seek(turn);
        if (lines[0].world.hash() != lines[1].world.hash())
            return Parting{turn, turn == from && from > 0, lines[0].world, lines[1].world};
    }
    return std::nullopt;
}

std::vector<detail::Stream> streams_of(const World& world) {
    std::vector<detail::Stream> streams;
    if (const auto* column = Access::state(world).streams()) {
        column->cells.each([&](std::uint32_t entity, const void*) {
            streams.push_back(detail::read_cell<detail::Stream>(column->cells.find(entity)));
        });
    }
    std::ranges::sort(streams);
    return streams;
}

std::string difference_json(const Difference& one) {
    static constexpr std::array whats{"spawned", "destroyed", "value"};
    auto text =
        fmt::format(R"({{"what": "{}", "id": {})", whats.at(static_cast<std::size_t>(one.what)), one.id.number());
    if (one.what == Difference::What::value) text += ", " + variable_json(one.name, one.type);
    if (one.before) text += R"(, "a": )" + detail::value_json(one.before);
    if (one.after) text += R"(, "b": )" + detail::value_json(one.after, one.before);
    return text + '}';
}

std::string difference_text(const Difference& one) {
    const auto who = entity_title(one.id);
    if (one.what == Difference::What::spawned) return inked(Ink::green, who + " is only in the second");
    if (one.what == Difference::What::destroyed) return inked(Ink::red, who + " is only in the first");
    const auto side = [](const Value& value, const std::string& text) { return value ? text : "absent"; };
    return fmt::format("{} {} ({}): {} -> {}", who, quote(one.name), printable(one.type),
                       inked(Ink::red, side(one.before, show(one.before))),
                       inked(Ink::green, side(one.after, value_text(one.after, one.before))));
}

/// One line, or one JSON object, for each thing that differs.
std::vector<std::string> differences_between(const World& a, const World& b, bool json) {
    std::vector<std::string> found;
    const auto compare = [&](std::string_view what, auto spell) {
        const std::string was = spell(a);
        const std::string is = spell(b);
        if (was == is) return;
        found.push_back(json ? fmt::format(R"({{"what": "{}", "a": {}, "b": {}}})", what, was, is)
                             : fmt::format("{}: {} -> {}", what, was, is));
    };
    compare("game", [](const World& world) { return detail::text_json(world.schema().game()); });
    compare("version", [](const World& world) { return std::to_string(world.schema().version()); });
    compare("turn", [](const World& world) { return std::to_string(world.turn()); });
    compare("seed", [](const World& world) { return detail::whole_json(world.seed()); });
    compare("next_id", [](const World& world) { return std::to_string(Access::state(world).next_id); });
    if (streams_of(a) != streams_of(b))
        found.emplace_back(json ? R"({"what": "streams"})" : "the random streams are at other positions");
    for (const Difference& one : diff(a, b)) found.push_back(json ? difference_json(one) : difference_text(one));
    return found;
}

}  // namespace

bool print_differences(const OpenedSave& a, const OpenedSave& b, bool json) {
    const auto now = differences_between(a.line.world, b.line.world, json);
    const auto parting = parting_of(a.line.world, b.line.world);
    const auto then = parting ? differences_between(parting->a, parting->b, json) : std::vector<std::string>{};
    const bool same = now.empty() && !parting;
    if (json) {
        const auto part = parting ? fmt::format(R"({{"turn": {}, "or_earlier": {}, "differences": [{}]}})",
                                                parting->turn, parting->or_earlier, fmt::join(then, ",\n  "))
                                  : "null";
        std::cout << fmt::format(R"({{"same": {}, "parting": {}, "differences": [{}]}})", same, part,
                                 fmt::join(now, ",\n  "))
                  << '\n';
        return same;
    }
    const auto section = [](const std::string& title, const std::vector<std::string>& lines) {
        std::cout << inked(Ink::bold, title) << '\n';
        for (const auto& line : lines) std::cout << "  " << line << '\n';
    };
    if (parting)
        section(fmt::format("They part at turn {}{}:", parting->turn, parting->or_earlier ? " or earlier" : ""), then);
    if (now.empty()) section(same ? "They are the same." : "They are the same now.", {});
    if (!now.empty() && now != then) section("Now:", now);
    return same;
}

}  // namespace yore::cli
