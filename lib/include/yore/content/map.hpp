#pragma once

#include <yore/storage/grid.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/world/draft.hpp>

#include <filesystem>

namespace yore {

/// What one glyph of a map stands for: a tile, and the entities on it.
template <class Tile>
struct Glyph {
    Glyph(std::string drawn, Tile its_tile, std::vector<Ent> its_spawns = {})
        : text{std::move(drawn)}, tile(std::move(its_tile)), spawns{std::move(its_spawns)} {}

    std::string text;  ///< In UTF-8, of any length. Where several match, the longest wins.
    Tile tile;
    std::vector<Ent> spawns;
};

/// The cells past the end of a short row get the tile of `" "` or, if there is none, that of the first glyph.
template <class Tile>
using Legend = std::vector<Glyph<Tile>>;

/// An entity that a map asks for.
struct Spawn {
    Int2 at;
    Ent ent;
};

/// What `parse_map` and `load_map` read: the tiles, and the entities to put on them.
template <class Tile>
struct Map {
    std::string title;  ///< From the notes beside it, such as a `;` line or `Title:`; see docs/content.md.
    Grid<Tile> tiles;
    std::vector<Spawn> spawns;  ///< In reading order.

    /// Spawns them all, each with its cell in `position`, and gives their ids in that order.
    std::vector<Id> spawn(Draft& next, const Var<Int2>& position) const {
        std::vector<Id> ids;
        for (const auto& [at, ent] : spawns) next.set(ids.emplace_back(next.spawn(ent)), position, at);
        return ids;
    }
    /// The same on a level. Give that its `tiles` yourself.
    std::vector<Id> spawn(Draft& next, const Var<Location>& position, Id level) const {
        std::vector<Id> ids;
        for (const auto& [at, ent] : spawns) next.set(ids.emplace_back(next.spawn(ent)), position, {level, at});
        return ids;
    }
};

namespace detail {

/// A map as positions in its legend.
struct Sketch {
    std::string title;
    int width = 0;
    std::uint16_t padding = 0;
    std::vector<std::vector<std::uint16_t>> rows;
};

struct GlyphUse {
    std::string_view text;
    bool spawns;
};

/// Never empty. With `several` false, a second map is an error.
[[nodiscard]] YORE_API std::vector<Sketch> read_sketches(std::string_view text, std::string_view file,
                                                         const std::vector<GlyphUse>& legend, bool several);
[[nodiscard]] YORE_API std::string read_map_file(const std::filesystem::path& path);

template <class Tile>
std::vector<Map<Tile>> read_maps(std::string_view text, std::string_view file, const Legend<Tile>& legend,
                                 bool several) {
    std::vector<GlyphUse> uses;
    uses.reserve(legend.size());
    for (const auto& glyph : legend) uses.push_back({glyph.text, !glyph.spawns.empty()});
    std::vector<Map<Tile>> maps;
    for (const auto& [title, width, padding, rows] : read_sketches(text, file, uses, several)) {
        Map<Tile> map{title, {width, static_cast<int>(rows.size()), legend[padding].tile}, {}};
        for (Int2 at; at.y < map.tiles.height(); ++at.y) {
            for (at.x = 0; at.x < std::ssize(rows[at.y]); ++at.x) {
                const auto entry = rows[at.y][at.x];
                if (entry != padding) map.tiles = std::move(map.tiles).with(at, legend[entry].tile);
                for (const Ent& ent : legend[entry].spawns) map.spawns.push_back({at, ent});
            }
        }
        maps.push_back(std::move(map));
    }
    return maps;
}

}  // namespace detail

/// A drawn map or a MovingAI one, in O(text). Throws `Error`, with `name`, the line and the cause.
template <class Tile>
[[nodiscard]] Map<Tile> parse_map(std::string_view text, const Legend<Tile>& legend, std::string_view name = "map") {
    return std::move(detail::read_maps(text, name, legend, false).front());
}

/// `parse_map` on a file.
template <class Tile>
[[nodiscard]] Map<Tile> load_map(const std::filesystem::path& path, const Legend<Tile>& legend) {
    return parse_map(detail::read_map_file(path), legend, path.string());
}

/// A collection, in which titles part the maps, such as Sokoban's .xsb and .sok files.
template <class Tile>
[[nodiscard]] std::vector<Map<Tile>> parse_maps(std::string_view text, const Legend<Tile>& legend,
                                                std::string_view name = "maps") {
    return detail::read_maps(text, name, legend, true);
}

/// `parse_maps` on a file.
template <class Tile>
[[nodiscard]] std::vector<Map<Tile>> load_maps(const std::filesystem::path& path, const Legend<Tile>& legend) {
    return parse_maps(detail::read_map_file(path), legend, path.string());
}

}  // namespace yore
