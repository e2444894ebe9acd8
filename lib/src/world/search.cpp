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
    const Column* column = state.column(variable.slot);
    if (column == nullptr || column->has_gaps()) check_query(state, {&source, 1});
    return column;
}

template <class Matches>
std::vector<Id> scan(const Column& column, Matches matches) {
    std::vector<Id> found;
    column.cells.each([&](std::uint32_t slot, const Page& page) {
        if (Id{slot} != global && matches(page.find(slot, page.layout.size))) found.emplace_back(slot);
    });
    return found;
}

template <class Matches>
void look_up(const Column& column, const void* wanted, Matches matches, std::vector<Id>& found) {
    column.index->candidates(wanted, [&](std::uint32_t slot) {
        if (Id{slot} != global && matches(column.cells.find(slot))) found.emplace_back(slot);
    });
}

template <class Accepts>
std::vector<Id> in_box(const Column* column, Int2 low, Int2 high, Accepts accepts) {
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
            if (accepts(p)) look_up(*column, &p, [&](const void* cell) { return read_cell<Int2>(cell) == p; }, found);
        }
    }
    std::ranges::sort(found);
    return found;
}

}  // namespace
}  // namespace detail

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

std::vector<Id> View::matching(const detail::Variable& variable, const void* wanted,
                               detail::Callback<bool(const void*)> matches) const {
    const detail::Column* column = detail::searched(state(), variable);
    if (column == nullptr) return {};
    if (!column->index) return detail::scan(*column, matches);
    std::vector<Id> found;
    detail::look_up(*column, wanted, matches, found);
    if (found.size() > 1) std::ranges::sort(found);
    return found;
}

std::vector<Id> View::within(const Var<Int2>& var, Int2 corner, Int2 opposite) const {
    const Int2 low{std::min(corner.x, opposite.x), std::min(corner.y, opposite.y)};
    const Int2 high{std::max(corner.x, opposite.x), std::max(corner.y, opposite.y)};
    return detail::in_box(detail::searched(state(), var.variable()), low, high, [](Int2) { return true; });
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
    return detail::in_box(detail::searched(state(), var.variable()), corner(-radius), corner(radius), [&](Int2 p) {
        return squared(std::int64_t{p.x} - centre.x) + squared(std::int64_t{p.y} - centre.y) <= squared(radius);
    });
}

}  // namespace yore
