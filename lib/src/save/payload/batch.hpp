#pragma once

// Several values of one variable to bytes and back, as docs/format.md describes.

#include "save/payload/planes.hpp"

#include <yore/storage/detail/column.hpp>

#include <vector>

namespace yore::detail {

/// A longer string is spelled out each time, so that a byte or two cannot stand for much text.
inline constexpr std::size_t longest_repeated_string = 255;

/// Cells that lie side by side. It owns none of their boxes.
struct Batch {
    std::uint32_t count = 0;
    alignas(8) std::array<std::byte, largest_batch * largest_inline> cells;

    [[nodiscard]] std::byte* cell(Layout layout, std::size_t index) { return cells.data() + (index * layout.size); }
    [[nodiscard]] const std::byte* cell(Layout layout, std::size_t index) const {
        return cells.data() + (index * layout.size);
    }
};

/// Writes the batches of one entry. The strings in them must outlive it.
class BatchWriter {
public:
    explicit BatchWriter(Out& out) : out_{out} {}

    /// Throws what `encode` does.
    void write(const Type& type, const Batch& batch);

private:
    struct Spelled {
        const char* text;
        std::uint32_t size;
        std::uint32_t hash;
    };

    void strings(const Batch& batch);
    void make_room(std::size_t count);

    Out& out_;
    std::uint64_t forgotten_ = 0;  ///< How many strings were spelled before those of `spelled_`.
    std::vector<Spelled, BlockAllocator<Spelled>> spelled_;
    /// Positions in `spelled_`, by hash. The newer of two wins, so a repeat may be missed but is never searched for.
    std::vector<std::uint16_t> places_;
};

/// Reads the batches of one entry. Equal strings share a box, so the caller must keep each that it is given.
class BatchReader {
public:
    /// Without `packed`, as in format 1, a batch is always one value after another.
    BatchReader(In& in, bool packed) : in_{in}, packed_{packed} {}

    [[nodiscard]] bool packed() const { return packed_; }

    /// Values for `column` that were saved as `saved`: those that replace the entities from `first` on, or else first
    /// values. They last until the next call. Throws `UnreadableSave`.
    [[nodiscard]] const Batch& read(const Type& saved, const Column& column, std::uint32_t count,
                                    std::optional<std::uint32_t> first = std::nullopt);

private:
    struct Spelled {
        std::string_view text;
        const void* box = nullptr;
    };

    void fill(const Type& saved, const Column& column);
    void one_by_one(In& in, const Type& saved, const Type& type);
    Spelled& string();

    In& in_;
    bool packed_;
    std::vector<Value> boxes_;
    std::vector<Spelled> spelled_;
    Spelled long_string_;
    Batch batch_;
    /// The cell that each value replaces, or null. Only a type that holds a grid needs them.
    std::array<const void*, largest_batch> before_;
};

}  // namespace yore::detail
