#pragma once
// For the library's plain structs: their fields to and from Python, and the functions among them.

#include "world/var.hpp"

#include <sstream>

namespace yore::python {

/// Throws a `TypeMismatch` that begins with `what`.
template <class T>
[[nodiscard]] T field_from(nb::handle object, std::string_view what) {
    if constexpr (is_place<T> || std::same_as<T, int>) {
        if (T exact{}; read_exactly(object.ptr(), exact)) return exact;
    }
    return *Converter::of(AnyType::of<T>()).from_python(object, what).template as<T>();
}

template <class T>
void read_field(nb::handle record, const char* name, T& field) {
    field = field_from<T>(nb::getattr(record, name), name);
}
template <class T>
void read_field(nb::handle record, const char* name, std::optional<T>& field) {
    if (const nb::object given = nb::getattr(record, name); !given.is_none()) field = field_from<T>(given, name);
}

/// Throws `TypeError` unless the object is of that class.
inline void expect_class(nb::handle object, Imported& expected) {
    auto* type = reinterpret_cast<PyTypeObject*>((*expected).ptr());
    if (PyObject_TypeCheck(object.ptr(), type) == 0) refuse_argument(std::string{"a yore."} + type->tp_name, object);
}

/// Throws `TypeMismatch` for a variable of another type.
template <class T>
[[nodiscard]] Var<T> typed_var(const VarObject& var) {
    if (var->any.type() != AnyType::of<T>())
        throw TypeMismatch{"this needs a variable of " + AnyType::of<T>().tag() + ", and not " + var->any.label()};
    return Var<T>{var->any.name()};
}

/// A copy of what any iterable holds, which no Python code can then change.
[[nodiscard]] inline nb::tuple items_of(nb::handle iterable) { return nb::tuple{iterable}; }

template <class T>
[[nodiscard]] nb::object or_none(const std::optional<T>& value) {
    return value ? to_python(*value) : nb::none();
}

template <class Items, class Convert>
[[nodiscard]] nb::object list_of(const Items& items, Convert convert) {
    nb::list all;
    for (const auto& item : items) all.append(convert(item));
    return all;
}

template <class Items>
[[nodiscard]] nb::object list_of(const Items& items) {
    return list_of(items, [](const auto& item) { return to_python(item); });
}

/// What `<<` writes.
template <class T>
[[nodiscard]] nb::object printed(const T& thing) {
    std::ostringstream out;
    out << thing;
    return to_python(std::move(out).str());
}

[[nodiscard]] inline bool is_true(nb::handle object) {
    const int truth = PyObject_IsTrue(object.ptr());
    if (truth < 0) nb::raise_python_error();
    return truth == 1;
}

/// A function for the library, which gives Python's function what `convert` makes of each argument.
template <class Convert>
[[nodiscard]] auto held_predicate(nb::handle function, Convert convert) {
    return [held = held_function(function), convert](const auto&... given) {
        return call_back([&] { return is_true(call(*held, convert(given)...)); });
    };
}

[[nodiscard]] inline auto held_predicate(nb::handle function) {
    return held_predicate(function, [](const auto& given) { return to_python(given); });
}

}  // namespace yore::python
