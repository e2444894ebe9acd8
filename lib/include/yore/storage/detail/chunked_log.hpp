#pragma once

#include <yore/storage/detail/cells.hpp>
#include <yore/types/detail/compiler.hpp>

#include <algorithm>

namespace yore::detail {

/// Whether a log counts as an owner of a box that it holds.
[[nodiscard, YORE_ALWAYS_INLINE]] inline bool is_counted(const void* box) {
    return box != nullptr && !head_of(box).is_permanent();
}

/// Items of one size, which follow the header. An item may hold a box, or a null pointer in its place.
struct alignas(8) Chunk : Counted {
    static constexpr std::uint8_t no_box = 0xff;

    std::uint32_t first = 0;  ///< The index of the first item in its log.
    std::uint32_t capacity = 0;
    std::uint32_t filled = 0;  ///< Out of date while a log is appending here.
    std::uint8_t stride = 0;
    std::uint8_t box_at = no_box;

    [[nodiscard]] std::byte* items() const { return reinterpret_cast<std::byte*>(const_cast<Chunk*>(this) + 1); }
    [[nodiscard]] std::byte* item(std::uint32_t index) const { return items() + (std::size_t{index - first} * stride); }
};

YORE_API void dispose(Chunk* chunk) noexcept;

struct SealedChunks;

YORE_API void dispose(SealedChunks* sealed) noexcept;

/// A persistent stack whose oldest items can be dropped. Items keep their index. Copying is O(1) and shares every
/// chunk: the original goes on appending to the last one, beyond what the copy reads.
class ChunkedLog {
public:
    /// Items that lie side by side.
    struct Span {
        const Chunk* chunk = nullptr;
        std::uint32_t end = 0;
    };

    YORE_API ChunkedLog(std::size_t stride, std::uint8_t box_at) noexcept;
    YORE_API ChunkedLog(const ChunkedLog& other) noexcept;
    ChunkedLog& operator=(const ChunkedLog&) = delete;
    YORE_API ~ChunkedLog();

    [[nodiscard]] std::uint32_t begin() const { return begin_; }
    [[nodiscard]] std::uint32_t end() const { return tail_first_ + used_; }
    [[nodiscard]] std::uint32_t size() const { return end() - begin_; }
    [[nodiscard]] bool empty() const { return begin_ == end(); }

    /// O(1) near either end, and O(log chunks) between.
    [[nodiscard]] Span span_at(std::uint32_t index) const {
        if (index >= tail_first_) return {tail_.get(), end()};
        if (index < front_.end) return front_;
        return find_sealed([&](const Span& span) { return span.end <= index; });
    }
    const std::byte* operator[](std::uint32_t index) const { return span_at(index).chunk->item(index); }
    /// The oldest item, and the end of those that lie side by side from there; perhaps none. `stride` is as for `push`.
    [[nodiscard, YORE_ALWAYS_INLINE]] std::array<const std::byte*, 2> front_items(std::size_t stride) const {
        const Span span = sealed_ ? front_ : Span{tail_.get(), end()};
        if (begin_ >= span.end) return {};
        const auto at = [&](std::uint32_t index) {
            return span.chunk->items() + ((index - span.chunk->first) * stride);
        };
        return {at(begin_), at(span.end)};
    }
    [[nodiscard, YORE_ALWAYS_INLINE]] const std::byte* back() const {
        return used_ != 0 ? tail_->items() + (std::size_t{used_ - 1} * stride_) : (*this)[end() - 1];
    }

    /// Calls `visit(item, index)` for those from `first` to before `stop`.
    template <std::invocable<const std::byte*, std::uint32_t> Visit>
    void each(std::uint32_t first, std::uint32_t stop, Visit visit) const {
        while (first < stop) {
            const Span span = span_at(first);
            const std::byte* item = span.chunk->item(first);
            for (const auto last = std::min(stop, span.end); first < last; ++first, item += stride_) visit(item, first);
        }
    }

    /// The index of the first item for which `before` is false; it is true of all before that. O(log size).
    template <std::predicate<const std::byte*> Before>
    [[nodiscard]] std::uint32_t partition_point(Before before) const {
        if (empty() || before((*this)[end() - 1])) return end();
        const auto all_before = [&](const Span& span) { return before(span.chunk->item(span.end - 1)); };
        const bool in_tail = !sealed_ || (used_ != 0 && before(tail_->items()));
        const Span span = in_tail ? Span{tail_.get(), end()} : find_sealed(all_before);
        auto low = std::max(begin_, span.chunk->first);
        for (auto high = span.end; low < high;) {
            const auto middle = low + ((high - low) / 2);
            static_cast<void>(before(span.chunk->item(middle)) ? low = middle + 1 : high = middle);
        }
        return low;
    }

    /// How many items can be pushed before the next `reserve`.
    [[nodiscard]] std::uint32_t room() const { return has_room() ? capacity_ - used_ : 0; }
    [[nodiscard]] bool has_room() const { return used_ < capacity_; }
    /// The last item if the next can be pushed beside it; else null. `stride` is as for `push`.
    [[nodiscard, YORE_ALWAYS_INLINE]] const std::byte* before_room(std::size_t stride) const {
        return used_ != 0 && has_room() ? tail_->items() + ((used_ - 1) * stride) : nullptr;
    }
    /// Makes sure that the next `push` cannot fail. `burst` is how many items tend to come at once.
    void reserve(std::uint32_t burst = 1) {
        if (!has_room()) grow([burst] { return burst; });
    }
    /// The same for a log that has no room.
    YORE_API void grow(Callback<std::uint32_t()> burst);
    /// Adds items for the caller to fill, and returns the first. `stride` is this log's, as a constant where known.
    std::byte* push(std::size_t stride, std::uint32_t count = 1) noexcept {
        return tail_->items() + (std::exchange(used_, used_ + count) * stride);
    }

    /// For a log that was made with `no_box`, once it has pushed an item with a box that is counted. Until then,
    /// nothing has to look at the items that are dropped.
    void note_box(std::uint8_t box_at) noexcept { const_cast<Chunk&>(*tail_).box_at = box_at_ = box_at; }

    /// The last item, which the next `pop` then drops without failing. Allocates only for what is shared.
    const std::byte* ready_to_pop() {
        if (used_ == 0) unseal();
        return tail_->items() + (std::size_t{used_ - 1} * stride_);
    }
    YORE_API void pop() noexcept;

    /// Drops the items before `index`, a chunk at a time. Never fails: what it cannot free yet goes with a later call.
    void drop_before(std::uint32_t index) noexcept {
        begin_ = index;
        if (index >= front_.end && sealed_) drop_chunks();
    }
    /// The same, and lets go of their boxes at once, unless a copy shares them.
    YORE_API void release_before(std::uint32_t index) noexcept;
    /// Moves the items to a small chunk, if a prune has left few in large ones. If memory runs out, they stay.
    YORE_API void shrink() noexcept;

private:
    /// The first sealed chunk for which `before` is false, or else the tail.
    [[nodiscard]] YORE_API Span find_sealed(Callback<bool(const Span&)> before) const;
    YORE_API Ref<Chunk> take_chunk(std::uint32_t first, std::uint32_t least, std::uint32_t wanted, bool steady);
    [[nodiscard]] YORE_API std::uint32_t next_capacity(bool steady, std::uint32_t burst) const;
    YORE_API void seal();
    YORE_API void unseal();
    YORE_API void drop_chunks() noexcept;
    YORE_API void stop_appending() noexcept;

    Ref<Chunk> tail_;
    std::uint32_t used_ = 0;
    std::uint32_t capacity_ = 0;  ///< The tail's, if this log is the one that may append to it; else 0.
    std::uint32_t tail_first_ = 0;
    std::uint32_t begin_ = 0;
    std::uint32_t size_after_drop_ = 0;  ///< When chunks were last dropped.
    std::uint8_t stride_;
    std::uint8_t box_at_;
    Span front_;  ///< The first sealed chunk, if there is one.
    Ref<SealedChunks> sealed_;
    Ref<Chunk> spare_;  ///< The last that was dropped, for the next tail. No copy has it.
};

}  // namespace yore::detail
