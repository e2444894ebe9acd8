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
[[YORE_ALWAYS_INLINE]] inline decltype(auto) with_layout(Layout layout, Use use) {
    if (layout.size == 4) return use(Layout{4, sizeof(void*) == 4 && layout.boxed, 4});
    if (layout.size == 8) return use(Layout{8, sizeof(void*) == 8 && layout.boxed, layout.align});
    if (layout.size == 0) return use(Layout{});
    if (layout.size == largest_inline) return use(Layout{largest_inline, false, layout.align});
    return use(layout);
}

/// The cells of 64 consecutive keys. Those that are present follow the header, in order and with no gaps.
/// A page may instead be a branch, which holds `capacity` other pages, each at its own place.
struct Page : Counted {
    std::uint8_t capacity = 0;
    std::uint16_t slab_offset = 0;  ///< See `Pool`.
    std::uint64_t present = 0;

    [[nodiscard]] std::byte* cells() const { return reinterpret_cast<std::byte*>(const_cast<Page*>(this) + 1); }
    [[nodiscard]] Page** children() const { return reinterpret_cast<Page**>(cells()); }
    [[nodiscard]] std::size_t count() const { return count_bits(present); }

    /// The mask of the keys up to this one, which is in its top bit.
    [[nodiscard]] std::uint64_t up_to(std::uint32_t key) const { return present << (~key % page_size); }
    [[nodiscard]] bool has(std::uint32_t key) const { return static_cast<std::int64_t>(up_to(key)) < 0; }
    /// For a key that is present. `size` is that of a cell, which a caller that knows the type passes as a constant.
    [[nodiscard, YORE_ALWAYS_INLINE]] std::byte* at(std::uint32_t key, std::size_t size) const {
        return cells() + (size == 0 ? 0 : (count_bits(up_to(key)) - 1) * size);
    }
    [[nodiscard, YORE_ALWAYS_INLINE]] std::byte* find(std::uint32_t key, std::size_t size) const {
        return has(key) ? at(key, size) : nullptr;
    }

    /// Asks the processor for the start of the page, in lines of 64 bytes.
    [[YORE_ALWAYS_INLINE]] void prefetch(int lines) const {
        for (int line = 0; line < lines; ++line) YORE_PREFETCH(reinterpret_cast<const char*>(this) + (64 * line));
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
