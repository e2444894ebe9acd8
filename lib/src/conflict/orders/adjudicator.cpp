#include "conflict/orders/adjudicator.hpp"

#include <yore/types/error.hpp>

#include <algorithm>

namespace yore::detail {

/// One call of the newest visit's function.
class Adjudicator::Run final : public Questions {
public:
    explicit Run(Adjudicator& owner)
        : owner_{owner},
          visit_{owner.visits_.size() - 1},
          wasted_before_{owner.wasted_},
          first_asked{owner.asked_.size()},
          next_guess{owner.visits_.back().first_guess} {}

    ResultIndex ask(OrderIndex order) override {
        ++questions;
        const auto& result = owner_.found_.results[order];
        if (result == no_result && !abandoned && owner_.marks_[order].open_at == nowhere) abandoned = !wait_for(order);
        if (result == no_result) return guess(order);
        owner_.asked_.push_back(order);
        return result;
    }

    void withdraw_guesses() {
        for (auto place = owner_.visits_[visit_].first_guess; place < next_guess; ++place)
            owner_.marks_[owner_.guesses_[place].order].guessed_at = owner_.guesses_[place].hidden;
    }

    /// Where the guesses so far lead in the visit's tree.
    [[nodiscard]] DecisionTrees::Node node() const {
        const auto& visit = owner_.visits_[visit_];
        if (next_guess == visit.first_guess) return visit.tree;
        return owner_.guesses_[next_guess - 1].branches + owner_.guesses_[next_guess - 1].result;
    }

private:
    /// A run gives up its place on the stack once the runs abandoned under it have cost several times what it would.
    /// So an order with many questions soon comes to run where there is room, and is not started again for each.
    bool wait_for(OrderIndex order) {
        constexpr int deepest = 16;
        owner_.begin_visit(order);
        if (owner_.depth_ == deepest) return false;
        const auto patience = 8 * std::max(questions, owner_.visits_[visit_].longest_run);
        while (owner_.visits_.size() > visit_ + 1) {
            if (owner_.wasted_ - wasted_before_ > patience && owner_.depth_ > 1) return false;
            owner_.run_newest();
            if (owner_.failure_) return false;
        }
        return true;
    }

    [[YORE_NOINLINE]] ResultIndex guess(OrderIndex order) {
        auto& visit = owner_.visits_[visit_];
        auto& marks = owner_.marks_[order];
        auto& path = owner_.guesses_;
        if (marks.guessed_at != nowhere && marks.guessed_at >= visit.first_guess) return path[marks.guessed_at].result;
        if (abandoned) return 0;
        visit.lowest_open = std::min(visit.lowest_open, marks.open_at);
        if (visit.tree == no_tree) visit.tree = owner_.trees_.add_root();
        if (next_guess == path.size()) path.push_back({order, 0, owner_.trees_.branch(node(), order), nowhere});
        if (path[next_guess].order != order) owner_.refuse_impure(visit.order);
        path[next_guess].hidden = std::exchange(marks.guessed_at, static_cast<std::uint32_t>(next_guess));
        return path[next_guess++].result;
    }

    Adjudicator& owner_;
    std::size_t visit_;
    std::uint64_t wasted_before_;

public:
    std::size_t first_asked;
    std::size_t next_guess;
    std::uint64_t questions = 0;
    bool abandoned = false;
};

/// A call for an order whose cycle is settled, to see what it then asks for.
class Adjudicator::FinalRun final : public Questions {
public:
    FinalRun(Adjudicator& owner, OrderIndex asker) : owner_{owner}, asker_{asker} {}

    ResultIndex ask(OrderIndex order) override {
        if (owner_.found_.results[order] == no_result) owner_.refuse_impure(asker_);
        owner_.asked_.push_back(order);
        return owner_.found_.results[order];
    }

private:
    Adjudicator& owner_;
    OrderIndex asker_;
};

Adjudicator::Adjudicator(UntypedOrders& orders, OrderIndex count, ResultIndex guesses)
    : orders_{orders}, trees_{found_.results, guesses}, solver_{orders, trees_, found_}, marks_(count) {
    found_.results.assign(count, no_result);
    found_.grounds.resize(count);
    found_.rested_on.reserve(2 * std::size_t{count});
    constexpr std::size_t usual_depth = 16;
    visits_.reserve(usual_depth);
    open_.reserve(usual_depth);
    guesses_.reserve(usual_depth);
    asked_.reserve(usual_depth);
}

UntypedResults Adjudicator::results() && {
    for (OrderIndex order = 0; order < marks_.size(); ++order) {
        if (found_.results[order] != no_result) continue;
        begin_visit(order);
        while (!visits_.empty()) {
            run_newest();
            if (failure_) std::rethrow_exception(failure_);
        }
        trees_.clear();
    }
    return std::move(found_);
}

[[YORE_ALWAYS_INLINE]] inline void Adjudicator::begin_visit(OrderIndex order) {
    marks_[order].open_at = static_cast<std::uint32_t>(open_.size());
    open_.push_back(order);
    Visit& visit = visits_.emplace_back();
    visit.order = order;
    visit.lowest_open = marks_[order].open_at;
    visit.first_guess = guesses_.size();
}

void Adjudicator::run_newest() noexcept {
    const auto visit = visits_.size() - 1;
    Run run{*this};
    ++depth_;
    try {
        const auto result = orders_.run(visits_[visit].order, run);
        if (!run.abandoned) {
            run.withdraw_guesses();
            finish_run(run, result);
        }
    } catch (...) {
        if (!run.abandoned) failure_ = std::current_exception();
    }
    --depth_;
    asked_.resize(run.first_asked);
    if (!run.abandoned || failure_) return;
    run.withdraw_guesses();
    wasted_ += run.questions;
    visits_[visit].longest_run = std::max(visits_[visit].longest_run, run.questions);
}

[[YORE_ALWAYS_INLINE]] inline void Adjudicator::finish_run(const Run& run, ResultIndex result) {
    auto& visit = visits_.back();
    if (run.next_guess != guesses_.size()) refuse_impure(visit.order);
    if (visit.tree == no_tree) {
        if (open_.back() != visit.order) refuse_impure(visit.order);
        found_.results[visit.order] = result;
        record_grounds(visit.order, run.first_asked);
        open_.pop_back();
        visits_.pop_back();
        return;
    }
    if (result >= trees_.guesses())
        refuse_order(orders_.name(visit.order), "is on a cycle, and can have a result that is not among the guesses");
    visit.asked_guessing += run.questions;
    if (visit.asked_guessing > 4'000'000) {
        refuse_order(orders_.name(visit.order),
                     "asks for too many orders of its own cycle: trying each guess passed the limit of 4000000 "
                     "questions; stop asking once the result is certain");
    }
    trees_.set_leaf(run.node(), result);
    while (guesses_.size() > visit.first_guess && ++guesses_.back().result == trees_.guesses()) guesses_.pop_back();
    if (guesses_.size() == visit.first_guess) end_visit();
}

void Adjudicator::end_visit() {
    const Visit visit = visits_.back();
    visits_.pop_back();
    solver_.set_tree(visit.order, visit.tree);
    const auto first = marks_[visit.order].open_at;
    if (visit.lowest_open < first) {
        visits_.back().lowest_open = std::min(visits_.back().lowest_open, visit.lowest_open);
        return;
    }
    const auto tangle = std::span{open_}.subspan(first);
    solver_.solve(tangle);
    for (const auto order : tangle) {
        if (found_.grounds[order].basis == Basis::rule) continue;
        const auto first_asked = asked_.size();
        FinalRun run{*this, order};
        if (orders_.run(order, run) != found_.results[order]) refuse_impure(order);
        record_grounds(order, first_asked);
        asked_.resize(first_asked);
    }
    open_.resize(first);
}

[[YORE_ALWAYS_INLINE]] inline void Adjudicator::record_grounds(OrderIndex order, std::size_t first) {
    auto& grounds = found_.grounds[order];
    grounds.first = found_.rested_on.size();
    for (const auto other : std::span{asked_}.subspan(first)) {
        if (std::exchange(marks_[other].last_asker, order) == order) continue;
        found_.rested_on.push_back(other);
        ++grounds.count;
    }
}

void Adjudicator::refuse_impure(OrderIndex order) const {
    refuse_order(orders_.name(order), "did two different things with the same answers; its function must be pure");
}

}  // namespace yore::detail
