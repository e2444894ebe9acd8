#pragma once

#include <yore/types/detail/compiler.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace yore {

/// How an order came by its result.
enum class Basis : std::uint8_t {
    direct,       ///< It follows from results that were known before it.
    only_answer,  ///< It is part of the one consistent answer to a cycle.
    rule,         ///< The rule for cycles gave it.
};

namespace detail {

/// An order's place among all the orders, sorted. So nothing that works on these can see the order of input.
using OrderIndex = std::uint32_t;
/// A result's place in a table that starts with the guesses.
using ResultIndex = std::uint32_t;
inline constexpr ResultIndex no_result = UINT32_MAX;

/// Answers the questions of one run of an order's function.
class Questions {
public:
    virtual ResultIndex ask(OrderIndex order) = 0;

protected:
    ~Questions() = default;
};

struct UntypedCycle {
    std::vector<OrderIndex> orders;
    std::vector<std::vector<ResultIndex>> answers;
};

/// The user's functions.
class UntypedOrders {
public:
    virtual ResultIndex run(OrderIndex order, Questions& questions) = 0;
    /// A result for each of the cycle's orders, or `no_result` where the rule gave none.
    virtual std::vector<ResultIndex> rule(const UntypedCycle& cycle) = 0;
    [[nodiscard]] virtual std::string name(OrderIndex order) const = 0;

protected:
    ~UntypedOrders() = default;
};

struct UntypedResults {
    struct Grounds {
        std::size_t first = 0;  ///< In `rested_on`.
        std::uint32_t count = 0;
        Basis basis = Basis::direct;
    };

    std::vector<ResultIndex> results;
    std::vector<Grounds> grounds;
    std::vector<OrderIndex> rested_on;
};

[[nodiscard]] YORE_API UntypedResults adjudicate(UntypedOrders& orders, std::size_t count, std::size_t guesses);

/// Throws `Error`: "order NAME COMPLAINT".
[[noreturn]] YORE_API void refuse_order(const std::string& name, const char* complaint);

}  // namespace detail
}  // namespace yore
