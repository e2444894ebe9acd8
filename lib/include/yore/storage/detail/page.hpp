#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/types/value.hpp>

#include <bit>
#include <cstdint>

namespace yore::detail {

/// A page has 64 places, so that one word masks them.
inline constexpr unsigned page_bits = 6;
inline constexpr std::uint32_t page_size = 1U << page_bits;
inline constexpr std::uint32_t no_key = UINT32_MAX;

constexpr std::uint64_t bit_for(std::uint32_t place) { return std::uint64_t{1} << (place % page_size); }
/// The bits from `place` up.
constexpr std::uint64_t bits_from(std::uint32_t place) { return ~std::uint64_t{0} << (place % page_size); }

/// Calls `use` with the layout, as a constant for the common ones, so that moving a cell is one instruction.
template <class Use>
[[YORE_ALWAYS_INLINE]] inline decltype(auto) with_layout(const Layout& layout, Use use) {
    if (layout.size == 4 && (sizeof(void*) != 4 || !layout.boxed)) return use(Layout{4, false, 4});
    if (layout.boxed) return use(Layout{sizeof(void*), true, alignof(void*)});
    if (layout.size == 8) return use(Layout{8, false, layout.align});
    if (layout.size == 0) return use(Layout{});
    if (layout.size == largest_inline) return use(Layout{largest_inline, false, layout.align});
    return use(Layout{layout.size, false, layout.align});
}

/// Whether a cell of that size lies at its key's place, whatever else is present. Larger ones lie with no gaps, since
/// in a long game most of a page is gaps.
constexpr bool has_fixed_place(std::size_t size) { return size <= 16; }

/// The cells of 64 consecutive keys. Room for `capacity` of them follows the header.
/// A page may instead be a branch, which holds `capacity` other pages, each at its own place.
struct Page : Counted {
    std::uint8_t capacity = 0;
    std::uint8_t first_place = 0;   ///< With fixed places, that of the first cell for which there is room.
    std::uint16_t slab_offset = 0;  ///< See `Pool`.
    std::uint64_t present = 0;

    [[nodiscard]] std::byte* cells() const { return reinterpret_cast<std::byte*>(const_cast<Page*>(this) + 1); }
    [[nodiscard]] Page** children() const { return reinterpret_cast<Page**>(cells()); }
    [[nodiscard]] std::size_t count() const { return count_bits(present); }
    [[nodiscard]] bool has(std::uint32_t key) const { return ((present >> (key % page_size)) & 1U) != 0; }

    // `size` is that of a cell, which a caller that knows the type passes as a constant.

    [[nodiscard, YORE_ALWAYS_INLINE]] bool has_room(std::uint32_t key, std::size_t size) const {
        return has_fixed_place(size) ? index_of(key, size) < capacity : count_bits(present | bit_for(key)) <= capacity;
    }
    /// Where the cell of a key lies or would lie. There must be room for it.
    [[nodiscard, YORE_ALWAYS_INLINE]] std::byte* at(std::uint32_t key, std::size_t size) const {
        return cells() + (index_of(key, size) * size);
    }
    [[nodiscard, YORE_ALWAYS_INLINE]] std::byte* find(std::uint32_t key, std::size_t size) const {
        return has(key) ? at(key, size) : nullptr;
    }
    /// Copies the bytes of the cells that are present to `to`, with no gaps.
    YORE_API void gather(Layout layout, std::byte* to) const;
    /// The reverse.
    YORE_API void scatter(Layout layout, const std::byte* from);

    /// Asks the processor for the key's cell in the usual page, so that it need not wait for the header first.
    [[YORE_ALWAYS_INLINE]] void prefetch_cell(std::uint32_t key, std::size_t size) const {
        if (has_fixed_place(size)) YORE_PREFETCH(reinterpret_cast<const char*>(cells()) + (key % page_size * size));
    }
    /// Asks the processor for the header and the cells of the usual page, in lines of 64 bytes.
    [[YORE_ALWAYS_INLINE]] void prefetch(std::size_t size) const {
        const std::size_t lines = 1 + std::min<std::size_t>(size, 8);
        for (std::size_t line = 0; line < lines; ++line)
            YORE_PREFETCH(reinterpret_cast<const char*>(this) + (64 * line));
    }

private:
    [[nodiscard, YORE_ALWAYS_INLINE]] std::size_t index_of(std::uint32_t key, std::size_t size) const {
        if (has_fixed_place(size)) return static_cast<std::uint8_t>(key - first_place) % page_size;
        return count_bits(present & ~bits_from(key));
    }
};

/// Stands in for every page that does not exist, and is each of its own children, so a lookup checks for no null.
/// It has no owners, and so is never taken for one that may be written.
struct EmptyPage {
    Page page;
    std::array<Page*, page_size> children;
};
extern YORE_API const EmptyPage empty_page;

}  // namespace yore::detail
