#include "values/places.hpp"

#include "interpreter/fast_calls.hpp"
#include "values/converter.hpp"

namespace yore::python {
namespace {

Id id_in(PyObject* self) { return reinterpret_cast<IdObject*>(self)->id; }

PyObject* new_id(PyTypeObject* /*type*/, PyObject* args, PyObject* keywords) try {
    if (keywords != nullptr && PyDict_Size(keywords) != 0) raise(PyExc_TypeError, "Id() takes no keywords");
    const Arguments given{PySequence_Fast_ITEMS(args), static_cast<std::size_t>(PyTuple_GET_SIZE(args))};
    given.expect("Id", 0, 1);
    if (given.count == 0) return to_python(Id{}).release().ptr();
    const Value number = Converter::of(AnyType::of<std::uint32_t>()).from_python(given[0]);
    return to_python(Id{*number.as<std::uint32_t>()}).release().ptr();
} catch (...) {
    return raise_current_exception();
}

void free_id(PyObject* self) {
    PyObject_Free(self);
    Py_DECREF(id_type);
}

PyObject* show_id(PyObject* self) {
    if (id_in(self) == global) return PyUnicode_FromString("GLOBAL");
    return id_in(self) == Id{} ? PyUnicode_FromString("Id()") : PyUnicode_FromFormat("Id(%u)", id_in(self).number());
}

PyObject* compare_ids(PyObject* self, PyObject* other, int operation) {
    if (!Py_IS_TYPE(other, id_type)) Py_RETURN_NOTIMPLEMENTED;
    Py_RETURN_RICHCOMPARE(id_in(self), id_in(other), operation);
}

Py_hash_t hash_id(PyObject* self) { return static_cast<Py_hash_t>(id_in(self).number() & INT32_MAX); }

int names_somebody(PyObject* self) { return id_in(self) != Id{} ? 1 : 0; }

PyObject* number_of_id(PyObject* self, void* /*closure*/) { return PyLong_FromUnsignedLong(id_in(self).number()); }

PyObject* reduce_id(PyObject* self, PyObject* /*unused*/) {
    return Py_BuildValue("O(I)", id_type, id_in(self).number());
}

}  // namespace

nb::object blank_tuple(nb::handle type, std::size_t size) {
    auto* tuple_type = reinterpret_cast<PyTypeObject*>(type.ptr());
    nb::object made = checked(tuple_type->tp_alloc(tuple_type, static_cast<Py_ssize_t>(size)));
#if PY_VERSION_HEX >= 0x030E0000  // From 3.14 on, a tuple remembers its hash.
    reinterpret_cast<PyTupleObject*>(made.ptr())->ob_hash = -1;
#endif
    return made;
}

nb::object to_python(const std::vector<Id>& ids) {
    nb::object list = checked(PyList_New(static_cast<Py_ssize_t>(ids.size())));
    for (Py_ssize_t index = 0; const Id id : ids) PyList_SET_ITEM(list.ptr(), index++, to_python(id).release().ptr());
    return list;
}

template <class Place>
Place place_from(nb::handle object) {
    if (Place place; read_exactly(object.ptr(), place)) return place;
    return *Converter::of(AnyType::of<Place>()).from_python(object).template as<Place>();
}

template Id place_from<Id>(nb::handle);
template Int2 place_from<Int2>(nb::handle);
template Int3 place_from<Int3>(nb::handle);
template Location place_from<Location>(nb::handle);

void bind_id(nb::module_& module) {
    // Every row of a query makes one, so it is a plain C type, which costs a third of a nanobind class.
    static std::array<PyGetSetDef, 2> members{{{"number", number_of_id, nullptr, nullptr, nullptr}, {}}};
    static std::array<PyMethodDef, 2> methods{{{"__reduce__", reduce_id, METH_NOARGS, nullptr}, {}}};
    std::array slots{slot(Py_tp_new, new_id),
                     slot(Py_tp_dealloc, free_id),
                     slot(Py_tp_repr, show_id),
                     slot(Py_tp_richcompare, compare_ids),
                     slot(Py_tp_hash, hash_id),
                     slot(Py_nb_bool, names_somebody),
                     PyType_Slot{Py_tp_getset, members.data()},
                     PyType_Slot{Py_tp_methods, methods.data()},
                     PyType_Slot{}};
    PyType_Spec spec{"yore.Id", sizeof(IdObject), 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE, slots.data()};
    const nb::handle type = checked(PyType_FromSpec(&spec)).release();
    id_type = reinterpret_cast<PyTypeObject*>(type.ptr());
    module.attr("Id") = type;
    module.attr("GLOBAL") = to_python(global);
}

}  // namespace yore::python
