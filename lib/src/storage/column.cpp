#include <yore/storage/detail/column.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

Record& last_record(Log& log) { return *reinterpret_cast<Record*>(log.records.own_last()); }

/// Moves the last record's value to a new record of another log, which has room for it.
Record& hand_over(Layout layout, Record& from, Log& to) noexcept {
    auto& moved = *::new (to.records.push()) Record{from};
    if (!from.had()) return moved;
    copy_cell(layout, moved.cell(), from.cell());
    if (layout.boxed) *static_cast<const void**>(from.cell()) = nullptr;
    return moved;
}

}  // namespace

Column::Column(const Variable& of) noexcept
    : cells{of.type->layout},
      log{of.type->layout},
      variable{&of},
      name_hash{hash_bytes(of.name, hash_bytes(of.type->tag))} {}

void dispose(Column* column) noexcept { delete column; }

void Column::reindex(std::uint32_t slot) noexcept {
    try {
        index->update(cells, slot);
    } catch (...) {
        index.reset();
    }
}

void Column::write(std::uint32_t slot, const void* cell) {
    with_layout(cells.layout(),
                [&](Layout layout) __attribute__((always_inline)) { write(layout, cells.sole(slot), slot, cell); });
}

void Column::pack_from(std::uint32_t first) {
    thinned = false;
    log.each_record(first, std::min(erased_through, log.records.end()), [&](const Record& record, std::uint32_t) {
        if (record.erases() && cells.page(record.slot())->thin()) cells.pack(record.slot());
    });
}

std::optional<const void*> Column::as_of(std::uint32_t slot, Turn turn) const {
    const auto end = log.records_through(turn);
    const void* cell = cells.find(slot);
    auto link = cells.link(slot);
    // The slot's first record after `turn` holds the answer. One search walks back to it along the slot's links,
    // and the other scans forward to it through the log. Where one is long the other tends to be short.
    for (std::uint32_t scanned = end, steps = 0; link > end; ++steps) {
        const Record* found = &log.record(link - 1);
        if (steps % 2 == 1) {
            const Chunk& chunk = log.records.chunk(scanned);
            for (const auto stop = std::min(link - 1, (scanned | 15U) + 1); scanned < stop; ++scanned) {
                const auto* record = reinterpret_cast<const Record*>(chunk.item(scanned));
                if (record->slot() != slot) continue;
                found = record;
                break;
            }
        }
        cell = found->old();
        link = found->previous;
    }
    if (turn < known_from && !log.holds(link)) return std::nullopt;
    return cell;
}

void Column::rewind(Turn turn, Log* ahead) {
    hashed.forget_after(log.records_through(turn));
    for (; changed_after(turn); log.pop_mark()) {
        const Mark mark = *log.last_mark();
        if (ahead != nullptr && mark.begin != log.records.end()) ahead->stamp(mark.turn, mark.cause);
        while (log.records.end() != mark.begin) {
            Record& record = last_record(log);
            const auto slot = record.slot();
            if (ahead != nullptr) ahead->records.reserve();
            Page& page = cells.own(slot);
            const bool unborn = !record.had() && !log.holds(record.previous);
            page.link(slot) = record.previous;
            const bool full = cells.exchange(cells.layout(), page, slot, record.cell(), record.had());
            record.slot_and_flags = slot | (full ? Record::had_bit : 0);
            if (ahead != nullptr) hand_over(cells.layout(), record, *ahead);
            log.records.pop();
            if (unborn) cells.forget(slot);
            if (index) reindex(slot);
        }
    }
}

void Column::replay(Turn turn, Log& ahead) {
    hashed.forget_after(log.records.end());
    for (; ahead.last_mark() != nullptr && ahead.last_mark()->turn <= turn; ahead.pop_mark()) {
        const Mark mark = *ahead.last_mark();
        if (mark.begin != ahead.records.end()) log.stamp(mark.turn, mark.cause);
        while (ahead.records.end() != mark.begin) {
            Record& waiting = last_record(ahead);
            log.records.reserve();
            Page& page = cells.own(waiting.slot());
            apply(cells.layout(), page, waiting.slot(), hand_over(cells.layout(), waiting, log), waiting.had());
            ahead.records.pop();
        }
    }
}

void Column::edits(std::uint32_t first_mark, Callback<void(const Edit&)> visit) const {
    if (first_mark == log.marks.end()) return;
    const auto from = log.mark(first_mark).begin;
    // A record holds the value it replaced, so a change's own value is in the slot's next record, or in its cell.
    std::vector<const Record*> next(log.records.end() - from);
    log.each_record(from, log.records.end(), [&](const Record& record, std::uint32_t) {
        if (record.previous > from) next[record.previous - 1 - from] = &record;
    });
    for (auto m = first_mark; m < log.marks.end(); ++m) {
        const Mark& mark = log.mark(m);
        log.each_record(mark.begin, log.end_of(m), [&](const Record& record, std::uint32_t i) {
            const Record* later = next[i - from];
            visit({record.slot(), record.old(), later != nullptr ? later->old() : cells.find(record.slot()), &mark, i,
                   later == nullptr});
        });
    }
}

void Column::base_pages(Callback<void(std::uint32_t, std::uint64_t, const std::byte*)> visit) const {
    std::vector<std::pair<std::uint32_t, const void*>> replaced;
    log.each_record(log.records.begin(), log.records.end(), [&](const Record& record, std::uint32_t) {
        if (record.had() && !log.holds(record.previous)) replaced.emplace_back(record.slot(), record.cell());
    });
    std::ranges::sort(replaced, {}, [](const auto& one) { return one.first; });
    auto next = replaced.begin();
    alignas(8) std::array<std::byte, fan * largest_inline> gathered;
    const auto gather = [&](std::uint32_t first, const Page& page) {
        auto unchanged = page.present;
        for (auto left = log.records.empty() ? 0 : unchanged; left != 0; left &= left - 1) {
            if (log.holds(page.link(lowest(left)))) unchanged ^= bit_for(lowest(left));
        }
        if (unchanged == bits_from(0)) return visit(first, unchanged, page.values());
        auto mask = unchanged;
        for (auto one = next; one != replaced.end() && one->first < first + fan; ++one) mask |= bit_for(one->first);
        with_layout(page.layout, [&](Layout layout) {
            std::byte* to = gathered.data();
            for (auto left = layout.size > 0 ? mask : 0; left != 0; left &= left - 1, to += layout.size) {
                const auto slot = lowest(left);
                copy_cell(layout, to,
                          (unchanged & bit_for(slot)) != 0 ? page.find(slot, layout.size) : (next++)->second);
            }
        });
        while (next != replaced.end() && next->first < first + fan) ++next;
        if (mask != 0) visit(first, mask, gathered.data());
    };
    cells.each_page(gather, &Page::used);
}

}  // namespace yore::detail
