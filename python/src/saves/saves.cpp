#include "saves/files.hpp"
#include "values/grid.hpp"
#include "world/views.hpp"

#include <yore/save/json.hpp>
#include <yore/tools/any_var.hpp>

#include <nanobind/stl/optional.h>

namespace yore::python {
namespace {

using namespace nb::literals;

template <class Saved>
void save_to(const Saved& saved, nb::handle target, const std::optional<Keep>& keep) {
    write_to(target, [saved, options = SaveOptions{keep.value_or(Keep{})}](auto& to) { save(saved, to, options); });
}

/// The save's bytes, and the function in `yore._files` that loads them.
template <class Saved>
nb::tuple reduced(const Saved& saved, Imported& loader, const auto&... more) {
    std::ostringstream out;
    without_gil([&, saved] { save(saved, out); });
    return nb::make_tuple(*loader, nb::make_tuple(nb::bytes{out.view().data(), out.view().size()}, more...));
}

}  // namespace

std::filesystem::path path_from(nb::handle path) {
    std::filesystem::path converted;
    if (!nb::try_cast(path, converted)) refuse_argument("a path or a binary file", path);
    return converted;
}

void bind_saves(nb::module_& module) {
    module.def("save", save_to<World>, "saved"_a, "target"_a, nb::kw_only{}, "keep"_a = nb::none());
    module.def("save", save_to<Ent>, "saved"_a, "target"_a, nb::kw_only{}, "keep"_a = nb::none());
    module.def(
        "save_json",
        [](const World& world, nb::handle target, const std::optional<Keep>& keep) {
            write_to(target, [world, options = SaveOptions{keep.value_or(Keep{})}](auto& to) {
                save_json(world, to, options);
            });
        },
        "world"_a, "target"_a, nb::kw_only{}, "keep"_a = nb::none());
    module.def(
        "load",
        [](nb::handle source, const std::optional<Schema>& schema) {
            return read_from(source, [&](auto& from) { return schema ? load(from, *schema) : load(from); });
        },
        "source"_a, "schema"_a = nb::none());
    module.def(
        "load_json",
        [](nb::handle source, const std::optional<Schema>& schema) {
            return read_from(source, [&](auto& from) { return schema ? load_json(from, *schema) : load_json(from); });
        },
        "source"_a, "schema"_a = nb::none());
    module.def(
        "load_ent", [](nb::handle source) { return read_from(source, [](auto& from) { return load_ent(from); }); },
        "source"_a);

    static constinit Imported world_loader{"yore._files", "unpickle_world"};
    static constinit Imported ent_loader{"yore._files", "unpickle_ent"};
    static constinit Imported grid_loader{"yore._files", "unpickle_grid"};
    bound_class<WorldObject>().def("__reduce__", [](const World& self) { return reduced(self, world_loader); });
    bound_class<Ent>().def("__reduce__", [](const Ent& self) { return reduced(self, ent_loader); });
    bound_class<GridObject>().def("__reduce__", [](const GridObject& self) {
        const Ent holder = AnyVar{"", self.converter->type()}.extend({}, self.value);
        return reduced(holder, grid_loader, self.converter->annotation());
    });
}

}  // namespace yore::python
