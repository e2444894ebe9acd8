#pragma once

#include <yore/storage/detail/cells.hpp>
#include <yore/storage/detail/tape.hpp>

#include <algorithm>
#include <string_view>

namespace yore::detail {

inline constexpr Turn turn_limit = UINT32_MAX - 1;

/// Why a change was made: shared text, or none.
class Cause {
public:
    Cause() = default;
    explicit Cause(std::string_view text);
    /// Shares the text of a mark.
    explicit Cause(const std::string* shared) noexcept : text_{shared} { retain_box(text_); }
    Cause(const Cause& other) noexcept : Cause{other.text_} {}
    Cause& operator=(const Cause& other) noexcept {
        Cause copy{other};
        std::swap(text_, copy.text_);
        return *this;
    }
    ~Cause() {
        if (text_ != nullptr) release_box(text_);
    }

    [[nodiscard]] const std::string* shared() const { return text_; }

private:
    const std::string* text_ = nullptr;
};

inline std::string_view text_of(const std::string* cause) { return cause != nullptr ? std::string_view{*cause} : ""; }

/// One change. The value that it replaced follows it.
struct Record {
    static constexpr std::uint32_t had_bit = slot_limit;
    static constexpr std::uint32_t erases_bit = slot_limit << 1U;

    std::uint32_t slot_and_flags;
    std::uint32_t previous;  ///< The cell's link before this change.

    [[nodiscard]] std::uint32_t slot() const { return slot_and_flags % slot_limit; }
    [[nodiscard]] bool had() const { return (slot_and_flags & had_bit) != 0; }
    [[nodiscard]] bool erases() const { return (slot_and_flags & erases_bit) != 0; }
    [[nodiscard]] void* cell() const { return const_cast<Record*>(this) + 1; }
    [[nodiscard]] const void* old() const { return had() ? cell() : nullptr; }

    static constexpr std::size_t stride(Layout layout) { return sizeof(Record) + ((layout.size + 3U) & ~3U); }
};

/// The records from `begin` to the next mark share a turn and a cause, so that no record has to hold either.
struct Mark {
    std::uint32_t turn;
    std::uint32_t begin;
    const std::string* cause;
};

/// The changes to one variable, oldest first.
struct Log {
    Tape records;
    Tape marks;

    explicit Log(Layout layout) noexcept;

    [[nodiscard]] const Record& record(std::uint32_t index) const {
        return *reinterpret_cast<const Record*>(records[index]);
    }
    /// Calls `visit(record, index)` for those from `first` to before `end`.
    template <std::invocable<const Record&, std::uint32_t> Visit>
    void each_record(std::uint32_t first, std::uint32_t end, Visit visit) const {
        while (first < end) {
            const Chunk& chunk = records.chunk(first);
            const std::size_t stride = chunk.stride;
            for (const auto stop = std::min(end, (first | (fan - 1)) + 1); first < stop; ++first)
                visit(*reinterpret_cast<const Record*>(chunk.item(first, stride)), first);
        }
    }
    [[nodiscard]] const Mark& mark(std::uint32_t index) const { return *reinterpret_cast<const Mark*>(marks[index]); }
    [[nodiscard]] const Mark* last_mark() const { return marks.empty() ? nullptr : &mark(marks.end() - 1); }
    /// Where that mark's records end.
    [[nodiscard]] std::uint32_t end_of(std::uint32_t index) const {
        return index + 1 < marks.end() ? mark(index + 1).begin : records.end();
    }
    /// Whether a cell's link leads to a record that has not been pruned.
    [[nodiscard]] bool holds(std::uint32_t link) const { return link > records.begin(); }

    /// The index of the first mark, or record, that is later than `turn`. O(log marks).
    [[nodiscard]] std::uint32_t marks_through(Turn turn) const;
    [[nodiscard]] std::uint32_t records_through(Turn turn) const;
    /// O(log marks).
    [[nodiscard]] const Mark& mark_of(std::uint32_t record_index) const;

    /// Gives the records that follow this turn and cause.
    void stamp(Turn turn, const std::string* cause);
    void pop_mark();
};

}  // namespace yore::detail
