// The branches of a trie of cells.

#include "storage/page_memory.hpp"

#include <yore/storage/detail/cells.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

constexpr std::array<Page*, page_size> no_children() {
    std::array<Page*, page_size> children{};
    children.fill(no_page);
    return children;
}

/// A branch with the children of `old`, if any, and room for at least as many.
Page* make_branch(std::size_t capacity, const Page& old) {
    auto* branch = ::new (allocate_block(page_bytes(capacity, sizeof(Page*)))) Page;
    branch->capacity = static_cast<std::uint8_t>(capacity);
    branch->present = old.present;
    std::copy_n(old.children(), old.capacity, branch->children());
    std::fill(branch->children() + old.capacity, branch->children() + capacity, no_page);
    for (auto left = old.present; left != 0; left &= left - 1) old.children()[lowest(left)]->retain();
    return branch;
}

/// A root seen from a taller trie's height: it lies under child 0 of branches that do not exist.
struct Subtree {
    const Page* page;
    unsigned shift;

    [[nodiscard]] std::uint64_t children(unsigned at) const {
        return at > shift && page != no_page ? 1 : page->present;
    }
    [[nodiscard]] Subtree child(unsigned at, std::uint32_t digit) const {
        if ((children(at) & bit_for(digit)) == 0) return {no_page, 0};
        return at > shift ? *this : Subtree{page->children()[digit], shift - page_bits};
    }
};

void differences_below(Subtree a, Subtree b, unsigned shift, std::uint32_t first, Callback<void(std::uint32_t)> visit) {
    if (a.page == b.page) return;
    if (shift == 0) return visit(first);
    for (auto left = a.children(shift) | b.children(shift); left != 0; left &= left - 1) {
        const auto digit = lowest(left);
        differences_below(a.child(shift, digit), b.child(shift, digit), shift - page_bits, first + (digit << shift),
                          visit);
    }
}

}  // namespace

constinit const EmptyPage empty_page{{{Counted::Unowned{}}}, no_children()};

Cells& Cells::operator=(const Cells& other) noexcept {
    if (this == &other) return *this;
    Cells copy{other};
    std::swap(root_, copy.root_);
    std::swap(limit_, copy.limit_);
    std::swap(count_, copy.count_);
    std::swap(shift_, copy.shift_);
    std::swap(layout_, copy.layout_);
    std::swap(pool_, copy.pool_);
    window_.show(root_window(0));
    return *this;
}

void Cells::release(Page* page, unsigned shift) const noexcept {
    if (page != no_page && page->release()) destroy(page, shift);
}

void Cells::destroy(Page* page, unsigned shift) const noexcept {
    if (shift == 0) {
        each_box(layout_, *page, release_box);
        return free_page(page, layout_.size);
    }
    for (auto left = page->present; left != 0; left &= left - 1) {
        Page* child = page->children()[lowest(left)];
        if (child->release()) destroy(child, shift - page_bits);
    }
    free_block(page, page_bytes(page->capacity, sizeof(Page*)));
}

Cells::Found Cells::next_far_below(const Page& branch, unsigned shift, std::uint32_t key) noexcept {
    const std::uint32_t digit = (key >> shift) % page_size;
    const std::uint32_t first = (key >> shift) - digit;
    for (auto left = branch.present & bits_from(digit); left != 0; left &= left - 1) {
        const Page& child = *branch.children()[lowest(left)];
        const auto from = std::max(key, (first + lowest(left)) << shift);
        const Found found =
            shift == 3 * page_bits ? next_child(child, from) : next_far_below(child, shift - page_bits, from);
        if (found.key != no_key) return found;
    }
    return {};
}

void Cells::differences(const Cells& a, const Cells& b, Callback<void(std::uint32_t)> visit) {
    differences_below({a.root_, a.shift_}, {b.root_, b.shift_}, std::max(a.shift_, b.shift_), 0, visit);
}

/// The root is only as wide as it must be, so that a fork of a small world copies little.
Page* Cells::own_path(std::uint32_t key) {
    if (window_.is_writable(key) && key < limit_) {
        if (shift_ == 0) return nullptr;
        if (const Page* branch = branch_of(key); branch != no_page) return const_cast<Page*>(branch);
    }
    if (!window_.has_table()) window_.show({});
    if (limit_ == 0) shift_ = 0;
    while ((key >> shift_) >= page_size) {
        if (root_ != no_page) {
            const bool narrow = shift_ != 0 && root_->capacity != page_size;
            if (narrow) release(std::exchange(root_, make_branch(page_size, *root_)), shift_);
            Page* taller = make_branch(1, *no_page);
            taller->present = 1;
            taller->children()[0] = std::exchange(root_, taller);
            limit_ = 1U << (shift_ + page_bits);
        }
        shift_ += page_bits;
    }
    Page** place = &root_;
    for (unsigned shift = shift_; shift != 0; shift -= page_bits) {
        const auto digit = (key >> shift) % page_size;
        if (!(*place)->unique() || digit >= (*place)->capacity) {
            const auto least = place == &root_ ? std::bit_ceil(digit + 1) : page_size;
            release(std::exchange(*place, make_branch(std::max<std::size_t>(least, (*place)->capacity), **place)),
                    shift);
            limit_ = std::uint32_t{root_->capacity} << shift_;
        }
        if (shift == page_bits) break;
        Page*& child = (*place)->children()[digit];
        if (child == no_page) {
            child = make_branch(page_size, *no_page);
            (*place)->present |= bit_for(digit);
        }
        place = &child;
    }
    if (shift_ <= page_bits && !window_.has_table()) window_.show(root_window(limit_));
    return shift_ != 0 ? *place : nullptr;
}

Page* Cells::put_page(Page* branch, std::uint32_t key, Page* page) noexcept {
    if (branch == nullptr) {
        limit_ = page_size;
        window_.show(root_window(limit_));
        return std::exchange(root_, page);
    }
    const auto digit = key / page_size % page_size;
    branch->present = page != no_page ? branch->present | bit_for(digit) : branch->present & ~bit_for(digit);
    window_.note(key, page);
    return std::exchange(branch->children()[digit], page);
}

void Cells::drop_page(std::uint32_t key) {
    if (Page* parent = own_path(key); parent != nullptr && parent->count() > 1)
        return release(put_page(parent, key, no_page), 0);
    // The lowest branch that holds anything else loses the whole limb.
    Page* keeper = nullptr;
    unsigned keeper_shift = 0;
    Page* branch = root_;
    for (unsigned shift = shift_; shift != 0; shift -= page_bits) {
        if (branch->count() > 1) std::tie(keeper, keeper_shift) = std::pair{branch, shift};
        branch = branch->children()[(key >> shift) % page_size];
    }
    if (keeper == nullptr) {
        *this = Cells{layout_};
        return;
    }
    window_.has_table() ? window_.note(key, no_page) : window_.show({});
    keeper->present &= ~bit_for(key >> keeper_shift);
    release(std::exchange(keeper->children()[(key >> keeper_shift) % page_size], no_page), keeper_shift - page_bits);
}

}  // namespace yore::detail
