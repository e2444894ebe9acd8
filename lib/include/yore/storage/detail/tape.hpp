#pragma once

#include <yore/storage/detail/trie.hpp>
#include <yore/types/value.hpp>

#include <cstddef>

namespace yore::detail {

/// 64 items of one size, which follow the header. An item may hold one box, whose pointer is otherwise null.
struct alignas(8) Chunk : Counted {
    static constexpr std::uint8_t no_box = 0xff;

    std::uint8_t stride = 0;
    std::uint8_t box_at = no_box;
    std::uint16_t slab_offset = 0;  ///< See `Pool`.

    [[nodiscard]] std::byte* item(std::uint32_t index, std::size_t size) const {
        return reinterpret_cast<std::byte*>(const_cast<Chunk*>(this) + 1) + (index % fan * size);
    }
    [[nodiscard]] std::byte* item(std::uint32_t index) const { return item(index, stride); }
    [[nodiscard]] const void*& box(std::uint32_t index) const {
        return *reinterpret_cast<const void**>(item(index) + box_at);
    }

    [[nodiscard]] static Chunk* make(std::uint8_t stride, std::uint8_t box_at, const Pool* pool = nullptr);
    /// A chunk that shares the first `count` items.
    [[nodiscard]] Chunk* copy(std::uint32_t count) const;
    static void free(Counted* chunk) noexcept;

    /// These two are for a chunk whose items are cells. The first shares `cell`'s value.
    void assign(Layout layout, std::uint32_t index, const void* cell) const noexcept;
    /// The chunk at that key, which may be written: copied if it is shared, and full of `fill` if there was none.
    static Chunk& own(Trie& trie, std::uint32_t key, Layout layout, const void* fill);
};

/// A persistent stack whose oldest items can be dropped. Items keep their index, and move only as others are dropped.
/// A copy shares every full chunk and takes its own copy of the last.
class Tape {
public:
    Tape(std::size_t stride, std::uint8_t box_at) noexcept;
    Tape(const Tape& other);
    Tape& operator=(const Tape&) = delete;
    ~Tape();

    [[nodiscard]] std::uint32_t begin() const { return begin_; }
    [[nodiscard]] std::uint32_t end() const { return end_; }
    [[nodiscard]] std::uint32_t size() const { return end_ - begin_; }
    [[nodiscard]] bool empty() const { return begin_ == end_; }

    [[nodiscard]] const Chunk& chunk(std::uint32_t index) const {
        return index + fan >= room_ ? *tail_ : *static_cast<const Chunk*>(full_.find(index / fan));
    }
    const std::byte* operator[](std::uint32_t index) const { return chunk(index).item(index, stride_); }

    [[nodiscard]] bool has_room() const { return end_ != room_; }
    /// Makes sure that the next `push` cannot fail.
    void reserve() {
        if (!has_room()) grow();
    }
    /// The new last item, for the caller to fill. `stride` is this tape's, passed as a constant where it is known.
    std::byte* push(std::size_t stride) noexcept { return tail_->item(end_++, stride); }
    std::byte* push() noexcept { return push(stride_); }

    /// Pushes into the room that there is, without going through the tape each time.
    class Batch {
    public:
        Batch(Tape& tape, std::size_t stride) noexcept
            : tape_{tape},
              next_{tape.tail_->item(tape.end_, stride)},
              stride_{stride},
              end_{tape.end_},
              room_{tape.room_} {}
        Batch(const Batch&) = delete;
        Batch& operator=(const Batch&) = delete;
        ~Batch() { tape_.end_ = end_; }

        [[nodiscard]] bool has_room() const { return end_ != room_; }
        [[nodiscard]] std::uint32_t end() const { return end_; }
        std::byte* push() noexcept {
            ++end_;
            return std::exchange(next_, next_ + stride_);
        }

    private:
        Tape& tape_;
        std::byte* next_;
        std::size_t stride_;
        std::uint32_t end_;
        std::uint32_t room_;
    };

    /// The last item, which may be written. Allocates only if its chunk is shared.
    std::byte* own_last() {
        if (end_ + fan == room_) reopen();
        return tail_->item(end_ - 1, stride_);
    }
    /// Drops the item that `own_last` gave.
    void pop() noexcept;

    /// Drops the items before `index`. Their memory goes with the next `free_skipped`.
    void skip_to(std::uint32_t index) noexcept { begin_ = index; }
    void free_skipped();

private:
    void grow();
    void reopen();
    /// Or the few chunks that are left would each keep a slab.
    void leave_pool();

    Chunk* tail_ = nullptr;  ///< Holds the 64 indices before `room_`.
    std::uint32_t end_ = 0;
    std::uint32_t room_ = 0;
    std::uint32_t begin_ = 0;
    std::uint32_t freed_ = 0;  ///< How many chunks have gone from the front.
    std::uint8_t stride_;
    std::uint8_t box_at_;
    Trie full_{Chunk::free};
    Ref<Pool> pool_;
};

}  // namespace yore::detail
