#pragma once

#include <yore/conflict/detail/untyped_orders.hpp>

#include <boost/container/small_vector.hpp>

#include <cstdint>
#include <vector>

namespace yore::detail {

inline constexpr OrderIndex no_order = UINT32_MAX;

/// Most orders on a cycle depend on one or two others.
using OrderEdges = boost::container::small_vector<OrderIndex, 2>;

/// Thrown when the steps allowed for a cycle are used up.
struct OutOfSteps {};

/// What each order on a cycle gives for every guess at the others, so that solving the cycle runs no code of the
/// user's. A path asks for an order at most once. Walks keep to the branches that agree with the results so far.
class DecisionTrees {
public:
    using Node = std::size_t;

    DecisionTrees(std::vector<ResultIndex>& results, ResultIndex guesses) : results_{results}, guesses_{guesses} {}

    [[nodiscard]] ResultIndex guesses() const { return guesses_; }

    Node add_root();
    /// Makes `node` ask for `order`. Its branch for a guess is the returned node plus that guess.
    Node branch(Node node, OrderIndex order);
    void set_leaf(Node node, ResultIndex result) { nodes_[node] = {no_order, result}; }
    void clear() { nodes_.clear(); }

    /// The result at every leaf that can still be reached, or `no_result` if they differ.
    [[nodiscard]] ResultIndex only_result(Node root);
    /// Lists the orders whose result alone can change this one, sorted. Merely being asked for is not enough, or the
    /// cycles would depend on which question a function happens to put first.
    void list_dependencies(Node root, OrderEdges& found);

    void allow_steps(std::uint64_t steps) { steps_left_ = steps; }
    void spend_step() {
        if (steps_left_-- == 0) throw OutOfSteps{};
    }

private:
    struct Entry {
        OrderIndex asks = no_order;
        std::size_t next = 0;  ///< The first branch, or a leaf's result.
    };

    /// The first entry from `node` down that is a leaf or asks for an order with no result.
    Entry first_open(Node node);
    bool same_function(Node one, Node other);

    std::vector<ResultIndex>& results_;
    ResultIndex guesses_;
    std::vector<Entry> nodes_;
    std::uint64_t steps_left_ = 0;

    // Each walk's own stack, kept to save allocating it.
    std::vector<Node> leaves_to_visit_;
    std::vector<Node> questions_to_visit_;
    std::vector<Entry> assumed_;
    std::vector<bool> is_dependency_;
};

}  // namespace yore::detail
