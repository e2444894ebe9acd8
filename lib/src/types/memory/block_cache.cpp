#include "types/memory/poison.hpp"

#include <yore/types/detail/block_cache.hpp>
#include <yore/types/detail/ref.hpp>

#include <array>
#include <new>

namespace yore::detail {
namespace {

constexpr std::size_t block_step = 16;
constexpr std::size_t largest_cached = 1024;

/// The free blocks of one size. Enough for the forks of a deep search, and too few to matter to anybody's memory.
struct FreeBlocks {
    std::size_t count = 0;
    std::array<void*, 31> blocks{};
};

constinit std::array<FreeBlocks, (largest_cached / block_step) + 1> free_blocks{};

/// glibc's blocks have sizes that leave 8 when divided by 16, so rounding up to those wastes nothing.
std::size_t size_class(std::size_t bytes) { return (bytes + 7) / block_step; }
std::size_t bytes_of(std::size_t size_class) { return (size_class * block_step) + 8; }

}  // namespace

void* allocate_block(std::size_t bytes) {
    if (bytes > largest_cached) return ::operator new(bytes);
    FreeBlocks& cache = free_blocks[size_class(bytes)];
    if (!one_thread() || cache.count == 0) return ::operator new(bytes_of(size_class(bytes)));
    void* block = cache.blocks[--cache.count];
    ASAN_UNPOISON_MEMORY_REGION(block, bytes);
    return block;
}

void free_block(void* block, std::size_t bytes) noexcept {
    if (bytes > largest_cached || !one_thread()) return ::operator delete(block);
    FreeBlocks& cache = free_blocks[size_class(bytes)];
    if (cache.count == cache.blocks.size()) return ::operator delete(block);
    ASAN_POISON_MEMORY_REGION(block, bytes_of(size_class(bytes)));
    cache.blocks[cache.count++] = block;
}

}  // namespace yore::detail
