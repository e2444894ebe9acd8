#pragma once

#include <yore/types/detail/block_cache.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/types/detail/spin_lock.hpp>

#include <array>
#include <cstddef>

namespace yore::detail {

/// Keeps the pages and boxes of one large column together in slabs. Spread over the heap,
/// each would cost a miss in the processor's address cache. Copies of the column share it, from any thread.
class Pool : public Counted {
public:
    static constexpr std::size_t size_classes = 18;
    static constexpr std::size_t largest_block = 4000;

    struct Block {
        void* room;
        std::uint16_t slab_offset;  ///< Needed to free it. 0 if it is in no slab.
    };

    /// From `pool`, or from the heap if that is null. `bytes` is always the same for one `size_class`; the block is
    /// aligned to 16 if that is a multiple of 16.
    [[nodiscard]] static Block allocate(const Pool* pool, std::size_t size_class, std::size_t bytes) {
        return pool != nullptr ? pool->take(size_class, bytes) : Block{allocate_block(bytes), 0};
    }
    /// A slab goes back to the heap with its last block.
    static void free(Block block, std::size_t bytes) noexcept {
        block.slab_offset != 0 ? give_back(block, bytes) : free_block(block.room, bytes);
    }

private:
    [[nodiscard]] YORE_API Block take(std::size_t size_class, std::size_t bytes) const;
    static YORE_API void give_back(Block block, std::size_t bytes) noexcept;

    struct Slab;
    struct Shelf {
        Slab* with_room = nullptr;
        std::size_t bytes = 0;  ///< Of all its slabs, the full ones too.
    };

    mutable SpinLock lock_;
    mutable std::array<Shelf, size_classes> shelves_{};
};

YORE_API void dispose(Pool* pool) noexcept;

}  // namespace yore::detail
