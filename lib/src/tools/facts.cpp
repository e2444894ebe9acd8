#include "save/loading/timeline_state.hpp"
#include "tools/tool_access.hpp"

#include <yore/tools/facts.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace yore {

WorldFacts facts_of(const View& world) {
    const World snapshot = detail::Access::snapshot(world);
    const detail::State& state = detail::Access::state(snapshot);
    WorldFacts facts{Id{state.next_id}, detail::earliest_whole(snapshot), state.horizon, {}};
    if (const detail::Column* streams = state.streams()) {
        streams->cells.each([&](std::uint32_t, const void* cell) {
            const auto [name_hash, draws] = detail::read_cell<detail::Stream>(cell);
            facts.draws.emplace(name_hash, draws);
        });
    }
    return facts;
}

VarFacts facts_of(const View& world, AnyVar var) {
    const detail::Column* column = detail::ToolAccess::column(detail::Access::state(world), var);
    if (column == nullptr) return {};
    return {column->cells.count(), column->log.records.size(),
            column->has_gaps() ? std::nullopt : std::optional{column->known_from}};
}

std::string describe(const Keep& keep) {
    const auto words = [](Keep::Rule rule) -> std::string {
        if (rule.mode == Keep::Mode::all) return "all";
        if (rule.count == 0) return "the present";
        return fmt::format("the last {} {}{}", rule.count, rule.mode == Keep::Mode::turns ? "turn" : "change",
                           rule.count == 1 ? "" : "s");
    };
    std::set<std::string> exceptions;
    for (const auto& [variable, rule] : keep.exceptions()) exceptions.insert(variable->label() + ": " + words(rule));
    return fmt::format("{}{}{}", words(keep.rule()), exceptions.empty() ? "" : ", except ",
                       fmt::join(exceptions, ", "));
}

}  // namespace yore
