#include "conflict/steps/step.hpp"

#include <algorithm>

namespace yore::detail {

// Tarjan's algorithm, with a stack of its own.
void each_strong_component(std::span<const std::size_t> starts, std::span<const Ordinal> targets,
                           Callback<void(std::span<const Ordinal>)> visit) {
    struct Call {
        Ordinal node;
        std::size_t next_edge;
        Ordinal depth;  ///< Its position in `open`, from 1.
    };
    constexpr Ordinal unseen = 0;
    constexpr Ordinal finished = no_ordinal;
    SmallVector<Ordinal> lowest(starts.size() - 1, unseen);  // The least depth that each node is known to reach.
    SmallVector<Ordinal> open;
    SmallVector<Call> calls;
    const auto enter = [&](Ordinal node) {
        open.push_back(node);
        lowest[node] = static_cast<Ordinal>(open.size());
        calls.push_back({node, starts[node], lowest[node]});
    };
    for (Ordinal root = 0; root < lowest.size(); ++root) {
        if (lowest[root] == unseen) enter(root);
        while (!calls.empty()) {
            const auto [node, edge, depth] = calls.back();
            if (edge == starts[node + 1]) {
                calls.pop_back();
                if (lowest[node] != depth) continue;
                const auto group = std::span<const Ordinal>{open.data(), open.size()}.subspan(depth - 1);
                visit(group);
                for (const auto member : group) lowest[member] = finished;
                open.resize(depth - 1);
            } else if (lowest[targets[edge]] == unseen) {
                enter(targets[edge]);
            } else {
                lowest[node] = std::min(lowest[node], lowest[targets[edge]]);
                ++calls.back().next_edge;
            }
        }
    }
}

}  // namespace yore::detail
