#pragma once

// A log holds the value that each change replaced. Whole, a list that gains an item a turn would take quadratic
// memory. So a large value goes into the log packed: as its saved bytes, told as a difference from the value before.

#include <yore/storage/detail/column.hpp>

namespace yore::detail {

/// From this many saved bytes on, a value is told as a difference, in memory and in a save.
inline constexpr std::size_t large_value = 256;

/// A share of any box, which serves as a boxed cell.
class Box {
public:
    Box() = default;
    explicit Box(const void* value) noexcept : value_{value} { retain_box(value_); }
    Box(const Box& other) noexcept : Box{other.value_} {}
    Box& operator=(Box other) noexcept {
        std::swap(value_, other.value_);
        return *this;
    }
    ~Box() { release_box(value_); }

    [[nodiscard]] const void* get() const { return value_; }
    [[nodiscard]] const void* cell() const { return static_cast<const void*>(&value_); }

private:
    const void* value_ = nullptr;
};

/// It needs only older values, so it stays good however the log is rewound, pruned or shared.
struct Packed {
    Box base;  ///< The value before. A chain starts with none, or with a grid in the type from a whole value.
    std::string bytes;
    /// Whether `bytes` is a patch of the base's, which gives this value as an edit of the chain's start. Otherwise it
    /// is this value as an edit of the base, which needs a grid in the type. All of a chain is alike in this.
    bool is_patch = true;
};

/// The packed box in a cell of that variable, or null if the cell is null or holds the value itself.
[[nodiscard]] const Packed* packed_in(const void* cell);
[[nodiscard]] inline bool is_packed(const Variable& variable, const void* cell) {
    return variable.packs && packed_in(cell) != nullptr;
}

/// The packed values of one entity's variable that has no grid. The chain starts afresh once it takes as much memory
/// as the value, so each value costs its change and unpacks in time that follows its size.
struct PatchChain {
    std::string bytes;  ///< Of the newest value.
    Box newest;
    std::size_t cost = 0;

    /// After `bytes` has been changed by `patch`, makes that the newest.
    void extend(std::string_view patch);
};

/// Unpacks values, and is quick where each is based on the one before.
class RecentlyUnpacked {
public:
    explicit RecentlyUnpacked(const Type& type) : type_{type} {}

    /// The value in a boxed cell, which may be null, packed or neither. Its log must outlive this.
    [[nodiscard]] Value value_of(const void* cell);

private:
    const Type& type_;
    const Packed* packed_ = nullptr;
    std::string bytes_;
    Value anchor_;  ///< The start of the chain.
    Value value_;
};

/// The value in a cell of that variable's log, which may be null, packed or neither.
[[nodiscard]] inline Value stored_value(const Variable& variable, const void* cell) {
    return variable.packs ? RecentlyUnpacked{*variable.type}.value_of(cell) : Value{*variable.type, cell};
}

/// The saved bytes of a packed value that has no grid.
[[nodiscard]] std::string bytes_of(const Packed& packed);

/// Whether the boxed value that a record replaced is worth a call of `pack`. A short string is the usual one that is
/// not.
[[nodiscard, YORE_ALWAYS_INLINE]] inline bool may_pack(const Column& column, const Record& record) {
    if (!column.variable->packs) return false;
    const void* box = value_in(column.layout(), record.cell(column.layout()));
    return column.extras || head_of(box).type->kind != Kind::string ||
           static_cast<const std::string*>(box)->size() >= large_value;
}

/// Packs the value in the column's newest record if it is large. First it tells `keep`, with no packed box if the
/// value stays whole to start a chain. If anything throws, the value stays whole.
void pack(Column& column, Record& record, Callback<void(const PackedOriginal&)> keep) noexcept;

}  // namespace yore::detail
