#include "world/var.hpp"

#include <nanobind/stl/optional.h>

namespace yore::python {
namespace {

using namespace nb::literals;

void add_link(Schema& schema, const VarObject& var, const nb::str& on_destroy) {
    const std::array<std::string, 3> names{on_destroy_name(OnDestroy::cascade), on_destroy_name(OnDestroy::erase),
                                           on_destroy_name(OnDestroy::refuse)};
    var->any.link(schema, static_cast<OnDestroy>(choice_of("on_destroy", text_from(on_destroy), names)));
}

}  // namespace

void bind_links() {
    bound_class<Schema>().def("link", chained(add_link), "var"_a, "on_destroy"_a);
    bound_class<ViewObject>()
        .def(
            "linked_to",
            [](const ViewObject& self, Id target, const VarObject& link) {
                return to_python(link->any.linked_to(self.view(), target));
            },
            "target"_a, "link"_a)
        .def(
            "descendants",
            [](const ViewObject& self, Id root, std::optional<VarObject> link) {
                return to_python(link ? (*link)->any.descendants(self.view(), root) : self.view().descendants(root));
            },
            "root"_a, "link"_a = nb::none())
        .def(
            "ancestors",
            [](const ViewObject& self, Id id, const VarObject& link) {
                return to_python(link->any.ancestors(self.view(), id));
            },
            "id"_a, "link"_a)
        .def("extract", [](const ViewObject& self, Id id) {
            return self.read_at_length([&](const View& world) { return world.extract(id); });
        });
    bound_class<DraftObject>()
        .def("clone", [](DraftObject& self, Id id) { return self.draft().clone(id); })
        .def("adopt", [](DraftObject& self, const World& other) {
            return id_or_none(
                self.exclusively([&](Draft& next) { return without_gil([&] { return next.adopt(other); }); }));
        });
}

}  // namespace yore::python
