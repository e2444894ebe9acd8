#include "world/changes.hpp"

#include <yore/types/text.hpp>

namespace yore::python {
namespace {

using namespace nb::literals;

Ent with_keywords(Ent ent, const nb::kwargs& values) {
    for (const auto [name, value] : values) {
        const VarAccess& var = VarAccess::for_keyword(name, value);
        ent = var.any.extend(std::move(ent), var.value_from(value));
    }
    return ent;
}

Ent with_value(const Ent& self, const VarObject& var, nb::handle value) {
    return var->any.extend(self, var->value_from(value));
}

nb::object get_of_ent(Ent& self, Arguments args) {
    args.expect("get", 1, 2);
    const VarAccess& var = var_from(args[0]);
    const Value value = args.count == 1 ? var.any.get(self) : var.any.get_or(self, {});
    return value || args.count == 1 ? var.converter.to_python(value) : nb::borrow(args[1]);
}

nb::dict values_of_ent(const Ent& self) {
    nb::dict all;
    for (const auto& [name, value] : self.values()) {
        const nb::object key = to_python(name);
        if (all.contains(key)) throw Error{"it has two variables named " + quote(name) + "; read each with its Var"};
        all[key] = converter_for(name, AnyType::of(value)).to_python(value);
    }
    return all;
}

nb::list history_of_ent(const Ent& self, const VarObject& var) {
    nb::list values;
    for (const AnyChange& change : changes_of(self, var->any)) {
        if (change.after) values.append(var->converter.to_python(change.after));
    }
    return values;
}

nb::object show_ent(const Ent& self) {
    static constinit Imported show_values{"yore._records", "show_ent"};
    nb::list values;
    for (const auto& [name, value] : self.values())
        values.append(nb::make_tuple(to_python(name), converter_for(name, AnyType::of(value)).to_python(value)));
    return call(*show_values, id_or_none(self.id()), values);
}

}  // namespace

void bind_ent(nb::module_& module) {
    nb::class_<Ent> ent{module, "Ent", nb::is_final{}};
    def_shared_copies(ent);
    def_fast<Ent, get_of_ent>(ent, "get", "get($self, var, default=None, /)\n--\n\n");
    const auto at = [](const Ent& self, const VarObject& var) { return var->converter.to_python(var->any.at(self)); };
    const auto has = [](const Ent& self, const VarObject& var) { return static_cast<bool>(var->any.get(self)); };
    ent.def("__init__", [](Ent* self, const nb::kwargs& values) { new (self) Ent{with_keywords({}, values)}; })
        .def_prop_ro("id", [](const Ent& self) { return id_or_none(self.id()); })
        .def("at", at)
        .def("has", has)
        .def("values", values_of_ent)
        .def("extend", with_value, nb::arg{}, nb::arg{}.none())
        .def("extend", [](const Ent& self, const VarObject& tag) { return with_value(self, tag, *tag_value); })
        .def("extend", [](const Ent& self, const nb::kwargs& values) { return with_keywords(self, values); })
        .def(
            "without", [](const Ent& self, const VarObject& var) { return var->any.without(self); }, "var"_a)
        .def("history", history_of_ent, "var"_a)
        .def(
            "changes",
            [](const Ent& self, const VarObject& var) {
                return changes_to_python(changes_of(self, var->any), var.access);
            },
            "var"_a)
        .def(
            "previous",
            [](const Ent& self, const VarObject& var) { return var->converter.to_python(var->any.previous(self)); },
            "var"_a)
        .def("pruned", &Ent::pruned, "keep"_a)
        .def("detached", &Ent::detached)
        .def("__repr__", show_ent);
}

}  // namespace yore::python
