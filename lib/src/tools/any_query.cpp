#include "tools/tool_access.hpp"

#include <yore/tools/any_query.hpp>
#include <yore/tools/values.hpp>
#include <yore/types/text.hpp>

namespace yore {
namespace detail {
namespace {

std::uint64_t keep_equal_values(const Page& page, std::uint64_t rows, const Value& wanted) {
    const Type& type = *wanted.type();
    return rows_that_pass(page, rows, type.layout.size,
                          [&](const void* cell) { return equal_values({type, cell}, wanted); });
}

std::vector<ValueTerm> value_terms_in(const AnyQuery& query, const State& state) {
    std::vector<ValueTerm> terms;
    for (const auto& [var, value] : query.is) {
        const Variable& variable = ToolAccess::variable(state, var);
        if (!has_type(value, *variable.type)) refuse_value(quote(variable.name), *variable.type, value);
        terms.emplace_back(variable, ToolAccess::wrap(*variable.type).convert(value), keep_equal_values);
    }
    for (const auto& [var, level] : query.on) {
        if (!var.type().is_location()) throw TypeMismatch{"on() needs a Location, which " + var.label() + " is not"};
        terms.emplace_back(Var<Location>{var.name()}, level);
    }
    return terms;
}

}  // namespace
}  // namespace detail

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
    auto terms = detail::value_terms_in(*this, state);
    for (const auto& term : terms) sources.push_back({term.variable, Role::has});
    detail::check_query(state, sources);

    const detail::Cells* rarest = &state.entities().cells;
    for (const auto [variable, role] : sources) {
        if (role != Role::has) continue;
        const detail::Column* column = state.column(*variable);
        if (column == nullptr) return {};
        if (column->cells.count() < rarest->count()) rarest = &column->cells;
    }
    for (auto& term : terms) {
        term.prepare(state, sources);
        const detail::Cells& candidates = term.candidates(*state.column(*term.variable));
        if (candidates.count() < rarest->count()) rarest = &candidates;
    }
    std::vector<Id> found;
    rarest->each_page([&](std::uint32_t first, const detail::Page& page) {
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
        for (const auto& term : terms) {
            const detail::Column& column = *state.column(*term.variable);
            rows = term.passing(column, term.candidates(column), first, rows);
        }
        for (; rows != 0; rows &= rows - 1) found.emplace_back(first + detail::lowest(rows));
    });
    return found;
}

}  // namespace yore
