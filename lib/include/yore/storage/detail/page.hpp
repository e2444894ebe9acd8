#pragma once

#include <yore/storage/detail/trie.hpp>
#include <yore/types/detail/pool.hpp>
#include <yore/types/value.hpp>

namespace yore::detail {

/// The cells of 64 slots. A cell is a link into the log, and a value unless that was erased.
/// Room for `capacity` values follows the header, and then the links.
struct Page : Counted {
    static constexpr char8_t vacant = 0x40;  ///< Added to the place of a cell that has no value.
    static constexpr char8_t nowhere = 0xff;

    std::uint8_t capacity = 0;  ///< At 64, cell i is at place i.
    std::uint8_t taken = 0;     ///< Places handed out so far.
    std::uint8_t count = 0;     ///< Of values.
    /// There are 64 links, by slot and not by place, so the dead keep their history without holding a place.
    bool wide = false;
    Layout layout;
    std::uint16_t slab_offset = 0;  ///< See `Pool`.
    std::uint64_t present = 0;
    std::uint64_t used = 0;
    /// A table and not a count of bits, which is slow on the oldest x86-64 that compilers aim at by default.
    /// Of all bytes, only `char8_t` cannot alias what a caller's loop writes.
    std::array<char8_t, fan> places;

    [[nodiscard]] std::byte* values() const { return reinterpret_cast<std::byte*>(const_cast<Page*>(this) + 1); }
    /// `size` is `layout.size`, which a caller that knows the type passes as a constant.
    [[nodiscard]] std::byte* find(std::uint32_t slot, std::size_t size) const {
        const std::size_t place = places[slot % fan];
        return place < vacant ? values() + (place * size) : nullptr;
    }
    [[nodiscard]] std::uint32_t& link(std::uint32_t slot, std::size_t size) const {
        return reinterpret_cast<std::uint32_t*>(values() + (capacity * size))[(wide ? slot : places[slot % fan]) % fan];
    }
    [[nodiscard]] std::uint32_t& link(std::uint32_t slot) const { return link(slot, layout.size); }

    /// Asks the processor for the start of the page, in lines of 64 bytes.
    [[gnu::always_inline]] void fetch(int lines = 5) const {
        for (int line = 0; line < lines; ++line) __builtin_prefetch(reinterpret_cast<const char*>(this) + (64 * line));
    }

    /// Whether so few values are left that a quarter of the page would be saved, even if every link stays.
    [[nodiscard]] bool thin() const {
        const std::size_t size = layout.size;
        const std::size_t bytes = sizeof(Page) + (capacity * size) + (fan * sizeof(std::uint32_t));
        return count * 8 <= capacity * 3 && (capacity - count) * size * 4 >= bytes;
    }

    /// Gives the slot a place, and a cell if it has none. False if there is no room.
    [[gnu::always_inline]] bool make_place(std::uint32_t slot) noexcept {
        if (places[slot % fan] != nowhere) return true;
        if (capacity != fan && taken == capacity) return false;
        places[slot % fan] = static_cast<char8_t>((capacity == fan ? slot % fan : taken++) | vacant);
        if ((used & bit_for(slot)) == 0) link(slot) = 0;
        used |= bit_for(slot);
        return true;
    }
};

}  // namespace yore::detail
