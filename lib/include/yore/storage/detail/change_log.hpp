#pragma once

#include <yore/storage/detail/cause.hpp>
#include <yore/storage/detail/chunked_log.hpp>
#include <yore/types/detail/compiler.hpp>

namespace yore::detail {

inline constexpr Turn turn_limit = UINT32_MAX - 1;

/// When a change was made: its turn, and the place of its cause among that turn's, over all variables.
struct Moment {
    std::uint32_t turn = 0;
    std::uint32_t order = 0;

    /// Before every change of that turn.
    [[nodiscard]] static Moment start_of(Turn turn) { return {static_cast<std::uint32_t>(turn), 0}; }
    friend bool operator==(Moment, Moment) = default;
    friend std::strong_ordering operator<=>(Moment a, Moment b) { return a.number() <=> b.number(); }

private:
    [[nodiscard]] std::uint64_t number() const { return (std::uint64_t{turn} << 32U) | order; }
};

/// One change: the entity, and after it the cell that was replaced. For a large value that may be a packed box.
struct Record {
    static constexpr std::uint32_t had_bit = key_limit;
    static constexpr std::uint32_t erases_bit = key_limit << 1U;

    std::uint32_t entity_and_flags;

    [[nodiscard]] static Record of(std::uint32_t entity, bool had, bool erases) {
        return {entity + (had ? had_bit : 0) + (erases ? erases_bit : 0)};
    }
    [[nodiscard]] std::uint32_t entity() const { return entity_and_flags % key_limit; }
    [[nodiscard]] bool had() const { return (entity_and_flags & had_bit) != 0; }
    [[nodiscard]] bool erases() const { return (entity_and_flags & erases_bit) != 0; }
    [[nodiscard, YORE_ALWAYS_INLINE]] std::byte* cell(Layout layout) const {
        return reinterpret_cast<std::byte*>(const_cast<Record*>(this)) + layout.align;
    }
    [[nodiscard]] const void* old(Layout layout) const { return had() ? cell(layout) : nullptr; }

    [[YORE_ALWAYS_INLINE]] static constexpr std::size_t stride(Layout layout) {
        return layout.align + ((layout.size + 3U) & ~3U);
    }
};

/// The records from `begin` to the next mark share a moment and a cause, so that no record has to hold either.
struct Mark : Moment {
    std::uint32_t begin = 0;
    Id by;
    const std::string* cause = nullptr;
};

/// The changes to one variable, oldest first.
struct ChangeLog {
    ChunkedLog records;
    ChunkedLog marks;

    explicit YORE_API ChangeLog(Layout layout) noexcept;

    [[nodiscard]] const Record& record(std::uint32_t index) const {
        return *reinterpret_cast<const Record*>(records[index]);
    }
    /// Calls `visit(record, index)` for those from `first` to before `end`.
    template <std::invocable<const Record&, std::uint32_t> Visit>
    void each_record(std::uint32_t first, std::uint32_t end, Visit visit) const {
        records.each(first, end, [&](const std::byte* item, std::uint32_t index) {
            visit(*reinterpret_cast<const Record*>(item), index);
        });
    }
    [[nodiscard]] const Mark& mark(std::uint32_t index) const { return *reinterpret_cast<const Mark*>(marks[index]); }
    [[nodiscard]] const Mark* last_mark() const {
        return marks.empty() ? nullptr : reinterpret_cast<const Mark*>(marks.back());
    }
    /// Where that mark's records begin. Past the last mark, where all end.
    [[nodiscard]] std::uint32_t begin_of(std::uint32_t index) const {
        return index < marks.end() ? mark(index).begin : records.end();
    }

    /// The index of the first mark, or record, that is from that moment on. O(log marks), as are the next three.
    [[nodiscard]] YORE_API std::uint32_t marks_before(Moment moment) const;
    [[nodiscard]] std::uint32_t records_before(Moment moment) const { return begin_of(marks_before(moment)); }
    /// The same for the first that is later than `turn`.
    [[nodiscard]] std::uint32_t marks_through(Turn turn) const { return marks_before(Moment::start_of(turn + 1)); }
    [[nodiscard]] std::uint32_t records_through(Turn turn) const { return begin_of(marks_through(turn)); }
    [[nodiscard]] YORE_API const Mark& mark_of(std::uint32_t record_index) const;

    /// Gives the records that follow the moment and the cause of `mark`.
    YORE_API void stamp(const Mark& mark);
    /// The same in a column's log. Searches and saves rely on its marks never going back, so an earlier moment becomes
    /// the last's.
    YORE_API void stamp_in_order(Mark mark);
    /// The same, if the last mark is that one already, or is earlier and has records. False, with nothing done, if it
    /// is not so simple.
    [[nodiscard, YORE_ALWAYS_INLINE]] bool try_stamp(Moment moment, const Cause& cause) noexcept {
        const auto* last = reinterpret_cast<const Mark*>(marks.before_room(sizeof(Mark)));
        if (last == nullptr) return false;
        if (last->begin == records.end() || !(Moment{*last} < moment)) [[unlikely]]
            return Moment{*last} == moment && last->cause == cause.shared() && last->by == cause.by();
        push_mark({moment, records.end(), cause.by(), cause.shared()});
        return true;
    }
    YORE_API void pop_mark();
    /// Makes sure that the next record has room.
    void reserve() {
        if (!records.has_room()) grow();
    }
    /// Adds a record like `record`, in which `value` was replaced.
    YORE_API void append(Layout layout, Record record, const Value& value);

private:
    YORE_API void grow();
    [[YORE_ALWAYS_INLINE]] void push_mark(const Mark& mark) noexcept {
        ::new (marks.push(sizeof(Mark))) Mark{mark};
        if (!is_counted(mark.cause)) [[likely]]
            return;
        retain_box(mark.cause);
        marks.note_box(sizeof(Mark) - sizeof(Mark::cause));
    }
};

}  // namespace yore::detail
