// The writes of a draft.

#include "world/var.hpp"

#include <nanobind/stl/optional.h>

namespace yore::python {
namespace {

using namespace nb::literals;

/// What `because` gives. As a `with` block it ends by bringing the outer cause back.
struct CauseObject {
    Owner<DraftObject> next;
    DraftHandle::Cause outer;
};

nb::object set_value(DraftObject& self, Arguments args) {
    args.expect("set", 2, 3);
    const Id id = id_from(args[0]);
    const VarAccess& var = var_from(args[1]);
    if (args.count == 2 && var.any.type().kind() != TypeKind::tag)
        raise(PyExc_TypeError, "set() needs a value for " + var.any.label());
    var.set(self, id, args.count == 3 ? args[2] : *tag_value);
    return nb::none();
}

nb::object erase_value(DraftObject& self, Arguments args) {
    args.expect("erase", 2, 2);
    var_from(args[1]).any.erase(self.draft(), id_from(args[0]));
    return nb::none();
}

bool update_value(DraftObject& self, Id id, const VarObject& var, const nb::callable& change) {
    const nb::object value = var->get(self.view(), id);
    if (!value) {
        // Neither writes, and they throw for the dead and for another kind of number.
        var->any.erase(self.draft(), id);
        static_cast<void>(var->any.get_or(self.view(), id, {}));
        return false;
    }
    var->set(self, id, call(change, value));
    return true;
}

CauseObject give_cause(nb::pointer_and_handle<DraftObject> self, const nb::str& cause, std::optional<Id> by) {
    const std::string text = text_from(cause);
    CauseObject scope{Owner{self}, DraftHandle{self.p->draft()}.cause()};
    self.p->draft().because(text, by.value_or(Id{}));
    return scope;
}

nb::str show_draft(const DraftObject& self) {
    if (!self.is_open()) return nb::str{"<Draft that is not open>"};
    const std::size_t size = self.view().size();
    return nb::str{"<Draft of turn {} with {} {}>"}.format(self.view().turn(), size, size == 1 ? "entity" : "entities");
}

}  // namespace

void bind_draft(nb::module_& module) {
    nb::class_<CauseObject>{module, "Cause", nb::is_final{}}
        .def("__enter__", [](const CauseObject& /*self*/) {})
        .def("__exit__", [](const CauseObject& self, const nb::args& /*exception*/) {
            if (self.next->is_open()) self.next->draft().because(self.outer.text, self.outer.by);
        });

    auto draft = bound_class<DraftObject>();
    def_fast<DraftObject, set_value>(draft, "set", "set($self, id, var, value=..., /)\n--\n\n");
    def_fast<DraftObject, erase_value>(draft, "erase", "erase($self, id, var, /)\n--\n\n");
    draft
        .def("__enter__",
             [](nb::pointer_and_handle<DraftObject> self) {
                 self.p->begin();
                 return self.h;
             })
        .def(
            "__exit__",
            [](DraftObject& self, nb::handle type, nb::handle /*value*/, nb::handle /*traceback*/) {
                self.end(type.is_none());
            },
            nb::arg{}.none(), nb::arg{}.none(), nb::arg{}.none())
        .def("spawn", [](DraftObject& self, const Ent& ent) { return self.draft().spawn(ent); })
        .def("spawn", [](DraftObject& self) { return self.draft().spawn(); })
        .def("destroy", [](DraftObject& self, Id id) { self.draft().destroy(id); })
        .def("put", [](DraftObject& self, const Ent& ent) { self.draft().put(ent); })
        .def("update", update_value, "id"_a, "var"_a, "change"_a)
        .def(
            "before",
            [](DraftObject& self, Id id, const VarObject& var) {
                return var->converter.to_python(var->any.get_as_of(self.view(), id, self.view().turn() - 1));
            },
            "id"_a, "var"_a)
        .def("because", give_cause, "cause"_a, "by"_a = nb::none())
        .def("cancel", [](DraftObject& self) { self.draft().cancel(); })
        .def_prop_ro("cancelled", &DraftObject::is_cancelled)
        .def("__repr__", show_draft);
}

}  // namespace yore::python
