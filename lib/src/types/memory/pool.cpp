#include "types/memory/memory.hpp"
#include "types/memory/poison.hpp"

#include <yore/types/detail/pool.hpp>

#include <algorithm>
#include <bit>
#include <mutex>
#include <new>

namespace yore::detail {
namespace {

constexpr std::size_t small_slab = 8U << 10U;
constexpr std::size_t usual_slab = 64U << 10U;
constexpr std::size_t huge_slab = huge_page;
constexpr std::uint16_t in_huge_slab = 1;

/// No more than a fifth of what there is already, so that little room stands empty.
std::size_t next_slab_size(std::size_t held) {
    return held / 5 >= huge_slab ? huge_slab : std::clamp(std::bit_floor(held / 5), small_slab, usual_slab);
}

void* allocate_slab(std::size_t size) {
    void* start = size == huge_slab ? ::operator new(size, std::align_val_t{huge_slab}) : ::operator new(size);
    if (size > small_slab) map_now(start, size);
    return start;
}

void free_slab(void* start, std::size_t size) {
    if (size == huge_slab) return ::operator delete(start, std::align_val_t{huge_slab});
    ::operator delete(start);
}

}  // namespace

/// Blocks of one size follow this header.
struct alignas(16) Pool::Slab {
    Ref<Pool> pool;
    Shelf* shelf;
    std::size_t size;
    std::size_t block_size;
    Slab* previous = nullptr;
    Slab* next = nullptr;
    void* freed = nullptr;  ///< Each freed block holds the address of the next.
    std::size_t reached = sizeof(Slab);
    std::size_t blocks = 0;

    [[nodiscard]] bool full() const { return freed == nullptr && reached + block_size > size; }
    void enlist() {
        previous = nullptr;
        next = std::exchange(shelf->with_room, this);
        if (next != nullptr) next->previous = this;
    }
    void delist() const {
        (previous != nullptr ? previous->next : shelf->with_room) = next;
        if (next != nullptr) next->previous = previous;
    }
};

void dispose(Pool* pool) noexcept { delete pool; }

Pool::Block Pool::take(std::size_t size_class, std::size_t bytes) const {
    const std::scoped_lock lock{lock_};
    Shelf& shelf = shelves_.at(size_class);
    if (shelf.with_room == nullptr) {
        const auto size = next_slab_size(shelf.bytes);
        void* start = allocate_slab(size);
        shelf.bytes += size;
        retain();
        (::new (start) Slab{Ref{const_cast<Pool*>(this)}, &shelf, size, bytes})->enlist();
        ASAN_POISON_MEMORY_REGION(static_cast<Slab*>(start) + 1, size - sizeof(Slab));
    }
    Slab& slab = *shelf.with_room;
    auto* const start = reinterpret_cast<std::byte*>(&slab);
    void* room = slab.freed != nullptr ? slab.freed : start + std::exchange(slab.reached, slab.reached + bytes);
    ASAN_UNPOISON_MEMORY_REGION(room, bytes);
    if (room == slab.freed) slab.freed = *static_cast<void**>(room);
    ++slab.blocks;
    if (slab.full()) slab.delist();
    return {room,
            slab.size == huge_slab ? in_huge_slab : static_cast<std::uint16_t>(static_cast<std::byte*>(room) - start)};
}

void Pool::give_back(Block block, [[maybe_unused]] std::size_t bytes) noexcept {
    const std::size_t offset = block.slab_offset == in_huge_slab
                                   ? reinterpret_cast<std::uintptr_t>(block.room) % huge_slab
                                   : block.slab_offset;
    auto* slab = reinterpret_cast<Slab*>(static_cast<std::byte*>(block.room) - offset);
    const auto size = slab->size;
    {
        const std::scoped_lock lock{slab->pool->lock_};
        if (slab->full()) slab->enlist();
        ::new (block.room) void*(std::exchange(slab->freed, block.room));
        ASAN_POISON_MEMORY_REGION(block.room, bytes);
        if (--slab->blocks != 0) return;
        slab->delist();
        slab->shelf->bytes -= size;
    }
    slab->~Slab();
    ASAN_UNPOISON_MEMORY_REGION(slab, size);
    free_slab(slab, size);
}

}  // namespace yore::detail
