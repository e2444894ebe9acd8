#include "types/memory/poison.hpp"
#include "types/memory/thread_blocks.hpp"

#include <yore/types/detail/block_cache.hpp>
#include <yore/types/detail/ref.hpp>

#include <functional>
#include <new>

namespace yore::detail {
namespace {

constinit BlockCache process_cache{};
constinit thread_local ThreadBlocks* thread_blocks = nullptr;

BlockCache* thread_cache() { return thread_blocks != nullptr ? &thread_blocks->cache() : nullptr; }

/// glibc's blocks have sizes that leave 8 when divided by 16, so rounding up to those wastes nothing.
std::size_t size_class(std::size_t bytes) { return (bytes + 7) / block_step; }
std::size_t bytes_of(std::size_t size_class) { return (size_class * block_step) + 8; }

[[YORE_ALWAYS_INLINE]] inline void* take_from(BlockCache* cache, std::size_t bytes) {
    FreeBlocks* free = cache != nullptr ? &(*cache)[size_class(bytes)] : nullptr;
    if (free == nullptr || free->count == 0) return ::operator new(bytes_of(size_class(bytes)));
    void* block = free->blocks[--free->count];
    ASAN_UNPOISON_MEMORY_REGION(block, bytes);
    return block;
}

[[YORE_ALWAYS_INLINE]] inline void give_to(BlockCache* cache, void* block, std::size_t bytes) noexcept {
    FreeBlocks* free = cache != nullptr ? &(*cache)[size_class(bytes)] : nullptr;
    if (free == nullptr || free->count == free->blocks.size()) return ::operator delete(block);
    ASAN_POISON_MEMORY_REGION(block, bytes_of(size_class(bytes)));
    free->blocks[free->count++] = block;
}

// Apart, since finding a thread's variable is a call, for which the usual path would save registers.
[[YORE_NOINLINE]] void* take_from_thread(std::size_t bytes) { return take_from(thread_cache(), bytes); }
[[YORE_NOINLINE]] void give_to_thread(void* block, std::size_t bytes) noexcept {
    give_to(thread_cache(), block, bytes);
}
[[YORE_NOINLINE]] void free_large(void* block) noexcept {
    thread_blocks != nullptr ? thread_blocks->free_large(block) : ::operator delete(block);
}

}  // namespace

void* allocate_block(std::size_t bytes) {
    if (bytes > largest_cached) return ::operator new(bytes);
    return one_thread() ? take_from(&process_cache, bytes) : take_from_thread(bytes);
}

void free_block(void* block, std::size_t bytes) noexcept {
    if (bytes > largest_cached) return free_large(block);
    one_thread() ? give_to(&process_cache, block, bytes) : give_to_thread(block, bytes);
}

ThreadBlocks::ThreadBlocks() noexcept : outer_{std::exchange(thread_blocks, this)} {}

void ThreadBlocks::free_large(void* block) noexcept {
    if (highest_ == nullptr || std::less{}(highest_, block)) std::swap(highest_, block);
    ::operator delete(block);
}

ThreadBlocks::~ThreadBlocks() {
    thread_blocks = outer_;
    ::operator delete(highest_);
    for (const FreeBlocks& free : cache_) {
        for (std::size_t i = 0; i < free.count; ++i) ::operator delete(free.blocks[i]);
    }
}

}  // namespace yore::detail
