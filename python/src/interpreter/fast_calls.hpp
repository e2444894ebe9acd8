#pragma once

// For the few methods that a game calls for each entity. The interpreter calls these directly, in a third of the time
// that nanobind's choice of an overload takes.

#include "values/text.hpp"

namespace yore::python {

/// In a `catch`: makes that Python's error, and gives null.
PyObject* raise_current_exception() noexcept;

/// Positional arguments.
struct Arguments {
    PyObject* const* items;
    std::size_t count;

    nb::handle operator[](std::size_t index) const { return items[index]; }
    /// Throws `TypeError` unless there are so many.
    void expect(const char* name, std::size_t least, std::size_t most) const {
        if (count < least || count > most) refuse_count(name, least, most);
    }

private:
    [[noreturn]] void refuse_count(const char* name, std::size_t least, std::size_t most) const;
};

/// The C++ object in an instance of its bound class. `__new__` alone makes one that has none.
template <class T>
[[nodiscard]] T& instance(nb::handle object) {
    if (!nb::inst_ready(object)) raise(PyExc_TypeError, "this object was made without its __init__");
    return *nb::inst_ptr<T>(object);
}

/// `signature` is as in `get($self, id, var, /)\n--\n\n`. The shortcut needs the method on the object's very class.
template <class Self, nb::object (*Method)(Self&, Arguments)>
void def_fast(nb::handle bound, const char* name, const char* signature) {
    constexpr auto function = +[](PyObject* self, PyObject* const* items, Py_ssize_t count) -> PyObject* {
        try {
            return Method(instance<Self>(self), {items, static_cast<std::size_t>(count)}).release().ptr();
        } catch (...) {
            return raise_current_exception();
        }
    };
    static PyMethodDef definition{name, reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(function)),
                                  METH_FASTCALL, signature};
    bound.attr(name) = nb::steal(PyDescr_NewMethod(reinterpret_cast<PyTypeObject*>(bound.ptr()), &definition));
}

/// A function as the C API lists it among a type's slots.
template <class Function>
[[nodiscard]] PyType_Slot slot(int number, Function* function) {
    return {number, reinterpret_cast<void*>(function)};
}

}  // namespace yore::python
