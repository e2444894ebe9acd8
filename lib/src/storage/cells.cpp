#include <yore/storage/detail/cells.hpp>
#include <yore/types/detail/block_cache.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

/// Pages grow and shrink by this many cells.
constexpr std::size_t capacity_step = 4;

/// A table of pages may be this long for each cell, and this much longer.
constexpr std::uint32_t table_pages_per_cell = 4;
constexpr std::uint32_t free_table_pages = 256;
/// So many writes outside the window pay for trying to make a small table.
constexpr std::uint32_t misses_for_table = 32;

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

void free_page(Page* page, std::size_t cell_size) noexcept {
    Pool::free({page, page->slab_offset}, page_bytes(page->capacity, cell_size));
}

void each_box(Layout layout, const Page& page, void (*visit)(const void*) noexcept) {
    if (!layout.boxed) return;
    for (auto left = page.present; left != 0; left &= left - 1)
        visit(value_in(layout, page.at(lowest(left), sizeof(void*))));
}

/// The keys that must keep their room when a page is replaced, so that taking a step back allocates nothing.
std::uint64_t keys_with_room(const Page& page, std::size_t size) {
    if (!has_fixed_place(size) || page.capacity == 0) return page.present;
    return bits_from(0) >> (page_size - page.capacity) << page.first_place;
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
    window_.clear();
    show_root(0);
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

[[YORE_NOINLINE]] bool Cells::try_make_table(std::uint32_t key) noexcept {
    window_misses_ = 0;
    const auto is_unique = [](const Page& branch) { return branch.unique(); };
    const std::uint64_t most_keys = ((std::uint64_t{count_} * table_pages_per_cell) + free_table_pages) * page_size;
    std::uint32_t first = key & ~(PageGroup::keys - 1);
    std::uint32_t end = first + PageGroup::keys;
    if (shift_ == 0) return false;
    for (std::uint32_t at = 0; static_cast<void>(next_group(at)), at != no_key; at += PageGroup::keys) {
        const Page* branch = branch_of(at, is_unique);
        first = std::min(first, at);
        end = std::max(end, at + PageGroup::keys);
        if (branch == nullptr || !branch->unique() || end - first > most_keys) return false;
    }
    const std::uint32_t keys = (end - first) / 2 * 3;  // With room for the keys to come.
    Page** const table = window_.make_table(first, keys);
    if (table == nullptr) return false;
    std::fill_n(table, keys / page_size, no_page);
    each_group([&](std::uint32_t start, PageGroup group) {
        for (auto left = group.mask; left != 0; left &= left - 1)
            table[((start - first) / page_size) + lowest(left)] = const_cast<Page*>(group.pages[lowest(left)]);
    });
    return true;
}

Page& Cells::find_exclusive(std::uint32_t key) noexcept {
    const bool is_due = key >= PageGroup::keys && window_.is_outgrown_by(key);
    if ((is_due || (shift_ > page_bits && ++window_misses_ > misses_for_table + (count_ / 16))) && try_make_table(key))
        return window_[key];
    if (window_.has_table()) window_.clear();
    if (key >= limit_) return *no_page;
    if (shift_ == 0) {
        show_root(limit_);
        return *root_;
    }
    const Page* branch = branch_of(key, [](const Page& found) { return found.unique(); });
    if (branch == nullptr || !branch->unique()) return *no_page;
    // Reads that went to one group of several could not be predicted.
    shift_ == page_bits ? show_root(limit_)
                        : window_.show(branch->children(), key & ~(PageGroup::keys - 1), 0, PageGroup::keys);
    return window_[key];
}

/// The root is only as wide as it must be, so that a fork of a small world copies little.
Page* Cells::own_path(std::uint32_t key) {
    if (window_.is_writable(key) && key < limit_) {
        if (shift_ == 0) return nullptr;
        if (const Page* branch = branch_of(key); branch != no_page) return const_cast<Page*>(branch);
    }
    if (!window_.has_table()) window_.clear();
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
    show_root(limit_);
    return shift_ != 0 ? *place : nullptr;
}

[[YORE_ALWAYS_INLINE]] inline Page* Cells::put_page(Page* branch, std::uint32_t key, Page* page) noexcept {
    if (branch == nullptr) {
        limit_ = page_size;
        show_root(limit_);
        return std::exchange(root_, page);
    }
    const auto digit = key / page_size % page_size;
    branch->present = page != no_page ? branch->present | bit_for(digit) : branch->present & ~bit_for(digit);
    window_.note(key, page);
    return std::exchange(branch->children()[digit], page);
}

Page& Cells::replace_page(std::uint32_t key, std::uint64_t wanted, std::size_t least, bool pooled) {
    if (!pool_ && (pooled || (layout_.boxed && count_ >= many_boxes))) pool_ = Ref{new Pool};
    const std::size_t size = layout_.size;
    const bool fixed = has_fixed_place(size);
    const std::size_t needed = fixed ? page_size - std::countl_zero(wanted) - lowest(wanted) : count_bits(wanted);
    const auto steps = (std::clamp<std::size_t>(least, needed, page_size) + capacity_step - 1) / capacity_step;
    const auto capacity = size == 0 ? page_size : steps * capacity_step;
    const auto first_place = fixed ? std::min<std::size_t>(lowest(wanted), page_size - capacity) : 0;
    Page* const branch = own_path(key);
    const auto block =
        Pool::allocate(pooled ? pool_.get() : nullptr, capacity / capacity_step, page_bytes(capacity, size));
    auto* fresh = ::new (block.room)
        Page{{}, static_cast<std::uint8_t>(capacity), static_cast<std::uint8_t>(first_place), block.slab_offset};
    Page* const old = put_page(branch, key, fresh);
    if (old == no_page) return *fresh;
    if (const auto present = fresh->present = old->present; present != 0) {
        const std::byte* const from = old->at(lowest(present), size);
        const std::byte* const last = old->at(page_size - 1 - std::countl_zero(present), size);
        std::memcpy(fresh->at(lowest(present), size), from, last + size - from);
    }
    if (old->unique()) {
        free_page(old, size);
    } else {
        each_box(layout_, *fresh, retain_box);
        release(old, 0);
    }
    return *fresh;
}

Page& Cells::copy_page(std::uint32_t key) {
    const Page& old = page(key);
    const auto wanted = keys_with_room(old, layout_.size) | bit_for(key);
    // Forks come and go on many threads, so their copies stay out of the pool and its lock.
    if (old.has_room(key, layout_.size)) return replace_page(key, wanted, old.capacity, false);
    const std::size_t growth = has_fixed_place(layout_.size) ? 4 : 2;
    if (old.capacity != 0) return replace_page(key, wanted, old.capacity * growth, count_ >= large);
    // Entities are spawned in order, so a new page tends to fill as the one before it did.
    const auto before = page(key - page_size).count();
    const bool fills = has_fixed_place(layout_.size) && before >= capacity_step;
    return replace_page(key, wanted, fills ? page_size : before * 5 / 4, count_ >= large);
}

Page& Cells::own_full_page(std::uint32_t key, const void* fill) {
    if (page(key).present != 0) return own_page(key);
    Page& fresh = replace_page(key, bits_from(0), page_size, count_ >= large);
    for (std::uint32_t place = 0; place < page_size; ++place)
        copy_cell(layout_, fresh.cells() + (std::size_t{place} * layout_.size), fill);
    fresh.present = bits_from(0);
    count_ += page_size;
    each_box(layout_, fresh, retain_box);
    return fresh;
}

void Cells::add_page(std::uint32_t first, std::uint64_t mask, const std::byte* cells) {
    static_cast<void>(page_if_exclusive(first));  // So that the window grows with the pages.
    Page& fresh = replace_page(first, mask, 0, count_ >= large);
    fresh.present = mask;
    fresh.scatter(layout_, cells);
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
    window_.has_table() ? window_.note(key, no_page) : window_.clear();
    keeper->present &= ~bit_for(key >> keeper_shift);
    release(std::exchange(keeper->children()[(key >> keeper_shift) % page_size], no_page), keeper_shift - page_bits);
}

void Cells::trim(std::uint32_t key) noexcept try {
    const Page& old = page(key);
    if (&old == no_page || !is_thin(old, layout_.size)) return;
    if (old.present == 0) return drop_page(key);
    if (old.capacity > capacity_step) replace_page(key, old.present, 0, count_ >= large);
} catch (const std::bad_alloc&) {
    return;
}

}  // namespace yore::detail
