#pragma once

#include <yore/storage/detail/cells.hpp>
#include <yore/storage/detail/tape.hpp>

namespace yore::detail {

using HashValue = std::size_t (*)(const void* cell);

/// Places in one block of 8 by 8 get neighbouring hashes, so that a step or a look around stays in one page.
template <class T>
std::size_t hash_for_index(const void* cell) {
    if constexpr (std::is_same_v<T, Int2>) {
        const auto x = static_cast<std::uint32_t>(read_cell<T>(cell).x);
        const auto y = static_cast<std::uint32_t>(read_cell<T>(cell).y);
        return (((std::size_t{y / 8} * 0x1000003) + (x / 8)) * fan) + (y % 8 * 8) + (x % 8);
    } else {
        return std::hash<T>{}(read_cell<T>(cell));
    }
}

/// Finds slots by their value: a persistent hash table whose chains are doubly linked through the slots,
/// so that a move is O(1) however many share a value. It is derived from a column, and never saved.
class Index {
public:
    Index(HashValue hash, const Cells& values);

    /// Call after `slot` has changed in `values`.
    void update(const Cells& values, std::uint32_t slot);

    /// Visits, in no order, every slot whose value equals that of `cell`, and a few others.
    template <std::invocable<std::uint32_t> Visit>
    void candidates(const void* cell, Visit visit) const {
        const auto hash = spread(hash_(cell));
        for (auto slot = first_in(bucket_for(hash)); slot != no_key;) {
            const Neighbours& linked = *neighbours(slot);
            if (linked.hash == hash) visit(slot);
            slot = linked.next;
        }
    }

private:
    struct Neighbours {
        std::uint32_t previous;  ///< For the first of a chain, its bucket plus `slot_limit`.
        std::uint32_t next;
        std::uint32_t hash;
    };

    /// Hashes that differ only in their low 6 bits stay in one page of buckets.
    [[nodiscard]] static std::uint32_t spread(std::uint64_t hash) {
        const auto mixed = static_cast<std::uint32_t>((hash / fan * golden_gamma) >> 32U);
        return mixed ^ static_cast<std::uint32_t>(hash % fan);
    }
    [[nodiscard]] std::uint32_t bucket_for(std::uint32_t hash) const {
        return ((hash >> (32 - bucket_bits_)) & ~(fan - 1)) | (hash % fan);
    }
    [[nodiscard]] std::uint32_t first_in(std::uint32_t bucket) const {
        const auto* chunk = static_cast<const Chunk*>(firsts_.find(bucket / fan));
        return chunk != nullptr ? read_cell<std::uint32_t>(chunk->item(bucket, sizeof(std::uint32_t))) : no_key;
    }
    std::uint32_t& own_first_in(std::uint32_t bucket);
    [[nodiscard]] const Neighbours* neighbours(std::uint32_t slot) const {
        return static_cast<const Neighbours*>(chains_.find(slot, sizeof(Neighbours)));
    }
    Neighbours& own_neighbours(std::uint32_t slot);
    void link(std::uint32_t slot, const void* cell);

    HashValue hash_;
    unsigned bucket_bits_;
    Trie firsts_{Chunk::free};  ///< A chunk of buckets is made when one is first filled.
    Cells chains_{layout_of<Neighbours>};
};

}  // namespace yore::detail
