#include "save/payload/owners.hpp"

#include "storage/codec/bytes.hpp"
#include "storage/entity_map.hpp"

namespace yore::detail {
namespace {

/// Calls `visit(record, turn)` for each.
template <class Visit>
void each_dated_record(const ChangeLog& log, Visit visit) {
    log.marks.each(log.marks.begin(), log.marks.end(), [&](const std::byte* item, std::uint32_t index) {
        const auto& own = *reinterpret_cast<const Mark*>(item);
        log.each_record(own.begin, log.begin_of(index + 1),
                        [&](const Record& record, std::uint32_t) { visit(record, own.turn); });
    });
}

[[noreturn]] void refuse_owner(const Column& column) {
    malformed(column.variable->label() + " has a value on an entity that is not alive");
}

}  // namespace

void check_owners(const State& state) {
    EntityMap turn_after_death{0};
    each_dated_record(state.entities().log, [&](const Record& record, std::uint32_t turn) {
        if (record.erases()) turn_after_death[record.entity()] = turn + 1;
    });
    for (const Column* column : state.all_columns()) {
        if (column->variable->column_key < first_user_key) continue;
        column->cells.each_page([&](std::uint32_t first, const Page& page) {
            const auto owners = state.entities().cells.page(first).present | (first == 0 ? bit_for(0) : 0);
            if ((page.present & ~owners) != 0) refuse_owner(*column);
        });
        each_dated_record(column->log, [&](const Record& record, std::uint32_t turn) {
            if (!record.had() || state.alive(Id{record.entity()})) return;
            const Turn after_death = turn_after_death[record.entity()];
            if (turn >= (after_death != 0 ? after_death : state.horizon + 1)) refuse_owner(*column);
        });
    }
}

void check_owners_from(const State& state, Turn from) {
    const auto columns = state.all_columns();
    for (const Column* changed : state.changed_after(from - 1)) {
        if (changed == state.streams()) continue;
        changed->stored_edits(changed->log.marks_through(from - 1), [&](const Edit& edit) {
            if (Id{edit.entity} == global || state.alive(Id{edit.entity})) return;
            if (changed->cells.find(edit.entity) != nullptr) refuse_owner(*changed);
            if (changed != &state.entities()) return;
            for (const Column* column : columns) {
                if (column != state.streams() && column->cells.find(edit.entity) != nullptr) refuse_owner(*column);
            }
        });
    }
}

}  // namespace yore::detail
