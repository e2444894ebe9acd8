#include <yore/harness/verify.hpp>

#include "harness/sweep.hpp"
#include "harness/words.hpp"

#include <yore/harness/notation.hpp>
#include <yore/harness/outside.hpp>
#include <yore/types/mix.hpp>
#include <yore/types/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <ostream>
#include <sstream>

namespace yore {
namespace {

using Ending = Answer::value_type;

std::string ending_text(const Ending& ending) {
    std::ostringstream text;
    text << ending;
    return text.str();
}

/// The first outcome of `answer`, and its unit's in `other`, that are not `same`, in a sentence around `but`.
template <class Same>
std::optional<std::string> first_difference(const Answer& answer, const Answer& other, std::string_view but,
                                            const Same& same) {
    const auto matched = [&](const Ending& a, const Ending& b) { return a.id == b.id && same(a, b); };
    if (std::equal(answer.begin(), answer.end(), other.begin(), other.end(), matched)) return std::nullopt;
    const detail::ById others{other};
    for (const auto& ending : answer) {
        const auto* twin = others.find(ending.id);
        if (twin != nullptr && same(ending, *twin)) continue;
        return fmt::format("{}; {}, {}.", ending_text(ending), but,
                           twin != nullptr ? ending_text(*twin) : "it has no outcome");
    }
    if (other.size() == answer.size()) return std::nullopt;
    return fmt::format("There are {} outcomes; {}, {}.", answer.size(), but, other.size());
}

/// Reversing turns every pair round. Half the boards move the first unit to the end instead, for resolvers that treat
/// both ends alike. Returns whether it reversed, which `restore_order` needs.
bool change_order(Scenario& scenario) {
    auto& units = scenario.units;
    const bool reversed = detail::mix(scenario.luck.seed) % 2 == 0;
    if (reversed) std::reverse(units.begin(), units.end());
    if (!reversed) std::rotate(units.begin(), units.begin() + 1, units.end());
    return reversed;
}

template <class Entries>
void restore_order(Entries& entries, bool reversed) {
    if (reversed) std::reverse(entries.begin(), entries.end());
    if (!reversed && !entries.empty()) std::rotate(entries.begin(), entries.end() - 1, entries.end());
}

std::optional<Failure> try_another_order(const Resolver& resolver, Scenario& scenario, const Answer& answer) {
    const bool reversed = change_order(scenario);
    auto again = resolver(scenario);
    restore_order(again, reversed);
    const auto* const but = reversed ? "with the units in reverse order" : "with the first unit listed last";
    auto difference = first_difference(answer, again, but, std::equal_to{});
    if (!difference) return std::nullopt;
    restore_order(scenario.units, reversed);
    return Failure{{Invariant::any_order, std::move(*difference)}, scenario, answer, std::move(again)};
}

std::optional<Failure> try_resolver(const Resolver& resolver, const Trial& trial, Scenario& scenario) {
    const auto answer = resolver(scenario);
    if (auto fault = find_fault(scenario, answer)) return Failure{std::move(*fault), scenario, answer};
    if (trial.reference) {
        auto right = trial.reference(scenario);
        const auto same_place = [](const Ending& a, const Ending& b) { return a.at == b.at; };
        if (auto difference = first_difference(answer, right, "by the reference", same_place)) {
            return Failure{{Invariant::same_answer, std::move(*difference)}, scenario, answer, std::move(right)};
        }
    }
    return trial.any_order && scenario.units.size() > 1 ? try_another_order(resolver, scenario, answer) : std::nullopt;
}

}  // namespace

Answer own_resolver(const Scenario& scenario) { return resolve(scenario); }

Verdict verify(const Resolver& resolver, const Boards& boards, const Trial& trial) {
    return detail::sweep_boards(boards, trial.sweep, [&](Scenario& scenario) -> std::optional<Failure> {
        try {
            return try_resolver(resolver, trial, scenario);
        } catch (const ResolverLost& error) {
            return Failure{{Invariant::protocol, error.what()}, scenario};
        } catch (const std::exception& error) {
            return Failure{{Invariant::no_throw, "The resolver threw: " + printable(error.what())}, scenario};
        }
    });
}

Verdict compare(const Boards& boards, const Rules& other, const Sweep& sweep) {
    return detail::sweep_boards(boards, sweep, [&](Scenario& scenario) -> std::optional<Failure> {
        auto ours = resolve(scenario);
        auto own_rules = std::exchange(scenario.rules, other);
        auto theirs = resolve(scenario);
        scenario.rules = std::move(own_rules);
        const auto same_end = [](const Ending& a, const Ending& b) { return a.at == b.at && a.result == b.result; };
        auto difference = first_difference(ours, theirs, "under the other rules", same_end);
        if (!difference) return std::nullopt;
        return Failure{{Invariant::same_answer, std::move(*difference)}, scenario, std::move(ours), std::move(theirs)};
    });
}

std::string describe(const Failure& failure, Colour colour) {
    auto text = fmt::format("{}: {}\n\n{}", name_of(failure.fault.broken), failure.fault.message,
                            draw(failure.scenario, failure.answer, colour));
    if (!failure.other.empty()) text += "The other answer:\n" + draw(failure.scenario, failure.other, colour);
    return text + to_json(failure.scenario) + '\n';
}

std::ostream& operator<<(std::ostream& out, const Verdict& verdict) {
    if (verdict) return out << "all " << verdict.passed << " boards pass";
    return out << "board " << verdict.failure->board << " fails: " << verdict.failure->fault.message;
}

}  // namespace yore
