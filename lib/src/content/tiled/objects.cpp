#include "content/tiled/objects.hpp"

#include <numbers>

namespace yore::detail {
namespace {

Pixels pixels_in(const Json& json) { return {real_field(json, "x"), real_field(json, "y")}; }

/// Where in a tile's picture the object's place is, from (0, 0) at its top left to (1, 1).
Pixels anchor_of(const Tileset& tileset, const MapGeometry& geometry) {
    static const std::vector<std::string> names{"topleft", "top",        "topright", "left",        "center",
                                                "right",   "bottomleft", "bottom",   "bottomright", "unspecified"};
    const auto given = tileset.json.find("objectalignment");
    const auto index = given ? given->one_of("alignment", names) : names.size() - 1;
    if (index == names.size() - 1) return {geometry.is_isometric() ? 0.5 : 0, 1};
    const auto row = index / 3;
    return {static_cast<double>(index % 3) / 2, static_cast<double>(row) / 2};
}

class ObjectReader {
public:
    ObjectReader(const Json& json, const Tilesets& tilesets, TiledFiles& files) : json_{json} {
        Tilesets of_template;
        if (const auto source = json.find("template")) {
            const Json root = files.open(*source, "template");
            template_ = root.at("object");
            if (const auto tileset = root.find("tileset")) of_template = files.tilesets({*tileset});
        }
        if (const auto gid = giver("gid").find("gid"))
            tile_ = find_tile(json.find("gid") ? tilesets : of_template, gid->integer<std::uint32_t>(), *gid);
    }

    [[nodiscard]] ReadObject read() const {
        ReadObject made;
        if (tile_ && tile_->json) made.sources.push_back(*tile_->json);
        if (template_) made.sources.push_back(*template_);
        made.sources.push_back(json_);
        for (const Json& source : made.sources) {
            if (auto type = type_field(source); !type.empty()) made.object.type = std::move(type);
        }
        if (const auto id = json_.find("id")) made.object.id = id->integer<int>();
        made.object.name = text_field(giver("name"), "name");
        if (const auto text = giver("text").find("text")) made.object.text = text_field(*text, "text");
        if (tile_) made.object.tile = tile_->tile;
        return made;
    }

    void place(TiledObject& object, Pixels shift, const MapGeometry& geometry) const {
        const Pixels anchor = geometry.on_screen(pixels_in(json_)) + shift;
        const Pixels turn = std::polar(1.0, std::fmod(number("rotation"), 360) * std::numbers::pi / 180);
        // A tile's picture stands upright on the screen, while a shape follows the map's axes.
        const auto cell_at = [&](Pixels offset) {
            return geometry.cell_at(anchor + (turn * (tile_ ? offset : geometry.on_screen(offset))), json_);
        };
        const Pixels size = this->size();
        const Pixels share = tile_ ? anchor_of(*tile_->tileset, geometry) : Pixels{};
        const Pixels start{-share.real() * size.real(), -share.imag() * size.imag()};
        const double foot = tile_ ? size.imag() - (std::min(size.imag(), geometry.cell_height()) / 2) : size.imag() / 2;
        object.at = object.corner = object.opposite = cell_at(start + Pixels{size.real() / 2, foot});
        const auto cover = [&](Int2 cell) {
            object.corner = {std::min(object.corner.x, cell.x), std::min(object.corner.y, cell.y)};
            object.opposite = {std::max(object.opposite.x, cell.x), std::max(object.opposite.y, cell.y)};
        };
        for (const auto* shape : {"polygon", "polyline"}) {
            for (const Json& point : list_field(giver(shape), shape))
                cover(object.points.emplace_back(cell_at(pixels_in(point))));
        }
        // An edge that only touches a cell does not cover it.
        for (const double across : {1e-6, 1 - 1e-6}) {
            for (const double down : {1e-6, 1 - 1e-6})
                cover(cell_at(start + Pixels{across * size.real(), down * size.imag()}));
        }
    }

private:
    /// The object, or its template if that has the last word on the field.
    [[nodiscard]] const Json& giver(std::string_view name) const {
        return template_ && !json_.find(name) ? *template_ : json_;
    }
    [[nodiscard]] double number(std::string_view name) const { return real_field(giver(name), name); }

    /// Old files leave out the size of a tile that is not stretched.
    [[nodiscard]] Pixels size() const {
        const Pixels given{number("width"), number("height")};
        if (!tile_ || given != Pixels{}) return given;
        return {real_field(tile_->tileset->json, "tilewidth"), real_field(tile_->tileset->json, "tileheight")};
    }

    Json json_;
    std::optional<Json> template_;
    std::optional<TileUse> tile_;
};

}  // namespace

ReadObject read_object(const Json& json, Pixels shift, const MapGeometry& geometry, const Tilesets& tilesets,
                       TiledFiles& files) {
    const ObjectReader reader{json, tilesets, files};
    ReadObject made = reader.read();
    reader.place(made.object, shift, geometry);
    return made;
}

}  // namespace yore::detail
