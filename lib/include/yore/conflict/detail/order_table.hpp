#pragma once

#include <yore/conflict/detail/untyped_orders.hpp>
#include <yore/types/id.hpp>
#include <yore/types/text.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <functional>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace yore::detail {

template <class Order>
concept NumberedOrder = std::integral<Order> || std::is_enum_v<Order> || std::same_as<Order, Id>;

/// Negative numbers wrap round, which keeps the distance between any two.
template <NumberedOrder Order>
std::uint64_t order_number(Order order) {
    if constexpr (std::same_as<Order, Id>) {
        return order.number();
    } else {
        return static_cast<std::uint64_t>(order);
    }
}

/// Orders, sorted. Finding one takes O(1) if they are numbers or ids that lie close together, and else O(log n).
template <class Order>
class OrderTable {
public:
    explicit OrderTable(std::vector<Order> orders) : orders_(std::move(orders)) {
        if (std::adjacent_find(orders_.begin(), orders_.end(), std::greater_equal{}) != orders_.end()) {
            std::sort(orders_.begin(), orders_.end());
            const auto twice = std::adjacent_find(orders_.begin(), orders_.end());
            if (twice != orders_.end()) refuse(*twice, "is in the list twice");
        }
        if constexpr (NumberedOrder<Order>) {
            if (orders_.empty() || offset_of(orders_.back()) / 8 > orders_.size()) return;
            by_offset_.assign(static_cast<std::size_t>(offset_of(orders_.back())) + 1, absent);
            for (OrderIndex i = 0; i < orders_.size(); ++i)
                by_offset_[static_cast<std::size_t>(offset_of(orders_[i]))] = i;
        }
    }

    /// Throws `Error`, with that complaint, if it is not here.
    [[nodiscard]] OrderIndex index_of(const Order& order, const char* complaint = "is not among the orders") const {
        const auto index = find(order);
        if (index == absent) refuse(order, complaint);
        return index;
    }

    [[nodiscard]] const std::vector<Order>& all() const { return orders_; }

    [[nodiscard]] std::vector<Order> at(std::span<const OrderIndex> indexes) const {
        std::vector<Order> some;
        some.reserve(indexes.size());
        for (const auto index : indexes) some.push_back(orders_[index]);
        return some;
    }

    [[nodiscard]] std::string name(const Order& order) const {
        if constexpr (NumberedOrder<Order>) {
            const auto number = order_number(order);
            return std::is_unsigned_v<Order> ? std::to_string(number)
                                             : std::to_string(static_cast<std::int64_t>(number));
        } else if constexpr (std::convertible_to<const Order&, std::string_view>) {
            return quote(order);
        } else {
            return "[" + std::to_string(place_of(order)) + " when sorted]";
        }
    }

private:
    static constexpr OrderIndex absent = UINT32_MAX;

    [[noreturn, YORE_NOINLINE]] void refuse(const Order& order, const char* complaint) const {
        refuse_order(name(order), complaint);
    }

    [[nodiscard]] std::uint64_t offset_of(const Order& order) const {
        return order_number(order) - order_number(orders_.front());
    }

    [[nodiscard]] OrderIndex place_of(const Order& order) const {
        return static_cast<OrderIndex>(std::lower_bound(orders_.begin(), orders_.end(), order) - orders_.begin());
    }

    [[nodiscard]] OrderIndex find(const Order& order) const {
        if constexpr (NumberedOrder<Order>) {
            if (!by_offset_.empty()) {
                const auto offset = offset_of(order);
                return offset < by_offset_.size() ? by_offset_[static_cast<std::size_t>(offset)] : absent;
            }
        }
        const auto place = place_of(order);
        return place < orders_.size() && orders_[place] == order ? place : absent;
    }

    std::vector<Order> orders_;
    std::vector<OrderIndex> by_offset_;
};

/// The guesses, and after them every other result that has come up.
template <class T>
class ResultTable {
public:
    explicit ResultTable(std::vector<T> guesses)
        : values_(std::make_move_iterator(guesses.begin()), std::make_move_iterator(guesses.end())),
          guesses_{values_.size()} {}

    [[nodiscard]] std::size_t guesses() const { return guesses_; }
    [[nodiscard]] T operator[](ResultIndex index) const { return static_cast<T>(values_[index]); }

    ResultIndex add(T value) {
        for (ResultIndex i = 0; i < guesses_; ++i) {
            if (values_[i] == value) return i;
        }
        values_.push_back(std::move(value));
        return static_cast<ResultIndex>(values_.size() - 1);
    }

private:
    /// A `vector<bool>` would cost shifts and masks at each question.
    std::vector<std::conditional_t<std::same_as<T, bool>, std::uint8_t, T>> values_;
    std::size_t guesses_;
};

}  // namespace yore::detail
