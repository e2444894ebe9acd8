#include "world/access.hpp"
#include "world/place_search.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace yore {
namespace detail {
namespace {

template <class Matches>
std::vector<Id> scan(const Column& column, Matches matches) {
    std::vector<Id> found;
    column.cells.each([&](std::uint32_t entity, const void* cell) {
        if (Id{entity} != global && matches(cell)) found.emplace_back(entity);
    });
    return found;
}

}  // namespace
}  // namespace detail

void View::sort(std::vector<Id>& ids) {
    if (!std::ranges::is_sorted(ids)) std::ranges::sort(ids);
}

std::vector<Id> View::ids() const {
    return detail::scan(state().entities(), [](const void*) { return true; });
}

std::optional<Id> View::only(const detail::Variable& variable) const {
    const detail::Column* column = detail::searched(state(), variable);
    const auto found = column != nullptr ? detail::scan(*column, [](const void*) { return true; }) : std::vector<Id>{};
    if (found.size() > 1) {
        throw Error{fmt::format("only one entity may have {}, but {} do, such as {} and {}; use query()",
                                variable.label(), found.size(), found[0].number(), found[1].number())};
    }
    return found.empty() ? std::nullopt : std::optional{found[0]};
}

void View::each_match(const detail::Variable& variable, const void* wanted, detail::Callback<bool(const void*)> matches,
                      detail::Callback<void(Id)> visit) const {
    const detail::Column* column = detail::searched(state(), variable);
    if (column == nullptr) return;
    if (state().columns.has_bodies() && detail::each_covering(state(), *column, wanted, visit)) return;
    const auto consider = [&](std::uint32_t entity, const void* cell) {
        if (Id{entity} != global && matches(cell)) visit(Id{entity});
    };
    const auto look_up = [&](std::uint32_t entity) { consider(entity, column->cells.find(entity)); };
    if (!column->index || !column->index->candidates(wanted, look_up)) column->cells.each(consider);
}

}  // namespace yore
