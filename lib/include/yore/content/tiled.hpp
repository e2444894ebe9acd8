#pragma once

#include <yore/content/prefabs.hpp>
#include <yore/storage/grid.hpp>
#include <yore/world/draft.hpp>

namespace yore {

/// A tile of a tileset, as some cell or object shows it.
struct TiledTile {
    std::string tileset;
    int id = 0;        ///< Within its tileset.
    std::string type;  ///< Tiled 1.9 and later call it the class.
    Fields properties;
    bool flipped_horizontally = false;
    bool flipped_vertically = false;
    bool flipped_diagonally = false;  ///< On a hexagonal map, turned by 60 degrees.
    bool turned_120_degrees = false;  ///< Only on a hexagonal map.

    friend bool operator==(const TiledTile&, const TiledTile&) = default;
};

/// A layer of tiles.
struct TiledLayer {
    std::string name;  ///< After those of the groups that it is in, as in `cellar/walls`.
    bool visible = true;
    Fields properties;
    /// Row by row: 0 for an empty cell, and otherwise one more than a position in `TiledMap::tiles`.
    std::vector<std::uint32_t> cells;
};

/// An object, with what its template and its tile give it. Its places are cells, and may lie outside the map.
struct TiledObject {
    int id = 0;
    std::string name;
    std::string type;
    std::string layer;
    Int2 at;                   ///< The middle of a shape, the foot of a tile, or where a polygon is anchored.
    Int2 corner, opposite;     ///< Of all that it covers, as `within` takes them.
    std::vector<Int2> points;  ///< Of a polygon or a polyline.
    std::string text;
    std::optional<TiledTile> tile;
    /// The prefab that its type names, with its properties. None if it has neither, and nothing refers to it.
    std::optional<Ent> ent;
};

/// How objects become entities.
struct TiledOptions {
    /// If given, each object's type must name one of them.
    const Prefabs* prefabs = nullptr;
    /// A property that it declares has that type. A strict one allows no others.
    Schema schema = {};
};

namespace detail {

/// A property of one object that names another. Both are positions in `TiledMap::objects`.
struct TiledReference {
    std::size_t from;
    std::size_t to;
    const Variable* variable;
};

class TiledReader;

}  // namespace detail

/// A map that was made in the Tiled editor; see docs/tiled.md.
class TiledMap {
public:
    Int2 size;
    Int2 origin;              ///< Tiled's coordinates for the cell (0, 0). They differ only in an infinite map.
    std::string orientation;  ///< `orthogonal`, `isometric`, `staggered` or `hexagonal`.
    Fields properties;
    std::vector<TiledTile> tiles;      ///< Each that the layers show, once for each way in which it is flipped.
    std::vector<TiledLayer> layers;    ///< The lowest first.
    std::vector<TiledObject> objects;  ///< In the file's order.

    /// By its whole name, or by the part after its groups. Throws `Error` unless just one has that name.
    [[nodiscard]] YORE_API const TiledLayer& layer(std::string_view name) const;

    /// One layer as the game's own tiles. `convert` is called once for each of `tiles` that the layer shows.
    template <class T, std::invocable<const TiledTile&> Convert>
    [[nodiscard]] Grid<T> grid(std::string_view layer_name, T empty, Convert convert) const {
        return grid_of(layer(layer_name).cells, std::move(empty), convert);
    }
    /// The same for the topmost tile of each cell.
    template <class T, std::invocable<const TiledTile&> Convert>
    [[nodiscard]] Grid<T> grid(T empty, Convert convert) const {
        return grid_of(topmost(), std::move(empty), convert);
    }

    /// Spawns each object that has an `ent` at its cell, and turns references between objects into ids.
    /// Gives an id for each of `objects`, which is `Id{}` for the rest.
    YORE_API std::vector<Id> spawn(Draft& next, const Var<Int2>& position) const;
    YORE_API std::vector<Id> spawn(Draft& next, const Var<Int3>& position, int z) const;
    YORE_API std::vector<Id> spawn(Draft& next, const Var<Location>& position, Id level) const;

private:
    friend class detail::TiledReader;

    template <class T, class Convert>
    Grid<T> grid_of(const std::vector<std::uint32_t>& cells, T empty, Convert& convert) const {
        Grid<T> made{size.x, size.y, std::move(empty)};
        std::vector<std::optional<T>> converted(tiles.size());
        auto cell = cells.begin();
        for (Int2 at; at.y < size.y; ++at.y) {
            for (at.x = 0; at.x < size.x; ++at.x, ++cell) {
                if (*cell == 0) continue;
                std::optional<T>& tile = converted[*cell - 1];
                if (!tile) tile.emplace(convert(tiles[*cell - 1]));
                made = std::move(made).with(at, *tile);
            }
        }
        return made;
    }
    [[nodiscard]] YORE_API std::vector<std::uint32_t> topmost() const;
    YORE_API std::vector<Id> spawn_each(Draft& next, detail::Callback<void(Id, Int2)> place) const;

    std::string file_;
    std::vector<detail::TiledReference> references_;
};

/// A .tmx or .tmj file, with the tilesets and templates that it names. Throws `Error` with the file, the line and the
/// cause, which for what yore does not support names the feature. O(the files + the cells).
[[nodiscard]] YORE_API TiledMap load_tiled(const std::filesystem::path& path, const TiledOptions& options = {});
/// The same from the file's text. Any other files are sought beside `name`.
[[nodiscard]] YORE_API TiledMap parse_tiled(std::string text, const TiledOptions& options = {},
                                            const std::filesystem::path& name = "map");

}  // namespace yore
