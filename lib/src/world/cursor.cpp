#include <yore/world/detail/cursor.hpp>

#include <fmt/format.h>

namespace yore::detail {

void prefetch_surroundings(const OpenColumns& open, std::span<const Source> sources, std::uint32_t first,
                           std::uint64_t rows) noexcept {
    for (const auto& [variable, role] : sources) {
        if (role != Role::has || !open.has(*variable, variable->column_key)) continue;
        const Column& column = open[variable->column_key];
        if (!column.index || column.cells.count() < Cells::large || column.log.records.empty()) continue;
        const auto moved_last = column.log.record(column.log.records.end() - 1).entity();
        if (first - moved_last <= PageGroup::keys) column.index->prefetch_around(column.cells.page(first), rows);
    }
}

void check_query(const State& state, std::span<const Source> sources) {
    for (const auto& [variable, role] : sources) {
        const Column* column = state.column(*variable);
        if (column == nullptr) {
            state.check_absence(global, *variable);
        } else if (column->has_gaps()) {
            state.entities().cells.each([&](std::uint32_t entity, const void*) {
                if (column->cells.find(entity) == nullptr) state.check_absence(Id{entity}, *column->variable);
            });
        } else if (role == Role::changed && column->known_from >= state.turn &&
                   column->log.records_through(state.turn - 1) == column->log.records.end() && state.turn > 0) {
            throw Pruned{fmt::format("the changes to {} in turn {} were pruned; keep at least one turn",
                                     variable->label(), state.turn)};
        }
    }
}

const Column* searched(const State& state, const Variable& variable) {
    const Source source{&variable, Role::has};
    const Column* column = state.column(variable);
    if (column == nullptr || column->has_gaps()) check_query(state, {&source, 1});
    return column;
}

std::uint64_t changed_in_page(const State& state, const Column* column, std::uint32_t first) {
    if (column == nullptr || !column->changed_after(state.turn - 1)) return 0;
    const auto since = column->log.records_through(state.turn - 1);
    return column->history.since(column->log, since)->changed_in_page(first, since);
}

}  // namespace yore::detail
