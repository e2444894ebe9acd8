#include <yore/storage/detail/cells.hpp>

#include <algorithm>
#include <bit>
#include <numeric>

namespace yore::detail {
namespace {

/// Keeps the links that follow the values aligned, whatever the size of a value.
constexpr unsigned smallest_page = 4;

/// Enough to fill a slab.
constexpr std::uint32_t many_boxes = 512;

/// A fork copies the window of each column that it writes.
constexpr std::uint32_t widest_window = 1024;

void each_box(const Page& page, void (*visit)(const void*) noexcept) {
    if (!page.layout.boxed) return;
    for (auto left = page.present; left != 0; left &= left - 1) {
        visit(value_in(page.layout, page.find(lowest(left), page.layout.size)));
    }
}

void free_page(Counted* leaf) noexcept {
    auto* page = static_cast<Page*>(leaf);
    each_box(*page, release_box);
    Pool::free({page, page->slab_offset});
}

unsigned capacity_for(unsigned values) {
    return std::min((values + smallest_page - 1) / smallest_page * smallest_page, fan);
}

[[gnu::always_inline]] inline void move_cells(Layout layout, const Page& from, Page& to) {
    const bool links_alike = to.wide && from.wide;
    if (links_alike) std::memcpy(&to.link(0), &from.link(0), fan * sizeof(std::uint32_t));
    to.used = from.used;
    for (auto left = links_alike ? from.present : from.used; left != 0; left &= left - 1) {
        const auto slot = lowest(left);
        const void* cell = from.find(slot, layout.size);
        if (cell != nullptr || !to.wide) to.make_place(slot);
        if (!links_alike) to.link(slot, layout.size) = from.link(slot, layout.size);
        if (cell == nullptr) continue;
        to.places[slot] ^= Page::vacant;
        copy_cell(layout, to.find(slot, layout.size), cell);
    }
}

}  // namespace

struct Cells::Shape {
    unsigned capacity;
    bool wide;

    [[nodiscard]] std::size_t bytes(Layout layout) const {
        const auto body = (capacity * layout.size) + ((wide ? fan : capacity) * sizeof(std::uint32_t));
        return sizeof(Page) + ((body + 7) & ~std::size_t{7});
    }
};

void dispose(Kin* kin) noexcept { delete kin; }

Cells::Cells(Layout layout) noexcept : pages_{free_page}, layout_{layout} {}

const Page* Cells::distant_page(std::uint32_t slot) const noexcept {
    return static_cast<const Page*>(pages_.find(slot / fan));
}

Page* Cells::sole_among_kin(std::uint32_t slot) { return static_cast<Page*>(pages_.sole(slot / fan)); }

void Cells::widen_window(std::uint32_t slot) {
    const std::uint32_t twig = slot / (fan * fan);
    if (twig - first_twig_ < twig_count_) return;
    const auto end = std::max(twig + 1, first_twig_ + twig_count_);
    const auto first =
        std::max(twig_count_ == 0 ? twig : std::min(twig, first_twig_), end - std::min(end, widest_window));
    if (twig < first) return;
    twigs_.resize(end - first);
    const auto stale = std::exchange(first_twig_, first) == first ? first + twig_count_ : first;
    twig_count_ = end - first;
    for (auto each = stale; each < end; ++each) refresh_window(each * fan * fan);
}

void Cells::refresh_window(std::uint32_t slot) noexcept {
    static constinit const Branch bare;
    const std::uint32_t recent = (slot / (fan * fan)) - first_twig_;
    const Branch* twig = pages_.twig(slot / fan);
    // An empty root is reused as the trie grows, and so must not be remembered.
    if (recent < twig_count_) twigs_[recent] = twig != nullptr && twig->used != 0 ? twig : &bare;
}

Page* Cells::make_page(Shape shape, bool pooled) {
    if (!kin_) kin_ = Ref{new Kin};
    if (!pool_ && (pooled || (layout_.boxed && count_ >= many_boxes))) pool_ = Ref{new Pool};
    const auto size_class = (2 * (shape.capacity / smallest_page)) + (shape.wide ? 1 : 0);
    const auto block = Pool::allocate(pooled ? pool_.get() : nullptr, size_class, shape.bytes(layout_));
    auto* page = ::new (block.room) Page;
    page->slab_offset = block.slab_offset;
    page->capacity = static_cast<std::uint8_t>(shape.capacity);
    page->wide = shape.wide;
    page->layout = layout_;
    return page;
}

Page& Cells::install(std::uint32_t slot, Page* fresh, const Page* old) {
    if (old != nullptr) {
        fresh->present = old->present;
        fresh->count = old->count;
        each_box(*fresh, retain_box);
    }
    try {
        widen_window(slot);
        pages_.put(slot / fan, fresh);
        refresh_window(slot);
    } catch (...) {
        free_page(fresh);
        throw;
    }
    return *fresh;
}

Cells::Shape Cells::shape_for(const Page* old, unsigned spare) const {
    const Shape wide{capacity_for(spare + (old != nullptr ? old->count : 0)), true};
    const Shape narrow{capacity_for(spare + (old != nullptr ? std::popcount(old->used) : 0)), false};
    if (narrow.capacity < fan && narrow.bytes(layout_) <= wide.bytes(layout_)) return narrow;
    return layout_.size == 0 ? Shape{fan, true} : wide;
}

Page& Cells::repack(std::uint32_t slot, const Page* old, Shape shape) {
    Page* fresh = make_page(shape, count_ >= large);
    fresh->places.fill(Page::nowhere);
    if (old != nullptr)
        with_layout(layout_, [&](Layout layout) __attribute__((always_inline)) { move_cells(layout, *old, *fresh); });
    return install(slot, fresh, old);
}

unsigned Cells::expected_at(std::uint32_t slot) const {
    // Entities are spawned in order, so a new page tends to fill as the one before it did.
    const Page* before = page(slot - fan);
    return before != nullptr ? 1 + (std::popcount(before->used) * 5 / 4) : 1;
}

Page& Cells::copy_for(std::uint32_t slot) {
    const Page* old = page(slot);
    Page* fresh = nullptr;
    if (old == nullptr) {
        fresh = &repack(slot, nullptr, shape_for(nullptr, expected_at(slot)));
    } else if (old->places[slot % fan] == Page::nowhere && old->capacity != fan && old->taken == old->capacity) {
        fresh = &repack(slot, old, shape_for(old, std::max<unsigned>(1, old->count)));
    } else {
        // Forks come and go on many threads, so their copies stay out of the pool and its lock.
        const Shape same{old->capacity, old->wide};
        fresh = make_page(same, false);
        fresh->taken = old->taken;
        fresh->used = old->used;
        fresh->places = old->places;
        std::memcpy(fresh->values(), old->values(), same.bytes(layout_) - sizeof(Page));
        install(slot, fresh, old);
    }
    fresh->make_place(slot);
    return *fresh;
}

void Cells::assign(std::uint32_t slot, const void* cell) {
    Page& owned = own(slot);
    alignas(8) std::array<std::byte, largest_inline> traded;
    if (cell != nullptr) copy_cell(layout_, traded.data(), cell);
    if (layout_.boxed) retain_box(value_in(layout_, cell));
    exchange(layout_, owned, slot, traded.data(), cell != nullptr);
    if (layout_.boxed) release_box(value_in(layout_, traded.data()));
}

void Cells::add_page(std::uint32_t first, std::uint64_t mask, const std::byte* values) {
    const auto count = static_cast<unsigned>(std::popcount(mask));
    const Shape shape = shape_for(nullptr, count);
    Page& into = repack(first, nullptr, shape);
    std::fill_n(reinterpret_cast<std::uint32_t*>(into.values() + (shape.capacity * layout_.size)),
                shape.wide ? fan : shape.capacity, 0);
    if (count == fan) std::iota(into.places.begin(), into.places.end(), 0);
    std::uint8_t index = 0;
    if (shape.capacity < fan || count == fan) {
        for (auto left = count < fan ? mask : 0; left != 0; left &= left - 1) into.places[lowest(left)] = index++;
        std::copy_n(values, std::size_t{count} * layout_.size, into.values());
        into.taken = index;
    } else {
        with_layout(layout_, [&](Layout layout) {
            for (auto left = mask; left != 0; left &= left - 1, values += layout.size) {
                into.places[lowest(left)] = static_cast<std::uint8_t>(lowest(left));
                copy_cell(layout, into.values() + (lowest(left) * layout.size), values);
            }
        });
    }
    into.used = into.present = mask;
    into.count = static_cast<std::uint8_t>(count);
    count_ += count;
    each_box(into, retain_box);
    pages_.set_live(first / fan, true);
}

void Cells::forget(std::uint32_t slot, std::uint64_t mask) {
    if (page(slot)->used == mask) {
        pages_.erase(slot / fan);
        return refresh_window(slot);
    }
    Page* owned = sole(slot);
    if (owned == nullptr) owned = &own(slot);
    owned->used &= ~mask;
    for (; mask != 0; mask &= mask - 1) owned->places[lowest(mask)] = Page::nowhere;
}

void Cells::pack(std::uint32_t slot) {
    const Page* old = page(slot);
    if (old == nullptr) return;
    const Shape smallest = shape_for(old, 0);
    if (smallest.bytes(layout_) * 4 <= Shape{old->capacity, old->wide}.bytes(layout_) * 3) repack(slot, old, smallest);
}

}  // namespace yore::detail
