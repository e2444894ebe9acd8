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

/// Where a bucket lies.
struct BucketKey {
    std::uint32_t block = 0;
    std::uint32_t index = 0;
};

/// So many blocks of one size.
struct BlockRun {
    std::uint32_t count = 0;
    std::uint32_t size = 0;
};

/// An array in blocks that its copies share, as its empty blocks do. A lookup is two loads. A copy costs the number of
/// blocks, and the first write to each block costs its size.
class BucketArray {
public:
    YORE_API BucketArray(std::initializer_list<BlockRun> runs);

    /// A bucket may be written if its block is unique.
    struct Found {
        Bucket& bucket;
        const BucketBlock& block;
    };

    [[nodiscard, YORE_ALWAYS_INLINE]] Found find(BucketKey key) const {
        const BucketBlock& block = *blocks_[key.block];
        return {block.buckets()[key.index], block};
    }
    [[YORE_ALWAYS_INLINE]] const Bucket& operator[](BucketKey key) const { return find(key).bucket; }
    [[YORE_ALWAYS_INLINE]] Bucket& own(BucketKey key) {
        const auto [bucket, block] = find(key);
        return block.unique() ? bucket : copy_block(key);
    }

private:
    YORE_API Bucket& copy_block(BucketKey key);

    std::vector<Ref<BucketBlock>, BlockAllocator<Ref<BucketBlock>>> blocks_;
};

}  // namespace yore::detail
