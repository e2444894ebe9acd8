#include "world/links/rewrite_ids.hpp"

#include "storage/codec/codec.hpp"
#include "storage/codec/value_order.hpp"
#include "world/ids_in_value.hpp"

#include <algorithm>
#include <numeric>

namespace yore::detail {
namespace {

/// Puts a dynamic set or map in the order of its new keys.
void sort_by_key(const Type& type, std::vector<Value>& items) {
    const std::size_t width = type.parts.size();
    std::vector<std::size_t> order(items.size() / width);
    std::iota(order.begin(), order.end(), 0);
    const auto compare = [&](std::size_t a, std::size_t b) {
        return compare_values(type.part(0), items[a * width].address(), items[b * width].address());
    };
    std::ranges::stable_sort(order, [&](auto a, auto b) { return std::is_lt(compare(a, b)); });
    if (type.has_unique_keys())
        order.erase(std::unique(order.begin(), order.end(), [&](auto a, auto b) { return std::is_eq(compare(a, b)); }),
                    order.end());
    std::vector<Value> sorted;
    for (const std::size_t entry : order) {
        for (std::size_t part = 0; part < width; ++part) sorted.push_back(items[(entry * width) + part]);
    }
    items = std::move(sorted);
}

void rewrite_grid(const Type& element, Tiles& grid, Callback<Id(Id)> rewrite) {
    if (!grid.fill()) return;
    Tiles fresh{grid.width(), grid.height(), rewrite_ids(grid.fill(), rewrite)};
    changed_tiles(element, grid, {grid.width(), grid.height(), grid.fill()},
                  [&](std::uint32_t tile, std::uint64_t mask) {
                      for (; mask != 0; mask &= mask - 1) {
                          const Int2 p = grid.point(tile, lowest(mask));
                          fresh.set(p, rewrite_ids({element, grid.cell(p)}, rewrite).cell());
                      }
                  });
    grid = std::move(fresh);
}

/// For a value that nothing shares, and that is dynamic or has no elements and no class in it.
void rewrite_in_place(const Type& type, void* value, Callback<Id(Id)> rewrite) {
    if (!type.may_hold_id || value == nullptr) return;
    if (type.kind == Kind::id) {
        *static_cast<Id*>(value) = rewrite(*static_cast<Id*>(value));
    } else if (type.has_members()) {
        for (std::size_t i = 0; i < type.length; ++i)
            rewrite_in_place(type.part(i), type.member(type, value, i), rewrite);
    } else if (type.has_choice()) {
        if (const auto [index, held] = type.chosen(value); held != nullptr)
            rewrite_in_place(type.part(index), const_cast<void*>(held), rewrite);
    } else if (type.kind == Kind::grid) {
        rewrite_grid(type.part(0), *static_cast<Tiles*>(value), rewrite);
    } else {
        auto& items = static_cast<DynamicValue*>(value)->items;
        for (Value& item : items) rewrite_in_place(*item.type(), item.blank(), rewrite);
        if (type.has_elements() && type.kind >= Kind::set && type.part(0).may_hold_id) sort_by_key(type, items);
    }
}

}  // namespace

Value rewrite_ids(const Value& value, Callback<Id(Id)> rewrite) {
    if (!value || !value.type()->may_hold_id || !value.type()->savable) return value;
    const Type& type = *value.type();
    if (!type.scalars.empty()) {
        Value copy = value;
        rewrite_in_place(type, copy.blank(), rewrite);
        return copy;
    }
    bool changes = false;
    each_id(type, value.address(), [&](Id id) { changes = changes || rewrite(id) != id; });
    if (!changes) return value;
    // A C++ set or class cannot be edited from outside, so the work is done on the form that a save gives it.
    const Type& dynamic = type.dynamic ? type : dynamic_type(structure(type));
    Value copy = convert(type, value.address(), dynamic);
    rewrite_in_place(dynamic, copy.blank(), rewrite);
    return type.dynamic ? copy : convert(dynamic, copy.address(), type);
}

}  // namespace yore::detail
