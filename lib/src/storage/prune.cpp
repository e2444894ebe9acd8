#include "storage/prune.hpp"

#include <algorithm>

namespace yore::detail {
namespace {

/// A column with the chosen values and changes of `column`, numbered from 0 again.
template <class KeepsBase, class KeepsEdit>
Ref<Column> rebuilt(const Column& column, const Variable& variable, KeepsBase keeps_base, KeepsEdit keeps_edit,
                    Recast convert) {
    Ref<Column> result{new Column{variable}};
    Column& fresh = result.own();
    fresh.known_from = column.known_from;
    column.each_base([&](std::uint32_t slot, const void* cell) {
        if (keeps_base(slot)) fresh.cells.assign(slot, convert(cell, nullptr, nullptr).cell());
    });
    const Mark* stamped = nullptr;
    column.edits(column.log.marks.begin(), [&](const Edit& edit) {
        if (!keeps_edit(edit.index)) return;
        if (std::exchange(stamped, edit.mark) != edit.mark) fresh.log.stamp(edit.mark->turn, edit.mark->cause);
        const auto value =
            edit.after != nullptr ? convert(edit.after, edit.before, fresh.cells.find(edit.slot)) : Value{};
        fresh.write(edit.slot, value.cell());
    });
    fresh.pack_from(0);
    return result;
}

template <class KeepsBase, class KeepsEdit>
Column& thin(Ref<Column>& column, KeepsBase keeps_base, KeepsEdit keeps_edit) {
    auto result = rebuilt(*column, *column->variable, keeps_base, keeps_edit,
                          [&](const void* cell, const void*, const void*) { return Value{column->type(), cell}; });
    result.own().index = column->index;
    column = std::move(result);
    return column.own();
}

/// Drops each cell in the slot's page that has neither a value nor a record left.
void forget_erased(Column& column, std::uint32_t slot) {
    const Page& page = *column.cells.page(slot);
    std::uint64_t gone = 0;
    for (auto left = page.used & ~page.present; left != 0; left &= left - 1)
        gone |= column.log.holds(page.link(lowest(left))) ? 0 : bit_for(lowest(left));
    column.cells.forget(slot, gone);
    column.cells.pack(slot);
}

constexpr auto everything = [](std::uint32_t) { return true; };

}  // namespace

void drop_through(Ref<Column>& column, Turn turn) {
    if (column->log.marks.empty() || column->log.mark(column->log.marks.begin()).turn > turn) return;
    Column& owned = column.own();
    Log& log = owned.log;
    auto marks_end = log.marks.begin();
    while (marks_end < log.marks.end() && log.mark(marks_end).turn <= turn) ++marks_end;
    const auto end = log.end_of(marks_end - 1);
    const auto first = log.records.begin();
    owned.known_from = std::max<Turn>(owned.known_from, log.mark(marks_end - 1).turn);
    // Both tapes move together, and only then is anything freed, which may fail.
    log.records.skip_to(end);
    log.marks.skip_to(marks_end);
    log.each_record(first, std::min(end, owned.erased_through), [&](const Record& record, std::uint32_t index) {
        if (record.erases() && owned.cells.link(record.slot()) == index + 1) forget_erased(owned, record.slot());
    });
    log.records.free_skipped();
    log.marks.free_skipped();
    // Indices have 32 bits, and under a standing Keep they climb for ever.
    if (end > UINT32_MAX / 2 && log.records.end() - end < end / 2) thin(column, everything, everything);
}

void keep_newest(Ref<Column>& column, std::uint32_t count, Callback<bool(std::uint32_t)> survives) {
    const Log& log = column->log;
    const auto first = log.records.begin();
    std::vector<bool> kept(log.records.end() - first);
    std::vector<std::uint32_t> lost_bases;
    std::uint32_t latest_cut = 0;  // The link of the newest record before which something is lost.
    const auto choose = [&](std::uint32_t slot, const Page& page) {
        auto link = page.link(slot);
        if (!log.holds(link)) return;
        auto oldest = link;
        auto left = survives(slot) ? count : 0;
        for (; left > 0 && log.holds(link); --left) {
            kept[link - 1 - first] = true;
            link = log.record((oldest = link) - 1).previous;
        }
        if (left > 0 || !(log.holds(link) || log.record(oldest - 1).had())) return;
        latest_cut = std::max(latest_cut, oldest);
        lost_bases.push_back(slot);
    };
    column->cells.each(choose, &Page::used);
    if (latest_cut == 0) return;
    const Turn cut_turn = log.mark_of(latest_cut - 1).turn;
    Column& fresh = thin(
        column, [&](std::uint32_t slot) { return !std::ranges::binary_search(lost_bases, slot); },
        [&](std::uint32_t index) -> bool { return kept[index - first]; });
    fresh.known_from = std::max(fresh.known_from, cut_turn);
}

void open_gaps(Ref<Column>& column) {
    Column& owned = column.own();
    std::vector<std::uint32_t> unknown;
    owned.cells.each([&](std::uint32_t slot, const Page& page) {
        if (!owned.log.holds(page.link(slot))) unknown.push_back(slot);
    });
    for (const auto slot : unknown) {
        owned.cells.assign(slot, nullptr);
        owned.cells.forget(slot);
    }
    owned.known_from = Column::never;
    owned.index.reset();
    owned.hashed.forget_after(0);
}

Ref<Column> recast(const Column& column, const Variable& variable, Recast convert) {
    return rebuilt(column, variable, everything, everything, convert);
}

}  // namespace yore::detail
