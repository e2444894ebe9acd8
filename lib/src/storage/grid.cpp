#include <yore/storage/grid.hpp>
#include <yore/types/error.hpp>

#include <fmt/format.h>

namespace yore::detail {

Tiles::Tiles(int width, int height, Value fill) : width_{width}, height_{height}, fill_{std::move(fill)} {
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
    const Layout layout = fill_.type()->layout;
    const auto put = [&](Chunk& tile, std::uint32_t place, const void* from) {
        if (layout.boxed) {
            retain_box(value_in(layout, from));
            release_box(tile.box(place));
        }
        copy_cell(layout, tile.item(place), from);
    };
    const auto key = tile_of(p);
    auto* tile = static_cast<Chunk*>(tiles_.sole(key));
    if (tile == nullptr) {
        const auto* shared = static_cast<const Chunk*>(tiles_.find(key));
        tile = shared != nullptr ? shared->copy(fan) : Chunk::make(layout.size, layout.boxed ? 0 : Chunk::no_box);
        for (std::uint32_t place = 0; shared == nullptr && place < fan; ++place) put(*tile, place, fill_.cell());
        Chunk::put(tiles_, key, tile);
    }
    put(*tile, place_of(p), cell);
}

}  // namespace yore::detail
