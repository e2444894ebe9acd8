#pragma once

#include <yore/storage/detail/page.hpp>

#include <vector>

namespace yore::detail {

/// Slots are entity numbers. A log record keeps two flags beside one.
inline constexpr std::uint32_t slot_limit = 1U << 30U;

/// Calls `use` with the layout, as a constant for the common sizes, so that moving a cell is one instruction.
template <class Use>
[[gnu::always_inline]] inline decltype(auto) with_layout(Layout layout, Use use) {
    if (layout.size == 8 && !layout.boxed) return use(Layout{8, false});
    if (layout.size == 4 && !layout.boxed) return use(Layout{4, false});
    if (layout.size == 0) return use(Layout{0, false});
    if (layout.size == largest_inline) return use(Layout{largest_inline, false});
    return use(layout);
}

/// Held by a `Cells` and by all its copies, so one that holds it alone shares no page.
struct Kin : Counted {};

void dispose(Kin* kin) noexcept;

/// A persistent map from slots to cells.
class Cells {
public:
    explicit Cells(Layout layout) noexcept;

    [[nodiscard]] Layout layout() const { return layout_; }
    /// How many slots have a value.
    [[nodiscard]] std::uint32_t count() const { return count_; }
    [[nodiscard]] const Trie& pages() const { return pages_; }
    [[nodiscard, gnu::always_inline]] const Page* page(std::uint32_t slot) const {
        const std::uint32_t recent = (slot / (fan * fan)) - first_twig_;
        const Branch* const* twigs = twigs_.data();  // Before the branch, so that a loop of reads loads it once.
        if (recent >= twig_count_) [[unlikely]]
            return static_cast<std::int32_t>(recent) < 0 ? distant_page(slot) : nullptr;
        return static_cast<const Page*>(twigs[recent]->children[slot / fan % fan]);
    }

    [[nodiscard, gnu::always_inline]] const void* find(std::uint32_t slot, std::size_t size) const {
        const Page* found = page(slot);
        return found != nullptr ? found->find(slot, size) : nullptr;
    }
    [[nodiscard]] const void* find(std::uint32_t slot) const { return find(slot, layout_.size); }

    /// In a column too large for the cache, asks the processor at once for all that a write to `slot` will touch,
    /// as it lies in a full page. Each would otherwise wait for the one before.
    [[gnu::always_inline]] void fetch_for_write(std::uint32_t slot, std::size_t size) const {
        const Page* found = count_ >= large ? page(slot) : nullptr;
        if (found == nullptr) return;
        __builtin_prefetch(found);
        __builtin_prefetch(&found->places[slot % fan]);
        __builtin_prefetch(found->values() + (slot % fan * size));
        __builtin_prefetch(found->values() + (fan * size) + (slot % fan * sizeof(std::uint32_t)));
    }

    /// Whether the slot has a value. If so, asks the processor for it and for its link.
    [[nodiscard, gnu::always_inline]] bool fetch_cell(std::uint32_t slot) const {
        const Page* found = page(slot);
        const void* cell = found != nullptr ? found->find(slot, layout_.size) : nullptr;
        if (cell == nullptr) return false;
        __builtin_prefetch(cell);
        __builtin_prefetch(&found->link(slot));
        return true;
    }

    /// One past the index of the slot's newest record; 0 if it has none.
    [[nodiscard]] std::uint32_t link(std::uint32_t slot) const {
        const Page* found = page(slot);
        return found != nullptr && (found->used & bit_for(slot)) != 0 ? found->link(slot) : 0;
    }

    /// Visits in order, with its first slot, each page that has a value, or with `&Page::used` each that has a cell.
    template <std::invocable<std::uint32_t, const Page&> Visit>
    void each_page(Visit visit, std::uint64_t Page::* which = &Page::present) const {
        const auto mask = which == &Page::present ? &Branch::live : &Branch::used;
        for (auto key = pages_.next(0, mask); key != no_key; key = pages_.next((key | (fan - 1)) + 1, mask)) {
            const Branch& twig = *pages_.twig(key);
            const auto page_at = [&](std::uint64_t bits) {
                return static_cast<const Page*>(twig.children[lowest(bits)]);
            };
            for (auto left = twig.*mask; count_ >= large && left != 0; left &= left - 1) page_at(left)->fetch();
            for (auto left = twig.*mask; left != 0; left &= left - 1)
                visit(((key & ~(fan - 1)) + lowest(left)) * fan, *page_at(left));
        }
    }

    /// The same for each such slot.
    template <std::invocable<std::uint32_t, const Page&> Visit>
    void each(Visit visit, std::uint64_t Page::* which = &Page::present) const {
        each_page(
            [&](std::uint32_t first, const Page& found) {
                for (auto left = found.*which; left != 0; left &= left - 1) visit(first + lowest(left), found);
            },
            which);
    }

    /// The slot's page, if it may be written in place.
    [[nodiscard, gnu::always_inline]] Page* sole(std::uint32_t slot) {
        return kin_.sole() != nullptr ? const_cast<Page*>(page(slot)) : sole_among_kin(slot);
    }

    /// Where a new box for this column should lie.
    [[nodiscard]] const Pool* pool() const { return pool_.get(); }

    /// A page that may be written in place and has a place for `slot`. Nothing that shows is altered.
    [[gnu::always_inline]] Page& own(std::uint32_t slot) { return own(slot, sole(slot)); }
    /// The same, given what `sole` gives.
    [[gnu::always_inline]] Page& own(std::uint32_t slot, Page* found) {
        return found != nullptr && found->make_place(slot) ? *found : copy_for(slot);
    }

    /// Trades the slot's value for the one in `cell`, or for none if not `full`; says whether it had one.
    /// `page` comes from `own`. Boxes change hands and no count moves. `layout` is `layout()`, as a constant if known.
    [[gnu::always_inline]] bool exchange(Layout layout, Page& page, std::uint32_t slot, void* cell,
                                         bool full) noexcept {
        auto& place = page.places[slot % fan];
        void* held = page.values() + (std::size_t{place} % fan * layout.size);
        const bool had = place < Page::vacant;
        alignas(8) std::array<std::byte, largest_inline> old;
        if (had) copy_cell(layout, old.data(), held);
        if (full) copy_cell(layout, held, cell);
        if (had) {
            copy_cell(layout, cell, old.data());
        } else if (layout.boxed) {
            *static_cast<const void**>(cell) = nullptr;
        }
        if (had != full) {
            place ^= Page::vacant;
            count_ += full ? 1 : -1;
            page.count = static_cast<std::uint8_t>(page.count + (full ? 1 : -1));
            const bool was_live = std::exchange(page.present, page.present ^ bit_for(slot)) != 0;
            if (was_live != (page.present != 0)) pages_.set_live(slot / fan, !was_live);
        }
        return had;
    }

    /// Shares `cell`'s value, or erases if it is null, and leaves the link alone.
    void assign(std::uint32_t slot, const void* cell);

    /// Makes the page that starts at `first`, where there is none. The slots of `mask` share the cells that lie side
    /// by side in `values`.
    void add_page(std::uint32_t first, std::uint64_t mask, const std::byte* values);

    /// Drops cells that have no value: those of `mask` in the slot's page. Allocates only to copy what is shared.
    void forget(std::uint32_t slot, std::uint64_t mask);
    void forget(std::uint32_t slot) { forget(slot, bit_for(slot)); }

    /// Moves the slot's page to a smaller one, if that saves a quarter of it.
    void pack(std::uint32_t slot);

private:
    /// From this many values on, where a column lies in memory matters.
    static constexpr std::uint32_t large = 16384;

    struct Shape;

    [[nodiscard]] Page* sole_among_kin(std::uint32_t slot);
    [[nodiscard]] unsigned expected_at(std::uint32_t slot) const;
    Page& copy_for(std::uint32_t slot);
    [[nodiscard]] Shape shape_for(const Page* old, unsigned spare) const;
    Page& repack(std::uint32_t slot, const Page* old, Shape shape);
    Page* make_page(Shape shape, bool pooled);
    Page& install(std::uint32_t slot, Page* fresh, const Page* old);

    [[nodiscard, gnu::pure, gnu::cold]] const Page* distant_page(std::uint32_t slot) const noexcept;
    void widen_window(std::uint32_t slot);
    void refresh_window(std::uint32_t slot) noexcept;

    /// A window on the trie's lowest branches, over the newest few million slots, so that a read takes two steps
    /// however deep the trie has grown. It owns nothing.
    std::vector<const Branch*> twigs_;
    std::uint32_t first_twig_ = 0;
    std::uint32_t twig_count_ = 0;
    Ref<Kin> kin_;  ///< Before the pages, so that it is let go after them.
    Trie pages_;
    std::uint32_t count_ = 0;
    Layout layout_;
    Ref<Pool> pool_;
};

}  // namespace yore::detail
