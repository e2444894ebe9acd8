#pragma once

#include <yore/storage/trie.hpp>
#include <yore/types/value.hpp>

namespace yore::detail {

/// Slots are entity numbers. A log record keeps two flags beside one.
inline constexpr std::uint32_t slot_limit = 1U << 30U;

/// The cells of 64 slots. A cell is a value, or a gap where one was erased, and a link into the log.
/// `capacity` values follow the header, and then as many links. A full-sized page keeps cell i at place i.
struct Page : Counted {
    static constexpr std::uint8_t vacant = 0x40;  ///< Added to the place of a cell that has a link but no value.
    static constexpr std::uint8_t none = 0xff;

    std::uint8_t capacity = 0;
    std::uint8_t taken = 0;  ///< Places handed out so far.
    Layout layout;
    std::uint64_t present = 0;
    std::uint64_t used = 0;
    /// A table and not a count of bits, which is slow on the oldest x86-64 that compilers aim at by default.
    std::array<std::uint8_t, fan> places;

    [[nodiscard]] std::byte* values() const { return reinterpret_cast<std::byte*>(const_cast<Page*>(this) + 1); }
    [[nodiscard]] std::uint32_t* links() const {
        return reinterpret_cast<std::uint32_t*>(values() + (std::size_t{capacity} * layout.size));
    }
    /// `size` is `layout.size`, which a caller that knows the type passes as a constant.
    [[nodiscard]] std::byte* find(std::uint32_t slot, std::size_t size) const {
        const std::size_t place = places[slot % fan];
        return place < vacant ? values() + (place * size) : nullptr;
    }
    [[nodiscard]] std::uint32_t& link(std::uint32_t slot) const { return links()[places[slot % fan] % fan]; }
};

/// A persistent map from slots to cells.
class Cells {
public:
    explicit Cells(Layout layout) noexcept;

    [[nodiscard]] Layout layout() const { return layout_; }
    /// How many slots have a value.
    [[nodiscard]] std::uint32_t count() const { return count_; }
    [[nodiscard]] const Trie& pages() const { return pages_; }
    [[nodiscard]] const Page* page(std::uint32_t slot) const {
        return static_cast<const Page*>(pages_.find(slot / fan));
    }

    [[nodiscard]] const void* find(std::uint32_t slot, std::size_t size) const {
        const Page* found = page(slot);
        return found != nullptr ? found->find(slot, size) : nullptr;
    }
    [[nodiscard]] const void* find(std::uint32_t slot) const { return find(slot, layout_.size); }

    /// One past the index of the slot's newest record; 0 if it has none.
    [[nodiscard]] std::uint32_t link(std::uint32_t slot) const {
        const Page* found = page(slot);
        return found != nullptr && (found->used & bit_for(slot)) != 0 ? found->link(slot) : 0;
    }

    /// Visits in order each slot that has a value, or with `&Page::used` each that has a cell.
    template <std::invocable<std::uint32_t, const Page&> Visit>
    void each(Visit visit, std::uint64_t Page::* which = &Page::present) const {
        const auto mask = which == &Page::present ? &Branch::live : &Branch::used;
        for (auto key = pages_.next(0, mask); key != no_key; key = pages_.next(key + 1, mask)) {
            const Page& found = *page(key * fan);
            for (auto left = found.*which; left != 0; left &= left - 1) visit((key * fan) + lowest(left), found);
        }
    }

    /// The slot's page, if it may be written in place.
    [[nodiscard]] Page* sole(std::uint32_t slot) { return static_cast<Page*>(pages_.sole(slot / fan)); }

    /// A page that may be written in place and has a cell for `slot`. Nothing that shows is altered.
    Page& own(std::uint32_t slot) {
        Page* found = sole(slot);
        if (found == nullptr) return copy_for(slot);
        if ((found->used & bit_for(slot)) != 0) return *found;
        if (found->capacity != fan && found->taken == found->capacity) return copy_for(slot);
        add_cell(*found, slot);
        return *found;
    }

    /// Trades the slot's value for the one in `cell`, or for none if not `full`; says whether it had one.
    /// `page` comes from `own`. Boxes change hands and no count moves.
    bool exchange(Page& page, std::uint32_t slot, void* cell, bool full) noexcept {
        auto& place = page.places[slot % fan];
        void* held = page.values() + (std::size_t{place} % fan * layout_.size);
        const bool had = place < Page::vacant;
        alignas(8) std::array<std::byte, largest_inline> old;
        if (had) copy_cell(layout_, old.data(), held);
        if (full) copy_cell(layout_, held, cell);
        if (had) {
            copy_cell(layout_, cell, old.data());
        } else if (layout_.boxed) {
            *static_cast<const void**>(cell) = nullptr;
        }
        if (had != full) {
            place ^= Page::vacant;
            count_ += full ? 1 : -1;
            const bool was_live = std::exchange(page.present, page.present ^ bit_for(slot)) != 0;
            if (was_live != (page.present != 0)) pages_.set_live(slot / fan, !was_live);
        }
        return had;
    }

    /// Shares `cell`'s value, or erases if it is null, and leaves the link alone.
    void assign(std::uint32_t slot, const void* cell);

    /// Drops a cell that has no value. Allocates only to copy what is shared, or with `shrink` to pack a thin page.
    void forget(std::uint32_t slot, bool shrink);

private:
    static void add_cell(Page& page, std::uint32_t slot) noexcept {
        const auto place = page.capacity == fan ? slot % fan : page.taken++;
        page.places[slot % fan] = static_cast<std::uint8_t>(place | Page::vacant);
        page.used |= bit_for(slot);
        page.links()[place] = 0;
    }
    Page& copy_for(std::uint32_t slot);
    Page& repack(std::uint32_t slot, const Page* old, unsigned cells);

    Trie pages_;
    std::uint32_t count_ = 0;
    Layout layout_;
};

}  // namespace yore::detail
