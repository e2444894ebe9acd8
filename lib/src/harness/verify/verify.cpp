#include <yore/harness/verify.hpp>

#include "harness/notation/words.hpp"
#include "harness/verify/sweep.hpp"

#include <yore/conflict/detail/core.hpp>
#include <yore/harness/notation.hpp>
#include <yore/harness/outside.hpp>
#include <yore/types/detail/mix.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace yore {
namespace {

using Ending = Answer::value_type;

Failure failure_of(Invariant broken, std::string message, const Scenario& scenario, Answer answer = {},
                   Answer other = {}) {
    Fault fault{broken, std::move(message)};
    return {std::move(fault), scenario, std::move(answer), std::move(other)};
}

/// Such as "ends at (0, 0), blocked by b (head_on)".
std::string ending_text(const Scenario& scenario, const Ending& ending) {
    auto text = fmt::format("ends at {}", detail::place_text(scenario, ending.at));
    if (ending.result != Result::held) text += fmt::format(", {}", name_of(ending.result));
    if (ending.by) text += fmt::format(" by {}", printable(*ending.by));
    if (ending.reason != Reason::none) text += fmt::format(" ({})", name_of(ending.reason));
    return text;
}

/// The first outcome of `answer`, and its unit's in `other`, that are not `same`, in a sentence around `but`.
template <class Same>
std::optional<std::string> first_difference(const Scenario& scenario, const Answer& answer, const Answer& other,
                                            std::string_view but, const Same& same) {
    const auto matched = [&](const Ending& a, const Ending& b) { return a.id == b.id && same(a, b); };
    if (std::equal(answer.begin(), answer.end(), other.begin(), other.end(), matched)) return std::nullopt;
    const detail::ById others{other};
    for (const auto& ending : answer) {
        const auto* twin = others.find(ending.id);
        if (twin != nullptr && same(ending, *twin)) continue;
        return fmt::format("{} {}; {}, it {}.", printable(ending.id), ending_text(scenario, ending), but,
                           twin != nullptr ? ending_text(scenario, *twin) : "has no outcome");
    }
    if (other.size() == answer.size()) return std::nullopt;
    return fmt::format("There are {} outcomes; {}, {}.", answer.size(), but, other.size());
}

/// Reversing turns every pair round. Half the boards list the first unit last instead, for resolvers that treat both
/// ends alike.
class Reordering {
public:
    explicit Reordering(const Scenario& scenario)
        : reverses_{detail::mix(scenario.luck.seed) % 2 == 0}, last_{scenario.units.size() - 1} {}

    void apply(std::vector<Unit<Int2, std::string>>& units) const {
        if (reverses_) {
            std::reverse(units.begin(), units.end());
            return;
        }
        auto first = std::move(units.front());
        *std::move(units.begin() + 1, units.end(), units.begin()) = std::move(first);
    }

    /// The quick way to see that two answers are equal, if each is in the order of its units.
    [[nodiscard]] bool mirrors(const Answer& before, const Answer& after) const {
        if (after.size() != before.size()) return false;
        for (std::size_t i = 0; i <= last_; ++i) {
            const auto& a = before[reverses_ ? last_ - i : (i != last_ ? i + 1 : 0)];
            const auto& b = after[i];
            if (!detail::same_id(a.id, b.id) || a.at != b.at || a.result != b.result || a.reason != b.reason)
                return false;
            if (a.by && b.by ? !detail::same_id(*a.by, *b.by) : a.by || b.by) return false;
        }
        return true;
    }

    void undo(std::vector<Unit<Int2, std::string>>& units) const {
        if (reverses_) std::reverse(units.begin(), units.end());
        if (!reverses_) std::rotate(units.begin(), units.end() - 1, units.end());
    }

    [[nodiscard]] const char* text() const {
        return reverses_ ? "with the units in reverse order" : "with the first unit listed last";
    }

private:
    bool reverses_;
    std::size_t last_;
};

std::optional<Failure> try_another_order(const Resolver& resolver, Scenario& scenario, const Answer& answer) {
    const Reordering reordering{scenario};
    reordering.apply(scenario.units);
    auto again = resolver(scenario);
    if (reordering.mirrors(answer, again)) return std::nullopt;
    auto difference = first_difference(scenario, answer, again, reordering.text(), std::equal_to{});
    if (!difference) return std::nullopt;
    reordering.undo(scenario.units);
    return failure_of(Invariant::any_order, std::move(*difference), scenario, answer, std::move(again));
}

std::optional<Failure> try_custom_invariants(const Trial& trial, const Scenario& scenario, const Answer& answer) {
    const detail::ById outcomes{answer};
    Answer ordered;
    ordered.reserve(answer.size());
    for (const auto& unit : scenario.units) ordered.push_back(*outcomes.find(unit.id));
    for (const auto& [name, holds] : trial.invariants) {
        std::string message = "It does not hold on this board.";
        try {
            if (holds(scenario, ordered)) continue;
        } catch (const ResolverLost&) {
            throw;
        } catch (const std::exception& error) {
            message = "Its check threw: " + printable(error.what());
        }
        return Failure{{Invariant::custom, std::move(message), name}, scenario, answer};
    }
    return std::nullopt;
}

std::optional<Failure> try_resolver(const Resolver& resolver, const Trial& trial, Scenario& scenario) {
    const auto answer = resolver(scenario);
    if (auto fault = find_fault(scenario, answer)) return Failure{std::move(*fault), scenario, answer};
    if (!trial.invariants.empty()) {
        if (auto failure = try_custom_invariants(trial, scenario, answer)) return failure;
    }
    if (trial.reference) {
        auto right = trial.reference(scenario);
        const auto same_place = [](const Ending& a, const Ending& b) { return a.at == b.at; };
        if (auto difference = first_difference(scenario, answer, right, "by the reference", same_place)) {
            return failure_of(Invariant::same_answer, std::move(*difference), scenario, answer, std::move(right));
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
            return failure_of(Invariant::protocol, error.what(), scenario);
        } catch (const std::exception& error) {
            return failure_of(Invariant::no_throw, "The resolver threw: " + printable(error.what()), scenario);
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
        auto difference = first_difference(scenario, ours, theirs, "under the other rules", same_end);
        if (!difference) return std::nullopt;
        return failure_of(Invariant::same_answer, std::move(*difference), scenario, std::move(ours), std::move(theirs));
    });
}

std::string describe(const Failure& failure, Colour colour) {
    auto text = fmt::format("{}: {}\n\n{}", printable(name_of(failure.fault)), failure.fault.message,
                            draw(failure.scenario, failure.answer, colour));
    if (!failure.other.empty()) text += "The other answer:\n" + draw(failure.scenario, failure.other, colour);
    return text + to_json(failure.scenario) + '\n';
}

std::ostream& operator<<(std::ostream& out, const Verdict& verdict) {
    if (verdict) return out << "all " << verdict.passed << " boards pass";
    const auto& fault = verdict.failure->fault;
    out << "board " << verdict.failure->board << " fails: ";
    if (fault.broken == Invariant::custom) out << printable(fault.custom_name) << ": ";
    return out << fault.message;
}

}  // namespace yore
