#pragma once

#include "conflict/orders/cycles.hpp"

#include <exception>
#include <vector>

namespace yore::detail {

/// Runs the orders' functions depth first, and finds those that ask for each other as Tarjan's algorithm does.
///
/// A question about an order that is still open gets a guess, and the function runs again for every other guess. That
/// gives its decision tree. Once the orders that ask for each other all have trees, `CycleSolver` settles them.
///
/// The search has its own stack. A function that would nest too deep on the machine's is abandoned: it gets a guess
/// for whatever is unknown, its result is dropped, and it runs again once the order that it waited for is done.
class Adjudicator {
public:
    Adjudicator(UntypedOrders& orders, OrderIndex count, ResultIndex guesses);

    [[nodiscard]] UntypedResults results() &&;

private:
    class Run;
    class FinalRun;

    static constexpr std::uint32_t nowhere = UINT32_MAX;
    static constexpr DecisionTrees::Node no_tree = SIZE_MAX;

    /// An order whose function has runs still to make.
    struct Visit {
        OrderIndex order = no_order;
        std::uint32_t lowest_open = 0;  ///< The earliest place in `open_` that it leads to.
        std::size_t first_guess = 0;    ///< In `guesses_`.
        DecisionTrees::Node tree = no_tree;
        std::uint64_t longest_run = 0;     ///< In questions.
        std::uint64_t asked_guessing = 0;  ///< By its finished runs.
    };

    /// One branching on the path through a decision tree that is being run.
    struct Guess {
        OrderIndex order;
        ResultIndex result;
        DecisionTrees::Node branches;
        std::uint32_t hidden;  ///< The order's `guessed_at` for the runs further out.
    };

    struct Marks {
        std::uint32_t open_at = nowhere;
        std::uint32_t guessed_at = nowhere;
        OrderIndex last_asker = no_order;
    };

    void begin_visit(OrderIndex order);
    /// Runs the newest visit's function once. It keeps what is thrown in `failure_`, so that no other order catches it.
    void run_newest() noexcept;
    void finish_run(const Run& run, ResultIndex result);
    void end_visit();
    /// Takes `asked_` from `first` on as what the order rests on.
    void record_grounds(OrderIndex order, std::size_t first);
    [[noreturn]] void refuse_impure(OrderIndex order) const;

    UntypedOrders& orders_;
    UntypedResults found_;
    DecisionTrees trees_;
    CycleSolver solver_;
    std::vector<Marks> marks_;
    std::vector<Visit> visits_;
    std::vector<OrderIndex> open_;   ///< Visited, and with no result yet.
    std::vector<Guess> guesses_;     ///< Each visit's path, one after another.
    std::vector<OrderIndex> asked_;  ///< By each run on the machine's stack, likewise.
    int depth_ = 0;
    std::uint64_t wasted_ = 0;  ///< The questions of all abandoned runs.
    std::exception_ptr failure_;
};

}  // namespace yore::detail
