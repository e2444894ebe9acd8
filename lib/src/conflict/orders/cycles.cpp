#include "conflict/orders/cycles.hpp"

#include <yore/types/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace yore::detail {

void CycleSolver::set_tree(OrderIndex order, DecisionTrees::Node root) {
    members_.resize(found_.results.size());
    members_[order].tree = root;
}

void CycleSolver::solve(std::span<const OrderIndex> tangle) {
    const std::uint64_t most_steps = 20'000'000 + (1'000 * std::uint64_t{tangle.size()});
    trees_.allow_steps(most_steps);
    std::vector<Group> pending;
    pending.emplace_back(tangle.begin(), tangle.end());
    try {
        while (!pending.empty()) {
            Group group = std::move(pending.back());
            pending.pop_back();
            solve_or_split(std::move(group), pending);
        }
    } catch (const OutOfSteps&) {
        throw Error{fmt::format("the cycle of orders {} is too tangled: its search passed the limit of {} steps",
                                names(tangle), most_steps)};
    }
}

void CycleSolver::solve_or_split(Group group, std::vector<Group>& pending) {
    std::erase_if(group, [&](OrderIndex order) { return found_.results[order] != no_result; });
    if (group.empty()) return;
    std::sort(group.begin(), group.end());
    link(group);
    if (settle_constants(group)) {
        pending.push_back(std::move(group));
        return;
    }
    if (auto parts = split(group); parts.size() > 1) {
        std::move(parts.rbegin(), parts.rend(), std::back_inserter(pending));
        return;
    }
    auto answers = consistent_answers(group);
    if (answers.size() == 1) {
        for (std::size_t i = 0; i < group.size(); ++i) {
            found_.results[group[i]] = answers[0][i];
            found_.grounds[group[i]].basis = Basis::only_answer;
        }
        return;
    }
    UntypedCycle cycle{std::move(group), std::move(answers)};
    apply_rule(cycle);
    pending.push_back(std::move(cycle.orders));
}

void CycleSolver::link(const Group& group) {
    for (const auto order : group) members_[order].dependents.clear();
    for (const auto order : group) {
        auto& own = members_[order];
        trees_.list_dependencies(own.tree, own.dependencies);
        for (const auto other : own.dependencies) members_[other].dependents.push_back(order);
    }
}

void CycleSolver::visit(OrderIndex start, OrderEdges Member::* edges, Group& finished) {
    const auto enter = [&](OrderIndex order) {
        if (!std::exchange(members_[order].visited, true)) visiting_.emplace_back(order, 0);
    };
    enter(start);
    while (!visiting_.empty()) {
        trees_.spend_step();
        auto& [order, next] = visiting_.back();
        if (const OrderEdges& others = members_[order].*edges; next < others.size()) {
            enter(others[next++]);
        } else {
            finished.push_back(order);
            visiting_.pop_back();
        }
    }
}

void CycleSolver::forget_visits(const Group& group) {
    for (const auto order : group) members_[order].visited = false;
}

// Kosaraju's algorithm.
std::vector<CycleSolver::Group> CycleSolver::split(const Group& group) {
    Group finished;
    finished.reserve(group.size());
    for (const auto order : group) visit(order, &Member::dependents, finished);
    forget_visits(group);
    std::vector<Group> parts;
    std::reverse(finished.begin(), finished.end());
    for (const auto order : finished) {
        if (members_[order].visited) continue;
        parts.emplace_back().reserve(std::min<std::size_t>(group.size(), 16));
        visit(order, &Member::dependencies, parts.back());
    }
    forget_visits(group);
    return parts;
}

void CycleSolver::apply_rule(const UntypedCycle& cycle) {
    const auto given = orders_.rule(cycle);
    const UntypedResults::Grounds grounds{found_.rested_on.size(), static_cast<std::uint32_t>(given.size()),
                                          Basis::rule};
    found_.rested_on.insert(found_.rested_on.end(), cycle.orders.begin(), cycle.orders.end());
    bool any = false;
    for (std::size_t i = 0; i < given.size(); ++i) {
        if (given[i] == no_result) continue;
        const auto order = cycle.orders[i];
        if (given[i] >= trees_.guesses())
            refuse_order(orders_.name(order), "was settled by the rule with a result that is not among the guesses");
        found_.results[order] = given[i];
        found_.grounds[order] = grounds;
        any = true;
    }
    if (!any) {
        throw Error{fmt::format("the cycle of orders {} has {} consistent answer, and the rule settled none of them",
                                names(cycle.orders), cycle.answers.empty() ? "no" : "more than one")};
    }
}

std::string CycleSolver::names(std::span<const OrderIndex> group) const {
    constexpr std::size_t most = 8;
    std::string text = orders_.name(group[0]);
    for (std::size_t i = 1; i < std::min(most, group.size()); ++i) text += ", " + orders_.name(group[i]);
    return group.size() > most ? fmt::format("{} and {} more", text, group.size() - most) : text;
}

}  // namespace yore::detail
