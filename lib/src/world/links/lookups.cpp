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

/// The link's index if nothing need be checked or followed first, as is usual; else null. It looks at no other link.
[[YORE_ALWAYS_INLINE]] inline const LinkIndex* ready_index(const State& state, const Variable& variable) {
    const Column* column = state.columns.likely(variable.column_key);
    if (!state.link_indexes || column == nullptr || column->variable != &variable || column->has_gaps()) return nullptr;
    const LinkIndex* index = state.link_indexes->each.data();
    for (const Link& link : links_in(state)) {
        if (link.variable == &variable) return index->follows(*column) ? index : nullptr;
        ++index;
    }
    return nullptr;
}

/// Calls `use` with the column's index, which is made for the call unless the schema has it as a link.
template <class Use>
std::vector<Id> with_link_index(const View& world, const Variable& variable, Use use) {
    const State& state = Access::state(world);
    if (const LinkIndex* index = ready_index(state, variable)) return use(*index);
    const Column* column = column_to_follow(state, variable);
    if (column == nullptr) return {};
    if (const Link* link = link_for(state, variable)) return use(CurrentLinks{world}.index(*link));
    LinkIndex made;
    made.follow(*column);
    return use(made);
}

/// Enough for the usual walk, which would otherwise spend most of its time growing.
template <class T>
std::vector<T> with_room() {
    std::vector<T> items;
    items.reserve(32);
    return items;
}

/// In a tree the only entity that can be met twice is the root, so nothing need be marked.
std::vector<Id> descendants_in_tree(const LinkIndex& index, Id root) {
    std::vector<Id> found = with_room<Id>();
    std::vector<Id> waiting = with_room<Id>();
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
template <class AddHolders>
std::vector<Id> descendants_in_graph(Id root, AddHolders add_holders) {
    struct Entered {
        Id id;
        std::size_t waiting_before;
    };
    std::vector<Id> left = with_room<Id>();
    std::vector<Id> waiting = with_room<Id>();
    std::vector<Entered> path = with_room<Entered>();
    waiting.push_back(root);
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
        add_holders(at, waiting);
    }
    left.pop_back();
    std::ranges::reverse(left);
    return left;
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
        if (!link.type->has_elements()) return descendants_in_tree(index, root);
        return descendants_in_graph(root, [&](Id id, std::vector<Id>& found) { index.holders(id, found); });
    });
}

std::vector<Id> descendants(const View& world, Id root) {
    const CurrentLinks current{world};
    const State& state = Access::state(world);
    const Link* last = nullptr;
    std::size_t cascading = 0;
    for (const Link& link : current.links()) {
        if (link.on_destroy != OnDestroy::cascade) continue;
        check_whole(state, column_of(state, link));
        last = &link;
        ++cascading;
    }
    if (current.count_cascading(root) == 0) return {};
    if (cascading == 1 && !last->variable->type->has_elements()) return descendants_in_tree(current.index(*last), root);
    return descendants_in_graph(root, [&](Id id, std::vector<Id>& found) { current.cascading_holders(id, found); });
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
