#include <yore/harness/explore.hpp>

#include "harness/threads.hpp"
#include "storage/codec/codec.hpp"
#include "world/access.hpp"

#include <algorithm>
#include <atomic>

namespace yore {

Matters Matters::whichever_entity() const {
    Matters alike = *this;
    alike.by_id_ = false;
    return alike;
}

std::string Matters::key(const View& world) const {
    if (variables_.empty()) throw Error{"a puzzle must name the variables that matter"};
    const auto& state = detail::Access::state(world);
    std::vector<std::uint32_t> holders;
    for (const auto* variable : variables_) {
        if (!variable->type->savable)
            throw Error{variable->label() + " cannot tell states apart, since only a savable type can be compared"};
        if (const auto* column = state.column(*variable))
            column->cells.each([&](std::uint32_t entity, const void*) { holders.push_back(entity); });
    }
    std::ranges::sort(holders);
    holders.erase(std::unique(holders.begin(), holders.end()), holders.end());

    std::vector<std::string> rows;
    rows.reserve(holders.size());
    detail::Out out;
    for (const auto entity : holders) {
        out.clear();
        out.number(by_id_ ? entity : std::min(entity, 1U));
        for (const auto* variable : variables_) {
            const void* cell = state.cell(Id{entity}, *variable);
            out.number(cell != nullptr ? 1 : 0);
            if (cell != nullptr) encode_canonical(out, *variable->type, value_in(variable->type->layout, cell));
        }
        rows.emplace_back(out.view());
    }
    if (!by_id_) std::ranges::sort(rows);
    out.clear();
    for (const auto& row : rows) out.text(row);
    return std::string{out.view()};
}

/// Threads try the actions of a batch of states, and then one numbers what they found, in order.
class StateGraph::Search {
public:
    Search(StateGraph& graph, const Budget& budget)
        : graph_{graph}, budget_{budget}, threads_{detail::thread_count(budget.threads)} {}

    /// True if no action was left untried.
    bool run() {
        Found start{0, graph_.puzzle_.matters.key(graph_.start_), graph_.start_, is_goal(graph_.start_)};
        add(start, 0, 0);
        while (!waiting_.empty() && waiting_.front().depth < budget_.depth && !satisfied_) {
            const auto count = std::min<std::size_t>(waiting_.size(), threads_ > 1 ? batch_per_thread * threads_ : 1);
            for (auto& tried : try_batch(count)) {
                if (waiting_.front().depth >= budget_.depth || satisfied_) return false;
                if (tried.failure) std::rethrow_exception(tried.failure);
                if (!join(waiting_.front(), tried.found)) return false;
                waiting_.pop_front();
            }
        }
        return waiting_.empty();
    }

private:
    static constexpr std::size_t batch_per_thread = 256;
    /// Starting a thread costs about as much as trying a few states.
    static constexpr std::size_t least_per_thread = 16;

    struct Waiting {
        State state;
        std::uint32_t depth;
        World world;
    };
    struct Found {
        std::uint32_t action;
        std::string key;
        std::optional<World> world;  ///< Only if it may be new.
        bool goal = false;
    };
    struct Tried {
        std::vector<Found> found;
        std::exception_ptr failure;  ///< Thrown only if its state is within the budget.
    };

    [[nodiscard]] bool is_goal(const World& world) const { return graph_.puzzle_.goal && graph_.puzzle_.goal(world); }

    [[nodiscard]] Tried try_state(const World& world) const try {
        Tried tried;
        const auto actions = graph_.puzzle_.actions(world);
        for (std::uint32_t i = 0; i < actions.size(); ++i) {
            auto next = graph_.after(world, actions[i]);
            if (!next) continue;
            auto& found = tried.found.emplace_back(Found{i, graph_.puzzle_.matters.key(*next)});
            if (seen_.contains(found.key)) continue;
            found.goal = is_goal(*next);
            found.world = std::move(next);
        }
        return tried;
    } catch (...) {
        return {.failure = std::current_exception()};
    }

    [[nodiscard]] std::vector<Tried> try_batch(std::size_t count) const {
        std::vector<Tried> batch(count);
        std::atomic<std::size_t> next = 0;
        const auto work = [&] {
            for (auto i = next++; i < count; i = next++) batch[i] = try_state(waiting_[i].world);
        };
        detail::run_on_threads(std::min<std::size_t>(threads_, count / least_per_thread), work, work);
        return batch;
    }

    State add(Found& found, State from, std::uint32_t depth) {
        const auto state = static_cast<State>(graph_.nodes_.size());
        graph_.nodes_.push_back({.from = {from, found.action}, .fate = found.goal ? Fate::goal : Fate::unknown});
        seen_.emplace(std::move(found.key), state);
        if (!found.goal) waiting_.push_back({state, depth, *std::move(found.world)});
        satisfied_ = satisfied_ || (found.goal && budget_.until_goal);
        return state;
    }

    /// False if the budget has no room for all that was found.
    bool join(const Waiting& from, std::vector<Found>& all) {
        graph_.nodes_[from.state].first_link = graph_.links_.size();
        for (Found& found : all) {
            const auto known = seen_.find(found.key);
            if (known == seen_.end() && graph_.size() == budget_.states) return false;
            const State to = known != seen_.end() ? known->second : add(found, from.state, from.depth + 1);
            graph_.links_.push_back({to, found.action});
            ++graph_.nodes_[from.state].links;
        }
        graph_.nodes_[from.state].expanded = true;
        return true;
    }

    StateGraph& graph_;
    Budget budget_;
    unsigned threads_;
    std::unordered_map<std::string, State> seen_;
    std::deque<Waiting> waiting_;
    bool satisfied_ = false;
};

StateGraph::StateGraph(World start, Puzzle<Value> puzzle, const Budget& budget)
    : start_{std::move(start)}, puzzle_{std::move(puzzle)} {
    if (budget.states == 0) throw Error{"a budget needs room for at least one state"};
    complete_ = Search{*this, budget}.run();
    find_fates();
}

}  // namespace yore
