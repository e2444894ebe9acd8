#pragma once

/// @file
/// Matchers and generators for testing a resolver or a game with Catch2 2.13 or 3.

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_adapters.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <catch2/matchers/catch_matchers.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <yore/harness/notation.hpp>
#include <yore/harness/playtest_report.hpp>
#include <yore/harness/report.hpp>
#include <yore/harness/verify.hpp>
#include <yore/harness/world_resolver.hpp>
#include <yore/types/error.hpp>

#include <functional>
#include <string>
#include <utility>

namespace yore {
namespace detail {

#if __has_include(<catch2/catch_test_macros.hpp>)
using Catch::Matchers::MatcherBase;
#else
using Catch::MatcherBase;
#endif

/// Matches a value of which `complain` has nothing to say, and otherwise shows what it said.
template <class T>
class Complaints final : public MatcherBase<T> {
public:
    Complaints(std::string promise, std::function<std::string(const T&)> complain)
        : promise_{std::move(promise)}, complain_{std::move(complain)} {}

    bool match(const T& value) const override {
        said_ = complain_(value);
        return said_.empty();
    }
    std::string describe() const override { return said_.empty() ? promise_ : promise_ + ", but:\n" + said_; }

private:
    std::string promise_;
    std::function<std::string(const T&)> complain_;
    mutable std::string said_;
};

}  // namespace detail

/// `CHECK_THAT(verify(my_resolver, boards), passes())`. A failure shows the smallest board that breaks it.
[[nodiscard]] inline detail::Complaints<Verdict> passes() {
    return {"passes on every board", [](const Verdict& verdict) { return verdict ? "" : describe(*verdict.failure); }};
}

/// `CHECK_THAT(playtest(game, options), passes_playtest())`. A failure shows the report.
[[nodiscard]] inline detail::Complaints<AnyPlaytestReport> passes_playtest() {
    return {"passes in every run",
            [](const AnyPlaytestReport& report) { return report ? "" : report.failure->message; }};
}

/// `CHECK_THAT(my_resolver(scenario), keeps_invariants(scenario))`.
template <ScenarioPlace Place>
[[nodiscard]] detail::Complaints<BasicAnswer<Place>> keeps_invariants(const BasicScenario<Place>& scenario) {
    return {"keeps the invariants", [scenario](const BasicAnswer<Place>& answer) {
                const auto fault = find_fault(scenario, answer);
                return fault ? fault->message + '\n' + draw(scenario, answer) : "";
            }};
}

/// `CHECK_THAT(my_resolver(scenario), meets_expectations(scenario))`. A scenario that expects nothing never matches.
template <ScenarioPlace Place>
[[nodiscard]] detail::Complaints<BasicAnswer<Place>> meets_expectations(const BasicScenario<Place>& scenario) {
    return {"meets the expectations", [scenario](const BasicAnswer<Place>& answer) {
                std::string said = scenario.expect.empty() ? "The scenario expects nothing.\n" : "";
                for (const auto& sentence : unmet(scenario, answer)) said += sentence + '\n';
                return said.empty() ? said : said + draw(scenario, answer);
            }};
}

/// `const auto scenario = GENERATE(each_of(Boards::random(100)));` runs the test once for each board.
[[nodiscard]] inline Catch::Generators::GeneratorWrapper<Scenario> each_of(const Boards& boards) {
    if (boards.size() == 0) throw Error{"a generator needs at least one board"};
    return Catch::Generators::map<Scenario>([boards](std::uint64_t index) { return boards[index]; },
                                            Catch::Generators::range<std::uint64_t>(0, boards.size()));
}

}  // namespace yore
