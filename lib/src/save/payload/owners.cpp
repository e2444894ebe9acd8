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

}  // namespace

void check_owners(const State& state) {
    EntityMap turn_after_death{0};
    each_dated_record(state.entities().log, [&](const Record& record, std::uint32_t turn) {
        if (record.erases()) turn_after_death[record.entity()] = turn + 1;
    });
    for (const Column* column : state.all_columns()) {
        if (column->variable->column_key < first_user_key) continue;
        const auto refuse = [&] {
            malformed(column->variable->label() + " has a value on an entity that is not alive");
        };
        column->cells.each_page([&](std::uint32_t first, const Page& page) {
            const auto owners = state.entities().cells.page(first).present | (first == 0 ? bit_for(0) : 0);
            if ((page.present & ~owners) != 0) refuse();
        });
        each_dated_record(column->log, [&](const Record& record, std::uint32_t turn) {
            if (!record.had() || state.alive(Id{record.entity()})) return;
            const Turn after_death = turn_after_death[record.entity()];
            if (turn >= (after_death != 0 ? after_death : state.horizon + 1)) refuse();
        });
    }
}

}  // namespace yore::detail
