#include "storage/codec/codec.hpp"
#include "types/reflection/registry.hpp"
#include "world/access.hpp"

#include <yore/types/text.hpp>
#include <yore/world/diff.hpp>

#include <ostream>

namespace yore {
namespace detail {
namespace {

void diff_column(const Variable& variable, const State& before, const State& after, std::vector<Difference>& found) {
    if (variable.name == prefab_mark_name) return;
    const Type& type = *variable.type;
    const Cells none{type.layout};
    const auto cells_of = [&](const State& state) -> const Cells& {
        const Column* column = state.column(variable);
        if (column != nullptr && column->has_gaps()) {
            throw Pruned{"worlds cannot be compared where " + variable.label() + " was pruned"};
        }
        return column != nullptr ? column->cells : none;
    };
    const Cells& a = cells_of(before);
    const Cells& b = cells_of(after);
    Cells::differences(a, b, [&](std::uint32_t first) {
        for (auto left = a.page(first).present | b.page(first).present; left != 0; left &= left - 1) {
            const auto entity = first + lowest(left);
            const void* was = a.find(entity);
            const void* is = b.find(entity);
            if (same_value(type, was, is)) continue;
            if (variable.column_key == entities_key) {
                found.push_back({.what = is != nullptr ? Difference::What::spawned : Difference::What::destroyed,
                                 .id = Id{entity}});
            } else {
                found.push_back(
                    {Difference::What::value, Id{entity}, variable.name, type.tag, {type, was}, {type, is}});
            }
        }
    });
}

}  // namespace

bool is_hashed(const State& state, const Difference& difference) {
    const Type* type = (difference.before ? difference.before : difference.after).type();
    return type == nullptr || (type->savable && is_persistent(state, variable_for(difference.name, *type)));
}

}  // namespace detail

std::vector<Difference> diff(const View& before, const View& after) {
    const World first = detail::Access::snapshot(before);
    const World second = detail::Access::snapshot(after);
    const auto& a = detail::Access::state(first);
    const auto& b = detail::Access::state(second);
    std::vector<Difference> found;
    a.columns.each([&](const detail::Column& column) {
        const detail::Column* other = b.columns.find(column.variable->column_key);
        if (other == &column || &column == a.streams()) return;
        detail::diff_column(*(other != nullptr && column.type().dynamic ? other : &column)->variable, a, b, found);
    });
    b.columns.each([&](const detail::Column& column) {
        if (a.columns.find(column.variable->column_key) == nullptr && &column != b.streams())
            detail::diff_column(*column.variable, a, b, found);
    });
    std::ranges::sort(found, {}, [](const Difference& one) { return std::tie(one.id, one.what, one.name, one.type); });
    return found;
}

std::ostream& operator<<(std::ostream& out, const Difference& difference) {
    out << detail::subject_for(difference.id) << ' ';
    if (difference.what != Difference::What::value)
        return out << (difference.what == Difference::What::spawned ? "spawned" : "destroyed");
    return out << quote(difference.name) << ": " << difference.before << " -> " << difference.after;
}

}  // namespace yore
