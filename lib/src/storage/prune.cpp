#include "storage/prune.hpp"

#include "storage/entity_map.hpp"

#include <algorithm>

namespace yore::detail {
namespace {

/// A column with the chosen values and changes of `column`, numbered from 0 again.
template <class KeepsFirstValue, class KeepsEdit>
Ref<Column> rebuilt(const Column& column, const Variable& variable, KeepsFirstValue keeps_first_value,
                    KeepsEdit keeps_edit, Recast convert) {
    Ref<Column> result{new Column{variable}};
    Column& fresh = result.own();
    fresh.known_from = column.known_from;
    column.first_values().each([&](std::uint32_t entity, const void* cell) {
        if (keeps_first_value(entity)) fresh.cells.assign(entity, convert(cell, nullptr, nullptr).cell());
    });
    const Mark* stamped = nullptr;
    std::uint32_t position = 0;
    column.edits(column.log.marks.begin(), [&](const Edit& edit) {
        if (!keeps_edit(position++)) return;
        if (std::exchange(stamped, edit.mark) != edit.mark) fresh.log.stamp(*edit.mark);
        const auto value =
            edit.after != nullptr ? convert(edit.after, edit.before, fresh.cells.find(edit.entity)) : Value{};
        fresh.write(edit.entity, value.cell());
    });
    return result;
}

/// The same under its own variable, with the same present.
template <class KeepsFirstValue, class KeepsEdit>
Ref<Column> thinned(const Column& column, KeepsFirstValue keeps_first_value, KeepsEdit keeps_edit) {
    auto result = rebuilt(column, *column.variable, keeps_first_value, keeps_edit,
                          [&](const void* cell, const void*, const void*) { return Value{column.type(), cell}; });
    if (column.index) result.own().index = std::make_unique<ValueIndex>(*column.index);
    return result;
}

constexpr auto everything = [](std::uint32_t) { return true; };

}  // namespace

void drop_through(Column& column, Turn turn) noexcept {
    const ChangeLog& log = column.log;
    const auto end = log.marks_through(turn);
    drop_marks(column, end - log.marks.begin(), log.mark(end - 1).turn, log.begin_of(end));
}

Ref<Column> renumbered(const Column& column) { return thinned(column, everything, everything); }

Ref<Column> keep_newest(const Column& column, std::uint32_t count, Survives survives) {
    const ChangeLog& log = column.log;
    const auto first = log.records.begin();
    std::vector<const Record*> records;
    records.reserve(log.records.size());
    log.each_record(first, log.records.end(), [&](const Record& record, std::uint32_t) { records.push_back(&record); });

    // From the newest back. An entity's number here is 1 more than how many changes it may still keep.
    constexpr std::uint32_t cut = UINT32_MAX;
    EntityMap left{column.cells.count()};
    EntityMap oldest_kept{column.cells.count()};
    std::vector<bool> kept(records.size());
    std::uint32_t latest_cut = 0;  // The link of the newest record before which something is lost.
    for (auto at = log.records.size(); at-- > 0;) {
        const auto entity = records[at]->entity();
        auto& quota = left[entity];
        if (quota == 0) {
            quota = survives(entity, first + at) ? std::min(count, cut - 2) + 1 : 1;
            oldest_kept[entity] = first + at + 1;
        }
        if (quota == cut) continue;
        const bool keeps = kept[at] = quota > 1;
        if (keeps) oldest_kept[entity] = first + at + 1;
        if (keeps && (--quota > 1 || !records[at]->had())) continue;
        latest_cut = std::max(latest_cut, oldest_kept[entity]);
        quota = cut;
    }
    if (latest_cut == 0) return {};
    auto result = thinned(
        column, [&](std::uint32_t entity) { return left[entity] != cut; },
        [&](std::uint32_t position) -> bool { return kept[position]; });
    result.own().known_from = std::max<Turn>(column.known_from, log.mark_of(latest_cut - 1).turn);
    return result;
}

void open_gaps(Column& column) {
    Cells known{column.layout()};
    column.each_first_record(column.log.records.begin(), [&](const Record& record) {
        known.assign(record.entity(), column.cells.find(record.entity()));
    });
    column.cells = known;
    column.known_from = Column::never;
    column.index.reset();
    column.hashed.forget_after(0);
    column.hashed.earlier_at = no_key;
}

Ref<Column> recast(const Column& column, const Variable& variable, Recast convert) {
    return rebuilt(column, variable, everything, everything, convert);
}

}  // namespace yore::detail
