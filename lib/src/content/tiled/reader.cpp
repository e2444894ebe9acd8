#include "content/tiled/layer_data.hpp"
#include "content/tiled/objects.hpp"
#include "content/tiled/properties.hpp"
#include "types/text/input.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

namespace yore {
namespace detail {

class TiledReader {
public:
    TiledReader(std::string text, const std::filesystem::path& path, const TiledOptions& options)
        : root_{files_.parse(std::move(text), path, "map")}, geometry_{root_}, properties_{options} {}

    TiledMap read() && {
        map_.file_ = root_.file().name();
        map_.orientation = root_.at("orientation").string();
        map_.properties = plain_properties(root_);
        tilesets_ = files_.tilesets(list_field(root_, "tilesets"));
        find_layers(root_, {root_, "", {}, true});
        for (const Placed& layer : tile_layers_) read_chunks(layer);
        measure();
        for (std::size_t i = 0; i < tile_layers_.size(); ++i) fill(map_.layers[i], std::move(chunks_[i]));
        for (const Placed& layer : object_layers_) read_objects(layer);
        map_.references_ = properties_.references(map_.objects);
        return std::move(map_);
    }

private:
    /// A layer, with what its groups add.
    struct Placed {
        Json json;
        std::string name;
        Pixels shift;
        bool visible;
    };
    /// A part of a layer of an infinite map, or else all of the layer.
    struct Chunk {
        Int2 corner;
        int width;
        std::vector<std::uint32_t> cells;

        template <class Visit>
        void each_tile(Visit visit) const {
            for (int i = 0; i < std::ssize(cells); ++i) {
                if (cells[i] != 0) visit(corner + Int2{i % width, i / width}, cells[i]);
            }
        }
    };

    [[nodiscard]] bool is_infinite() const { return root_.find("infinite") && root_.at("infinite").boolean(); }

    static void check_cells(std::int64_t cells, const Json& at) {
        if (cells > Tiles::most_cells)
            at.fail(fmt::format("the map's layers pass the limit of {} cells in all", Tiles::most_cells));
    }

    void find_layers(const Json& parent, const Placed& group) {
        for (const Json& json : list_field(parent, "layers")) {
            const auto visible = json.find("visible");
            Placed layer{json, group.name + text_field(json, "name"),
                         group.shift + Pixels{real_field(json, "offsetx"), real_field(json, "offsety")},
                         group.visible && (!visible || visible->boolean())};
            const std::string& type = json.at("type").string();
            if (type == "tilelayer") {
                tile_layers_.push_back(std::move(layer));
            } else if (type == "objectgroup") {
                object_layers_.push_back(std::move(layer));
            } else if (type == "group") {
                layer.name += '/';
                find_layers(json, layer);
            } else if (type != "imagelayer") {
                refuse_unsupported(json, "a layer of type " + quote(type), "use tile, object, image and group layers");
            }
        }
    }

    /// As `TiledLayer::cells` has it.
    std::uint32_t number_of_tile(std::uint32_t gid, const Json& at) {
        const auto [found, fresh] = tile_numbers_.try_emplace(meaningful(gid), 0);
        if (const auto use = fresh ? find_tile(tilesets_, found->first, at) : std::nullopt) {
            map_.tiles.push_back(use->tile);
            found->second = static_cast<std::uint32_t>(map_.tiles.size());
        }
        return found->second;
    }

    /// Tiled keeps the flag for a turn by 120 degrees when a map stops being hexagonal.
    [[nodiscard]] std::uint32_t meaningful(std::uint32_t gid) const {
        return geometry_.is_hexagonal() ? gid : gid & ~(1U << 28U);
    }

    void read_chunks(const Placed& layer) {
        map_.layers.push_back({layer.name, layer.visible, plain_properties(layer.json), {}});
        auto& chunks = chunks_.emplace_back();
        for (const Json& json : is_infinite() ? list_field(layer.json, "chunks") : std::vector{layer.json}) {
            constexpr int farthest = 500'000'000;
            const auto coordinate = [&](std::string_view name) {
                return json.find(name) ? json.at(name).integer<int>(-farthest, farthest) : 0;
            };
            const int width = json.at("width").integer<int>(0);
            const auto count = std::int64_t{width} * json.at("height").integer<int>(0);
            check_cells(cells_read_ += count, json);
            const Json data = json.at("data");
            chunks.push_back({{coordinate("x"), coordinate("y")},
                              width,
                              read_layer_data(layer.json, data, static_cast<std::size_t>(count))});
            for (std::uint32_t& cell : chunks.back().cells) cell = cell != 0 ? number_of_tile(cell, data) : 0;
        }
    }

    void measure() {
        std::optional<std::pair<Int2, Int2>> box;
        const auto cover = [&](Int2 at, std::uint32_t /*tile*/) {
            const auto [low, high] = box.value_or(std::pair{at, at});
            box = {{std::min(low.x, at.x), std::min(low.y, at.y)}, {std::max(high.x, at.x), std::max(high.y, at.y)}};
        };
        for (std::size_t i = 0; i < chunks_.size() && is_infinite(); ++i) {
            for (const Chunk& chunk : chunks_[i]) chunk.each_tile(cover);
        }
        if (box) {
            map_.origin = box->first;
            // An odd row stays odd, since that says which way it is shifted.
            if (geometry_.is_staggered())
                map_.origin = map_.origin - Int2{std::abs(map_.origin.x % 2), std::abs(map_.origin.y % 2)};
            map_.size = box->second - map_.origin + Int2{1, 1};
        } else if (!is_infinite()) {
            map_.size = {root_.at("width").integer<int>(0), root_.at("height").integer<int>(0)};
        }
        const auto area = std::int64_t{map_.size.x} * map_.size.y;
        check_cells(area, root_);
        check_cells(area * std::ssize(chunks_), root_);
    }

    void fill(TiledLayer& layer, std::vector<Chunk> chunks) const {
        const auto area = static_cast<std::size_t>(map_.size.x) * static_cast<std::size_t>(map_.size.y);
        if (chunks.size() == 1 && chunks[0].corner == map_.origin && chunks[0].width == map_.size.x &&
            chunks[0].cells.size() == area) {
            layer.cells = std::move(chunks[0].cells);
            return;
        }
        layer.cells.resize(area);
        for (const Chunk& chunk : chunks) {
            chunk.each_tile([&](Int2 place, std::uint32_t tile) {
                const Int2 at = place - map_.origin;
                if (at.x < 0 || at.y < 0 || at.x >= map_.size.x || at.y >= map_.size.y)
                    refuse_unsupported(root_, "a tile outside the map, as in " + quote(layer.name) + ",",
                                       "resize the map");
                layer.cells[(at.y * map_.size.x) + at.x] = tile;
            });
        }
    }

    void read_objects(const Placed& layer) {
        const Pixels shift = layer.shift - (tile_layers_.empty() ? Pixels{} : tile_layers_[0].shift);
        for (const Json& json : list_field(layer.json, "objects")) {
            auto [object, sources] = read_object(json, shift, geometry_, tilesets_, files_);
            object.layer = layer.name;
            for (Int2* cell : {&object.at, &object.corner, &object.opposite}) *cell = *cell - map_.origin;
            for (Int2& point : object.points) point = point - map_.origin;
            map_.objects.push_back(std::move(object));
            properties_.add(map_.objects, sources);
        }
    }

    TiledFiles files_;
    Json root_;
    MapGeometry geometry_;
    ObjectProperties properties_;
    Tilesets tilesets_;
    std::vector<Placed> tile_layers_;
    std::vector<Placed> object_layers_;
    std::vector<std::vector<Chunk>> chunks_;  ///< Of each tile layer.
    std::int64_t cells_read_ = 0;
    std::unordered_map<std::uint32_t, std::uint32_t> tile_numbers_;
    TiledMap map_;
};

}  // namespace detail

TiledMap parse_tiled(std::string text, const TiledOptions& options, const std::filesystem::path& name) {
    return detail::TiledReader{std::move(text), name, options}.read();
}

TiledMap load_tiled(const std::filesystem::path& path, const TiledOptions& options) {
    return parse_tiled(detail::read_all(path), options, path);
}

}  // namespace yore
