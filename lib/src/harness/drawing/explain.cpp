#include <yore/harness/report.hpp>

#include "harness/footprint.hpp"
#include "harness/notation/words.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <ostream>

namespace yore {
namespace {

std::string bare_text(Int2 cell) { return fmt::format("({}, {})", cell.x, cell.y); }
std::string bare_text(Int3 cell) { return fmt::format("({}, {}, {})", cell.x, cell.y, cell.z); }
std::string bare_text(Location at) { return fmt::format("{} on level {}", bare_text(at.cell), at.level.number()); }
std::string bare_text(const std::string& name) { return printable(name); }

/// The place that a unit failed to enter, from where it ended.
template <ScenarioPlace Place>
Place next_place([[maybe_unused]] const Rules& rules, const Unit<Place, std::string>& unit,
                 [[maybe_unused]] const Place& end) {
    if constexpr (GridPlace<Place>) {
        const auto path = detail::path_of(unit, rules);
        if (const auto steps = path.steps_to(detail::lifted(end)); steps && *steps < path.steps())
            return detail::lowered<Place>(path[*steps + 1]);
    }
    return *unit.to;
}

/// Why a body could not move to `to`. `culprit` is the outcome of the unit that caused it.
template <ScenarioPlace Place>
std::string obstacle(const BasicScenario<Place>& scenario, Body body, const Place& to,
                     const Outcome<Place, std::string>& outcome, const Outcome<Place, std::string>* culprit) {
    const auto& rules = scenario.rules;
    const auto by = printable(outcome.by.value_or("another"));
    switch (outcome.reason) {
        case Reason::wall: {
            const auto closed = body != Body{} ? detail::closed_under(scenario.board(), body, to).value_or(to) : to;
            return fmt::format("{} is {}", closed == to ? "it" : detail::place_text(scenario, closed),
                               scenario.walls.contains(closed) ? "a wall" : "off the board");
        }
        case Reason::head_on: return fmt::format("it meets {} head-on", by);
        case Reason::ring:
            return rules.rotate ? "it is in a ring, of which another cannot move"
                                : "it is in a ring, and these rules turn none";
        case Reason::crossing:
            return fmt::format("its path crosses that of {}, and {} does not win", by, printable(outcome.id));
        case Reason::too_heavy: return fmt::format("the row that starts with {} is too heavy to shove", by);
        case Reason::jammed: return fmt::format("the row that starts with {} cannot move", by);
        case Reason::contest:
            if (!outcome.by) return "several want it, and none of them wins";
            return fmt::format("{} wants it too, and {} does not win", by, printable(outcome.id));
        default:
            if (culprit == nullptr || culprit->result != Result::moved)
                return fmt::format("{} {}", by, body == Body{} && !rules.sweep ? "does not leave it" : "is in the way");
            if (rules.follow == Follow::always || rules.sweep) return fmt::format("{} is in the way", by);
            return fmt::format("{} is only now leaving it, and these rules do not let {} follow", by,
                               printable(outcome.id));
    }
}

template <ScenarioPlace Place>
std::string sentence(const BasicScenario<Place>& scenario, const Unit<Place, std::string>& unit,
                     const Outcome<Place, std::string>& outcome, const Outcome<Place, std::string>* culprit) {
    const auto who = printable(unit.id);
    const auto by = printable(outcome.by.value_or("another"));
    const auto from = detail::place_text(scenario, unit.at);
    const bool prone = outcome.result == Result::prone;
    const auto end = detail::place_text(scenario, outcome.at);
    if (outcome.result == Result::dislodged) return fmt::format("{} is dislodged from {} by {}.", who, end, by);
    if (outcome.reason == Reason::displaced && scenario.rules.sweep)
        return fmt::format("{} is pushed by {}, and {} at {}.", who, by, prone ? "falls prone" : "ends", end);
    if (outcome.reason == Reason::displaced || outcome.reason == Reason::stacked) {
        return fmt::format("{} {} {} {} {}, and {}.", who,
                           outcome.reason == Reason::stacked ? "must leave" : "is pushed from", from,
                           outcome.reason == Reason::stacked ? "to" : "by", by,
                           prone ? "falls prone for lack of room" : "ends at " + end);
    }
    if (!unit.moves()) return fmt::format("{} stays prone at {}: {} stands there.", who, from, by);
    const auto to = next_place(scenario.rules, unit, outcome.at);
    const auto progress = outcome.at != unit.at ? fmt::format("gets to {}, and ", end) : "";
    return fmt::format("{} {}cannot enter {}: {}.", who, prone ? "stays prone, and " : progress,
                       detail::place_text(scenario, to), obstacle(scenario, unit.body, to, outcome, culprit));
}

}  // namespace

template <ScenarioPlace Place>
std::string detail::place_text(const BasicScenario<Place>& scenario, const Place& place) {
    const auto entrance = scenario.entrances.find(place);
    return entrance != scenario.entrances.end() ? printable(entrance->second) : bare_text(place);
}

template <class Place>
std::vector<std::string> explain(const BasicScenario<Place>& scenario, const BasicAnswer<Place>& answer) {
    const detail::ById outcomes{answer};
    std::vector<std::string> sentences;
    for (const auto& unit : scenario.units) {
        const auto* outcome = outcomes.find(unit.id);
        if (outcome == nullptr || outcome->reason == Reason::none) continue;
        sentences.push_back(sentence(scenario, unit, *outcome, outcome->by ? outcomes.find(*outcome->by) : nullptr));
    }
    return sentences;
}

template <class Place>
std::vector<std::string> unmet(const BasicScenario<Place>& scenario, const BasicAnswer<Place>& answer) {
    const detail::ById outcomes{answer};
    std::vector<std::string> sentences;
    for (const auto& wish : scenario.expect) {
        const auto differs = [&](std::string_view field, std::string_view wanted, std::string_view found) {
            sentences.push_back(fmt::format("{}: expected {} {}, found {}", printable(wish.id), field, wanted, found));
        };
        const auto* got = outcomes.find(wish.id);
        if (got == nullptr) {
            differs("an", "outcome", "none");
            continue;
        }
        if (wish.at && wish.at != got->at)
            differs("at", detail::place_text(scenario, *wish.at), detail::place_text(scenario, got->at));
        if (wish.result && wish.result != got->result) differs("result", name_of(*wish.result), name_of(got->result));
        if (wish.reason && wish.reason != got->reason) differs("reason", name_of(*wish.reason), name_of(got->reason));
        if (wish.by && wish.by != got->by) differs("by", printable(*wish.by), printable(got->by.value_or("nobody")));
    }
    return sentences;
}

template <class Place>
std::ostream& detail::print_outcome(std::ostream& out, const Outcome<Place, std::string>& outcome) {
    out << printable(outcome.id) << ' ' << outcome.result << " at " << bare_text(outcome.at);
    if (outcome.reason != Reason::none) out << ' ' << outcome.reason;
    return outcome.by ? out << " by " << printable(*outcome.by) : out;
}

template std::string detail::place_text(const BasicScenario<Int2>&, const Int2&);
template std::string detail::place_text(const BasicScenario<Int3>&, const Int3&);
template std::string detail::place_text(const BasicScenario<Location>&, const Location&);
template std::string detail::place_text(const BasicScenario<std::string>&, const std::string&);
template std::vector<std::string> explain(const BasicScenario<Int2>&, const BasicAnswer<Int2>&);
template std::vector<std::string> explain(const BasicScenario<Int3>&, const BasicAnswer<Int3>&);
template std::vector<std::string> explain(const BasicScenario<Location>&, const BasicAnswer<Location>&);
template std::vector<std::string> explain(const BasicScenario<std::string>&, const BasicAnswer<std::string>&);
template std::vector<std::string> unmet(const BasicScenario<Int2>&, const BasicAnswer<Int2>&);
template std::vector<std::string> unmet(const BasicScenario<Int3>&, const BasicAnswer<Int3>&);
template std::vector<std::string> unmet(const BasicScenario<Location>&, const BasicAnswer<Location>&);
template std::vector<std::string> unmet(const BasicScenario<std::string>&, const BasicAnswer<std::string>&);
template std::ostream& detail::print_outcome(std::ostream&, const Outcome<Int2, std::string>&);
template std::ostream& detail::print_outcome(std::ostream&, const Outcome<Int3, std::string>&);
template std::ostream& detail::print_outcome(std::ostream&, const Outcome<Location, std::string>&);
template std::ostream& detail::print_outcome(std::ostream&, const Outcome<std::string, std::string>&);

}  // namespace yore
