#include "world/access.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <yore/types/detail/lifted.hpp>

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
    const auto consider = [&](std::uint32_t entity, const void* cell) {
        if (Id{entity} != global && matches(cell)) visit(Id{entity});
    };
    const auto look_up = [&](std::uint32_t entity) { consider(entity, column->cells.find(entity)); };
    if (!column->index || !column->index->candidates(wanted, look_up)) column->cells.each(consider);
}

}  // namespace yore

namespace yore {
namespace detail {
namespace {

template <class Place, class Accepts>
std::vector<Id> in_box(const View& world, const Var<Place>& var, const Bounds& box, Accepts accepts) {
    const Column* column = searched(Access::state(world), var.variable());
    if (column == nullptr) return {};
    const Cells* candidates = &column->cells;
    if (std::same_as<Place, Location> && column->index)
        candidates = column->index->on_level(lowered<Location>(box.low).level);
    if (candidates == nullptr) return {};

    std::vector<Id> found;
    const auto [low, high] = box;
    if (!column->index || box.along(&Int3::x) * box.along(&Int3::y) * box.along(&Int3::z) > candidates->count()) {
        candidates->each([&](std::uint32_t entity, const void* cell) {
            if constexpr (std::same_as<Place, Location>) cell = column->cells.find(entity, sizeof(Place));
            const Int3 p = lifted(read_cell<Place>(cell));
            if (box.contains(p) && accepts(p) && Id{entity} != global) found.emplace_back(entity);
        });
        return found;
    }
    for (std::int64_t z = low.z; z <= high.z; ++z) {
        for (std::int64_t y = low.y; y <= high.y; ++y) {
            for (std::int64_t x = low.x; x <= high.x; ++x) {
                const Int3 p{static_cast<int>(x), static_cast<int>(y), static_cast<int>(z)};
                if (accepts(p)) world.each_where(var, lowered<Place>(p), [&](Id id) { found.push_back(id); });
            }
        }
    }
    std::ranges::sort(found);
    return found;
}

}  // namespace
}  // namespace detail

template <detail::IndexedPlace Place>
std::vector<Id> View::within(const Var<Place>& var, std::type_identity_t<Place> corner,
                             std::type_identity_t<Place> opposite) const {
    if constexpr (std::same_as<Place, Location>) {
        if (corner.level != opposite.level) {
            throw Error{fmt::format("within() needs both corners on one level, but they are on {} and {}",
                                    show(Value::of(corner.level)), show(Value::of(opposite.level)))};
        }
    }
    detail::Bounds box;
    box.add(detail::lifted(corner));
    box.add(detail::lifted(opposite));
    return detail::in_box(*this, var, box, [](Int3) { return true; });
}

template <detail::IndexedPlace Place>
std::vector<Id> View::around(const Var<Place>& var, std::type_identity_t<Place> centre, int radius) const {
    if (radius < 0) throw Error{fmt::format("around() cannot take a radius of {}", radius)};
    const Int3 middle = detail::lifted(centre);
    const auto corner = [&](std::int64_t offset) {
        const auto moved = [&](int from) {
            return static_cast<int>(std::clamp<std::int64_t>(from + offset, INT_MIN, INT_MAX));
        };
        return Int3{moved(middle.x), moved(middle.y), std::same_as<Place, Int3> ? moved(middle.z) : middle.z};
    };
    const auto apart = [](std::int64_t a, std::int64_t b) { return static_cast<std::uint64_t>((a - b) * (a - b)); };
    return detail::in_box(*this, var, {corner(-radius), corner(radius)}, [&](Int3 p) {
        return apart(p.x, middle.x) + apart(p.y, middle.y) + apart(p.z, middle.z) <= apart(radius, 0);
    });
}

template std::vector<Id> View::within<Int2>(const Var<Int2>&, Int2, Int2) const;
template std::vector<Id> View::within<Int3>(const Var<Int3>&, Int3, Int3) const;
template std::vector<Id> View::within<Location>(const Var<Location>&, Location, Location) const;
template std::vector<Id> View::around<Int2>(const Var<Int2>&, Int2, int) const;
template std::vector<Id> View::around<Int3>(const Var<Int3>&, Int3, int) const;
template std::vector<Id> View::around<Location>(const Var<Location>&, Location, int) const;

}  // namespace yore
