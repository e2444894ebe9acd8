#include <yore/storage/detail/tape.hpp>
#include <yore/types/error.hpp>

namespace yore::detail {
namespace {

/// From this many items on, where a tape lies in memory matters.
constexpr std::uint32_t long_tape = 64 * fan;

void put_or_free(Trie& trie, std::uint32_t key, Chunk* chunk) {
    try {
        trie.put(key, chunk);
    } catch (...) {
        Chunk::free(chunk);
        throw;
    }
}

}  // namespace

Chunk* Chunk::make(std::uint8_t stride, std::uint8_t box_at, const Pool* pool) {
    const auto block = Pool::allocate(pool, 0, sizeof(Chunk) + (std::size_t{fan} * stride));
    auto* chunk = ::new (block.room) Chunk;
    chunk->slab_offset = block.slab_offset;
    chunk->stride = stride;
    chunk->box_at = box_at;
    if (box_at != no_box) std::memset(chunk->item(0), 0, std::size_t{fan} * stride);
    return chunk;
}

Chunk* Chunk::copy(std::uint32_t count) const {
    Chunk* twin = make(stride, box_at);
    std::memcpy(twin->item(0), item(0), std::size_t{count} * stride);
    for (std::uint32_t i = 0; box_at != no_box && i < count; ++i) retain_box(box(i));
    return twin;
}

void Chunk::free(Counted* chunk) noexcept {
    const auto& items = *static_cast<Chunk*>(chunk);
    for (std::uint32_t i = 0; items.box_at != no_box && i < fan; ++i) {
        if (items.box(i) != nullptr) release_box(items.box(i));
    }
    Pool::free({chunk, items.slab_offset});
}

void Chunk::assign(Layout layout, std::uint32_t index, const void* cell) const noexcept {
    if (layout.boxed) {
        retain_box(value_in(layout, cell));
        release_box(box(index));
    }
    copy_cell(layout, item(index), cell);
}

Chunk& Chunk::own(Trie& trie, std::uint32_t key, Layout layout, const void* fill) {
    if (Counted* sole = trie.sole(key)) return *static_cast<Chunk*>(sole);
    const auto* shared = static_cast<const Chunk*>(trie.find(key));
    Chunk* chunk = shared != nullptr ? shared->copy(fan) : make(layout.size, layout.boxed ? 0 : no_box);
    for (std::uint32_t index = 0; shared == nullptr && index < fan; ++index) chunk->assign(layout, index, fill);
    put_or_free(trie, key, chunk);
    return *chunk;
}

Tape::Tape(std::size_t stride, std::uint8_t box_at) noexcept
    : stride_{static_cast<std::uint8_t>(stride)}, box_at_{box_at} {}

Tape::Tape(const Tape& other)
    : end_{other.end_},
      room_{other.room_},
      begin_{other.begin_},
      freed_{other.freed_},
      stride_{other.stride_},
      box_at_{other.box_at_},
      full_{other.full_},
      pool_{other.pool_} {
    if (other.tail_ != nullptr) tail_ = other.tail_->copy(end_ + fan - room_);
}

Tape::~Tape() {
    if (tail_ != nullptr) Chunk::free(tail_);
}

void Tape::grow() {
    if (room_ > UINT32_MAX - (4 * fan)) {
        throw Error{"one variable holds 4 billion changes, which is the limit; prune the world with yore::Keep"};
    }
    const bool long_enough = size() >= long_tape;
    if (long_enough && !pool_) pool_ = Ref{new Pool};
    Chunk* fresh = Chunk::make(stride_, box_at_, long_enough ? pool_.get() : nullptr);
    if (tail_ != nullptr) {
        try {
            full_.put((room_ / fan) - 1, tail_);
        } catch (...) {
            Chunk::free(fresh);
            throw;
        }
    }
    tail_ = fresh;
    room_ += fan;
}

void Tape::reopen() {
    const auto key = (end_ / fan) - 1;
    auto* last = static_cast<Chunk*>(full_.sole(key));
    if (last != nullptr) {
        last->retain();
    } else {
        last = chunk(end_ - 1).copy(fan);
    }
    try {
        full_.erase(key);
    } catch (...) {
        Chunk::free(last);  // Only a shared path allocates, so this is the copy.
        throw;
    }
    Chunk::free(std::exchange(tail_, last));
    room_ -= fan;
}

void Tape::pop() noexcept {
    --end_;
    if (box_at_ != Chunk::no_box) release_box(std::exchange(tail_->box(end_), nullptr));
}

void Tape::free_skipped() {
    for (; freed_ < begin_ / fan && (freed_ + 1) * fan < room_; ++freed_) full_.erase(freed_);
    if (pool_ && size() < long_tape / 2) leave_pool();
}

void Tape::leave_pool() {
    for (auto key = full_.next(0); key != no_key; key = full_.next(key + 1))
        put_or_free(full_, key, chunk(key * fan).copy(fan));
    Chunk::free(std::exchange(tail_, tail_->copy(end_ + fan - room_)));
    pool_ = {};
}

}  // namespace yore::detail
