#include "conflict/orders/decision_trees.hpp"

#include <algorithm>

namespace yore::detail {

DecisionTrees::Node DecisionTrees::add_root() {
    nodes_.emplace_back();
    return nodes_.size() - 1;
}

DecisionTrees::Node DecisionTrees::branch(Node node, OrderIndex order) {
    const Node first = nodes_.size();
    nodes_[node] = {order, first};
    nodes_.resize(first + guesses_);
    return first;
}

DecisionTrees::Entry DecisionTrees::first_open(Node node) {
    for (;;) {
        spend_step();
        const Entry entry = nodes_[node];
        if (entry.asks == no_order || results_[entry.asks] == no_result) return entry;
        node = entry.next + results_[entry.asks];
    }
}

ResultIndex DecisionTrees::only_result(Node root) {
    ResultIndex found = no_result;
    leaves_to_visit_.clear();
    for (Node node = root;;) {
        const Entry entry = first_open(node);
        if (entry.asks != no_order) {
            for (ResultIndex guess = 0; guess < guesses_; ++guess) leaves_to_visit_.push_back(entry.next + guess);
        } else if (found == no_result) {
            found = static_cast<ResultIndex>(entry.next);
        } else if (found != entry.next) {
            return no_result;
        }
        if (leaves_to_visit_.empty()) return found;
        node = leaves_to_visit_.back();
        leaves_to_visit_.pop_back();
    }
}

/// Assumes each path of `one` in turn, and sees whether `other` must then give the same.
bool DecisionTrees::same_function(Node one, Node other) {
    for (Node node = one;;) {
        const Entry entry = first_open(node);
        if (entry.asks != no_order) {
            assumed_.push_back(entry);
            results_[entry.asks] = 0;
            node = entry.next;
            continue;
        }
        const bool same = only_result(other) == entry.next;
        while (!assumed_.empty() && (!same || results_[assumed_.back().asks] + 1 == guesses_)) {
            results_[assumed_.back().asks] = no_result;
            assumed_.pop_back();
        }
        if (assumed_.empty()) return same;
        node = assumed_.back().next + ++results_[assumed_.back().asks];
    }
}

void DecisionTrees::list_dependencies(Node root, OrderEdges& found) {
    is_dependency_.resize(results_.size());
    found.clear();
    questions_to_visit_.assign(1, root);
    while (!questions_to_visit_.empty()) {
        const Entry entry = first_open(questions_to_visit_.back());
        questions_to_visit_.pop_back();
        if (entry.asks == no_order) continue;
        for (ResultIndex guess = 0; guess < guesses_; ++guess) {
            questions_to_visit_.push_back(entry.next + guess);
            if (guess == 0 || is_dependency_[entry.asks] || same_function(entry.next, entry.next + guess)) continue;
            is_dependency_[entry.asks] = true;
            found.push_back(entry.asks);
        }
    }
    for (const auto order : found) is_dependency_[order] = false;
    if (found.size() > 1) std::sort(found.begin(), found.end());
}

}  // namespace yore::detail
