#include "support/catch.hpp"

#include <yore/conflict/orders.hpp>
#include <yore/types/error.hpp>

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <optional>

namespace {

using AskNumber = yore::Ask<int>;
using NumberCycle = yore::OrderCycle<int>;
using Decision = std::function<bool(int, AskNumber&)>;
using CycleRule = std::function<void(NumberCycle&)>;

std::vector<int> orders_below(int count) {
    std::vector<int> orders(count);
    std::iota(orders.begin(), orders.end(), 0);
    return orders;
}

constexpr auto no_ruling = [](auto& /*cycle*/) {};
constexpr auto first_succeeds = [](NumberCycle& cycle) { cycle.settle(cycle.orders().front(), true); };

yore::OrderResults<int> results_of(int count, const Decision& decide, const CycleRule& rule = no_ruling) {
    return yore::adjudicate(orders_below(count), decide, rule);
}

std::string refusal_of(int count, const Decision& decide, const CycleRule& rule = no_ruling) {
    return message_of<yore::Error>([&] { return results_of(count, decide, rule); });
}

}  // namespace

TEST_CASE("a cycle that guess-and-check sends to the rule gets its one answer") {
    // With 0 guessed true, 1 contradicts itself. With 0 guessed false, both hold.
    const auto results =
        results_of(2, [](int order, AskNumber& ask) { return order == 0 ? ask(0) || ask(1) : ask(0) && !ask(1); });

    CHECK_FALSE(results[0]);
    CHECK_FALSE(results[1]);
    CHECK(results.basis(0) == yore::Basis::only_answer);
}

TEST_CASE("a question whose answer makes no difference puts nobody in a cycle, whichever is asked first") {
    const bool needless_first = GENERATE(false, true);
    std::vector<int> ruled;

    const auto results = results_of(
        4,
        [&](int order, AskNumber& ask) {
            if (order == 0) return ask(1) && ask(2);
            if (order == 1) return ask(0);
            if (order == 2) return needless_first ? ask(0) || ask(3) : ask(3) || ask(0);
            return true;
        },
        [&](NumberCycle& cycle) {
            ruled = cycle.orders();
            first_succeeds(cycle);
        });

    CHECK(ruled == std::vector{0, 1});
    CHECK(results.basis(0) == yore::Basis::rule);
    CHECK(results.rests_on(0) == std::vector{0, 1});
    CHECK(results.basis(1) == yore::Basis::direct);
    CHECK(results[1]);
}

TEST_CASE("100,000 orders of any shape take few questions each, and nest no deeper than 16") {
    static constexpr int count = 100'000;
    // What each order asks for, all of which must succeed.
    const std::vector<std::pair<const char*, std::function<std::array<int, 3>(int)>>> shapes{
        {"a chain", [](int n) { return std::array{n + 1, std::min(n + 2, count), 1}; }},
        {"a ring", [](int n) { return std::array{(n + 1) % count, ((n + 1) % count) + 1, 1}; }},
        {"a hub of chains",
         [](int n) {
             return n == 0 ? std::array{1, count, 40} : std::array{n + 1, std::min(n + 2, count), n % 40 == 0 ? 0 : 1};
         }},
        {"a hub at the end of a chain",
         [](int n) { return n < 47 ? std::array{n + 1, n + 2, 1} : std::array{n + 1, count, n == 47 ? 1 : 0}; }},
        {"hubs within hubs",
         [](int n) { return n < 100 ? std::array{n + 1, count, n == 99 ? 1 : 100} : std::array{0, 0, 0}; }},
    };
    for (const auto& shape : shapes) {
        CAPTURE(shape.first);
        long asked = 0;
        int depth = 0;
        int deepest = 0;

        const auto results = results_of(
            count,
            [&](int order, AskNumber& ask) {
                const auto [first, end, stride] = shape.second(order);
                deepest = std::max(deepest, ++depth);
                bool all = true;
                for (int other = first; stride != 0 && other < end && all; other += stride, ++asked) all = ask(other);
                --depth;
                return all;
            },
            first_succeeds);

        CHECK(results[0]);
        CHECK(results[count - 1]);
        CHECK(deepest <= 16);
        CHECK(asked < 12 * count);
    }
}

TEST_CASE("a long cycle with two loops is solved with two guesses, however its orders are numbered") {
    // Each is the exclusive or of the two before it. That repeats every three, so on this ring only all-false holds.
    static constexpr int count = 10'000;
    const auto back = [](int order, int steps) { return (order + (steps * 3'571)) % count; };

    const auto results =
        results_of(count, [&](int order, AskNumber& ask) { return ask(back(order, 1)) != ask(back(order, 2)); });

    CHECK_FALSE(results[77]);
    CHECK(results.basis(77) == yore::Basis::only_answer);
}

TEST_CASE("results off a cycle need not be among the guesses, and orders may be of any sortable type") {
    using Damage = std::optional<int>;
    const std::vector<std::string> names{"sword", "rage", "curse"};

    const auto results = yore::adjudicate(
        names, std::vector<Damage>{std::nullopt},
        [](const std::string& name, auto& ask) -> Damage {
            if (name == "curse") return std::nullopt;
            return name == "rage" ? 3 : 10 + ask("rage").value_or(0) - ask("curse").value_or(0);
        },
        no_ruling);

    CHECK(results["sword"] == 13);
    CHECK(results.rests_on("sword") == std::vector<std::string>{"rage", "curse"});
    CHECK_THROWS_WITH(results["axe"], "order \"axe\" is not among the orders");
}

TEST_CASE("orders are found whether their numbers are close, far apart or negative") {
    for (const auto& orders : {std::vector{2, -1, 0}, std::vector{INT32_MAX, INT32_MIN, 0}}) {
        const auto results =
            yore::adjudicate(orders, Decision{[](int order, AskNumber&) { return order > 0; }}, CycleRule{});

        CHECK(results[orders[0]]);
        CHECK_FALSE(results[orders[1]]);
        for (const int stranger : {1, -2, 3}) CHECK_THROWS_AS(results[stranger], yore::Error);
    }
    CHECK_THROWS_AS(results_of(0, {})[0], yore::Error);
}

TEST_CASE("what an order throws reaches the caller, unless it was only the doing of a stand-in") {
    CHECK_THROWS_AS(results_of(50,
                               [](int order, AskNumber& ask) {
                                   if (order == 5) throw std::domain_error{"five"};
                                   try {
                                       return order == 49 || ask(order + 1);
                                   } catch (...) {
                                       return false;
                                   }
                               }),
                    std::domain_error);

    CHECK(results_of(50, [](int order, AskNumber& ask) {
        if (order < 49 && !ask(order + 1)) throw std::domain_error{"all succeed"};
        return true;
    })[0]);
}

TEST_CASE("a mistake in the orders or the rule is named") {
    const Decision liar = [](int order, AskNumber& ask) { return order != 0 || !ask(0); };
    const auto counting = [](std::vector<int> guesses, int step) {
        return message_of<yore::Error>([&] {
            return yore::adjudicate(
                orders_below(1), std::move(guesses), [&](int, auto& ask) { return ask(0) + step; },
                [](auto& cycle) { cycle.settle(0, 9); });
        });
    };
    int calls = 0;

    CHECK_THROWS_WITH(yore::adjudicate(std::vector{4, 2, 4}, liar, CycleRule{}), "order 4 is in the list twice");
    CHECK(refusal_of(2, [](int, AskNumber& ask) { return ask(2); }) ==
          "order 2 was asked for, but is not among the orders");
    CHECK(refusal_of(2, liar) == "the cycle of orders 0 has no consistent answer, and the rule settled none of them");
    CHECK_THAT(refusal_of(2, liar, [](NumberCycle& cycle) { cycle.settle(1, true); }),
               says("order 1 cannot be settled"));
    CHECK_THAT(refusal_of(1, [&](int, AskNumber& ask) { return ++calls > 1 || ask(0); }), says("must be pure"));
    CHECK_THAT(counting({}, 0), says("at least one guess"));
    CHECK_THAT(counting({0, 1}, 1), says("can have a result that is not among the guesses"));
    CHECK_THAT(counting({0, 1}, 0), says("settled by the rule with a result that is not among the guesses"));
}

TEST_CASE("an order that counts its whole cycle is refused past the limit") {
    const auto majority_of = [](int voters) {
        return [voters](int order, AskNumber& ask) {
            if (order != 0) return ask(0);
            int votes = 0;
            for (int voter = 1; voter <= voters; ++voter) votes += ask(voter) ? 1 : 0;
            return 2 * votes > voters;
        };
    };

    CHECK(results_of(13, majority_of(12), first_succeeds)[12]);
    CHECK_THAT(refusal_of(61, majority_of(60)), says("passed the limit of 4000000 questions"));
}

TEST_CASE("a cycle whose search is exponential is refused past the limit") {
    static constexpr int count = 400;
    const Decision parity = [](int order, AskNumber& ask) {
        bool odd = order % 2 == 0;
        for (const int factor : {7, 31, 101}) odd = odd != ask(((order * factor) + (factor / 2) + (order / 9)) % count);
        return odd;
    };

    CHECK_THAT(refusal_of(count, parity), says("is too tangled"));
}
