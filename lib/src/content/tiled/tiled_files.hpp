#pragma once

#include "types/json/json.hpp"

#include <yore/content/tiled.hpp>

#include <deque>

namespace yore::detail {

/// Fields that Tiled leaves out where they have their defaults.
[[nodiscard]] std::string text_field(const Json& object, std::string_view name);
[[nodiscard]] double real_field(const Json& object, std::string_view name);
[[nodiscard]] std::vector<Json> list_field(const Json& object, std::string_view name);
/// Each has a `name`, a `value` and perhaps a `type`.
[[nodiscard]] std::vector<Json> properties_of(const Json& owner);
/// Of an object or a tile.
[[nodiscard]] std::string type_field(const Json& object);

[[noreturn]] void refuse_unsupported(const Json& at, std::string_view feature, std::string_view advice);

struct Tileset {
    Json json;
    std::map<std::uint32_t, Json> tiles;  ///< Those that it says anything of.
};

/// The tilesets of a map or a template, by their first global id.
using Tilesets = std::map<std::uint32_t, const Tileset*>;

/// What a global id stands for.
struct TileUse {
    TiledTile tile;
    const Tileset* tileset = nullptr;
    std::optional<Json> json = {};
};

/// Nothing for an empty cell. Throws `Error`, at `at`, if no tileset has it.
[[nodiscard]] std::optional<TileUse> find_tile(const Tilesets& tilesets, std::uint32_t gid, const Json& at);

/// A map's files in either format, each read once.
class TiledFiles {
public:
    /// Throws `Error` unless it is of that type, such as `map`.
    Json parse(std::string text, const std::filesystem::path& path, std::string_view type);
    /// The file that a string in another one names.
    Json open(const Json& source, std::string_view type);

    [[nodiscard]] Tilesets tilesets(const std::vector<Json>& list);

private:
    std::deque<JsonFile> files_;
    std::map<const JsonFile*, std::filesystem::path> folders_;
    std::map<std::filesystem::path, Json> opened_;
    std::map<const void*, Tileset> tilesets_;
    std::size_t bytes_ = 0;
};

}  // namespace yore::detail
