#include <yore/harness/report.hpp>

#include "harness/drawing/panel.hpp"
#include "harness/notation/words.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace yore {
namespace {

/// A unit as one half of the drawing shows it, with the move that it means to make or has made.
template <ScenarioPlace Place>
struct Figure {
    std::string label;
    Place shown_at;
    Place from;
    Place to;
    bool forced = false;
};

std::string marked(const std::string& label, bool solid, bool prone) {
    if (!solid) return '~' + label;
    return prone ? '(' + label + ')' : label;
}

bool fits_a_page(detail::Bounds box) {
    const auto height = box.along(&Int3::y) * box.along(&Int3::z);
    return height > 0 && height <= 64 && box.along(&Int3::x) <= 40;
}

/// The whole board if it fits, else the part where something happens, else nothing.
template <ScenarioPlace Place>
std::optional<detail::Bounds> frame_of(const BasicScenario<Place>& scenario, const BasicAnswer<Place>& answer) {
    if constexpr (GridPlace<Place>) {
        detail::Bounds busy;
        const auto add = [&](Place cell) {
            if (!scenario.entrances.contains(cell)) busy.add(detail::lifted(cell));
        };
        const auto board = scenario.board();
        for (const auto& unit : scenario.units) {
            add(unit.at);
            if (unit.to && board.contains(*unit.to)) add(*unit.to);
        }
        for (const auto& outcome : answer) add(outcome.at);
        auto whole = busy;
        if (scenario.size) {
            whole.add({});
            whole.add(detail::lifted(*scenario.size - detail::lowered<Place>({1, 1, 1})));
        } else {
            for (const auto wall : scenario.walls) whole.add(detail::lifted(wall));
        }
        if (fits_a_page(whole)) return whole;
        if (fits_a_page(busy)) return busy;
    }
    return std::nullopt;
}

/// Puts on the panel what it can show, and returns a line for each figure or move that it cannot.
template <ScenarioPlace Place>
std::vector<std::string> arrange(const BasicScenario<Place>& scenario, const std::vector<Figure<Place>>& figures,
                                 bool framed, detail::Panel& panel) {
    std::vector<std::string> notes;
    for (const auto& [label, shown_at, from, to, forced] : figures) {
        if constexpr (GridPlace<Place>) {
            if (framed && !scenario.entrances.contains(shown_at)) {
                panel.put(detail::lifted(shown_at), label);
                if (from == to || panel.join(detail::lifted(from), detail::lifted(to), forced)) continue;
            }
        }
        notes.push_back(fmt::format("  {}: {}", label, detail::place_text(scenario, from)));
        if (from != to) notes.back() += fmt::format(" {} {}", panel.arrow(forced), detail::place_text(scenario, to));
    }
    return notes;
}

template <ScenarioPlace Place>
std::function<char(Int3)> ground_of([[maybe_unused]] const BasicScenario<Place>& scenario) {
    if constexpr (GridPlace<Place>) {
        return [board = scenario.board()](Int3 lifted) {
            const auto cell = detail::lowered<Place>(lifted);
            if (!board.open(cell)) return board.contains(cell) ? '#' : ' ';
            return board.stacks(cell) ? '+' : '.';
        };
    }
    return {};
}

}  // namespace

template <ScenarioPlace Place>
std::string draw(const BasicScenario<Place>& scenario, const BasicAnswer<Place>& answer, Colour colour) {
    const auto frame = frame_of(scenario, answer);
    const detail::ById outcomes{answer};
    const bool long_names = frame && std::any_of(scenario.units.begin(), scenario.units.end(),
                                                 [](const auto& unit) { return printable(unit.id).size() > 6; });
    std::array<std::vector<Figure<Place>>, 2> figures;
    std::string legend;
    for (const auto& unit : scenario.units) {
        const auto label = long_names ? std::to_string(figures[0].size() + 1) : printable(unit.id);
        if (long_names) legend += fmt::format("  {} is {}\n", label, printable(unit.id));
        figures[0].push_back({marked(label, unit.solid, unit.prone), unit.at, unit.at, unit.to.value_or(unit.at)});
        if (const auto* end = outcomes.find(unit.id)) {
            const auto shown =
                marked(label, unit.solid, end->result == Result::prone) + (end->result == Result::dislodged ? "!" : "");
            figures[1].push_back({shown, end->at, unit.at, end->at, end->result == Result::forced});
        }
    }

    std::array panels{detail::Panel{colour}, detail::Panel{colour}};
    const std::array notes{arrange(scenario, figures[0], frame.has_value(), panels[0]),
                           arrange(scenario, figures[1], frame.has_value(), panels[1])};
    const auto width = std::max(panels[0].cell_width(), panels[1].cell_width());
    std::array<std::vector<std::string>, 2> halves{{{"  before"}, {"  after"}}};
    if (frame && (frame->low.x != 0 || frame->low.y != 0))
        halves[0][0] += fmt::format(", from ({}, {})", frame->low.x, frame->low.y);
    for (const std::size_t side : {0, 1}) {
        auto& half = halves.at(side);
        if (frame) {
            const auto rows = panels.at(side).lines(*frame, std::same_as<Place, Int3>, width, ground_of(scenario));
            half.insert(half.end(), rows.begin(), rows.end());
        }
        half.insert(half.end(), notes.at(side).begin(), notes.at(side).end());
        if (!notes.at(side).empty()) half.emplace_back();
    }
    if (answer.empty()) halves[1].clear();
    if (long_names) legend += '\n';
    return detail::side_by_side(halves[0], halves[1]) + legend;
}

template std::string draw(const BasicScenario<Int2>&, const BasicAnswer<Int2>&, Colour);
template std::string draw(const BasicScenario<Int3>&, const BasicAnswer<Int3>&, Colour);
template std::string draw(const BasicScenario<std::string>&, const BasicAnswer<std::string>&, Colour);

}  // namespace yore
