// Maps that are drawn in text.

#include "content/numbered_tiles.hpp"
#include "saves/files.hpp"
#include "values/fields.hpp"

#include <nanobind/stl/optional.h>

namespace yore::python {
namespace {

using namespace nb::literals;

/// `yore.Map`.
struct MapObject {
    Map<int> numbered;
    GridObject tiles;
};

using NumberedMaps = std::vector<Map<int>>;

/// Gives a list of the maps that `read(legend)` finds.
nb::object maps_with(const nb::dict& given, nb::handle type,
                     const std::function<NumberedMaps(const Legend<int>&)>& read) {
    static constinit Imported glyph_class{"yore._content", "Glyph"};
    std::optional<NumberedTiles> tiles;
    Legend<int> legend;
    for (const nb::handle item : given.items()) {
        const nb::object meaning = item[1];
        const nb::object glyph = meaning.type().is(*glyph_class) ? meaning : call(*glyph_class, meaning);
        if (!tiles) tiles.emplace(glyph.attr("tile"), type);
        auto& added = legend.emplace_back(text_from(nb::object{item[0]}), tiles->add(glyph.attr("tile")));
        for (const nb::handle ent : items_of(glyph.attr("spawns"))) {
            if (!nb::isinstance<Ent>(ent)) refuse_argument("a yore.Ent", ent);
            added.spawns.push_back(nb::cast<const Ent&>(ent));
        }
    }
    if (!tiles) throw Error{"a legend needs at least one glyph"};
    return list_of(without_gil([&] { return read(legend); }),
                   [&](const Map<int>& map) { return MapObject{map, tiles->grid_of(map.tiles)}; });
}

nb::object spawn_map(const MapObject& self, DraftObject& next, const VarObject& position, std::optional<Id> level) {
    if (level) return to_python(self.numbered.spawn(next.draft(), typed_var<Location>(position), *level));
    return to_python(self.numbered.spawn(next.draft(), typed_var<Int2>(position)));
}

nb::object spawns_of_map(const MapObject& self) {
    return list_of(self.numbered.spawns, [](const Spawn& spawn) { return nb::make_tuple(spawn.at, Ent{spawn.ent}); });
}

/// `source_from` converts the first argument, and `read(source, legend)` gives one map or several.
template <class SourceFrom, class Read>
void def_map_reader(nb::module_& module, const char* name, SourceFrom source_from, Read read) {
    module.def(
        name,
        [=](nb::handle given, const nb::dict& glyphs, nb::handle type) -> nb::object {
            const auto source = source_from(given);
            const nb::object maps =
                maps_with(glyphs, type, [&](const Legend<int>& legend) { return NumberedMaps{read(source, legend)}; });
            return std::same_as<decltype(read(source, Legend<int>{})), NumberedMaps> ? maps : nb::object{maps[0]};
        },
        "source"_a, "legend"_a, "type"_a = nb::none());
}

}  // namespace

void bind_maps(nb::module_& module) {
    nb::class_<MapObject> map{module, "Map", nb::is_generic{}, nb::is_final{}};
    def_shared_copies(map);
    map.def_prop_ro("title", [](const MapObject& self) { return to_python(self.numbered.title); })
        .def_prop_ro("tiles", [](const MapObject& self) { return self.tiles; })
        .def_prop_ro("spawns", spawns_of_map)
        .def("spawn", spawn_map, "next"_a, "position"_a, "level"_a = nb::none())
        .def("__repr__", [](const MapObject& self) {
            return nb::str{"<Map {!r}, {} by {}>"}.format(to_python(self.numbered.title), self.numbered.tiles.width(),
                                                          self.numbered.tiles.height());
        });
    using Glyphs = const Legend<int>&;
    def_map_reader(module, "parse_map", text_from,
                   [](const auto& text, Glyphs legend) { return parse_map(text, legend); });
    def_map_reader(module, "parse_maps", text_from,
                   [](const auto& text, Glyphs legend) { return parse_maps(text, legend); });
    def_map_reader(module, "load_map", path_from,
                   [](const auto& path, Glyphs legend) { return load_map(path, legend); });
    def_map_reader(module, "load_maps", path_from,
                   [](const auto& path, Glyphs legend) { return load_maps(path, legend); });
}

}  // namespace yore::python
