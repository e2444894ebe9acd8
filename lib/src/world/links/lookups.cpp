#include "world/links/entity_set.hpp"
#include "world/links/link_values.hpp"
#include "world/links/links.hpp"

#include <algorithm>

namespace yore::detail {
namespace {

/// Null if the world has none. A link's own is taken as it is, since converting it would cost its whole history.
const Column* column_to_follow(const State& state, const Variable& variable) {
    check_can_link(variable);
    const Column* column = column_of(state, {&variable, OnDestroy::refuse});
    if (column == nullptr) state.check_absence(global, variable);
    check_whole(state, column);
    return column;
}

/// Calls `use` with the column's index, which is made for the call unless the schema has it as a link.
template <class Use>
std::vector<Id> with_link_index(const View& world, const Variable& variable, Use use) {
    const Column* column = column_to_follow(Access::state(world), variable);
    if (column == nullptr) return {};
    if (const Link* link = link_for(Access::state(world), variable)) return use(CurrentLinks{world}.index(*link));
    LinkIndex made;
    made.follow(*column);
    return use(made);
}

/// In a tree the only entity that can be met twice is the root, so nothing need be marked.
std::vector<Id> descendants_in_tree(const LinkIndex& index, Id root) {
    std::vector<Id> found;
    std::vector<Id> waiting;
    for (Id at = root;; found.push_back(at)) {
        const auto before = std::ssize(waiting);
        index.holders(at, waiting);
        std::reverse(waiting.begin() + before, waiting.end());
        while (!waiting.empty() && (waiting.back() == root || waiting.back() == global)) waiting.pop_back();
        if (waiting.empty()) return found;
        at = waiting.back();
        waiting.pop_back();
    }
}

/// The reverse of the order in which a depth-first search leaves them puts each after all that it links to.
std::vector<Id> descendants_in_graph(const LinkIndex& index, Id root) {
    struct Entered {
        Id id;
        std::size_t waiting_before;
    };
    std::vector<Id> left;
    std::vector<Id> waiting{root};
    std::vector<Entered> path;
    EntitySet seen;
    while (!waiting.empty() || !path.empty()) {
        if (!path.empty() && path.back().waiting_before == waiting.size()) {
            left.push_back(path.back().id);
            path.pop_back();
            continue;
        }
        const Id at = waiting.back();
        waiting.pop_back();
        if (!seen.insert(at) || (at == global && at != root)) continue;
        path.push_back({at, waiting.size()});
        index.holders(at, waiting);
    }
    return {left.rbegin() + 1, left.rend()};
}

}  // namespace

std::vector<Id> linked_to(const View& world, Id target, const Variable& link) {
    return with_link_index(world, link, [&](const LinkIndex& index) {
        std::vector<Id> found;
        found.reserve(index.count(target));
        index.holders(target, found);
        if (!found.empty() && found[0] == global) found.erase(found.begin());
        return found;
    });
}

std::vector<Id> descendants(const View& world, Id root, const Variable& link) {
    return with_link_index(world, link, [&](const LinkIndex& index) {
        if (index.count(root) == 0) return std::vector<Id>{};
        return (link.type->has_elements() ? descendants_in_graph : descendants_in_tree)(index, root);
    });
}

std::vector<Id> ancestors(const View& world, Id id, const Variable& link) {
    const Column* column = column_to_follow(Access::state(world), link);
    std::vector<Id> found;
    if (column == nullptr) return found;
    EntitySet seen;
    const auto reach = [&](Id target) {
        if (target == id || !world.alive(target) || !seen.insert(target)) return;
        if (found.empty()) found.reserve(4);
        found.push_back(target);
    };
    each_target(column->type(), column->cells.find(id.number()), reach);
    for (std::size_t i = 0; i < found.size(); ++i)  // NOLINT(modernize-loop-convert): it grows
        each_target(column->type(), column->cells.find(found[i].number()), reach);
    return found;
}

}  // namespace yore::detail
