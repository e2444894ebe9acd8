#include "world/links/broken_links.hpp"
#include "world/links/link_values.hpp"

#include <algorithm>

namespace yore::detail {

const Link& cascading_link(const State& state, Id holder, Id target) {
    return *std::ranges::find_if(links_in(state), [&](const Link& link) {
        const Column* column = column_of(state, link);
        bool names = false;
        if (link.on_destroy == OnDestroy::cascade && column != nullptr)
            each_target(column->type(), column->cells.find(holder.number()),
                        [&](Id id) { names = names || id == target; });
        return names;
    });
}

std::size_t CycleSearch::count_neighbours(Id id, Way way) const {
    if (way == Way::down) return current_.count_cascading(id);
    std::size_t count = 0;
    for (const Link& link : current_.links()) {
        const Column* column = column_of(state_, link);
        if (link.on_destroy != OnDestroy::cascade || column == nullptr) continue;
        const Type& type = column->type();
        if (const void* value = value_in(type.layout, column->cells.find(id.number())))
            count += type.has_elements() ? type.count(type, value) : 1;
    }
    return count;
}

void CycleSearch::add_neighbours(Id id, Way way) {
    if (way == Way::down) return current_.cascading_holders(id, waiting_);
    for (const Link& link : current_.links()) {
        const Column* column = column_of(state_, link);
        if (link.on_destroy == OnDestroy::cascade && column != nullptr)
            each_target(column->type(), column->cells.find(id.number()),
                        [&](Id target) { waiting_.push_back(target); });
    }
}

CycleSearch::Outcome CycleSearch::search(Id start, Way way, std::size_t steps) {
    constexpr std::uint32_t cleared = UINT32_MAX;
    EntityMap& marks = marks_ ? *marks_ : marks_.emplace(0);
    const auto on_path = ++searches_;
    waiting_.assign(1, start);
    path_.clear();
    for (std::size_t taken = 0; !waiting_.empty() || !path_.empty();) {
        if (!path_.empty() && path_.back().waiting_before == waiting_.size()) {
            marks[path_.back().id.number()] = cleared;
            path_.pop_back();
            continue;
        }
        const Id at = waiting_.back();
        // Nothing cascades through `global`, which cannot be destroyed.
        if (at == global || !state_.alive(at) || marks[at.number()] == cleared) {
            waiting_.pop_back();
            continue;
        }
        if (std::exchange(marks[at.number()], on_path) == on_path) return Outcome::cycle;
        taken += count_neighbours(at, way);
        if (taken > steps) return Outcome::out_of_steps;
        waiting_.pop_back();
        path_.push_back({at, waiting_.size()});
        add_neighbours(at, way);
    }
    return Outcome::cleared;
}

std::vector<Id> CycleSearch::from(Id id) {
    if (current_.count_cascading(id) == 0) return {};
    for (std::size_t steps = 8;; steps *= 2) {
        for (const Way way : {Way::up, Way::down}) {
            const Outcome outcome = search(id, way, steps);
            if (outcome == Outcome::cleared) return {};
            if (outcome == Outcome::out_of_steps) continue;
            std::vector<Id> cycle;
            for (auto at = std::ranges::find(path_, waiting_.back(), &Entered::id); at != path_.end(); ++at)
                cycle.push_back(at->id);
            if (way == Way::down) std::reverse(cycle.begin() + 1, cycle.end());
            return cycle;
        }
    }
}

}  // namespace yore::detail
