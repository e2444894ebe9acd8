#include "save/payload/owners.hpp"

#include "storage/codec/bytes.hpp"

namespace yore::detail {
namespace {

/// For an entity that is not alive now.
bool held_after_death(const State& state, const Column& column, std::uint32_t slot) {
    if (column.cells.find(slot) != nullptr) return true;
    const Column& lives = state.entities();
    const auto end = lives.cells.link(slot);
    const Turn death = lives.log.holds(end) ? lives.log.mark_of(end - 1).turn : state.horizon;
    const auto since = column.log.records_through(death);
    for (auto link = column.cells.link(slot); link > since; link = column.log.record(link - 1).previous) {
        if (column.log.record(link - 1).had()) return true;
    }
    return false;
}

}  // namespace

void check_owners(const State& state) {
    for (const Column* column : state.all_columns()) {
        if (column->variable->slot < first_user_slot) continue;
        const auto check = [&](std::uint32_t first, const Page& page) {
            const Page* living = state.entities().cells.page(first);
            const auto owners = (living != nullptr ? living->present : 0) | (first == 0 ? bit_for(global.number()) : 0);
            for (auto left = page.used & ~owners; left != 0; left &= left - 1) {
                if (held_after_death(state, *column, first + lowest(left)))
                    malformed(column->variable->label() + " has a value on an entity that is not alive");
            }
        };
        column->cells.each_page(check, &Page::used);
    }
}

}  // namespace yore::detail
