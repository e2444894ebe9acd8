#include "faults/allocations.hpp"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <new>

namespace {

std::int64_t size_of_block(void* block) {
#ifdef _WIN32
    return block != nullptr ? static_cast<std::int64_t>(_msize(block)) : 0;
#else
    return static_cast<std::int64_t>(malloc_usable_size(block));
#endif
}

void* allocate(std::size_t size) noexcept {
    void* block = allocations::left-- == 0 ? nullptr : std::malloc(std::max<std::size_t>(size, 1));
    allocations::total += size_of_block(block);
    allocations::peak = std::max(allocations::peak, allocations::held += size_of_block(block));
    return block;
}

void deallocate(void* block) noexcept {
    allocations::held -= size_of_block(block);
    std::free(block);
}

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
    void* block = allocate(size);
    if (block == nullptr) throw std::bad_alloc{};
    return block;
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return allocate(size);
}
[[gnu::noinline]] void operator delete(void* block) noexcept { deallocate(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept { deallocate(block); }
