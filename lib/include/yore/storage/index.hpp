#pragma once

#include <yore/storage/cells.hpp>

namespace yore::detail {

using HashValue = std::size_t (*)(const void* cell);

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
        for (auto slot = first_in(bucket_for(hash_(cell))); slot != no_key; slot = neighbours(slot)->next) visit(slot);
    }

private:
    struct Neighbours {
        std::uint32_t previous;  ///< For the first of a chain, its bucket plus `slot_limit`.
        std::uint32_t next;
    };

    [[nodiscard]] std::uint32_t bucket_for(std::size_t hash) const {
        return static_cast<std::uint32_t>((std::uint64_t{hash} * golden_gamma) >> (64 - bucket_bits_));
    }
    [[nodiscard]] std::uint32_t first_in(std::uint32_t bucket) const {
        const void* first = firsts_.find(bucket, sizeof(std::uint32_t));
        return first != nullptr ? *static_cast<const std::uint32_t*>(first) : no_key;
    }
    [[nodiscard]] const Neighbours* neighbours(std::uint32_t slot) const {
        return static_cast<const Neighbours*>(chains_.find(slot, sizeof(Neighbours)));
    }
    void link(std::uint32_t slot, const void* cell);

    HashValue hash_;
    unsigned bucket_bits_;
    Cells firsts_{layout_of<std::uint32_t>};
    Cells chains_{layout_of<Neighbours>};
};

}  // namespace yore::detail
