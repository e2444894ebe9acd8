#include <yore/storage/pool.hpp>

#include <new>
#include <thread>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace yore::detail {

namespace {

/// A slab is about to be filled, and one call maps it sooner than a fault on each of its pages. Only a hint.
void map_now([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_POPULATE_WRITE
    madvise(static_cast<std::byte*>(start) - (reinterpret_cast<std::uintptr_t>(start) % 4096), bytes,
            MADV_POPULATE_WRITE);
#endif
}

}  // namespace

/// Blocks of one size follow this header.
struct alignas(16) Pool::Slab {
    static constexpr std::size_t size = 64U << 10U;

    Ref<Pool> pool;
    Slab** list;
    std::size_t bytes;
    Slab* previous = nullptr;
    Slab* next = nullptr;
    void* freed = nullptr;  ///< Each freed block holds the address of the next.
    std::size_t reached = sizeof(Slab);
    std::size_t blocks = 0;

    [[nodiscard]] bool full() const { return freed == nullptr && reached + bytes > size; }
    void enlist() {
        previous = nullptr;
        next = std::exchange(*list, this);
        if (next != nullptr) next->previous = this;
    }
    void delist() const {
        (previous != nullptr ? previous->next : *list) = next;
        if (next != nullptr) next->previous = previous;
    }
};

/// Held for a few instructions at a time.
class Pool::Lock {
public:
    explicit Lock(const Pool& pool) : locked_{pool.locked_} {
        while (locked_.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
    }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() { locked_.store(false, std::memory_order_release); }

private:
    std::atomic<bool>& locked_;
};

void dispose(Pool* pool) noexcept { delete pool; }

Pool::Block Pool::allocate(const Pool* pool, std::size_t size_class, std::size_t bytes) {
    if (pool == nullptr) return {::operator new(bytes), 0};
    const Lock lock{*pool};
    Slab*& first = pool->with_room_.at(size_class);
    if (first == nullptr) {
        void* block = ::operator new(Slab::size);
        map_now(block, Slab::size);
        pool->retain();
        (::new (block) Slab{Ref{const_cast<Pool*>(pool)}, &first, bytes})->enlist();
    }
    Slab& slab = *first;
    auto* const start = reinterpret_cast<std::byte*>(&slab);
    void* room = slab.freed;
    if (room != nullptr) {
        slab.freed = *static_cast<void**>(room);
    } else {
        room = start + std::exchange(slab.reached, slab.reached + bytes);
    }
    ++slab.blocks;
    if (slab.full()) slab.delist();
    return {room, static_cast<std::uint16_t>(static_cast<std::byte*>(room) - start)};
}

void Pool::free(Block block) noexcept {
    if (block.slab_offset == 0) return ::operator delete(block.room);
    auto* slab = reinterpret_cast<Slab*>(static_cast<std::byte*>(block.room) - block.slab_offset);
    {
        const Lock lock{*slab->pool};
        if (slab->full()) slab->enlist();
        ::new (block.room) void*(std::exchange(slab->freed, block.room));
        if (--slab->blocks != 0) return;
        slab->delist();
    }
    slab->~Slab();
    ::operator delete(slab);
}

}  // namespace yore::detail
