#include <yore/storage/detail/cells.hpp>
#include <yore/types/detail/block_cache.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

/// Pages grow and shrink by this many cells.
constexpr std::size_t capacity_step = 4;

/// Enough to fill a slab.
constexpr std::uint32_t many_boxes = 512;

constexpr Page* no_page = const_cast<Page*>(&empty_page.page);

constexpr std::array<Page*, page_size> no_children() {
    std::array<Page*, page_size> children{};
    children.fill(no_page);
    return children;
}

std::size_t page_bytes(std::size_t capacity, std::size_t cell_size) {
    return sizeof(Page) + (((capacity * cell_size) + 7) & ~std::size_t{7});
}

void each_box(Layout layout, const Page& page, void (*visit)(const void*) noexcept) {
    if (!layout.boxed) return;
    const auto* boxes = reinterpret_cast<const void* const*>(page.cells());
    std::for_each(boxes, boxes + page.count(), visit);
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

Cells& Cells::operator=(Cells other) noexcept {
    std::swap(root_, other.root_);
    std::swap(limit_, other.limit_);
    std::swap(count_, other.count_);
    std::swap(shift_, other.shift_);
    std::swap(layout_, other.layout_);
    std::swap(pool_, other.pool_);
    return *this;
}

void Cells::release(Page* page, unsigned shift) const noexcept {
    if (page != no_page && page->release()) destroy(page, shift);
}

void Cells::destroy(Page* page, unsigned shift) const noexcept {
    if (shift == 0) {
        each_box(layout_, *page, release_box);
        return Pool::free({page, page->slab_offset}, page_bytes(page->capacity, layout_.size));
    }
    for (auto left = page->present; left != 0; left &= left - 1) {
        Page* child = page->children()[lowest(left)];
        if (child->release()) destroy(child, shift - page_bits);
    }
    free_block(page, page_bytes(page->capacity, sizeof(Page*)));
}

std::uint32_t Cells::next_far_below(const Page& branch, unsigned shift, std::uint32_t key) noexcept {
    const std::uint32_t digit = (key >> shift) % page_size;
    const std::uint32_t first = (key >> shift) - digit;
    for (auto left = branch.present & bits_from(digit); left != 0; left &= left - 1) {
        const auto from = std::max(key, (first + lowest(left)) << shift);
        const auto found = next_below(*branch.children()[lowest(left)], shift - page_bits, from);
        if (found != no_key) return found;
    }
    return no_key;
}

void Cells::differences(const Cells& a, const Cells& b, Callback<void(std::uint32_t)> visit) {
    differences_below({a.root_, a.shift_}, {b.root_, b.shift_}, std::max(a.shift_, b.shift_), 0, visit);
}

/// The root is only as wide as it must be, so that a fork of a small world copies little.
Page*& Cells::own_path(std::uint32_t key) {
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
        Page*& child = (*place)->children()[digit];
        if (child == no_page) {
            child = shift != page_bits ? make_branch(page_size, *no_page) : ::new (allocate_block(sizeof(Page))) Page;
            (*place)->present |= bit_for(digit);
        }
        place = &child;
    }
    return *place;
}

Page& Cells::replace_page(std::uint32_t key, std::size_t room, bool pooled) {
    if (!pool_ && (pooled || (layout_.boxed && count_ >= many_boxes))) pool_ = Ref{new Pool};
    const auto steps = (std::min<std::size_t>(room, page_size) + capacity_step - 1) / capacity_step;
    const auto capacity = layout_.size == 0 ? page_size : steps * capacity_step;
    Page*& place = own_path(key);
    const auto block =
        Pool::allocate(pooled ? pool_.get() : nullptr, capacity / capacity_step, page_bytes(capacity, layout_.size));
    auto* fresh = ::new (block.room) Page{{}, static_cast<std::uint8_t>(capacity), block.slab_offset, place->present};
    std::memcpy(fresh->cells(), place->cells(), place->count() * layout_.size);
    if (place->unique()) {
        place->present = 0;
    } else {
        each_box(layout_, *fresh, retain_box);
    }
    release(std::exchange(place, fresh), 0);
    if (shift_ == 0) limit_ = page_size;
    return *fresh;
}

Page& Cells::copy_page(std::uint32_t key) {
    const Page& old = page(key);
    // Forks come and go on many threads, so their copies stay out of the pool and its lock.
    if (has_room(old, key)) return replace_page(key, old.capacity, false);
    // Entities are spawned in order, so a new page tends to fill as the one before it did.
    const auto room = old.present != 0 ? old.count() * 2 : 1 + (page(key - page_size).count() * 5 / 4);
    return replace_page(key, room, count_ >= large);
}

Page& Cells::own_full_page(std::uint32_t key, const void* fill) {
    if (page(key).present != 0) return own_page(key);
    Page& fresh = replace_page(key, page_size, count_ >= large);
    for (std::uint32_t place = 0; place < page_size; ++place)
        copy_cell(layout_, fresh.cells() + (std::size_t{place} * layout_.size), fill);
    fresh.present = bits_from(0);
    count_ += page_size;
    each_box(layout_, fresh, retain_box);
    return fresh;
}

void Cells::add_page(std::uint32_t first, std::uint64_t mask, const std::byte* cells) {
    Page& fresh = replace_page(first, count_bits(mask), count_ >= large);
    fresh.present = mask;
    std::copy_n(cells, fresh.count() * layout_.size, fresh.cells());
    count_ += static_cast<std::uint32_t>(fresh.count());
    each_box(layout_, fresh, retain_box);
}

void Cells::assign(std::uint32_t key, const void* cell) {
    if (cell == nullptr && !page(key).has(key)) return;
    // `cell` may lie in the page that is about to be replaced.
    alignas(8) std::array<std::byte, largest_inline> fresh;
    alignas(8) std::array<std::byte, largest_inline> old;
    if (cell != nullptr) copy_cell(layout_, fresh.data(), cell);
    Page& target = own_page(key);
    const bool had = target.has(key);
    exchange(layout_, target, key, had, cell != nullptr ? fresh.data() : nullptr, old.data());
    if (cell == nullptr) trim(key);
    if (had && layout_.boxed) release_box(value_in(layout_, old.data()));
}

void Cells::drop_page(std::uint32_t key) {
    own_path(key);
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
    keeper->present &= ~bit_for(key >> keeper_shift);
    release(std::exchange(keeper->children()[(key >> keeper_shift) % page_size], no_page), keeper_shift - page_bits);
}

void Cells::trim(std::uint32_t key) noexcept try {
    const Page& old = page(key);
    if (&old == no_page || !is_thin(old, layout_.size)) return;
    if (old.present == 0) return drop_page(key);
    if (old.capacity > capacity_step) replace_page(key, old.count(), count_ >= large);
} catch (const std::bad_alloc&) {
    return;
}

}  // namespace yore::detail
