#pragma once

#include <array>
#include <cstddef>

namespace yore::detail {

inline constexpr std::size_t block_step = 16;
inline constexpr std::size_t largest_cached = 1024;

/// The free blocks of one size. Enough for the forks of a deep search, and too few to matter to anybody's memory.
struct FreeBlocks {
    std::size_t count = 0;
    std::array<void*, 31> blocks{};
};

using BlockCache = std::array<FreeBlocks, (largest_cached / block_step) + 1>;

/// While one lives, its thread has a cache for `allocate_block` even in a process with several threads. It is no
/// thread_local, since MinGW frees a thread's variables before it destroys them.
class ThreadBlocks {
public:
    ThreadBlocks() noexcept;
    ThreadBlocks(const ThreadBlocks&) = delete;
    ThreadBlocks& operator=(const ThreadBlocks&) = delete;
    ~ThreadBlocks();

    [[nodiscard]] BlockCache& cache() { return cache_; }
    /// Frees a block that is too large for the cache, but holds the highest back. Otherwise the heap would shrink after
    /// each game, and the system interrupts every other thread for that.
    void free_large(void* block) noexcept;

private:
    BlockCache cache_;
    void* highest_ = nullptr;
    ThreadBlocks* outer_;
};

}  // namespace yore::detail
