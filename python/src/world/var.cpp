#include "world/var.hpp"

#include <algorithm>
#include <map>

namespace yore::python {
namespace {

using namespace nb::literals;

/// The variables of one name.
struct Namesakes {
    std::vector<const VarAccess*> all;
    std::vector<const VarAccess*> declared;  ///< By a call of `Var`, the newest first.
};

Namesakes& namesakes_of(std::string_view name) {
    static auto& by_name = *new std::map<std::string, Namesakes, std::less<>>;
    const auto found = by_name.find(name);
    return found != by_name.end() ? found->second : by_name[std::string{name}];
}

const VarAccess* declared_var(std::string_view name, AnyType type) {
    const auto& declared = namesakes_of(name).declared;
    const auto found = std::ranges::find(declared, type, [](const VarAccess* var) { return var->any.type(); });
    return found != declared.end() ? *found : nullptr;
}

const VarAccess& declare_var(std::string_view name, nb::handle annotation) {
    const VarAccess& var = VarAccess::of(name, Converter::of(annotation));
    auto& declared = namesakes_of(name).declared;
    std::erase(declared, &var);
    declared.insert(declared.begin(), &var);
    return var;
}

const Converter& inferred_converter(std::string_view name, nb::handle value) {
    static constinit Imported infer{"yore._types", "infer"};
    return Converter::of(call(*infer, value, to_python(name)));
}

bool can_hold(const VarAccess& var, nb::handle value) try {
    static_cast<void>(var.converter.from_python(value));
    return true;
} catch (const TypeMismatch&) {
    return false;
}

}  // namespace

const VarAccess& VarAccess::of(std::string_view name, const Converter& converter) {
    for (const VarAccess* known : namesakes_of(name).all) {
        if (&known->converter == &converter) return *known;
    }
    const VarAccess* made = new_var_access({name, converter.type()}, converter);
    return *namesakes_of(name).all.emplace_back(made);
}

const VarAccess& VarAccess::of(AnyVar var) {
    const VarAccess* declared = declared_var(var.name(), var.type());
    return declared != nullptr ? *declared : of(var.name(), Converter::of(var.type()));
}

const VarAccess& VarAccess::for_keyword(nb::handle name, nb::handle value) {
    const std::string text = text_from(name);
    if (const auto& declared = namesakes_of(text).declared; declared.size() == 1) return *declared[0];
    auto fitting = namesakes_of(text).declared;
    if (fitting.empty()) return of(text, inferred_converter(text, value));
    const VarAccess& newest = *fitting[0];
    std::erase_if(fitting, [&](const VarAccess* var) { return !can_hold(*var, value); });
    const auto own_type = std::ranges::find_if(
        fitting, [&](const VarAccess* var) { return var->converter.annotation().is(value.type()); });
    if (own_type != fitting.end()) return **own_type;
    return fitting.empty() ? newest : *fitting[0];
}

const Converter& converter_for(std::string_view name, AnyType type) {
    const VarAccess* declared = declared_var(name, type);
    return declared != nullptr ? declared->converter : Converter::of(type);
}

void bind_var(nb::module_& module) {
    static constinit Imported spelled{"yore._types", "spelled"};
    nb::class_<VarObject> var{module, "Var", nb::is_generic{}, nb::is_final{}};
    var_type = reinterpret_cast<PyTypeObject*>(var.inc_ref().ptr());
    def_shared_copies(var);
    var.def(
           "__init__",
           [](VarObject* self, const nb::str& name, nb::handle type) {
               new (self) VarObject{&declare_var(text_from(name), type)};
           },
           "name"_a, "type"_a.none())
        .def_prop_ro("name", [](const VarObject& self) { return to_python(self->any.name()); })
        .def_prop_ro("type", [](const VarObject& self) { return self->converter.annotation(); })
        .def(
            "__eq__", [](const VarObject& a, const VarObject& b) { return a->any == b->any; }, nb::is_operator{})
        .def("__hash__", [](const VarObject& self) { return std::hash<std::string>{}(self->any.name()); })
        .def("__repr__",
             [](const VarObject& self) {
                 return nb::str{"Var({!r}, {})"}.format(to_python(self->any.name()),
                                                        call(*spelled, self->converter.annotation()));
             })
        .def("__reduce__", [](const VarObject& self) {
            return nb::make_tuple(nb::type<VarObject>(),
                                  nb::make_tuple(to_python(self->any.name()), self->converter.annotation()));
        });
}

}  // namespace yore::python
