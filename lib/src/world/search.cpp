#include "world/access.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>

namespace yore {
namespace detail {
namespace {

/// The variable's column, if it has one and nothing in it is unknown.
const Column* searched(const State& state, const Variable& variable) {
    const Source source{&variable, Role::has};
    const Column* column = state.column(variable);
    if (column == nullptr || column->has_gaps()) check_query(state, {&source, 1});
    return column;
}

template <class Matches>
std::vector<Id> scan(const Column& column, Matches matches) {
    std::vector<Id> found;
    column.cells.each([&](std::uint32_t entity, const void* cell) {
        if (Id{entity} != global && matches(cell)) found.emplace_back(entity);
    });
    return found;
}

template <class Accepts>
std::vector<Id> in_box(const View& world, const Var<Int2>& var, Int2 low, Int2 high, Accepts accepts) {
    const Column* column = searched(Access::state(world), var.variable());
    if (column == nullptr) return {};
    const double area = (1.0 + high.x - low.x) * (1.0 + high.y - low.y);
    if (!column->index || area > column->cells.count()) {
        return scan(*column, [&](const void* cell) {
            const auto p = read_cell<Int2>(cell);
            return p.x >= low.x && p.x <= high.x && p.y >= low.y && p.y <= high.y && accepts(p);
        });
    }
    std::vector<Id> found;
    for (std::int64_t y = low.y; y <= high.y; ++y) {
        for (std::int64_t x = low.x; x <= high.x; ++x) {
            const Int2 p{static_cast<int>(x), static_cast<int>(y)};
            if (accepts(p)) world.each_where(var, p, [&](Id id) { found.push_back(id); });
        }
    }
    std::ranges::sort(found);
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
    const auto consider = [&](std::uint32_t entity, const void* cell) {
        if (Id{entity} != global && matches(cell)) visit(Id{entity});
    };
    if (!column->index) return column->cells.each(consider);
    column->index->candidates(wanted, [&](std::uint32_t entity) { consider(entity, column->cells.find(entity)); });
}

std::vector<Id> View::within(const Var<Int2>& var, Int2 corner, Int2 opposite) const {
    const Int2 low{std::min(corner.x, opposite.x), std::min(corner.y, opposite.y)};
    const Int2 high{std::max(corner.x, opposite.x), std::max(corner.y, opposite.y)};
    return detail::in_box(*this, var, low, high, [](Int2) { return true; });
}

std::vector<Id> View::around(const Var<Int2>& var, Int2 centre, int radius) const {
    if (radius < 0) throw Error{fmt::format("around() cannot take a radius of {}", radius)};
    const auto corner = [&](std::int64_t offset) {
        const auto moved = [&](int from) {
            return static_cast<int>(std::clamp<std::int64_t>(from + offset, INT_MIN, INT_MAX));
        };
        return Int2{moved(centre.x), moved(centre.y)};
    };
    const auto squared = [](std::int64_t n) { return n * n; };
    return detail::in_box(*this, var, corner(-radius), corner(radius), [&](Int2 p) {
        return squared(std::int64_t{p.x} - centre.x) + squared(std::int64_t{p.y} - centre.y) <= squared(radius);
    });
}

}  // namespace yore
