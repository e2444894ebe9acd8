// How the pages of a trie of cells are made, grown and shrunk.

#include "storage/page_memory.hpp"

#include <yore/storage/detail/cells.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

/// Pages grow and shrink by this many cells.
constexpr std::size_t capacity_step = 4;

/// Enough to fill a slab.
constexpr std::uint32_t many_boxes = 512;

/// Pages that come whole go to the pool early, because the first that a long game loads are many and thin.
constexpr std::uint32_t many_added_cells = 1024;

/// The keys that must keep their room when a page is replaced, so that taking a step back allocates nothing.
std::uint64_t keys_with_room(const Page& page, std::size_t size) {
    if (!has_fixed_place(size) || page.capacity == 0) return page.present;
    return bits_from(0) >> (page_size - page.capacity) << page.first_place;
}

}  // namespace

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
    Page& fresh = replace_page(first, mask, 0, count_ >= many_added_cells);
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

void Cells::trim(std::uint32_t key) noexcept try {
    const Page& old = page(key);
    if (&old == no_page || !is_thin(old, layout_.size)) return;
    if (old.present == 0) return drop_page(key);
    if (old.capacity > capacity_step) replace_page(key, old.present, 0, count_ >= large);
} catch (const std::bad_alloc&) {
    return;
}

}  // namespace yore::detail
