#include "conflict/orders/cycles.hpp"

namespace yore::detail {

bool CycleSolver::assume(OrderIndex order, ResultIndex result) {
    found_.results[order] = result;
    assumed_.push_back(order);
    for (auto next = assumed_.size() - 1; next < assumed_.size(); ++next) {
        for (const auto dependent : members_[assumed_[next]].dependents) {
            const auto follows = trees_.only_result(members_[dependent].tree);
            auto& held = found_.results[dependent];
            if (follows == no_result || follows == held) continue;
            if (held != no_result) return false;
            held = follows;
            assumed_.push_back(dependent);
        }
    }
    return true;
}

void CycleSolver::retract_to(std::size_t count) {
    for (; assumed_.size() > count; assumed_.pop_back()) found_.results[assumed_.back()] = no_result;
}

bool CycleSolver::settle_constants(const Group& group) {
    for (const auto order : group) {
        if (members_[order].dependencies.empty()) assume(order, trees_.only_result(members_[order].tree));
    }
    const bool any = !assumed_.empty();
    assumed_.clear();
    return any;
}

std::vector<std::vector<ResultIndex>> CycleSolver::consistent_answers(const Group& cycle) {
    // In this sequence only an order that closes a loop needs a guess, and the rest follow. So a ring takes one guess.
    Group finished;
    finished.reserve(cycle.size());
    visit(cycle.front(), &Member::dependencies, finished);
    forget_visits(cycle);
    Group sequence;
    sequence.reserve(cycle.size());
    for (const auto order : finished) {
        for (const auto needed : members_[order].dependencies) {
            if (!std::exchange(members_[needed].visited, true)) sequence.push_back(needed);
        }
    }
    forget_visits(cycle);

    struct Branching {
        std::size_t place;  ///< In `sequence`.
        std::size_t assumed_before;
        ResultIndex next_guess;
    };
    std::vector<std::vector<ResultIndex>> answers;
    std::vector<Branching> choices{{0, 0, 0}};
    while (!choices.empty() && answers.size() < 2) {
        auto& choice = choices.back();
        retract_to(choice.assumed_before);
        if (choice.next_guess == trees_.guesses()) {
            choices.pop_back();
            continue;
        }
        if (!assume(sequence[choice.place], choice.next_guess++)) continue;
        if (assumed_.size() == cycle.size()) {
            auto& answer = answers.emplace_back();
            answer.reserve(cycle.size());
            for (const auto order : cycle) answer.push_back(found_.results[order]);
            continue;
        }
        auto place = choice.place;
        for (; found_.results[sequence[place]] != no_result; ++place) trees_.spend_step();
        choices.push_back({place, assumed_.size(), 0});
    }
    retract_to(0);
    return answers;
}

}  // namespace yore::detail
