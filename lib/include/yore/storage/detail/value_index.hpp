#pragma once

#include <yore/storage/detail/cells.hpp>

namespace yore::detail {

using HashValue = std::size_t (*)(const void* cell);

/// The types that an index hashes by where they are, which reads and writes then do inline.
template <class T>
concept TiledPlace = std::same_as<T, Int2> || std::same_as<T, Int3>;

/// The places of one tile of 8 by 8 get neighbouring hashes, so that a step or a look around stays in one page.
template <class T>
[[gnu::always_inline]] inline std::size_t index_hash(const T& value) {
    if constexpr (TiledPlace<T>) {
        const auto x = static_cast<std::uint32_t>(value.x);
        const auto y = static_cast<std::uint32_t>(value.y);
        std::size_t tile = (std::size_t{y / 8} * 0x1000003) + (x / 8);
        if constexpr (std::same_as<T, Int3>) tile += static_cast<std::size_t>(value.z) * 0x2545f491;
        return (tile * page_size) + (y % 8 * 8) + (x % 8);
    } else {
        return std::hash<T>{}(value);
    }
}

template <class T>
std::size_t hash_for_index(const void* cell) {
    return index_hash<T>(read_cell<T>(cell));
}

/// Finds entities by their value: a persistent hash table in dense pages of buckets. A bucket holds two entities, and
/// any more are doubly linked, so a move is O(1) however many share a value. It is derived, and never saved.
class ValueIndex {
public:
    ValueIndex(HashValue hasher, const Cells& values);

    [[nodiscard]] std::size_t hash(const void* cell) const { return hash_(cell); }
    /// Whether it should be built afresh, with more buckets, for so many values.
    [[nodiscard]] bool is_full(std::uint32_t count) const { return count > most_; }
    [[nodiscard]] ValueIndex rebuilt(const Cells& values) const { return {hash_, values}; }

    void add(std::uint32_t entity, std::size_t hash);
    void remove(std::uint32_t entity, std::size_t hash);

    /// Visits, in no order, every entity whose value has that hash, and a few others.
    template <std::invocable<std::uint32_t> Visit>
    [[gnu::always_inline]] void candidates(std::size_t hash, Visit visit) const {
        const auto key = key_for(hash);
        const Page& page = buckets_.page(key);
        if (page.present == 0) return;
        const Bucket bucket = bucket_in(page, key);
        if ((bucket[0] & bucket[1]) == no_key) return;
        auto [entry, next] = bucket[0] != no_key ? bucket : Bucket{bucket[1], no_key};
        for (; entry != no_key; entry = entry < linked ? std::exchange(next, no_key) : after(entry - linked))
            visit(entry % linked);
    }

private:
    /// Added to an entity's number where it has `Links`.
    static constexpr std::uint32_t linked = key_limit;

    /// An entity, and another or the first of a linked list. Either may be `no_key`.
    using Bucket = std::array<std::uint32_t, 2>;
    struct Links {
        std::uint32_t previous;
        std::uint32_t next;
    };

    /// Hashes that differ only in their low 6 bits stay in one page of buckets.
    [[nodiscard]] std::uint32_t key_for(std::uint64_t hash) const {
        return static_cast<std::uint32_t>(((hash / page_size * golden_gamma) >> shift_) ^ (hash % page_size));
    }
    [[nodiscard]] static Bucket& bucket_in(const Page& page, std::uint32_t key) {
        return reinterpret_cast<Bucket*>(page.cells())[key % page_size];
    }
    Bucket& own_bucket(std::size_t hash);
    Links& own_links(std::uint32_t entity);
    [[nodiscard, gnu::pure]] std::uint32_t after(std::uint32_t entity) const noexcept;
    void link(Bucket& bucket, std::uint32_t entity);
    void unlink(Bucket& bucket, std::uint32_t entity);

    HashValue hash_;
    unsigned shift_;
    std::uint32_t most_;
    Cells buckets_{layout_of<Bucket>};
    Cells links_{layout_of<Links>};
};

}  // namespace yore::detail
