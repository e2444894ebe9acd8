// The reads that a world and a draft share.

#include "world/changes.hpp"

#include <yore/tools/io.hpp>

#include <nanobind/stl/optional.h>

#include <algorithm>

namespace yore::python {
namespace {

using namespace nb::literals;

template <class Self>
nb::object get_value(Self& self, Arguments args) {
    args.expect("get", 2, 3);
    const Id id = id_from(args[0]);
    const VarAccess& var = var_from(args[1]);
    if (nb::object value = var.get(self.view(), id)) return value;
    if (args.count == 2) return nb::none();
    static_cast<void>(var.any.get_or(self.view(), id, {}));  // Throws if a default would hide a mistake.
    return nb::borrow(args[2]);
}

template <class Self>
nb::object value_at(Self& self, Arguments args) {
    args.expect("at", 2, 2);
    const Id id = id_from(args[0]);
    const VarAccess& var = var_from(args[1]);
    if (nb::object value = var.get(self.view(), id)) return value;
    return var.converter.to_python(var.any.at(self.view(), id));
}

template <class Self>
nb::object has_value(Self& self, Arguments args) {
    args.expect("has", 2, 2);
    return nb::bool_{var_from(args[1]).has(self.view(), id_from(args[0]))};
}

template <class Self>
nb::object ids_where(Self& self, Arguments args) {
    args.expect("where", 2, 2);
    return to_python(var_from(args[0]).where(self, args[1]));
}

template <class Self>
void def_fast_reads(nb::handle bound) {
    def_fast<Self, get_value<Self>>(bound, "get", "get($self, id, var, default=None, /)\n--\n\n");
    def_fast<Self, value_at<Self>>(bound, "at", "at($self, id, var, /)\n--\n\n");
    def_fast<Self, has_value<Self>>(bound, "has", "has($self, id, var, /)\n--\n\n");
    def_fast<Self, ids_where<Self>>(bound, "where", "where($self, var, value, /)\n--\n\n");
}

/// Calls `search` with the variable as the `Var` of a place.
template <class Search>
nb::object search_places(const VarObject& var, Search search) {
    const AnyType type = var->any.type();
    if (type.is_location()) return to_python(search(Var<Location>{var->any.name()}));
    if (!type.is_point()) throw TypeMismatch{var->any.label() + " is no Int2, Int3 or Location"};
    return to_python(type.length() == 2 ? search(Var<Int2>{var->any.name()}) : search(Var<Int3>{var->any.name()}));
}

nb::object ids_within(const ViewObject& self, const VarObject& var, nb::handle corner, nb::handle opposite) {
    return search_places(var, [&]<class Place>(const Var<Place>& places) {
        const std::array corners{place_from<Place>(corner), place_from<Place>(opposite)};
        return self.view().within(places, corners[0], corners[1]);
    });
}

nb::object ids_around(const ViewObject& self, const VarObject& var, nb::handle centre, int radius) {
    return search_places(var, [&]<class Place>(const Var<Place>& places) {
        const auto middle = place_from<Place>(centre);
        return self.view().around(places, middle, radius);
    });
}

VarObject var_named(const ViewObject& self, const nb::str& given) {
    const std::string name = text_from(given);
    std::vector<AnyVar> found = variables_of(self.view());
    std::vector<std::string> names(found.size());
    std::ranges::transform(found, names.begin(), &AnyVar::name);
    std::erase_if(found, [&](AnyVar var) { return var.name() != name; });
    if (found.empty()) throw MissingVar{unknown_name("variable", name, names)};
    if (found.size() > 1)
        throw Error{"the world has both " + found[0].label() + " and " + found[1].label() + "; pick from variables()"};
    return {&VarAccess::of(found[0])};
}

nb::list all_variables(const ViewObject& self) {
    nb::list all;
    for (const AnyVar var : variables_of(self.view())) all.append(VarObject{&VarAccess::of(var)});
    return all;
}

void def_history(nb::class_<ViewObject>& view) {
    view.def(
            "get_as_of",
            [](const ViewObject& self, Id id, const VarObject& var, Turn turn) {
                return var->converter.to_python(var->any.get_as_of(self.view(), id, turn));
            },
            "id"_a, "var"_a, "turn"_a)
        .def(
            "as_of",
            [](const ViewObject& self, Turn turn) {
                return self.read_at_length([&](const View& world) { return world.as_of(turn); });
            },
            "turn"_a)
        .def(
            "changes_in_turn",
            [](const ViewObject& self, Turn turn) {
                return changes_to_python(
                    self.read_at_length([&](const View& world) { return changes_in_turn(world, turn); }));
            },
            "turn"_a);
}

}  // namespace

void bind_view(nb::module_& module) {
    nb::class_<ViewObject> view{module, "View"};
    def_fast_reads<ViewObject>(view);
    def_fast_reads<WorldObject>(nb::class_<WorldObject, ViewObject>{module, "World", nb::is_final{}});
    def_fast_reads<DraftObject>(nb::class_<DraftObject, ViewObject>{module, "Draft", nb::is_final{}});
    def_history(view);
    const auto is_alive = [](const ViewObject& self, Id id) { return self.view().alive(id); };
    view.def_prop_ro("turn", [](const ViewObject& self) { return self.view().turn(); })
        .def_prop_ro("seed", [](const ViewObject& self) { return self.view().seed(); })
        .def_prop_ro("schema", [](const ViewObject& self) { return Schema{self.view().schema()}; })
        .def("alive", is_alive)
        .def("__contains__", is_alive)
        .def("__len__", [](const ViewObject& self) { return self.view().size(); })
        .def("__iter__", [](const ViewObject& self) { return nb::iter(to_python(self.view().ids())); })
        .def("__getitem__", [](const ViewObject& self, Id id) { return self.view()[id]; })
        .def(
            "get_or_default",
            [](const ViewObject& self, Id id, const VarObject& var) {
                return var->converter.to_python(var->any.get_or_default(self.view(), id));
            },
            "id"_a, "var"_a)
        .def(
            "only", [](const ViewObject& self, const VarObject& var) { return var->any.only(self.view()); }, "var"_a)
        .def("within", ids_within, "var"_a, "corner"_a, "opposite"_a)
        .def("around", ids_around, "var"_a, "centre"_a, "radius"_a)
        .def("var", var_named, "name"_a)
        .def("variables", all_variables)
        .def("hash", [](const ViewObject& self) { return self.read_at_length(std::mem_fn(&View::hash)); });
}

}  // namespace yore::python
