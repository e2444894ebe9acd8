#pragma once

#include <yore/types/detail/compiler.hpp>

#include <cstddef>

namespace yore::detail {

/// `operator new` and `operator delete`, with a cache of small blocks for a process with one thread, and for the
/// threads of the harness. A fork makes and frees a dozen such blocks.
[[nodiscard]] YORE_API void* allocate_block(std::size_t bytes);
YORE_API void free_block(void* block, std::size_t bytes) noexcept;

/// A base for the classes whose objects come from that cache.
struct BlockCached {
    static void* operator new(std::size_t bytes) { return allocate_block(bytes); }
    static void operator delete(void* block, std::size_t bytes) noexcept { free_block(block, bytes); }
};

template <class T>
struct BlockAllocator {
    using value_type = T;

    BlockAllocator() = default;
    template <class Other>
    BlockAllocator(BlockAllocator<Other> /*other*/) noexcept {}

    T* allocate(std::size_t count) { return static_cast<T*>(allocate_block(count * sizeof(T))); }
    void deallocate(T* block, std::size_t count) noexcept { free_block(block, count * sizeof(T)); }
    friend bool operator==(BlockAllocator, BlockAllocator) = default;
};

}  // namespace yore::detail
