#include "content/numbered_tiles.hpp"
#include "saves/files.hpp"
#include "values/fields.hpp"

#include <yore/content/tiled.hpp>

#include <nanobind/stl/optional.h>

namespace yore::python {
namespace {

using namespace nb::literals;

nb::object properties_to_python(const Fields& properties) {
    return Converter::of(AnyType::of<Fields>()).to_python(Value::of(properties));
}

nb::object tile_to_python(const TiledTile& tile) {
    static constinit Imported tile_class{"yore._content", "TiledTile"};
    return named_tuple(*tile_class, to_python(tile.tileset), to_python(tile.id), to_python(tile.type),
                       properties_to_python(tile.properties), nb::cast(tile.flipped_horizontally),
                       nb::cast(tile.flipped_vertically), nb::cast(tile.flipped_diagonally),
                       nb::cast(tile.turned_120_degrees));
}

nb::object layer_to_python(const TiledLayer& layer) {
    static constinit Imported layer_class{"yore._content", "TiledLayer"};
    return named_tuple(*layer_class, to_python(layer.name), nb::cast(layer.visible),
                       properties_to_python(layer.properties));
}

nb::object object_to_python(const TiledObject& object) {
    static constinit Imported object_class{"yore._content", "TiledObject"};
    return named_tuple(*object_class, to_python(object.id), to_python(object.name), to_python(object.type),
                       to_python(object.layer), to_python(object.at), to_python(object.corner),
                       to_python(object.opposite), list_of(object.points), to_python(object.text),
                       object.tile ? tile_to_python(*object.tile) : nb::none(),
                       object.ent ? nb::cast(Ent{*object.ent}) : nb::none());
}

GridObject grid_of_tiled(const TiledMap& self, nb::handle empty, const nb::callable& convert,
                         const std::optional<nb::str>& layer, nb::handle type) {
    NumberedTiles tiles{empty, type};
    const int blank = tiles.add(empty);
    const auto number = [&](const TiledTile& tile) { return tiles.add(call(convert, tile_to_python(tile))); };
    return tiles.grid_of(layer ? self.grid(text_from(*layer), blank, number) : self.grid(blank, number));
}

nb::object spawn_tiled(const TiledMap& self, DraftObject& next, const VarObject& position, nb::handle level) {
    if (level.is_none()) return list_of(self.spawn(next.draft(), typed_var<Int2>(position)), id_or_none);
    if (position->any.type().is_location())
        return list_of(self.spawn(next.draft(), typed_var<Location>(position), id_from(level)), id_or_none);
    const int z = field_from<int>(level, "level");
    return list_of(self.spawn(next.draft(), typed_var<Int3>(position), z), id_or_none);
}

}  // namespace

void bind_tiled(nb::module_& module) {
    nb::class_<TiledMap> map{module, "TiledMap", nb::is_final{}};
    def_shared_copies(map);
    map.def_prop_ro("size", [](const TiledMap& self) { return self.size; })
        .def_prop_ro("origin", [](const TiledMap& self) { return self.origin; })
        .def_prop_ro("orientation", [](const TiledMap& self) { return to_python(self.orientation); })
        .def_prop_ro("properties", [](const TiledMap& self) { return properties_to_python(self.properties); })
        .def_prop_ro("tiles", [](const TiledMap& self) { return list_of(self.tiles, tile_to_python); })
        .def_prop_ro("layers", [](const TiledMap& self) { return list_of(self.layers, layer_to_python); })
        .def_prop_ro("objects", [](const TiledMap& self) { return list_of(self.objects, object_to_python); })
        .def("grid", grid_of_tiled, "empty"_a.none(), "convert"_a, "layer"_a = nb::none(), "type"_a = nb::none())
        .def("spawn", spawn_tiled, "next"_a, "position"_a, "level"_a = nb::none())
        .def("__repr__",
             [](const TiledMap& self) { return nb::str{"<TiledMap, {} by {}>"}.format(self.size.x, self.size.y); });
    module.def(
        "load_tiled",
        [](const std::filesystem::path& path, const Prefabs* prefabs, const std::optional<Schema>& schema) {
            return without_gil([&] { return load_tiled(path, {prefabs, schema.value_or(Schema{})}); });
        },
        "source"_a, "prefabs"_a = nb::none(), "schema"_a = nb::none());
    module.def(
        "parse_tiled",
        [](const nb::str& source, const Prefabs* prefabs, const std::optional<Schema>& schema) {
            return without_gil(
                [&, text = text_from(source)] { return parse_tiled(text, {prefabs, schema.value_or(Schema{})}); });
        },
        "source"_a, "prefabs"_a = nb::none(), "schema"_a = nb::none());
}

}  // namespace yore::python
