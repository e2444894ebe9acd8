#include "storage/codec/codec.hpp"
#include "world/access.hpp"

#include <yore/types/text.hpp>
#include <yore/world/diff.hpp>

#include <ostream>

namespace yore {
namespace detail {
namespace {

void diff_column(const Variable& variable, const State& before, const State& after, std::vector<Difference>& found) {
    const Type& type = *variable.type;
    const Cells none{type.layout};
    const auto cells_of = [&](const State& state) -> const Cells& {
        const Column* column = state.column(variable.slot);
        if (column != nullptr && column->has_gaps()) {
            throw Pruned{"worlds cannot be compared where " + variable.label() + " was pruned"};
        }
        return column != nullptr ? column->cells : none;
    };
    const Cells& a = cells_of(before);
    const Cells& b = cells_of(after);
    Trie::differences(a.pages(), b.pages(), [&](std::uint32_t key) {
        const auto present = [&](const Cells& cells) {
            return cells.page(key * fan) != nullptr ? cells.page(key * fan)->present : 0;
        };
        for (auto left = present(a) | present(b); left != 0; left &= left - 1) {
            const auto slot = (key * fan) + lowest(left);
            const void* was = a.find(slot);
            const void* is = b.find(slot);
            if (same_value(type, was, is)) continue;
            if (variable.slot == entities_slot) {
                found.push_back(
                    {.what = is != nullptr ? Difference::What::spawned : Difference::What::destroyed, .id = Id{slot}});
            } else {
                found.push_back({Difference::What::value, Id{slot}, variable.name, type.tag, {type, was}, {type, is}});
            }
        }
    });
}

}  // namespace

bool is_hashed(const State& state, const Difference& difference) {
    const Type* type = (difference.before ? difference.before : difference.after).type();
    return type == nullptr || (type->savable && lasts(state, variable_for(difference.name, *type)));
}

}  // namespace detail

std::vector<Difference> diff(const View& before, const View& after) {
    const auto& a = detail::Access::state(before);
    const auto& b = detail::Access::state(after);
    std::vector<Difference> found;
    for (std::uint32_t slot = 0; slot < std::max(a.columns.size(), b.columns.size()); ++slot) {
        if (slot == detail::streams_slot || a.column(slot) == b.column(slot)) continue;
        detail::diff_column(*(a.column(slot) != nullptr ? a.column(slot) : b.column(slot))->variable, a, b, found);
    }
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
