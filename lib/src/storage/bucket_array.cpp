#include <yore/storage/detail/bucket_array.hpp>

#include <memory>

namespace yore::detail {
namespace {

std::size_t block_bytes(std::uint32_t size) { return sizeof(BucketBlock) + (size * sizeof(Bucket)); }

Ref<BucketBlock> make_block(std::uint32_t size) {
    return Ref{::new (allocate_block(block_bytes(size))) BucketBlock{{}, size}};
}

}  // namespace

void dispose(BucketBlock* block) noexcept { free_block(block, block_bytes(block->size)); }

BucketArray::BucketArray(std::initializer_list<BlockRun> runs) {
    for (const auto [count, size] : runs) {
        if (count == 0) continue;
        const auto empty = make_block(size);
        std::uninitialized_fill_n(empty->buckets(), size, Bucket{});
        blocks_.insert(blocks_.end(), count, empty);
    }
}

Bucket& BucketArray::copy_block(BucketKey key) {
    Ref<BucketBlock>& block = blocks_[key.block];
    auto copy = make_block(block->size);
    std::uninitialized_copy_n(block->buckets(), block->size, copy->buckets());
    block = std::move(copy);
    return block->buckets()[key.index];
}

}  // namespace yore::detail
