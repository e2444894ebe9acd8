#include "storage/codec/grid_hash.hpp"

#include <yore/storage/grid.hpp>
#include <yore/types/error.hpp>

#include <fmt/format.h>

namespace yore::detail {

Tiles::Tiles(int width, int height, Value fill)
    : width_{width}, height_{height}, fill_{std::move(fill)}, tiles_{fill_ ? fill_.type()->layout : Layout{}} {
    if (width < 0 || height < 0 || width > most_cells || height > most_cells ||
        std::int64_t{width} * height > most_cells) {
        throw Error{fmt::format("a grid cannot be {} by {}: it holds from 0 to {} cells", width, height, most_cells)};
    }
}

void Tiles::refuse(Int2 p) const {
    throw Error{fmt::format("({}, {}) is outside this {} by {} grid; ask contains() first", p.x, p.y, width_, height_)};
}

Int2 Tiles::point(std::uint32_t tile, std::uint32_t place) const {
    return {static_cast<int>((tile % across() * side) + (place % side)),
            static_cast<int>((tile / across() * side) + (place / side))};
}

void Tiles::set(Int2 p, const void* cell) {
    if (!contains(p)) refuse(p);
    const GridSum sum = is_summed(*this) ? sum_after_edit(*this, p, cell) : sum_;
    const auto key = (tile_of(p) * page_size) + place_of(p);
    tiles_.own_full_page(key, fill_.cell());
    tiles_.assign(key, cell);
    sum_ = sum;
}

}  // namespace yore::detail
