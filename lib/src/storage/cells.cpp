#include <yore/storage/cells.hpp>

#include <algorithm>
#include <bit>

namespace yore::detail {
namespace {

/// Keeps the links that follow the values aligned, whatever the size of a value.
constexpr unsigned smallest_page = 4;

void each_box(const Page& page, void (*visit)(const void*) noexcept) {
    if (!page.layout.boxed) return;
    for (auto left = page.present; left != 0; left &= left - 1) {
        visit(value_in(page.layout, page.find(lowest(left), page.layout.size)));
    }
}

void free_page(Counted* leaf) noexcept {
    each_box(*static_cast<Page*>(leaf), release_box);
    ::operator delete(leaf);
}

unsigned cells_in(const Page* page) { return page != nullptr ? std::popcount(page->used) : 0; }

}  // namespace

Cells::Cells(Layout layout) noexcept : pages_{free_page}, layout_{layout} {}

Page& Cells::repack(std::uint32_t slot, const Page* old, unsigned cells) {
    const auto capacity = std::clamp(std::bit_ceil(cells), smallest_page, fan);
    const auto body = capacity * (layout_.size + sizeof(std::uint32_t));
    auto* fresh = ::new (::operator new(sizeof(Page) + body)) Page;
    fresh->capacity = static_cast<std::uint8_t>(capacity);
    fresh->layout = layout_;
    if (old != nullptr && old->capacity == fan && capacity == fan) {
        fresh->used = old->used;
        fresh->places = old->places;
        std::memcpy(fresh->values(), old->values(), body);
    } else {
        fresh->places.fill(Page::none);
        for (auto left = old != nullptr ? old->used : 0; left != 0; left &= left - 1) {
            const auto at = lowest(left);
            add_cell(*fresh, at);
            fresh->link(at) = old->link(at);
            if (const void* cell = old->find(at, layout_.size)) {
                fresh->places[at] ^= Page::vacant;
                copy_cell(layout_, fresh->find(at, layout_.size), cell);
            }
        }
    }
    fresh->present = old != nullptr ? old->present : 0;
    each_box(*fresh, retain_box);
    try {
        pages_.put(slot / fan, fresh);
    } catch (...) {
        free_page(fresh);
        throw;
    }
    return *fresh;
}

Page& Cells::copy_for(std::uint32_t slot) {
    const Page* old = page(slot);
    const bool has_cell = old != nullptr && (old->used & bit_for(slot)) != 0;
    // Entities are spawned in order, so a new page tends to fill as the one before it did.
    const auto expected = old != nullptr ? cells_in(old) + (has_cell ? 0 : 1) : cells_in(page(slot - fan));
    Page& fresh = repack(slot, old, expected);
    if (!has_cell) add_cell(fresh, slot);
    return fresh;
}

void Cells::assign(std::uint32_t slot, const void* cell) {
    Page& owned = own(slot);
    alignas(8) std::array<std::byte, largest_inline> traded;
    if (cell != nullptr) copy_cell(layout_, traded.data(), cell);
    if (layout_.boxed) retain_box(value_in(layout_, cell));
    exchange(owned, slot, traded.data(), cell != nullptr);
    if (layout_.boxed) release_box(value_in(layout_, traded.data()));
}

void Cells::forget(std::uint32_t slot, bool shrink) {
    Page& owned = own(slot);
    if (owned.used == bit_for(slot)) return pages_.erase(slot / fan);
    owned.used &= ~bit_for(slot);
    owned.places[slot % fan] = Page::none;
    if (shrink && owned.capacity > smallest_page && cells_in(&owned) * 4 <= owned.capacity) {
        repack(slot, &owned, cells_in(&owned));
    }
}

}  // namespace yore::detail
