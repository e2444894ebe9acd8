#include <yore/harness/report.hpp>

#include "harness/drawing/panel.hpp"
#include "harness/footprint.hpp"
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
    Body body;
    std::vector<Place> route;  ///< From `from` to `to`, with the places between if it sweeps them.
};

std::string marked(const std::string& label, bool solid, bool prone) {
    if (!solid) return '~' + label;
    return prone ? '(' + label + ')' : label;
}

/// The unit's path as far as `end`, or else the jump there.
template <ScenarioPlace Place>
std::vector<Place> route_of([[maybe_unused]] const BasicScenario<Place>& scenario, const Unit<Place, std::string>& unit,
                            const Place& end) {
    if constexpr (GridPlace<Place>) {
        const auto path = detail::path_of(unit, scenario.rules);
        if (const auto steps = path.steps_to(detail::lifted(end))) {
            std::vector<Place> route;
            for (int step = 0; step <= *steps; ++step) route.push_back(detail::lowered<Place>(path[step]));
            return route;
        }
    }
    return {unit.at, end};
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
        const auto add = [&](Body body, Place corner) {
            if (scenario.entrances.contains(corner)) return;
            for (const auto cell : detail::cells_of(body, detail::lifted(corner))) busy.add(cell);
        };
        const auto board = scenario.board();
        for (const auto& unit : scenario.units) {
            add(unit.body, unit.at);
            if (unit.to && board.contains(*unit.to)) add(unit.body, *unit.to);
        }
        const detail::ById units{scenario.units};
        for (const auto& outcome : answer) {
            const auto* unit = units.find(outcome.id);
            add(unit != nullptr ? unit->body : Body{}, outcome.at);
        }
        auto whole = busy;
        if (scenario.size) {
            whole.add({});
            whole.add(detail::lifted(*scenario.size) - Int3{1, 1, std::same_as<Place, Int3> ? 1 : 0});
        } else {
            for (const auto wall : scenario.walls) whole.add(detail::lifted(wall));
        }
        if (std::same_as<Place, Location>) whole.low.z = whole.high.z = busy.low.z = busy.high.z = 0;
        if (fits_a_page(whole)) return whole;
        if (fits_a_page(busy)) return busy;
    }
    return std::nullopt;
}

/// Draws arrows along the route of each cell. False if its steps are too long for that.
template <GridPlace Place>
bool join_route(const Figure<Place>& figure, detail::Panel& panel) {
    for (std::size_t step = 1; step < figure.route.size(); ++step) {
        const auto from = detail::cells_of(figure.body, detail::lifted(figure.route[step - 1]));
        const auto to = detail::cells_of(figure.body, detail::lifted(figure.route[step]));
        for (std::size_t i = 0; i < std::min(from.size(), to.size()); ++i) {
            if (!panel.join(from[i], to[i], figure.forced)) return false;
        }
    }
    return true;
}

/// Puts on the panel what it can show, and returns a line for each figure or move that it cannot.
template <ScenarioPlace Place>
std::vector<std::string> arrange(const BasicScenario<Place>& scenario, const std::vector<Figure<Place>>& figures,
                                 bool framed, detail::Panel& panel) {
    std::vector<std::string> notes;
    for (const auto& figure : figures) {
        const auto& [label, shown_at, from, to, forced, body, route] = figure;
        if constexpr (GridPlace<Place>) {
            if (framed && !scenario.entrances.contains(shown_at)) {
                for (const auto cell : detail::cells_of(body, detail::lifted(shown_at))) panel.put(cell, label);
                if (from == to || join_route(figure, panel)) continue;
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

/// Of `Location`s, only the levels that somebody is on or heads for are drawn.
template <ScenarioPlace Place>
std::vector<std::string> panel_lines(const BasicScenario<Place>& scenario, const BasicAnswer<Place>& answer,
                                     const detail::Panel& panel, detail::Bounds frame, std::size_t width) {
    if constexpr (std::same_as<Place, Location>) {
        std::set<Id> levels;
        for (const auto& unit : scenario.units) levels.insert({unit.at.level, unit.to.value_or(unit.at).level});
        for (const auto& outcome : answer) levels.insert(outcome.at.level);
        std::vector<std::string> rows;
        for (const Id level : levels) {
            rows.push_back(fmt::format("level {}", level.number()));
            frame.low.z = frame.high.z = detail::lifted(Location{level}).z;
            std::ranges::move(panel.lines(frame, false, width, ground_of(scenario)), std::back_inserter(rows));
        }
        return rows;
    } else {
        return panel.lines(frame, std::same_as<Place, Int3>, width, ground_of(scenario));
    }
}

}  // namespace

template <class Place>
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
        const auto to = unit.to.value_or(unit.at);
        figures[0].push_back({marked(label, unit.solid, unit.prone), unit.at, unit.at, to, false, unit.body,
                              route_of(scenario, unit, to)});
        if (const auto* end = outcomes.find(unit.id)) {
            const auto shown =
                marked(label, unit.solid, end->result == Result::prone) + (end->result == Result::dislodged ? "!" : "");
            figures[1].push_back({shown, end->at, unit.at, end->at, end->result == Result::forced, unit.body,
                                  route_of(scenario, unit, end->at)});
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
            const auto rows = panel_lines(scenario, answer, panels.at(side), *frame, width);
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
template std::string draw(const BasicScenario<Location>&, const BasicAnswer<Location>&, Colour);
template std::string draw(const BasicScenario<std::string>&, const BasicAnswer<std::string>&, Colour);

}  // namespace yore
