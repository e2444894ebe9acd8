#include "world/place_search.hpp"

#include "types/body_cells.hpp"
#include "world/access.hpp"

#include <yore/types/detail/lifted.hpp>
#include <yore/world/body_of.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <climits>

namespace yore {
namespace detail {
namespace {

double cells_in(const Bounds& box) { return box.along(&Int3::x) * box.along(&Int3::y) * box.along(&Int3::z); }

/// Visits those whose value in an indexed column is `place`, whatever their bodies.
template <class Place, class Visit>
[[YORE_ALWAYS_INLINE]] inline void each_at(const Column& column, Place place, const Visit& visit) {
    if (const Bucket* few = column.index->at(place); few != nullptr && !few->has_list()) {
        if (few->first != no_key) visit(few->first);
        if (few->second != no_key) visit(few->second);
        return;
    }
    column.index->candidates(&place, [&](std::uint32_t entity) {
        if (read_cell<Place>(column.cells.find(entity)) == place) visit(entity);
    });
}

/// Calls `visit(entity, place)`, in no order, for those whose value is in the box and accepted.
template <class Place, class Accepts, class Visit>
void each_placed_in(const Column& column, const Bounds& box, const Accepts& accepts, const Visit& visit) {
    const Cells* candidates = &column.cells;
    if (std::same_as<Place, Location> && column.index)
        candidates = column.index->on_level(lowered<Location>(box.low).level);
    if (candidates == nullptr) return;

    if (!column.index || cells_in(box) > candidates->count()) {
        return candidates->each([&](std::uint32_t entity, const void* cell) {
            if constexpr (std::same_as<Place, Location>) cell = column.cells.find(entity, sizeof(Place));
            if (const Int3 p = lifted(read_cell<Place>(cell)); box.contains(p) && accepts(p)) visit(entity, p);
        });
    }
    for (std::int64_t z = box.low.z; z <= box.high.z; ++z) {
        for (std::int64_t y = box.low.y; y <= box.high.y; ++y) {
            for (std::int64_t x = box.low.x; x <= box.high.x; ++x) {
                const Int3 p{static_cast<int>(x), static_cast<int>(y), static_cast<int>(z)};
                if (accepts(p)) each_at(column, lowered<Place>(p), [&](std::uint32_t entity) { visit(entity, p); });
            }
        }
    }
}

/// The bodies that go with a column of places, or null if there are none.
const Column* bodies_for(const State& state, const Column& places) {
    const Column* bodies = state.columns.has_bodies() ? searched(state, body_of(*places.variable).variable()) : nullptr;
    return bodies != nullptr && bodies->cells.count() != 0 ? bodies : nullptr;
}

/// Visits those who cover an accepted cell of the box. Only corners are indexed, so it either looks at every body, or
/// at every place from which a body could reach the box, whichever is less.
template <class Place>
void each_covering_in(const Column& places, const Column& bodies, const Bounds& box, Callback<bool(Int3)> accepts,
                      Callback<void(Id)> visit) {
    const auto lower = [](int low) {
        return static_cast<int>(std::max<std::int64_t>(std::int64_t{low} - Body::longest_side + 1, INT_MIN));
    };
    const Bounds reach{{lower(box.low.x), lower(box.low.y), std::same_as<Place, Int3> ? lower(box.low.z) : box.low.z},
                       box.high};
    const auto consider = [&](std::uint32_t entity, Int3 corner) {
        const void* body = bodies.cells.find(entity);
        const auto cells = cells_of(body != nullptr ? read_cell<Body>(body) : Body{}, corner);
        const auto is_wanted = [&](Int3 cell) { return box.contains(cell) && accepts(cell); };
        if (Id{entity} != global && std::any_of(cells.begin(), cells.end(), is_wanted)) visit(Id{entity});
    };
    // A look at a body costs about as much as four at empty places.
    if (!places.index || 4.0 * bodies.cells.count() > cells_in(reach) - cells_in(box))
        return each_placed_in<Place>(places, reach, [](Int3) { return true; }, consider);
    each_placed_in<Place>(places, box, accepts, [&](std::uint32_t entity, Int3 corner) {
        if (bodies.cells.find(entity) == nullptr) consider(entity, corner);
    });
    bodies.cells.each([&](std::uint32_t entity, const void*) {
        const void* cell = places.cells.find(entity);
        if (cell == nullptr) return;
        if (const Int3 corner = lifted(read_cell<Place>(cell)); reach.contains(corner)) consider(entity, corner);
    });
}

template <class Place>
bool each_covering_if(const State& state, const Column& places, const void* wanted, Callback<void(Id)> visit) {
    const Column* bodies = places.variable->type == &type_of<Place>() ? bodies_for(state, places) : nullptr;
    if (bodies == nullptr) return false;
    const Int3 cell = lifted(read_cell<Place>(wanted));
    each_covering_in<Place>(places, *bodies, {cell, cell}, [](Int3) { return true; }, visit);
    return true;
}

template <class Place, class Accepts>
std::vector<Id> in_box(const View& world, const Var<Place>& var, const Bounds& box, Accepts accepts) {
    const State& state = Access::state(world);
    const Column* column = searched(state, var.variable());
    if (column == nullptr) return {};
    std::vector<Id> found;
    if (const Column* bodies = bodies_for(state, *column)) {
        each_covering_in<Place>(*column, *bodies, box, accepts, [&](Id id) { found.push_back(id); });
    } else {
        each_placed_in<Place>(*column, box, accepts, [&](std::uint32_t entity, Int3) {
            if (Id{entity} != global) found.emplace_back(entity);
        });
    }
    if (!std::ranges::is_sorted(found)) std::ranges::sort(found);
    return found;
}

}  // namespace

Var<Body> body_of(const Variable& position) {
    static const Var<Body> usual{"body"};
    return position.name == std::string_view{"position"} ? usual : Var<Body>{position.name + "_body"};
}

bool each_covering(const State& state, const Column& places, const void* wanted, Callback<void(Id)> visit) {
    return each_covering_if<Int2>(state, places, wanted, visit) ||
           each_covering_if<Location>(state, places, wanted, visit) ||
           each_covering_if<Int3>(state, places, wanted, visit);
}

}  // namespace detail

template <class Place>
std::vector<Id> View::find_within(const Var<Place>& var, Place corner, Place opposite) const {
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

template <class Place>
std::vector<Id> View::find_around(const Var<Place>& var, Place centre, int radius) const {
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

template std::vector<Id> View::find_within(const Var<Int2>&, Int2, Int2) const;
template std::vector<Id> View::find_within(const Var<Int3>&, Int3, Int3) const;
template std::vector<Id> View::find_within(const Var<Location>&, Location, Location) const;
template std::vector<Id> View::find_around(const Var<Int2>&, Int2, int) const;
template std::vector<Id> View::find_around(const Var<Int3>&, Int3, int) const;
template std::vector<Id> View::find_around(const Var<Location>&, Location, int) const;

}  // namespace yore
