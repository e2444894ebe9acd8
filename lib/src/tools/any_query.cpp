#include "tools/tool_access.hpp"

#include <yore/tools/any_query.hpp>

namespace yore {

std::vector<Id> AnyQuery::ids(const View& world) const {
    using detail::Role;
    const detail::State& state = detail::Access::state(world);
    std::vector<detail::Source> sources{{&detail::entities_variable(), Role::has}};
    const auto add = [&](const std::vector<AnyVar>& vars, Role role) {
        for (const AnyVar var : vars) sources.push_back({&detail::ToolAccess::variable(state, var), role});
    };
    add(with, Role::has);
    add(without, Role::without);
    add(changed, Role::changed);
    detail::check_query(state, sources);

    const detail::Column* rarest = &state.entities();
    for (const auto [variable, role] : sources) {
        if (role != Role::has) continue;
        const detail::Column* column = state.column(*variable);
        if (column == nullptr) return {};
        if (column->cells.count() < rarest->cells.count()) rarest = column;
    }
    std::vector<Id> found;
    rarest->cells.each_page([&](std::uint32_t first, const detail::Page& page) {
        std::uint64_t rows = page.present;
        for (const auto [variable, role] : sources) {
            const detail::Column* column = state.column(*variable);
            const std::uint64_t present = column != nullptr ? column->cells.page(first).present : 0;
            if (role == Role::changed) {
                rows &= detail::changed_in_page(state, column, first);
            } else {
                rows &= role == Role::has ? present : ~present;
            }
        }
        for (; rows != 0; rows &= rows - 1) found.emplace_back(first + detail::lowest(rows));
    });
    return found;
}

}  // namespace yore
