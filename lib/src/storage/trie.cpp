#include <yore/storage/detail/trie.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

constexpr int level = fan_bits;

std::uint32_t next_below(const Branch& branch, unsigned shift, std::uint32_t key, std::uint64_t Branch::* mask) {
    const std::uint32_t digit = (key >> shift) % fan;
    const std::uint32_t first = (key >> shift) - digit;
    for (auto left = branch.*mask & bits_from(digit); left != 0; left &= left - 1) {
        const auto from = std::max(key, (first + lowest(left)) << shift);
        if (shift == 0) return from;
        const auto found =
            next_below(*static_cast<const Branch*>(branch.children[lowest(left)]), shift - fan_bits, from, mask);
        if (found != no_key) return found;
    }
    return no_key;
}

/// A root seen from a taller trie's height: it lies under child 0 of branches that do not exist.
struct Subtree {
    const Counted* node;
    int shift;

    [[nodiscard]] std::uint64_t used(int at) const {
        if (node == nullptr) return 0;
        return at > shift ? 1 : static_cast<const Branch*>(node)->used;
    }
    [[nodiscard]] Subtree child(int at, std::uint32_t digit) const {
        if ((used(at) & bit_for(digit)) == 0) return {nullptr, 0};
        return at > shift ? *this : Subtree{static_cast<const Branch*>(node)->children[digit], shift - level};
    }
};

void differences_below(Subtree a, Subtree b, int shift, std::uint32_t prefix, Callback<void(std::uint32_t)> visit) {
    if (a.node == b.node) return;
    if (shift < 0) return visit(prefix);
    for (auto left = a.used(shift) | b.used(shift); left != 0; left &= left - 1) {
        const auto digit = lowest(left);
        differences_below(a.child(shift, digit), b.child(shift, digit), shift - level, (prefix * fan) + digit, visit);
    }
}

}  // namespace

Trie::Trie(const Trie& other) noexcept
    : root_{other.root_}, limit_{other.limit_}, shift_{other.shift_}, free_leaf_{other.free_leaf_} {
    if (root_ != nullptr) root_->retain();
}

Trie& Trie::operator=(Trie other) noexcept {
    std::swap(root_, other.root_);
    std::swap(limit_, other.limit_);
    std::swap(shift_, other.shift_);
    std::swap(free_leaf_, other.free_leaf_);
    return *this;
}

Trie::~Trie() { release(root_, static_cast<int>(shift_)); }

void Trie::release(Counted* node, int shift) const noexcept {
    if (node == nullptr || !node->release()) return;
    if (shift < 0) return free_leaf_(node);
    auto* branch = static_cast<Branch*>(node);
    for (auto left = branch->used; left != 0; left &= left - 1) release(branch->children[lowest(left)], shift - level);
    delete branch;
}

std::uint32_t Trie::next(std::uint32_t key, std::uint64_t Branch::* mask) const {
    return key < limit_ ? next_below(*root_, shift_, key, mask) : no_key;
}

Branch& Trie::own_path(std::uint32_t key) {
    const auto own = [&](Counted* node, unsigned shift) {
        if (node == nullptr) return new Branch;
        auto* branch = static_cast<Branch*>(node);
        if (branch->unique()) return branch;
        auto* copy = new Branch(*branch);
        for (auto left = copy->used; left != 0; left &= left - 1) copy->children[lowest(left)]->retain();
        release(branch, static_cast<int>(shift));
        return copy;
    };
    if (root_ == nullptr) {
        root_ = new Branch;
        limit_ = fan;
    }
    for (; key >= limit_; limit_ *= fan, shift_ += fan_bits) {
        if (root_->used == 0) continue;
        auto* taller = new Branch;
        taller->children[0] = root_;
        taller->used = 1;
        taller->live = root_->live != 0 ? 1 : 0;
        root_ = taller;
    }
    Branch* branch = root_ = own(root_, shift_);
    for (unsigned shift = shift_; shift != 0; shift -= fan_bits) {
        auto& child = branch->children[(key >> shift) % fan];
        child = own(child, shift - fan_bits);
        branch->used |= bit_for(key >> shift);
        branch = static_cast<Branch*>(child);
    }
    return *branch;
}

void Trie::put(std::uint32_t key, Counted* leaf) {
    Branch& twig = own_path(key);
    twig.used |= bit_for(key);
    release(std::exchange(twig.children[key % fan], leaf), -1);
}

void Trie::erase(std::uint32_t key) {
    if (find(key) == nullptr) return;
    own_path(key);
    set_live(key, false);
    // The highest branch that holds anything else loses the whole limb.
    Branch* keeper = root_;
    unsigned keeper_shift = shift_;
    Branch* branch = root_;
    for (unsigned shift = shift_; shift != 0;) {
        branch = static_cast<Branch*>(branch->children[(key >> shift) % fan]);
        shift -= fan_bits;
        if (branch->used != bit_for(key >> shift)) {
            keeper = branch;
            keeper_shift = shift;
        }
    }
    keeper->used &= ~bit_for(key >> keeper_shift);
    release(std::exchange(keeper->children[(key >> keeper_shift) % fan], nullptr),
            static_cast<int>(keeper_shift) - level);
}

void Trie::set_live(std::uint32_t key, bool live) noexcept {
    std::array<Branch*, 32 / fan_bits> path{};
    Counted* node = root_;
    for (auto depth = shift_ / fan_bits + 1; depth-- > 0;) {
        path[depth] = static_cast<Branch*>(node);
        node = path[depth]->children[(key >> (depth * fan_bits)) % fan];
    }
    for (unsigned depth = 0; depth * fan_bits <= shift_; ++depth, key /= fan) {
        path[depth]->live = live ? path[depth]->live | bit_for(key) : path[depth]->live & ~bit_for(key);
        live = path[depth]->live != 0;
    }
}

void Trie::differences(const Trie& a, const Trie& b, Callback<void(std::uint32_t)> visit) {
    const auto shift_a = static_cast<int>(a.shift_);
    const auto shift_b = static_cast<int>(b.shift_);
    differences_below({a.root_, shift_a}, {b.root_, shift_b}, std::max(shift_a, shift_b), 0, visit);
}

}  // namespace yore::detail
