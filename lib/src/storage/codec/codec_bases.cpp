// What a value has in common with its base.

#include "storage/codec/codec.hpp"

#include <yore/storage/grid.hpp>

namespace yore::detail {
namespace {

/// Whether two grids are equal, as far as one can tell by looking only at the tiles that they do not share.
bool surely_same(const std::pair<const Type*, Tiles>& a, const std::pair<const Type*, Tiles>& b) {
    if (a.first != b.first || !can_edit(*a.first, a.second, &b.second)) return false;
    bool same = true;
    changed_tiles(*a.first, a.second, b.second, [&](std::uint32_t, std::uint64_t) { same = false; });
    return same;
}

}  // namespace

bool can_edit(const Type& element, const Tiles& grid, const Tiles* base) {
    return base != nullptr && base->fill() && base->width() == grid.width() && base->height() == grid.height() &&
           same_value(element, base->fill().cell(), grid.fill().cell());
}

void changed_tiles(const Type& element, const Tiles& grid, const Tiles& base,
                   Callback<void(std::uint32_t, std::uint64_t)> visit) {
    // A large value may stand in many cells as the fill, so it is encoded once.
    std::optional<std::string> fill;
    const auto same = [&](const void* cell, const void* was) {
        const auto is_fill = [&](const void* one) { return value_in(element.layout, one) == grid.fill().address(); };
        if (!element.layout.boxed || !element.savable || is_fill(cell) == is_fill(was))
            return same_value(element, cell, was);
        if (!fill) fill = canonical_bytes(element, grid.fill().address());
        return canonical_bytes(element, value_in(element.layout, is_fill(cell) ? was : cell)) == *fill &&
               same_value(element, cell, was);
    };
    Cells::differences(grid.tiles(), base.tiles(), [&](std::uint32_t first) {
        const auto tile = first / page_size;
        std::uint64_t mask = 0;
        for (std::uint32_t place = 0; place < page_size; ++place) {
            const auto p = grid.point(tile, place);
            if (grid.contains(p) && !same(grid.cell(p), base.cell(p))) mask |= bit_for(place);
        }
        if (mask != 0) visit(tile, mask);
    });
}

bool same_value(const Type& type, const void* cell_a, const void* cell_b) {
    if (cell_a == nullptr || cell_b == nullptr) return cell_a == cell_b;
    if (std::memcmp(cell_a, cell_b, type.layout.size) == 0) return true;
    if (!type.savable || type.is_scalar() || type.kind == Kind::enumeration) return false;
    const void* a = value_in(type.layout, cell_a);
    const void* b = value_in(type.layout, cell_b);
    const auto form_a = canonical_form(type, a);
    const auto form_b = canonical_form(type, b);
    if (form_a.bytes != form_b.bytes) return false;
    // Equal hashes are no proof, and a save leaves out what is found to be the same.
    return std::ranges::equal(form_a.summed_grids, form_b.summed_grids, surely_same) ||
           canonical_bytes(type, a, HashVersion::every_cell) == canonical_bytes(type, b, HashVersion::every_cell);
}

ElementBases::ElementBases(const Type& type, const void* base) : type_{type} {
    if (base == nullptr || (type.kind >= Kind::set && type.kind < Kind::map)) return;
    type.each(type, base, [&](const void* first, const void* second) {
        if (second == nullptr) return by_position_.push_back(first);
        by_key_.emplace(canonical_bytes(type.part(0), first), second);
    });
}

const void* ElementBases::next(const void* key) {
    if (by_key_.empty()) return position_ < by_position_.size() ? by_position_[position_++] : nullptr;
    const auto found = by_key_.find(canonical_bytes(type_.part(0), key));
    return found != by_key_.end() ? found->second : nullptr;
}

}  // namespace yore::detail
