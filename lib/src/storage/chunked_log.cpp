#include "types/memory/memory.hpp"

#include <yore/storage/detail/chunked_log.hpp>
#include <yore/types/detail/block_cache.hpp>
#include <yore/types/detail/mix.hpp>
#include <yore/types/error.hpp>

namespace yore::detail {

/// A chunk that takes no more items, and where its log stopped using it.
struct SealedChunk {
    Ref<Chunk> chunk;
    std::uint32_t end = 0;
};

/// Those of one log, numbered in order.
struct SealedChunks : Counted {
    Cells by_number{layout_of<SealedChunk>};
    std::uint32_t first = 0;
    std::uint32_t end = 0;

    [[nodiscard]] const SealedChunk& operator[](std::uint32_t number) const {
        return read_cell<SealedChunk>(by_number.find(number, sizeof(void*)));
    }
    [[nodiscard]] ChunkedLog::Span span(std::uint32_t number) const {
        const SealedChunk& found = (*this)[number];
        return {found.chunk.get(), found.end};
    }
};

namespace {

constexpr std::uint32_t smallest_chunk = 4;
/// A tail of up to this many bytes is copied to a larger one, which costs less than sealing it.
constexpr std::size_t largest_copied_tail = 320;
/// A chunk is an eighth of a log that pruning keeps steady, so that little room stands empty, and half of one that only
/// grows. It is at least this, so that few are sealed.
constexpr std::size_t usual_chunk_bytes = 4000;
constexpr std::size_t largest_heap_chunk_bytes = 64U << 10U;

std::size_t chunk_bytes(const Chunk& chunk) { return sizeof(Chunk) + (std::size_t{chunk.capacity} * chunk.stride); }
bool is_huge(std::size_t bytes) { return bytes > huge_page / 2; }

/// A log that pruning keeps steady gets back the memory that it freed, which is mapped already.
Ref<Chunk> make_chunk(const Chunk& shape, bool steady) {
    const auto bytes = chunk_bytes(shape);
    void* room = is_huge(bytes) ? ::operator new(huge_page, std::align_val_t{huge_page}) : allocate_block(bytes);
    if (!steady && bytes > largest_heap_chunk_bytes / 2) map_now(room, is_huge(bytes) ? huge_page : bytes);
    return Ref{::new (room) Chunk{shape}};
}

[[noreturn, YORE_NOINLINE]] void refuse_full_log() {
    throw Error{"one variable holds 4 billion changes, which is the limit; prune the world with yore::Keep"};
}

const void*& box_of(const Chunk& chunk, std::uint32_t place) {
    return *reinterpret_cast<const void**>(chunk.items() + (std::size_t{place} * chunk.stride) + chunk.box_at);
}

void release_boxes(const Chunk& chunk, std::uint32_t place, std::uint32_t end) noexcept {
    if (chunk.box_at == Chunk::no_box) return;
    const std::size_t stride = chunk.stride;
    for (auto* at = reinterpret_cast<std::byte*>(&box_of(chunk, place)); place < end; ++place, at += stride) {
        if (const void* box = std::exchange(*reinterpret_cast<const void**>(at), {}); is_counted(box)) release_box(box);
    }
}

void retain_boxes(const Chunk& chunk, std::uint32_t end) noexcept {
    for (std::uint32_t place = 0; chunk.box_at != Chunk::no_box && place < end; ++place) {
        if (const void* box = box_of(chunk, place); is_counted(box)) retain_box(box);
    }
}

}  // namespace

void dispose(Chunk* chunk) noexcept {
    release_boxes(*chunk, 0, chunk->filled);
    if (is_huge(chunk_bytes(*chunk))) return ::operator delete(chunk, std::align_val_t{huge_page});
    free_block(chunk, chunk_bytes(*chunk));
}

void dispose(SealedChunks* sealed) noexcept { delete sealed; }

ChunkedLog::ChunkedLog(std::size_t stride, std::uint8_t box_at) noexcept
    : stride_{static_cast<std::uint8_t>(stride)}, box_at_{box_at} {}

ChunkedLog::ChunkedLog(const ChunkedLog& other) noexcept
    : tail_{other.tail_},
      used_{other.used_},
      tail_first_{other.tail_first_},
      begin_{other.begin_},
      size_after_drop_{other.size_after_drop_},
      stride_{other.stride_},
      box_at_{other.box_at_},
      front_{other.front_},
      sealed_{other.sealed_} {}

ChunkedLog::~ChunkedLog() { stop_appending(); }

/// Only a chunk's last owner reads `filled`, so it may be written while others share the chunk.
void ChunkedLog::stop_appending() noexcept {
    if (std::exchange(capacity_, 0) != 0) const_cast<Chunk&>(*tail_).filled = used_;
}

ChunkedLog::Span ChunkedLog::find_sealed(Callback<bool(const Span&)> before) const {
    auto low = sealed_->first;
    for (auto high = sealed_->end; low < high;) {
        const auto middle = low + ((high - low) / 2);
        const Span span = sealed_->span(middle);
        static_cast<void>(span.end <= begin_ || before(span) ? low = middle + 1 : high = middle);
    }
    return low < sealed_->end ? sealed_->span(low) : Span{tail_.get(), end()};
}

[[YORE_ALWAYS_INLINE]] inline Ref<Chunk> ChunkedLog::take_chunk(std::uint32_t first, std::uint32_t least,
                                                                std::uint32_t wanted, bool steady) {
    Ref<Chunk> spare = std::move(spare_);
    if (!spare || spare->capacity < std::max(least, wanted / 2) || spare->capacity / 2 > wanted)
        return make_chunk({{}, first, std::max(least, wanted), 0, stride_, box_at_}, steady);
    spare.own().first = first;
    spare.own().box_at = box_at_;
    return spare;
}

[[YORE_NOINLINE]] std::uint32_t ChunkedLog::next_capacity(bool steady, std::uint32_t burst) const {
    std::size_t wanted = std::max<std::size_t>(std::size_t{size()} / (steady ? 8 : 2) * stride_, usual_chunk_bytes);
    // Mapping a huge page may take milliseconds, which only a step that writes much can afford.
    const bool huge = wanted >= huge_page && std::size_t{burst} * stride_ >= largest_heap_chunk_bytes;
    wanted = huge ? huge_page - sizeof(Chunk) : std::min(wanted, largest_heap_chunk_bytes);
    // Logs that grow at one pace would otherwise all wait for new memory in the same step.
    if (wanted >= largest_heap_chunk_bytes)
        wanted -= static_cast<std::size_t>(mix(reinterpret_cast<std::uintptr_t>(tail_.get())) % (wanted / 16));
    const bool doubles = std::size_t{used_} * 2 * stride_ <= std::min(wanted, huge_page / 4);
    return doubles ? used_ * 2 : static_cast<std::uint32_t>(wanted / stride_);
}

void ChunkedLog::grow(Callback<std::uint32_t()> burst) {
    if (end() > UINT32_MAX - huge_page) refuse_full_log();
    const bool was_appending = capacity_ != 0;
    stop_appending();
    const auto dropped = begin_ > tail_first_ ? begin_ - tail_first_ : 0;
    const auto kept = used_ - dropped;
    if (Chunk* tail = tail_.sole(); tail != nullptr && used_ < tail->capacity) {
        release_boxes(*tail, used_, tail->filled);
        capacity_ = tail->capacity;
        return;
    }
    const bool steady = size() / 2 < size_after_drop_;
    const bool copies = std::size_t{kept} * stride_ <= largest_copied_tail;
    // A fork may write little, so its chunks start small, and double.
    const auto capacity = was_appending ? next_capacity(steady, burst()) : smallest_chunk;
    Ref<Chunk> fresh =
        take_chunk(copies ? end() - kept : end(), (copies ? kept : 0) + smallest_chunk, capacity, steady);
    if (!copies) {
        seal();
    } else if (kept != 0) {
        std::memcpy(fresh->items(), tail_->item(fresh->first), std::size_t{kept} * stride_);
        retain_boxes(*fresh, kept);
    }
    used_ = copies ? kept : 0;
    tail_first_ = fresh->first;
    capacity_ = fresh->capacity;
    tail_ = std::move(fresh);
}

void ChunkedLog::seal() {
    Ref<SealedChunks> fresh{sealed_ ? nullptr : new SealedChunks};
    SealedChunks& chunks = (sealed_ ? sealed_ : fresh).own();
    chunks.by_number.assign(chunks.end, Value::of(SealedChunk{tail_, end()}).cell());
    ++chunks.end;
    if (fresh) sealed_ = std::move(fresh);
    front_ = chunks.span(chunks.first);
}

void ChunkedLog::unseal() {
    SealedChunk last = (*sealed_)[sealed_->end - 1];
    if (sealed_->end - sealed_->first == 1) {
        sealed_ = {};
        front_ = {};
    } else {
        SealedChunks& chunks = sealed_.own();
        chunks.by_number.assign(chunks.end - 1, nullptr);
        --chunks.end;
    }
    stop_appending();
    tail_first_ = last.chunk->first;
    used_ = last.end - tail_first_;
    tail_ = std::move(last.chunk);
}

void ChunkedLog::pop() noexcept {
    if (capacity_ != 0 && tail_->unique()) {
        release_boxes(*tail_, used_ - 1, used_);
    } else {
        stop_appending();
    }
    --used_;
}

void ChunkedLog::drop_chunks() noexcept try {
    size_after_drop_ = size();
    spare_ = Ref<Chunk>::share(front_.chunk);
    if (begin_ >= tail_first_) {
        sealed_ = {};
        front_ = {};
    } else {
        for (SealedChunks& chunks = sealed_.own(); front_.end <= begin_; front_ = chunks.span(++chunks.first))
            chunks.by_number.assign(chunks.first, nullptr);
    }
    Chunk* const spare = spare_.sole();
    if (spare != nullptr) release_boxes(*spare, 0, std::exchange(spare->filled, 0));
    if (spare == nullptr || size() < spare->capacity) spare_ = {};
} catch (const std::bad_alloc&) {
    spare_ = {};
}

void ChunkedLog::shrink() noexcept try {
    spare_ = {};
    if (!tail_ || chunk_bytes(*tail_) <= 2 * usual_chunk_bytes || size() > tail_->capacity / 4) return;
    Ref<Chunk> fresh = make_chunk({{}, begin_, size(), size(), stride_, box_at_}, true);
    each(begin_, end(),
         [&](const std::byte* item, std::uint32_t index) { std::memcpy(fresh->item(index), item, stride_); });
    retain_boxes(*fresh, size());
    stop_appending();
    used_ = size();
    tail_first_ = begin_;
    tail_ = std::move(fresh);
    sealed_ = {};
    front_ = {};
} catch (const std::bad_alloc&) {
    return;
}

void ChunkedLog::release_before(std::uint32_t index) noexcept {
    const auto first = begin_;
    drop_before(index);
    const Chunk* chunk = sealed_ ? front_.chunk : tail_.get();
    if (box_at_ == Chunk::no_box || chunk == nullptr || !chunk->unique() || (sealed_ && index > front_.end)) return;
    if (sealed_) {
        SealedChunks* chunks = sealed_.sole();
        if (chunks == nullptr || !chunks->by_number.page_if_exclusive(chunks->first).unique() ||
            !head_of(&(*chunks)[chunks->first]).unique())
            return;
    }
    release_boxes(*chunk, std::max(first, chunk->first) - chunk->first, index - chunk->first);
}

}  // namespace yore::detail
