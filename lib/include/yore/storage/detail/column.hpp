#pragma once

#include <yore/storage/detail/history_index.hpp>
#include <yore/storage/detail/value_index.hpp>
#include <yore/types/detail/block_cache.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/types/var.hpp>

#include <memory>
#include <optional>

namespace yore::detail {

/// A change as it was made. Both cells are null where there was no value.
struct Edit {
    std::uint32_t entity;
    const void* before;
    const void* after;
    const Mark* mark;
    bool last;  ///< No later change touches this entity.
};

/// The sum of a column's value hashes, as it was at some length of the log. Readers of a shared column all
/// write the same `now`, and only an owner moves it to `earlier`, so neither needs a lock.
struct HashCache {
    mutable std::atomic<std::uint32_t> now_at{no_key};
    std::uint32_t earlier_at = no_key;
    mutable std::atomic<std::uint64_t> now{0};
    std::uint64_t earlier = 0;

    HashCache() = default;
    HashCache(const HashCache& other) noexcept { take(other); }
    HashCache& operator=(const HashCache&) = delete;
    ~HashCache() = default;

    void take(const HashCache& from) noexcept {
        const auto at = from.now_at.load(std::memory_order_acquire);
        earlier = at != no_key ? from.now.load(std::memory_order_relaxed) : from.earlier;
        earlier_at = at != no_key ? at : from.earlier_at;
        now_at.store(no_key, std::memory_order_relaxed);
    }
    /// For an owner that is about to add changes.
    void age() noexcept {
        if (now_at.load(std::memory_order_relaxed) != no_key) take(*this);
    }
    /// For an owner that is about to alter the changes from that index on.
    void forget_after(std::uint32_t index) noexcept {
        age();
        if (earlier_at > index) earlier_at = no_key;
    }
};

/// A large value that a step packed as it replaced it, and the box that took its place in the log.
struct PackedOriginal {
    Value packed;
    Value original;
};

/// One variable of every entity: the present in `cells`, and the way back from it in `log`.
struct Column : Counted, BlockCached {
    /// The `known_from` of a column that was rewound into a pruned stretch, so that even its present has gaps.
    static constexpr Turn never = turn_limit + 1;

    explicit YORE_API Column(const Variable& of) noexcept;
    YORE_API Column(const Column& other);
    Column& operator=(const Column&) = delete;
    YORE_API ~Column();

    const Variable* variable;
    Cells cells;
    /// Dropped if it cannot be kept right, as when memory runs out; readers then scan.
    std::unique_ptr<ValueIndex> index;
    ChangeLog log;
    /// Before this turn, an entity is known only from its first record on.
    Turn known_from = 0;
    HashCache hashed;
    LazyHistoryIndex history;
    std::uint32_t kept = 0;           ///< How many records the last `keep_newest` left.
    std::uint32_t split_at = no_key;  ///< For events, the first record that holds only a part of the turn's list.
    /// The same column under another C++ type of this name and tag, made when a read first asks for that; see `bind`.
    mutable std::atomic<Column*> binding{nullptr};
    bool lost_in_binding = false;  ///< This is such a column, and its type had no place for something.

    /// What only a few columns need.
    struct Extras : Counted {
        Cells pack_bases{layout_of<std::string>};      ///< By entity, what its next large value is packed against.
        Cells pruned_turns{layout_of<std::uint32_t>};  ///< By entity, the turn of a transient value's pruned change.
    };
    Ref<Extras> extras;
    YORE_API Extras& own_extras();

    [[nodiscard]] const Type& type() const { return *variable->type; }
    [[nodiscard]] const Layout& layout() const { return cells.layout(); }
    [[nodiscard]] bool is_bound() const { return binding.load(std::memory_order_relaxed) != nullptr; }
    [[nodiscard]] bool has_gaps() const { return known_from == never; }
    [[nodiscard]] bool empty() const { return cells.count() == 0 && log.records.empty() && known_from == 0; }
    [[nodiscard]] bool changed_after(Turn turn) const {
        const Mark* last = log.last_mark();
        return last != nullptr && last->turn > turn;
    }

    /// `Cells::page_if_exclusive`, for a draft that has the column open and has not checked that it is still unbound.
    [[nodiscard, YORE_ALWAYS_INLINE]] Page& page_to_write(std::uint32_t entity) {
        if (!cells.window().is_writable(entity) && is_bound()) [[unlikely]]
            return const_cast<Page&>(empty_page.page);
        return cells.page_if_exclusive(entity);
    }

    /// Shares `cell`'s value, or erases if it is null, under the log's last stamp. All or nothing.
    /// It packs the value that it replaces, and trims the page; a draft does both in its own time.
    YORE_API void write(std::uint32_t entity, const void* cell);
    /// Only the write, into a page that may be written and has room, with room in the log. `cell` is not in that page.
    /// `had` is `page.has(entity)`, as a constant if known.
    [[YORE_ALWAYS_INLINE]] Record& write_in(Layout layout, Page& page, std::uint32_t entity, bool had,
                                            const void* cell) noexcept {
        auto& record =
            *::new (log.records.push(Record::stride(layout))) Record{Record::of(entity, had, cell == nullptr)};
        if (layout.boxed && !had) ::new (record.cell(layout)) const void*(nullptr);
        cells.exchange(layout, page, entity, had, cell, record.cell(layout));
        if (index) reindex(entity, had ? record.cell(layout) : nullptr, cell);
        return record;
    }
    /// Erases every value under the log's last stamp, a page at a time, and calls `emptied` with each page's first key.
    YORE_API void erase_all(Callback<void(std::uint32_t)> emptied);

    /// Brings the index up to date with one entity, given its cells.
    YORE_API void reindex(std::uint32_t entity, const void* before, const void* after) noexcept;

    /// Takes back every change after `turn`, onto `redo` if given. For a step that failed, `originals` are the values
    /// that it packed; it then allocates only for what is shared.
    YORE_API void rewind(Turn turn, ChangeLog* redo = nullptr, const std::vector<PackedOriginal>* originals = nullptr);
    /// Makes again those changes on `redo` that are no later than `turn`.
    YORE_API void replay(Turn turn, ChangeLog& redo);

    /// One past the index of the entity's newest record, if that is from `first` on; else 0.
    [[nodiscard]] YORE_API std::uint32_t newest_record(std::uint32_t entity, std::uint32_t first) const;
    /// The value that a record replaced.
    [[nodiscard]] YORE_API Value old_value(const Record& record) const;
    /// The entity's value at the end of `turn`, which is empty if it had none; nothing if that is no longer known.
    /// Costs the lesser of this entity's changes since then and the others' changes before its next one.
    [[nodiscard]] YORE_API std::optional<Value> as_of(std::uint32_t entity, Turn turn) const;

    /// Visits each entity's first record from that index on.
    YORE_API void each_first_record(std::uint32_t first, Callback<void(const Record&)> visit) const;
    /// Visits the changes from the mark with that index on, oldest first. The cells last for one visit.
    YORE_API void edits(std::uint32_t first_mark, Callback<void(const Edit&)> visit) const;
    /// The same with the cells as the log holds them, which last as long as it does, and may be packed.
    YORE_API void stored_edits(std::uint32_t first_mark, Callback<void(const Edit&)> visit) const;
    /// What the column held before its oldest record.
    [[nodiscard]] YORE_API Cells first_values() const;
};

YORE_API void dispose(Column* column) noexcept;
YORE_API void dispose(Column::Extras* extras) noexcept;

}  // namespace yore::detail
