#include <yore/storage/detail/due_queue.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

/// Which child of a branch it belongs in, or where it lies in a leaf that has it.
std::uint32_t place_in(const DueNode& node, const Due& due) {
    std::uint32_t at = 0;
    while (at + 1 < node.size && due < node.keys[at]) ++at;
    return at;
}

template <class Item>
void insert_item(std::array<Item, DueNode::capacity>& items, std::uint32_t size, std::uint32_t at, Item item) {
    std::move_backward(items.data() + at, items.data() + size, items.data() + size + 1);
    items[at] = std::move(item);
}

template <class Item>
void erase_item(std::array<Item, DueNode::capacity>& items, std::uint32_t size, std::uint32_t at) {
    std::move(items.data() + at + 1, items.data() + size, items.data() + at);
    items[size - 1] = {};
}

/// Gives the earlier half of a full child a node of its own, just after it.
void split_child(DueNode& parent, std::uint32_t at) {
    constexpr auto half = DueNode::capacity / 2;
    DueNode& later = parent.children[at].own();
    Ref<DueNode> fresh{new DueNode};
    DueNode& earlier = fresh.own();
    std::copy_n(later.keys.begin() + half, half, earlier.keys.begin());
    if (!later.is_leaf()) std::move(later.children.begin() + half, later.children.end(), earlier.children.begin());
    later.size = earlier.size = half;
    insert_item(parent.keys, parent.size, at, later.keys[half - 1]);
    insert_item(parent.children, parent.size++, at + 1, std::move(fresh));
}

void erase_below(DueNode& node, const Due& due) {
    const auto at = place_in(node, due);
    if (!node.is_leaf()) {
        DueNode& child = node.children[at].own();
        erase_below(child, due);
        if (child.size != 0) return;
        erase_item(node.children, node.size, at);
    }
    erase_item(node.keys, node.size--, at);
}

bool each_below(const DueNode& node, Callback<bool(const Due&)> visit) {
    for (auto at = node.size; at-- != 0;) {
        if (!(node.is_leaf() ? visit(node.keys[at]) : each_below(*node.children[at], visit))) return false;
    }
    return true;
}

}  // namespace

void dispose(DueNode* node) noexcept { delete node; }

void DueQueue::insert(const Due& due) {
    if (!root_ || root_->size == DueNode::capacity) {
        Ref<DueNode> taller{new DueNode};
        taller.own().size = root_ ? 1 : 0;
        taller.own().children[0] = std::move(root_);
        root_ = std::move(taller);
    }
    DueNode* node = &root_.own();
    while (!node->is_leaf()) {
        auto at = place_in(*node, due);
        if (node->children[at]->size == DueNode::capacity) {
            split_child(*node, at);
            if (due < node->keys[at]) ++at;
        }
        node = &node->children[at].own();
    }
    auto at = node->size++;
    for (; at != 0 && node->keys[at - 1] < due; --at) node->keys[at] = node->keys[at - 1];
    node->keys[at] = due;
}

void DueQueue::erase(const Due& due) {
    // It is nearly always the earliest.
    DueNode* last = root_.sole();
    while (last != nullptr && !last->is_leaf()) last = last->children[last->size - 1].sole();
    if (last != nullptr && last->size > 1 && last->keys[last->size - 1].entity == due.entity) {
        --last->size;
        return;
    }
    erase_below(root_.own(), due);
    while (root_->size == 1 && !root_->is_leaf()) root_ = root_->children[0];
}

void DueQueue::each(Callback<bool(const Due&)> visit) const {
    if (root_) each_below(*root_, visit);
}

}  // namespace yore::detail
