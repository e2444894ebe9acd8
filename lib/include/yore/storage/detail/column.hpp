#pragma once

#include <yore/storage/detail/index.hpp>
#include <yore/storage/detail/log.hpp>
#include <yore/types/var.hpp>

#include <optional>
#include <vector>

namespace yore::detail {

/// A change as it was made. Both cells are null where there was no value.
struct Edit {
    std::uint32_t slot;
    const void* before;
    const void* after;
    const Mark* mark;
    std::uint32_t index;
    bool last;  ///< No later change touches this slot.
};

/// The sum of a column's value hashes, as it was at some length of the log. Readers of a shared column all
/// write the same `now`, and only an owner moves it to `earlier`, so neither needs a lock.
struct HashCache {
    mutable std::atomic<std::uint32_t> now_at{no_key};
    mutable std::atomic<std::uint64_t> now{0};
    std::uint32_t earlier_at = no_key;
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
    /// For an owner that is about to alter the changes from that index on.
    void forget_after(std::uint32_t index) noexcept {
        take(*this);
        if (earlier_at > index) earlier_at = no_key;
    }
};

/// One variable of every entity: the present in `cells`, and the way back from it in `log`.
struct Column : Counted {
    /// The `known_from` of a column that was rewound into a pruned stretch, so that even its present has gaps.
    static constexpr Turn never = turn_limit + 1;

    explicit Column(const Variable& of) noexcept;

    Cells cells;
    /// Which run of writes last stamped the log; see `State::token`.
    std::uint64_t token = 0;
    Log log;
    /// Before this turn, a slot is known only from its first record on.
    Turn known_from = 0;
    const Variable* variable;
    std::uint64_t name_hash;  ///< Of the variable's name and its type's tag.
    /// Dropped if it cannot be kept right, as when memory runs out; readers then scan.
    std::optional<Index> index;
    HashCache hashed;
    std::uint32_t kept = 0;            ///< How many records the last `newest` left.
    std::uint32_t erased_through = 0;  ///< No record from this index on is an erasure.
    bool thinned = false;              ///< There is work for `pack_from`.

    [[nodiscard]] const Type& type() const { return *variable->type; }
    [[nodiscard]] bool has_gaps() const { return known_from == never; }
    [[nodiscard]] bool empty() const { return cells.count() == 0 && log.records.empty() && known_from == 0; }
    [[nodiscard]] bool changed_after(Turn turn) const {
        const Mark* last = log.last_mark();
        return last != nullptr && last->turn > turn;
    }

    /// Shares `cell`'s value, or erases if it is null, under the log's last stamp. All or nothing.
    void write(std::uint32_t slot, const void* cell);
    /// The same, for a caller that has the column's layout as a constant, and what `cells.sole(slot)` gives.
    [[gnu::always_inline]] void write(Layout layout, Page* sole, std::uint32_t slot, const void* cell) {
        // `cell` may lie in a page or a chunk that is about to be replaced.
        alignas(8) std::array<std::byte, largest_inline> value;
        if (cell != nullptr) copy_cell(layout, value.data(), cell);
        log.records.reserve();
        Page& page = cells.own(slot, sole);
        auto& record = *::new (log.records.push(Record::stride(layout))) Record;
        if (cell != nullptr) {
            copy_cell(layout, record.cell(), value.data());
            if (layout.boxed) retain_box(value_in(layout, value.data()));
        }
        apply(layout, page, slot, record, cell != nullptr);
    }

    /// Brings the index up to date with one slot.
    void reindex(std::uint32_t slot) noexcept;

    /// Packs the pages that the changes from that index on have thinned. It waits for the end of a step,
    /// because taking the step back must find every place still there.
    void pack_from(std::uint32_t first);

    /// Replaces each value but that of slot 0 with `change(value)`, a page at a time. For inline values and no index.
    template <class Cell, class Change>
    void overwrite_all(Change change) {
        const Trie& pages = cells.pages();
        for (auto key = pages.next(0, &Branch::live); key != no_key;
             key = pages.next((key | (fan - 1)) + 1, &Branch::live)) {
            const Branch* twig = pages.twig(key);
            bool path_is_own = false;
            for (auto live = twig->live; live != 0; live &= live - 1) {
                const auto page_at = [&](std::uint64_t mask) {
                    return static_cast<const Page*>(twig->children[lowest(mask)]);
                };
                if (const auto later = live & (live - 1); later != 0) page_at(later)->fetch(10);
                const auto first = ((key & ~(fan - 1)) + lowest(live)) * fan;
                const auto slots = page_at(live)->present & bits_from(first == 0 ? 1 : 0);
                if (slots == 0) continue;
                if (!std::exchange(path_is_own, true) || !page_at(live)->unique()) {
                    cells.own(first + lowest(slots));
                    twig = pages.twig(key);
                }
                overwrite_page<Cell>(*page_at(live), first, slots, change);
            }
        }
    }

    /// The cell of `slot` at the end of `turn`: null if it had no value, nothing if that is no longer known.
    /// Costs the lesser of this slot's changes since then and the other slots' changes before its next one.
    [[nodiscard]] std::optional<const void*> as_of(std::uint32_t slot, Turn turn) const;

    /// Takes back every change after `turn`, onto `ahead` if given. Allocates only for `ahead` and for what is shared.
    void rewind(Turn turn, Log* ahead = nullptr);
    /// Makes again those changes on `ahead` that are no later than `turn`.
    void replay(Turn turn, Log& ahead);

    /// Visits the changes from the mark with that index on, oldest first.
    void edits(std::uint32_t first_mark, Callback<void(const Edit&)> visit) const;
    /// Visits in order what the column held before its oldest record: a page's first slot, the mask of those that had
    /// a value, and their cells side by side, which last for that call.
    void base_pages(Callback<void(std::uint32_t, std::uint64_t, const std::byte*)> visit) const;
    /// The same, a slot at a time.
    template <std::invocable<std::uint32_t, const void*> Visit>
    void each_base(Visit visit) const {
        base_pages([&](std::uint32_t first, std::uint64_t mask, const std::byte* cell) {
            for (; mask != 0; mask &= mask - 1, cell += cells.layout().size) visit(first + lowest(mask), cell);
        });
    }

private:
    template <class Cell, class Change>
    [[gnu::always_inline]] void overwrite_page(const Page& page, std::uint32_t first, std::uint64_t slots,
                                               Change& change) {
        auto* const values = reinterpret_cast<Cell*>(page.values());
        auto* const links = reinterpret_cast<std::uint32_t*>(values + page.capacity);
        const bool wide = page.wide;
        while (slots != 0) {
            log.records.reserve();
            // The tape's end stays in a register, and goes back even if `change` throws.
            Tape::Batch batch{log.records, Record::stride(layout_of<Cell>)};
            for (; slots != 0 && batch.has_room(); slots &= slots - 1) {
                const auto bit = lowest(slots);
                const auto place = page.places[bit];
                const Cell value = change(values[place]);
                const auto previous = std::exchange(links[wide ? bit : place], batch.end() + 1);
                auto* record = ::new (batch.push()) Record{(first + bit) | Record::had_bit, previous};
                ::new (record->cell()) Cell(values[place]);
                ::new (values + place) Cell(value);
            }
        }
    }

    [[gnu::always_inline]] void apply(Layout layout, Page& page, std::uint32_t slot, Record& record,
                                      bool full) noexcept {
        const auto end = log.records.end();
        record.previous = std::exchange(page.link(slot, layout.size), end);
        const bool had = cells.exchange(layout, page, slot, record.cell(), full);
        record.slot_and_flags = slot | (had ? Record::had_bit : 0) | (full ? 0 : Record::erases_bit);
        if (!full) erased_through = end;
        if (index) reindex(slot);
    }
};

void dispose(Column* column) noexcept;

}  // namespace yore::detail
