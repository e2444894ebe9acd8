// How a column's past is read.

#include "storage/entity_map.hpp"
#include "storage/packed/packed.hpp"

namespace yore::detail {
namespace {

/// So few records are searched sooner than they are indexed.
constexpr std::uint32_t few_records = 32;

/// The entity's first record from `first` to before `end`, or null.
const Record* scan_for(const ChangeLog& log, std::uint32_t entity, std::uint32_t first, std::uint32_t end) {
    while (first < end) {
        const auto [chunk, chunk_end] = log.records.span_at(first);
        for (const auto stop = std::min(end, chunk_end); first < stop; ++first) {
            const auto* record = reinterpret_cast<const Record*>(chunk->item(first));
            if (record->entity() == entity) return record;
        }
    }
    return nullptr;
}

/// One search scans forward to it through the log, and the other walks back to it along the entity's own records.
/// Where one is long the other tends to be short.
const Record* first_record_from(const Column& column, std::uint32_t entity, std::uint32_t first) {
    const ChangeLog& log = column.log;
    auto scanned = std::min(first + few_records, log.records.end());
    const Record* found = scan_for(log, entity, first, scanned);
    if (found != nullptr || scanned == log.records.end()) return found;
    const auto index = column.history.since(log, first);
    auto link = index->newest(entity);
    if (link <= first) return nullptr;
    for (auto earlier = index->previous(link); earlier > first; earlier = index->previous(link = earlier)) {
        const auto from = std::exchange(scanned, std::min(scanned + few_records, earlier));
        found = scan_for(log, entity, from, scanned);
        if (found != nullptr) return found;
    }
    return &log.record(link - 1);
}

}  // namespace

std::uint32_t Column::newest_record(std::uint32_t entity, std::uint32_t first) const {
    std::uint32_t link = 0;
    if (log.records.end() - first > few_records) {
        link = history.since(log, first)->newest(entity);
    } else {
        log.each_record(first, log.records.end(), [&](const Record& record, std::uint32_t at) {
            if (record.entity() == entity) link = at + 1;
        });
    }
    return link > first ? link : 0;
}

Value Column::old_value(const Record& record) const { return stored_value(*variable, record.old(layout())); }

std::optional<Value> Column::as_of(std::uint32_t entity, Turn turn) const {
    const auto first = log.records_through(turn);
    if (turn < known_from) {
        const auto links = history.since(log, log.records.begin());
        auto link = links->newest(entity);
        while (link > first) link = links->previous(link);
        if (link <= log.records.begin()) return std::nullopt;
    }
    const Record* next = first_record_from(*this, entity, first);
    return next != nullptr ? old_value(*next) : Value{type(), cells.find(entity)};
}

void Column::each_first_record(std::uint32_t first, Callback<void(const Record&)> visit) const {
    if (log.records.end() - first <= few_records / 4) {
        return log.each_record(first, log.records.end(), [&](const Record& record, std::uint32_t at) {
            if (scan_for(log, record.entity(), first, at) == nullptr) visit(record);
        });
    }
    EntityMap seen{std::min(log.records.end() - first, cells.count())};
    log.each_record(first, log.records.end(), [&](const Record& record, std::uint32_t) {
        if (seen[record.entity()]++ == 0) visit(record);
    });
}

void Column::stored_edits(std::uint32_t first_mark, Callback<void(const Edit&)> visit) const {
    if (first_mark == log.marks.end()) return;
    const auto first = log.begin_of(first_mark);
    // A record holds the value that it replaced, so a change's own is in the entity's next record, or in its cell.
    std::vector<const Record*> next(log.records.end() - first);
    EntityMap newest{std::min(log.records.end() - first, cells.count())};
    log.each_record(first, log.records.end(), [&](const Record& record, std::uint32_t at) {
        if (const auto link = std::exchange(newest[record.entity()], at + 1)) next[link - 1 - first] = &record;
    });
    ChunkedLog::Span marks = log.marks.span_at(first_mark);
    const auto mark_at = [&](std::uint32_t at) -> const Mark* {
        if (at == log.marks.end()) return nullptr;
        if (at == marks.end) marks = log.marks.span_at(at);
        return reinterpret_cast<const Mark*>(marks.chunk->item(at));
    };
    const Mark* mark = nullptr;
    const Mark* next_mark = mark_at(first_mark);
    log.each_record(first, log.records.end(), [&](const Record& record, std::uint32_t at) {
        while (next_mark != nullptr && next_mark->begin == at) mark = std::exchange(next_mark, mark_at(++first_mark));
        const Record* later = next[at - first];
        const void* after = later != nullptr ? later->old(layout()) : cells.find(record.entity());
        visit({record.entity(), record.old(layout()), after, mark, later == nullptr});
    });
}

void Column::edits(std::uint32_t first_mark, Callback<void(const Edit&)> visit) const {
    if (!variable->packs) return stored_edits(first_mark, visit);
    RecentlyUnpacked recent{type()};
    stored_edits(first_mark, [&](Edit edit) {
        const Value before = recent.value_of(edit.before);
        const Value after = recent.value_of(edit.after);
        edit.before = before.cell();
        edit.after = after.cell();
        visit(edit);
    });
}

Cells Column::first_values() const {
    std::vector<const Record*> records;
    std::uint32_t unchanged = cells.count();
    each_first_record(log.records.begin(), [&](const Record& record) {
        records.push_back(&record);
        unchanged -= cells.page(record.entity()).has(record.entity()) ? 1 : 0;
    });
    Cells first = unchanged != 0 ? cells : Cells{layout()};
    for (const Record* record : records) {
        if (unchanged != 0 || record->had()) first.assign(record->entity(), old_value(*record).cell());
    }
    return first;
}

}  // namespace yore::detail
