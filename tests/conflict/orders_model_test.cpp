// `adjudicate` against its definition, worked out by brute force on small random systems.

#include "support/catch.hpp"
#include "support/seeds.hpp"

#include <yore/conflict/orders.hpp>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <numeric>
#include <random>
#include <set>
#include <utility>

namespace {

using Results = std::vector<int>;
constexpr int undecided = -1;

/// Orders whose functions are random trees, so that what one asks for depends on the answers that it gets.
struct RandomOrders {
    struct Question {
        int asks = undecided;
        int result = 0;  ///< If it asks nothing.
        std::vector<Question> branches;
    };

    explicit RandomOrders(std::uint64_t seed)
        : random{seed}, values{2 + (below(4) / 3)}, count{1 + below(values == 2 ? 8 : 5)} {
        for (int order = 0; order < count; ++order) functions.push_back(question(order, 1 + below(3)));
    }

    int below(int bound) { return static_cast<int>(random() % bound); }

    /// Most questions are about a neighbour, which makes several cycles that touch.
    Question question(int order, int depth) {
        if (depth == 0 || below(8) == 0) return {.result = below(values)};
        Question made{.asks = below(4) == 0 ? below(count) : (order + count - 1 + below(3)) % count};
        for (int value = 0; value < values; ++value) made.branches.push_back(question(order, depth - 1));
        return made;
    }

    int run(int order, const std::function<int(int)>& ask) const {
        const Question* at = &functions[order];
        while (at->asks != undecided) at = &at->branches[ask(at->asks)];
        return at->result;
    }

    [[nodiscard]] int given(int order, const Results& results) const {
        return run(order, [&](int other) { return results[other]; });
    }

    std::mt19937_64 random;
    int values;
    int count;
    std::vector<Question> functions;
};

/// Settles some of a cycle, in a way that shows which cycle it was given.
std::vector<std::pair<int, int>> arbitrary_ruling(const std::vector<int>& cycle, bool has_answers, int values) {
    const int sum = std::accumulate(cycle.begin(), cycle.end(), has_answers ? 1 : 0);
    std::vector<std::pair<int, int>> ruling{{cycle[sum % cycle.size()], sum % values}};
    for (const int order : cycle) {
        if (order != ruling[0].first && (order + sum) % 3 == 0) ruling.emplace_back(order, order % values);
    }
    return ruling;
}

/// The rules of docs/orders.md, taken literally.
struct BruteForce {
    explicit BruteForce(const RandomOrders& system)
        : orders{system}, results(system.count, undecided), bases(system.count), ruled_in(system.count) {
        while (std::count(results.begin(), results.end(), undecided) > 0) settle_one_group();
    }

    /// Every way to fill in the results that are undecided.
    [[nodiscard]] std::vector<Results> completions() const {
        std::vector<Results> all{results};
        for (int order = 0; order < orders.count; ++order) {
            if (results[order] != undecided) continue;
            for (const auto& partial : std::exchange(all, {})) {
                for (int value = 0; value < orders.values; ++value) all.emplace_back(partial)[order] = value;
            }
        }
        return all;
    }

    /// For each undecided order, the others that it depends on at any remove.
    [[nodiscard]] std::vector<std::set<int>> dependencies(const std::vector<Results>& all) const {
        std::vector<std::set<int>> on(orders.count);
        for (int other = 0; other < orders.count; ++other) {
            if (results[other] != undecided) continue;
            for (const auto& one : all) {
                auto changed = one;
                changed[other] = 0;
                for (int order = 0; order < orders.count; ++order) {
                    if (results[order] == undecided && orders.given(order, one) != orders.given(order, changed))
                        on[order].insert(other);
                }
            }
        }
        for (int via = 0; via < orders.count; ++via) {
            for (auto& some : on) {
                if (some.contains(via)) some.insert(on[via].begin(), on[via].end());
            }
        }
        return on;
    }

    void settle_one_group() {
        const auto all = completions();
        const auto on = dependencies(all);
        for (int order = orders.count - 1; order >= 0; --order) {
            if (results[order] != undecided) continue;
            if (on[order].empty()) {
                results[order] = orders.given(order, all[0]);
                return;
            }
            if (std::all_of(on[order].begin(), on[order].end(), [&](int other) { return on[other].contains(order); }))
                return settle_cycle({on[order].begin(), on[order].end()}, all);
        }
    }

    void settle_cycle(const std::vector<int>& cycle, const std::vector<Results>& all) {
        std::set<Results> answers;
        for (const auto& one : all) {
            Results answer;
            for (const int order : cycle) {
                if (orders.given(order, one) == one[order]) answer.push_back(one[order]);
            }
            if (answer.size() == cycle.size()) answers.insert(answer);
        }
        if (answers.size() == 1) {
            for (std::size_t i = 0; i < cycle.size(); ++i) {
                results[cycle[i]] = (*answers.begin())[i];
                bases[cycle[i]] = yore::Basis::only_answer;
            }
            return;
        }
        paradoxes[cycle] = answers;
        for (const auto& [order, result] : arbitrary_ruling(cycle, !answers.empty(), orders.values)) {
            results[order] = result;
            bases[order] = yore::Basis::rule;
            ruled_in[order] = cycle;
        }
    }

    [[nodiscard]] std::vector<int> rests_on(int order) const {
        if (bases[order] == yore::Basis::rule) return ruled_in[order];
        std::vector<int> asked;
        orders.run(order, [&](int other) {
            if (std::count(asked.begin(), asked.end(), other) == 0) asked.push_back(other);
            return results[other];
        });
        return asked;
    }

    const RandomOrders& orders;
    Results results;
    std::vector<yore::Basis> bases;
    std::vector<std::vector<int>> ruled_in;
    std::map<std::vector<int>, std::set<Results>> paradoxes;
};

/// Runs the system under shuffled names. A chain of `lead_in` orders leads to it, and uses up the stack, so that
/// its own runs are abandoned at every point.
void check_against(const BruteForce& expected, RandomOrders& system, int lead_in) {
    std::vector<int> names(system.count);
    std::iota(names.begin(), names.end(), 0);
    for (int i = 1; i < system.count; ++i) std::swap(names[i], names[system.below(i + 1)]);
    const auto order_named = [&](int name) { return int(std::find(names.begin(), names.end(), name) - names.begin()); };
    std::vector<int> all = names;
    for (int lead = -lead_in; lead < 0; ++lead) all.push_back(lead);
    std::vector<int> guesses(system.values);
    std::iota(guesses.rbegin(), guesses.rend(), 0);

    std::size_t rulings = 0;
    const auto results = yore::adjudicate(
        all, guesses,
        [&](int name, yore::Ask<int, int>& ask) {
            if (name < 0) return ask(name + 1);
            return system.run(order_named(name), [&](int other) { return ask(names[other]); });
        },
        [&](yore::OrderCycle<int, int>& cycle) {
            ++rulings;
            std::vector<int> members;
            for (const int name : cycle.orders()) members.push_back(order_named(name));
            auto sorted = members;
            std::sort(sorted.begin(), sorted.end());
            REQUIRE(expected.paradoxes.contains(sorted));
            const auto& answers = expected.paradoxes.at(sorted);
            REQUIRE(std::set(cycle.answers().begin(), cycle.answers().end()).size() == (answers.empty() ? 0 : 2));
            for (const auto& answer : cycle.answers()) {
                Results in_order;
                for (const int order : sorted)
                    in_order.push_back(answer[std::find(members.begin(), members.end(), order) - members.begin()]);
                REQUIRE(answers.contains(in_order));
            }
            for (const auto& [order, result] : arbitrary_ruling(sorted, !answers.empty(), system.values))
                cycle.settle(names[order], result);
        });

    REQUIRE(rulings == expected.paradoxes.size());
    for (int order = 0; order < system.count; ++order) {
        CAPTURE(order);
        REQUIRE(results[names[order]] == expected.results[order]);
        REQUIRE(results.basis(names[order]) == expected.bases[order]);
        auto rests_on = results.rests_on(names[order]);
        for (int& other : rests_on) other = order_named(other);
        if (expected.bases[order] == yore::Basis::rule) std::sort(rests_on.begin(), rests_on.end());
        REQUIRE(rests_on == expected.rests_on(order));
    }
}

}  // namespace

TEST_CASE("orders get the results, bases and cycles that brute force finds, under any names and at any depth") {
    std::array<int, 4> seen{};
    for (int seed = 0; seed < model::seed_count(15) * 100; ++seed) {
        CAPTURE(seed);
        RandomOrders system(seed);
        const BruteForce expected{system};

        check_against(expected, system, 0);
        check_against(expected, system, 10 + system.below(8));

        for (const auto basis : expected.bases) ++seen.at(static_cast<std::size_t>(basis));
        if (expected.paradoxes.size() > 1) ++seen[3];
    }
    CHECK(*std::min_element(seen.begin(), seen.end()) > 10);
}
