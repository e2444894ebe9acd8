#include <yore/world/detail/cursor.hpp>

#include <fmt/format.h>

namespace yore::detail {

void check_query(const State& state, std::span<const Source> sources) {
    for (const auto& [variable, role] : sources) {
        const Column* column = state.column(variable->slot);
        if (column == nullptr) {
            state.check_absence(global, *variable);
        } else if (column->has_gaps()) {
            state.entities().cells.each([&](std::uint32_t slot, const Page&) {
                if (column->cells.find(slot) == nullptr) state.check_absence(Id{slot}, *column->variable);
            });
        } else if (role == Role::changed && column->known_from >= state.turn &&
                   column->log.records_through(state.turn - 1) == column->log.records.end() && state.turn > 0) {
            throw Pruned{fmt::format("the changes to {} in turn {} were pruned; keep at least one turn",
                                     variable->label(), state.turn)};
        }
    }
}

std::uint32_t first_shared_page(const State& state, std::span<const Source> sources, std::uint32_t key) {
    // Each column in turn skips ahead to where it has anything, until none has to.
    for (std::size_t agreed = 0, i = 0; agreed < sources.size() && key != no_key;
         i = i + 1 == sources.size() ? 0 : i + 1) {
        auto found = key;
        if (sources[i].role == Role::has) {
            const Column* column = state.column(sources[i].variable->slot);
            found = column != nullptr ? column->cells.pages().next(key, &Branch::live) : no_key;
        }
        agreed = found / fan == key / fan ? agreed + 1 : 1;
        key = found;
    }
    return key;
}

}  // namespace yore::detail
