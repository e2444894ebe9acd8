#include "world/access.hpp"

#include <yore/world/detail/value_term.hpp>

#include <fmt/format.h>

namespace yore::detail {
namespace {

/// Taking an entity from an index costs about as much as testing this many values.
constexpr std::uint32_t tests_per_lookup = 16;

/// How many values a scan would test at most.
std::uint32_t fewest_rows(const State& state, std::span<const Source> sources) {
    std::uint32_t fewest = no_key;
    for (const auto& [variable, role] : sources) {
        if (role != Role::has && role != Role::value) continue;
        const Column* column = state.column(*variable);
        fewest = std::min(fewest, column != nullptr ? column->cells.count() : 0);
    }
    return fewest;
}

}  // namespace

void ValueTerm::prepare(const State& state, std::span<const Source> sources) {
    if (level_variable_ != nullptr) {
        const void* cell = state.cell(global, *level_variable_);
        if (cell == nullptr)
            throw MissingVar{
                fmt::format("on() takes its level from {}, which yore::global lacks", level_variable_->label())};
        level_ = read_cell<Id>(cell);
    }
    const Column* column = state.column(*variable);
    if (keep_equal_ == nullptr || column == nullptr || !column->index) return;
    Cells entities{layout_of<Tag>};
    const auto add = [&](std::uint32_t entity) { entities.assign(entity, &entity); };
    if (column->index->candidates(wanted_.cell(), add, fewest_rows(state, sources) / tests_per_lookup))
        found_.emplace(Found{entities, column->log.records.begin(), column->log.records.end()});
}

const Cells& ValueTerm::candidates(const Column& column) const {
    static const Cells nobody{layout_of<Tag>};
    if (keep_equal_ == nullptr && column.index) {
        const Cells* members = column.index->on_level(level_);
        return members != nullptr ? *members : nobody;
    }
    // A write under another C++ type numbers the log afresh.
    if (!found_ || found_->log_begin != column.log.records.begin()) return column.cells;
    if (const auto end = column.log.records.end(); end != found_->log_end) {
        column.log.each_record(found_->log_end, end, [&](const Record& record, std::uint32_t) {
            found_->entities.assign(record.entity(), &record);
        });
        found_->log_end = end;
    }
    return found_->entities;
}

std::uint64_t ValueTerm::passing(const Column& column, const Cells& candidates, std::uint32_t first,
                                 std::uint64_t rows) const {
    const Page& page = column.cells.page(first);
    rows &= page.present & candidates.page(first).present;
    if (keep_equal_ != nullptr) return keep_equal_(page, rows, wanted_);
    if (column.index && level_.number() < key_limit - 1) return rows;
    return rows_that_pass(page, rows, sizeof(Location),
                          [&](const void* cell) { return read_cell<Location>(cell).level == level_; });
}

bool WriteWatch::log_names(std::uint32_t first, std::uint32_t limit) const {
    const ChangeLog& log = column->log;
    const auto names = [&](const Record& record) { return record.entity() >= first && record.entity() < limit; };
    // The usual loop writes once to each row.
    if (log.records.end() - log_end == 1) return names(*reinterpret_cast<const Record*>(log.records.back()));
    bool named = false;
    log.each_record(log_end, log.records.end(),
                    [&](const Record& record, std::uint32_t) { named = named || names(record); });
    return named;
}

}  // namespace yore::detail
