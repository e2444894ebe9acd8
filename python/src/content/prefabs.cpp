// Prefabs, tables and rebalancing.

#include "saves/files.hpp"
#include "values/fields.hpp"

#include <yore/content/rebalance.hpp>
#include <yore/tools/io.hpp>

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

namespace yore::python {
namespace {

using namespace nb::literals;

/// One path, or a list or a tuple of them.
std::vector<std::filesystem::path> paths_from(nb::handle given) {
    if (!nb::isinstance<nb::list>(given) && !nb::isinstance<nb::tuple>(given)) return {path_from(given)};
    std::vector<std::filesystem::path> paths;
    for (const nb::handle path : items_of(given)) paths.push_back(path_from(path));
    return paths;
}

Prefabs prefabs_in_files(nb::handle paths, const PrefabOptions& options) {
    return without_gil([&, all = paths_from(paths)] { return load_prefabs(all, options); });
}

/// One text, or a dict of them by name.
Prefabs prefabs_in_texts(nb::handle texts, const PrefabOptions& options) {
    std::vector<NamedText> files;
    if (nb::isinstance<nb::dict>(texts)) {
        for (const auto [name, text] : nb::borrow<nb::dict>(texts)) files.push_back({text_from(text), text_from(name)});
    } else {
        files.push_back({text_from(texts), "prefabs"});
    }
    return without_gil([&] { return parse_prefabs(std::move(files), options); });
}

void def_prefab_reader(nb::module_& module, const char* name, Prefabs (*read)(nb::handle, const PrefabOptions&)) {
    const PrefabOptions usual;
    module.def(
        name,
        [read](nb::handle source, const std::optional<Schema>& schema, const std::vector<std::string>& lists,
               const std::string& name_field, const std::string& parent_field, const std::string& format,
               const std::vector<std::string>& types) {
            const std::array<std::string, 2> formats{"yore", "cataclysm"};
            return read(source, {schema.value_or(Schema{}), lists, name_field, parent_field,
                                 static_cast<PrefabFormat>(choice_of("format", format, formats)), types});
        },
        "source"_a, "schema"_a = nb::none(), nb::kw_only{}, "lists"_a = nb::tuple{}, "name_field"_a = usual.name_field,
        "parent_field"_a = usual.parent_field, "format"_a = "yore", "types"_a = nb::tuple{});
}

void start_prefabs(Prefabs* self, const nb::dict& given) {
    std::map<std::string, Ent, std::less<>> ents;
    for (const auto [name, ent] : given) {
        if (!nb::isinstance<Ent>(ent)) refuse_argument("a yore.Ent", ent);
        ents.emplace(text_from(name), nb::cast<const Ent&>(ent));
    }
    new (self) Prefabs{std::move(ents)};
}

nb::object rows_to_python(const Converter& row, const Value& rows) {
    return list_of(parts_of(rows), [&](const Value& one) { return row.to_python(one); });
}

nb::object rebalance_draft(DraftObject& next, const Prefabs& prefabs, const Prefabs* before,
                           const std::optional<VarObject>& key) {
    static constinit Imported rebalanced_class{"yore._content", "Rebalanced"};
    if ((before != nullptr) != key.has_value()) raise(PyExc_TypeError, "rebalance() takes before and key together");
    const auto text_key = key ? std::optional{typed_var<std::string>(*key)} : std::nullopt;
    const Rebalanced done = next.exclusively([&](Draft& draft) {
        return without_gil(
            [&] { return text_key ? rebalance(draft, prefabs, *before, *text_key) : rebalance(draft, prefabs); });
    });
    return named_tuple(*rebalanced_class, to_python(done.changed), to_python(done.orphans));
}

}  // namespace

void bind_prefabs(nb::module_& module) {
    nb::class_<Prefabs> prefabs{module, "Prefabs", nb::is_final{}};
    def_shared_copies(prefabs);
    prefabs.def("__init__", start_prefabs, "ents"_a)
        .def("__getitem__", [](const Prefabs& self, const nb::str& name) { return self[text_from(name)]; })
        .def("__contains__", [](const Prefabs& self, const nb::str& name) { return self.contains(text_from(name)); })
        .def("__len__", &Prefabs::size)
        .def("__iter__", [](const Prefabs& self) { return nb::iter(list_of(self.names())); })
        .def("keys", [](const Prefabs& self) { return list_of(self.names()); })
        .def("__repr__", [](const Prefabs& self) { return nb::str{"<{} Prefabs>"}.format(self.size()); });
    def_prefab_reader(module, "load_prefabs", prefabs_in_files);
    def_prefab_reader(module, "parse_prefabs", prefabs_in_texts);
    module.def(
        "prefab_of", [](const ViewObject& world, Id id) { return or_none(prefab_of(world.view(), id)); }, "world"_a,
        "id"_a);
    module.def("rebalance", rebalance_draft, "next"_a, "prefabs"_a, "before"_a = nb::none(), "key"_a = nb::none());
    module.def(
        "load_table",
        [](nb::handle source, nb::handle row, const std::string& field) {
            const Converter& rows = Converter::of(row);
            return rows_to_python(
                rows, without_gil([&, paths = paths_from(source)] { return load_table(rows.type(), paths, field); }));
        },
        "source"_a, "row"_a, "field"_a = "");
    module.def(
        "parse_table",
        [](const nb::str& source, nb::handle row, const std::string& field) {
            const Converter& rows = Converter::of(row);
            return rows_to_python(
                rows, without_gil([&, text = text_from(source)] { return parse_table(rows.type(), text, field); }));
        },
        "source"_a, "row"_a, "field"_a = "");
}

}  // namespace yore::python
