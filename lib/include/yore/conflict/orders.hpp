#pragma once

#include <yore/conflict/detail/order_table.hpp>
#include <yore/conflict/detail/untyped_orders.hpp>

#include <concepts>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace yore {
namespace detail {
template <class Order, class T, class Decide, class Rule>
class TypedOrders;
}

/// Lets an order's function ask for the results of other orders. It is valid until that function returns.
template <class Order, class T = bool>
class Ask {
public:
    Ask(const Ask&) = delete;
    Ask& operator=(const Ask&) = delete;

    /// The result of `order`, or a guess at it. Throws `Error` if there is no such order.
    [[nodiscard]] T operator()(const Order& order) const {
        return values_[questions_.ask(orders_.index_of(order, "was asked for, but is not among the orders"))];
    }

private:
    template <class, class, class, class>
    friend class detail::TypedOrders;

    Ask(const detail::OrderTable<Order>& orders, const detail::ResultTable<T>& values, detail::Questions& questions)
        : orders_{orders}, values_{values}, questions_{questions} {}

    const detail::OrderTable<Order>& orders_;
    const detail::ResultTable<T>& values_;
    detail::Questions& questions_;
};

/// Orders that all depend on each other, and have no consistent answer or more than one.
template <class Order, class T = bool>
class OrderCycle {
public:
    /// Sorted. Every other order that they depend on has its result already.
    [[nodiscard]] const std::vector<Order>& orders() const { return orders_.all(); }
    /// Empty if there is no consistent answer, and otherwise two of them. Each has a result for each of `orders()`.
    [[nodiscard]] const std::vector<std::vector<T>>& answers() const { return answers_; }

    /// Gives one of `orders()` its result, whatever its function says. Those that get none are decided afresh.
    void settle(const Order& order, T result) {
        const auto index = orders_.index_of(order, "cannot be settled by the rule, since it is not in the cycle");
        settled_[index] = values_.add(std::move(result));
    }

private:
    template <class, class, class, class>
    friend class detail::TypedOrders;

    OrderCycle(const detail::UntypedCycle& cycle, const detail::OrderTable<Order>& all, detail::ResultTable<T>& values)
        : orders_{all.at(cycle.orders)}, values_{values}, settled_(cycle.orders.size(), detail::no_result) {
        for (const auto& answer : cycle.answers) {
            auto& typed = answers_.emplace_back();
            for (const auto result : answer) typed.push_back(values[result]);
        }
    }

    detail::OrderTable<Order> orders_;
    detail::ResultTable<T>& values_;
    std::vector<detail::ResultIndex> settled_;
    std::vector<std::vector<T>> answers_;
};

/// Every order's result, and the reasons for it. Each call throws `Error` if there is no such order.
template <class Order, class T = bool>
class OrderResults {
public:
    [[nodiscard]] T operator[](const Order& order) const { return values_[found_.results[orders_.index_of(order)]]; }

    [[nodiscard]] Basis basis(const Order& order) const { return found_.grounds[orders_.index_of(order)].basis; }

    /// What its function asks for when every answer is the final one: each order once, the first asked first.
    /// For a result that the rule gave, it is the orders of that cycle.
    [[nodiscard]] std::vector<Order> rests_on(const Order& order) const {
        const auto& grounds = found_.grounds[orders_.index_of(order)];
        return orders_.at(std::span{found_.rested_on}.subspan(grounds.first, grounds.count));
    }

private:
    template <class, class, class, class>
    friend class detail::TypedOrders;

    OrderResults(std::vector<Order> orders, std::vector<T> guesses)
        : orders_{std::move(orders)}, values_{std::move(guesses)} {}

    detail::OrderTable<Order> orders_;
    detail::ResultTable<T> values_;
    detail::UntypedResults found_;
};

namespace detail {

template <class Order, class T, class Decide, class Rule>
class TypedOrders final : UntypedOrders {
    static_assert(std::same_as<std::decay_t<std::invoke_result_t<const Decide&, const Order&, Ask<Order, T>&>>, T>,
                  "an order's function must return bool, or else the type of the guesses: "
                  "write adjudicate(orders, std::vector<T>{...}, function, rule)");

public:
    TypedOrders(std::vector<Order> orders, std::vector<T> guesses, const Decide& decide, const Rule& on_cycle)
        : results_{std::move(orders), std::move(guesses)}, decide_{decide}, rule_{on_cycle} {}

    OrderResults<Order, T> results() && {
        results_.found_ = detail::adjudicate(*this, results_.orders_.all().size(), results_.values_.guesses());
        return std::move(results_);
    }

private:
    ResultIndex run(OrderIndex order, Questions& questions) override {
        Ask<Order, T> ask{results_.orders_, results_.values_, questions};
        return results_.values_.add(decide_(results_.orders_.all()[order], ask));
    }

    std::vector<ResultIndex> rule(const UntypedCycle& untyped) override {
        OrderCycle<Order, T> cycle{untyped, results_.orders_, results_.values_};
        rule_(cycle);
        return std::move(cycle.settled_);
    }

    [[nodiscard]] std::string name(OrderIndex order) const override {
        return results_.orders_.name(results_.orders_.all()[order]);
    }

    OrderResults<Order, T> results_;
    const Decide& decide_;
    const Rule& rule_;
};

}  // namespace detail

/// The results of orders that depend on each other. `T decide(const Order&, Ask<Order, T>&)` gives one order's result.
/// A cycle with exactly one consistent answer gets it. Any other goes to `void rule(OrderCycle<Order, T>&)`, which must
/// settle at least one of its orders.
///
/// `decide` may run several times for an order, and `ask` may then answer with any of `guesses`. So it must be pure and
/// cope with each. `guesses` must hold every result that an order on a cycle can have, and cannot be empty.
///
/// Nothing depends on the order of `orders`. Once they are sorted, chains and rings take linear time, and at most 16
/// calls of `decide` are ever on the stack. Throws `Error` if an order is listed twice or a cycle is past the limits.
template <std::totally_ordered Order, std::equality_comparable T, class Decide, class Rule>
[[nodiscard]] OrderResults<Order, T> adjudicate(std::vector<Order> orders, std::vector<T> guesses, const Decide& decide,
                                                const Rule& rule) {
    return detail::TypedOrders<Order, T, Decide, Rule>{std::move(orders), std::move(guesses), decide, rule}.results();
}

/// The same for orders that succeed or fail.
template <std::totally_ordered Order, class Decide, class Rule>
[[nodiscard]] OrderResults<Order> adjudicate(std::vector<Order> orders, const Decide& decide, const Rule& rule) {
    return yore::adjudicate(std::move(orders), std::vector<bool>{false, true}, decide, rule);
}

}  // namespace yore
