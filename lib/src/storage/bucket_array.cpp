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

BucketArray::BucketArray(std::uint32_t size)
    : block_bits_{(static_cast<unsigned>(std::bit_width(size)) / 2) + 1}, mask_{(1U << block_bits_) - 1} {
    const auto empty = make_block(mask_ + 1);
    std::uninitialized_fill_n(empty->buckets(), empty->size, Bucket{});
    blocks_.assign((size + mask_) >> block_bits_, empty);
}

Bucket& BucketArray::copy_block(std::uint32_t key) {
    Ref<BucketBlock>& block = blocks_[key >> block_bits_];
    auto copy = make_block(block->size);
    std::uninitialized_copy_n(block->buckets(), block->size, copy->buckets());
    block = std::move(copy);
    return block->buckets()[key & mask_];
}

}  // namespace yore::detail
