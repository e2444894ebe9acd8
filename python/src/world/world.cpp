#include "world/changes.hpp"

#include <yore/tools/facts.hpp>
#include <yore/world/diff.hpp>
#include <yore/world/merge.hpp>

#include <nanobind/stl/optional.h>

namespace yore::python {
namespace {

using namespace nb::literals;

nb::list differences(const ViewObject& before, const ViewObject& after) {
    const auto found =
        without_gil([a = snapshot_of(before.view()), b = snapshot_of(after.view())] { return diff(a, b); });
    nb::list all;
    for (const Difference& difference : found) all.append(difference_to_python(difference));
    return all;
}

nb::list all_violations(const ViewObject& view) {
    nb::list messages;
    for (const auto& message : without_gil([world = snapshot_of(view.view())] { return violations(world); }))
        messages.append(to_python(message));
    return messages;
}

}  // namespace

nb::object to_python(World world) { return make_instance<WorldObject>(std::move(world)); }

void bind_keep(nb::module_& module) {
    nb::class_<Keep> keep{module, "Keep", nb::is_final{}};
    def_shared_copies(keep);
    keep.def_static("all", &Keep::all)
        .def_static("turns", &Keep::turns, "count"_a)
        .def_static("last", &Keep::last, "count"_a)
        .def_static("current", &Keep::current)
        .def(
            "except_for",
            [](const Keep& self, const VarObject& var, const Keep& other) { return var->any.except(self, other); },
            "var"_a, "keep"_a)
        .def("__repr__", [](const Keep& self) { return to_python("<Keep " + describe(self) + '>'); });
}

void bind_world(nb::module_& module) {
    auto world = bound_class<WorldObject>();
    def_shared_copies(world);
    world
        .def(
            "__init__",
            [](WorldObject* self, const std::optional<Schema>& schema, std::uint64_t seed) {
                new (self) WorldObject{World{schema.value_or(Schema{}), seed}};
            },
            "schema"_a = nb::none(), "seed"_a = 0)
        .def(
            "pruned",
            [](const World& self, const Keep& keep) { return without_gil([&, self] { return self.pruned(keep); }); },
            "keep"_a)
        .def("__repr__", [](const World& self) {
            return nb::str{"<World at turn {} with {} {}>"}.format(self.turn(), self.size(),
                                                                   self.size() == 1 ? "entity" : "entities");
        });
    module.def("diff", differences, "before"_a, "after"_a);
    module.def("violations", all_violations, "world"_a);
    module.def(
        "merge",
        [](const World& base, const World& a, const World& b) {
            return without_gil([base, a, b] { return merge(base, a, b); });
        },
        "base"_a, "a"_a, "b"_a);
}

}  // namespace yore::python
