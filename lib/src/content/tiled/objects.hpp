#pragma once

#include "content/tiled/geometry.hpp"
#include "content/tiled/tiled_files.hpp"

namespace yore::detail {

/// One object, and what it takes its fields and properties from: its tile, its template and then itself.
struct ReadObject {
    TiledObject object;
    std::vector<Json> sources;
};

/// `shift` is how far its layer is moved on the screen. Its cells are Tiled's own, and it has no entity yet.
[[nodiscard]] ReadObject read_object(const Json& json, Pixels shift, const MapGeometry& geometry,
                                     const Tilesets& tilesets, TiledFiles& files);

}  // namespace yore::detail
