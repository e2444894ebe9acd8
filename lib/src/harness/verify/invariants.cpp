#include <yore/harness/invariants.hpp>

#include "harness/verify/faults.hpp"

#include <yore/conflict/detail/steps.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <boost/container/small_vector.hpp>

#include <array>
#include <ostream>

namespace yore {
namespace {

/// Puts one outcome for each unit into `aligned`, in the order of the units.
template <ScenarioPlace Place>
std::optional<Fault> align(const BasicScenario<Place>& scenario, const BasicAnswer<Place>& answer,
                           BasicAnswer<Place>& aligned) {
    const detail::ById units{scenario.units};
    const detail::ById outcomes{answer};
    const auto fault = [](const std::string& id, std::string_view cause) {
        return Fault{Invariant::one_outcome, fmt::format("{} {}.", printable(id), cause)};
    };
    for (const auto& outcome : answer) {
        if (units.find(outcome.id) == nullptr)
            return fault(outcome.id, "has an outcome, but is no unit of the scenario");
        if (outcomes.find(outcome.id) != &outcome) return fault(outcome.id, "has more than one outcome");
    }
    for (const auto& unit : scenario.units) {
        if (outcomes.find(unit.id) == nullptr) return fault(unit.id, "has no outcome");
        aligned.push_back(*outcomes.find(unit.id));
    }
    return std::nullopt;
}

template <ScenarioPlace Place>
std::optional<Fault> find_aligned_fault(const BasicScenario<Place>& scenario, const BasicAnswer<Place>& answer) {
    const auto& units = scenario.units;
    const auto board = scenario.board();
    if constexpr (GridPlace<Place>) {
        if (detail::needs_steps(std::span{units}, scenario.rules)) return detail::find_fault_by_cells(scenario, answer);
    }
    const detail::Faults faults{scenario};

    struct Tally {
        detail::Ordinal concerned = 0;  ///< How many are on it or want it.
        detail::Ordinal stander = detail::no_ordinal;
    };
    auto places = detail::places_of(std::span{units});
    boost::container::small_vector<Tally, 32> tallies(places.size());

    for (detail::Ordinal i = 0; i < units.size(); ++i) {
        const auto& unit = units[i];
        const auto& outcome = answer[i];
        const auto at = places.number(unit.at);
        const auto to = unit.to ? places.number(*unit.to) : at;
        const auto end = places.number(outcome.at);
        if (places.size() > tallies.size()) tallies.resize(places.size());
        tallies[at].concerned += 1;
        tallies[to].concerned += to != at ? 1 : 0;
        if (!board.open(outcome.at) && !(end == at && scenario.entrances.contains(outcome.at))) {
            return faults.open_ground(i, outcome.at);
        }
        if (const bool strayed = std::min(end ^ at, end ^ to) != 0; strayed && outcome.result != Result::forced) {
            return faults.at_or_to(i, outcome.at);
        }
        if (!unit.solid || outcome.result == Result::prone || outcome.result == Result::dislodged ||
            board.stacks(outcome.at))
            continue;
        if (const auto other = std::exchange(tallies[end].stander, i); other != detail::no_ordinal) {
            return faults.one_per_place(other, i, outcome.at);
        }
    }
    for (std::size_t i = 0; i < units.size(); ++i) {
        const auto& unit = units[i];
        if (unit.to && tallies[places.number(*unit.to)].concerned == 1 && board.open(*unit.to) &&
            answer[i].at != *unit.to && unit.moves()) {
            return faults.free_move(i);
        }
    }
    return std::nullopt;
}

}  // namespace

std::string_view name_of(Invariant invariant) {
    static constexpr std::array names{"one_outcome", "open_ground", "at_or_to",    "one_per_place",
                                      "free_move",   "any_order",   "same_answer", "no_throw",
                                      "protocol",    "clear_path",  "no_crossing", "custom"};
    return names.at(static_cast<std::size_t>(invariant));
}

std::string_view name_of(const Fault& fault) {
    return fault.broken == Invariant::custom ? fault.custom_name : name_of(fault.broken);
}

std::ostream& operator<<(std::ostream& out, Invariant invariant) { return out << name_of(invariant); }

template <class Place>
std::optional<Fault> find_fault(const BasicScenario<Place>& scenario, const BasicAnswer<Place>& answer) {
    if (std::equal(answer.begin(), answer.end(), scenario.units.begin(), scenario.units.end(),
                   [](const auto& outcome, const auto& unit) { return detail::same_id(outcome.id, unit.id); })) {
        return find_aligned_fault(scenario, answer);
    }
    BasicAnswer<Place> aligned;
    const auto fault = align(scenario, answer, aligned);
    return fault ? fault : find_aligned_fault(scenario, aligned);
}

template std::optional<Fault> find_fault(const BasicScenario<Int2>&, const BasicAnswer<Int2>&);
template std::optional<Fault> find_fault(const BasicScenario<Int3>&, const BasicAnswer<Int3>&);
template std::optional<Fault> find_fault(const BasicScenario<Location>&, const BasicAnswer<Location>&);
template std::optional<Fault> find_fault(const BasicScenario<std::string>&, const BasicAnswer<std::string>&);

}  // namespace yore
