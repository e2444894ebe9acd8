#pragma once

#include "conflict/orders/decision_trees.hpp"

#include <span>
#include <string>
#include <utility>
#include <vector>

namespace yore::detail {

/// Settles orders that ask for each other, from their decision trees.
///
/// It splits them into cycles by what truly depends on what, and takes first a cycle that depends on no other. Each
/// result may remove dependencies, so what is left is split again.
class CycleSolver {
public:
    CycleSolver(UntypedOrders& orders, DecisionTrees& trees, UntypedResults& found)
        : orders_{orders}, trees_{trees}, found_{found} {}

    void set_tree(OrderIndex order, DecisionTrees::Node root);
    /// Gives each a result and a basis. Whatever else their trees ask for must have its result.
    void solve(std::span<const OrderIndex> tangle);

private:
    using Group = std::vector<OrderIndex>;

    struct Member {
        DecisionTrees::Node tree = 0;
        OrderEdges dependencies;
        OrderEdges dependents;
        bool visited = false;
    };

    // cycles.cpp
    void solve_or_split(Group group, std::vector<Group>& pending);
    void link(const Group& group);
    /// Appends the unvisited orders that `start` leads to, each after those that it leads to itself.
    void visit(OrderIndex start, OrderEdges Member::* edges, Group& finished);
    void forget_visits(const Group& group);
    /// The strongly connected parts, each before those that depend on it.
    std::vector<Group> split(const Group& group);
    void apply_rule(const UntypedCycle& cycle);
    [[nodiscard]] std::string names(std::span<const OrderIndex> group) const;

    // cycle_search.cpp
    /// Gives `order` that result, and every other the result that then follows. False if one contradicts its own.
    bool assume(OrderIndex order, ResultIndex result);
    void retract_to(std::size_t count);
    /// Settles those whose result no longer depends on anything. False if there are none.
    bool settle_constants(const Group& group);
    /// Stops at the second.
    std::vector<std::vector<ResultIndex>> consistent_answers(const Group& cycle);

    UntypedOrders& orders_;
    DecisionTrees& trees_;
    UntypedResults& found_;
    std::vector<Member> members_;  ///< By order. Empty until there is a cycle.
    Group assumed_;
    std::vector<std::pair<OrderIndex, std::size_t>> visiting_;  ///< Each with its next edge.
};

}  // namespace yore::detail
