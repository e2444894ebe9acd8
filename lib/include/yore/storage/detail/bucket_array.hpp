#pragma once

#include <yore/storage/detail/cells.hpp>
#include <yore/types/detail/block_cache.hpp>
#include <yore/types/detail/compiler.hpp>

#include <vector>

namespace yore::detail {

/// Two entities in order, or an entity and the first of a linked list. `no_key` is nobody.
struct Bucket {
    /// Added to the number of the entity that starts a list.
    static constexpr std::uint32_t linked = key_limit;

    std::uint32_t first = no_key;
    std::uint32_t second = no_key;

    [[nodiscard]] bool has_list() const { return second / linked == 1; }
    /// For a bucket that has room.
    [[nodiscard]] Bucket with(std::uint32_t entity) const {
        const auto low = std::min(first, entity);
        return {low, first ^ entity ^ low};
    }
    /// For a bucket that has the entity and no list.
    [[nodiscard]] Bucket without(std::uint32_t entity) const { return {first ^ second ^ entity}; }
};

/// `size` buckets, which follow the header.
struct BucketBlock : Counted {
    std::uint32_t size = 0;

    [[nodiscard]] Bucket* buckets() const { return reinterpret_cast<Bucket*>(const_cast<BucketBlock*>(this) + 1); }
};

YORE_API void dispose(BucketBlock* block) noexcept;

/// An array in blocks that its copies share, as its empty blocks share one. A lookup is two loads. With n buckets a
/// copy costs O(sqrt n), as does the first write to each block.
class BucketArray {
public:
    explicit YORE_API BucketArray(std::uint32_t size);

    /// A bucket may be written if its block is unique.
    struct Found {
        Bucket& bucket;
        const BucketBlock& block;
    };

    [[nodiscard, YORE_ALWAYS_INLINE]] Found find(std::uint32_t key) const {
        const BucketBlock& block = *blocks_[key >> block_bits_];
        return {block.buckets()[key & mask_], block};
    }
    [[YORE_ALWAYS_INLINE]] const Bucket& operator[](std::uint32_t key) const { return find(key).bucket; }
    Bucket& own(std::uint32_t key) {
        const auto [bucket, block] = find(key);
        return block.unique() ? bucket : copy_block(key);
    }

private:
    YORE_API Bucket& copy_block(std::uint32_t key);

    unsigned block_bits_;
    std::uint32_t mask_;
    std::vector<Ref<BucketBlock>, BlockAllocator<Ref<BucketBlock>>> blocks_;
};

}  // namespace yore::detail
