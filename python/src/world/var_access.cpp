#include "world/var.hpp"

#include <yore/tools/any_query.hpp>

namespace yore::python {
// Named, so that in a unity build these overloads hide none of another file's.
namespace typed_access {
namespace {

using python::read_exactly;
using python::to_python;

nb::object to_python(bool flag) { return nb::bool_{flag}; }
nb::object to_python(std::int64_t number) { return checked(PyLong_FromLongLong(number)); }
nb::object to_python(double number) { return checked(PyFloat_FromDouble(number)); }
nb::object to_python(Tag /*tag*/) { return nb::borrow(*tag_value); }

bool read_exactly(PyObject* object, bool& flag) {
    flag = object == Py_True;
    return PyBool_Check(object);
}
bool read_exactly(PyObject* object, std::int64_t& number) {
    if (!PyLong_CheckExact(object)) return false;
    int overflow = 0;
    number = PyLong_AsLongLongAndOverflow(object, &overflow);
    return overflow == 0;
}
bool read_exactly(PyObject* object, double& number) {
    if (!PyFloat_CheckExact(object)) return false;
    number = PyFloat_AS_DOUBLE(object);
    return true;
}
bool read_exactly(PyObject* object, std::string& text) {
    if (!PyUnicode_CheckExact(object)) return false;
    text = text_from(object);
    return true;
}
bool read_exactly(PyObject* object, Tag& /*tag*/) { return object == (*tag_value).ptr(); }

template <class T>
class TypedVarAccess final : public VarAccess {
public:
    TypedVarAccess(AnyVar var, const Converter& values) : VarAccess{var, values}, var_{var.name()} {}

    [[nodiscard]] nb::object get(const View& view, Id id) const override {
        const std::optional<T> value = view.get(id, var_);
        return value ? to_python(*value) : nb::object{};
    }
    [[nodiscard]] bool has(const View& view, Id id) const override { return view.has(id, var_); }
    void set(const DraftObject& next, Id id, nb::handle value) const override {
        T typed = typed_from(value);
        next.draft().set(id, var_, std::move(typed));
    }
    [[nodiscard]] std::vector<Id> where(const ViewObject& view, nb::handle value) const override {
        const T typed = typed_from(value);
        return view.view().where(var_, typed);
    }

private:
    [[nodiscard]] T typed_from(nb::handle value) const {
        if (T typed{}; read_exactly(value.ptr(), typed)) return typed;
        return *value_from(value).template as<T>();
    }

    Var<T> var_;
};

template <class... T>
const VarAccess* new_typed_access(AnyVar var, const Converter& converter) {
    const VarAccess* made = nullptr;
    const auto attempt = [&]<class One>(const One& /*zero*/) {
        if (converter.type().key() == AnyType::of<One>().key()) made = new TypedVarAccess<One>{var, converter};
    };
    (attempt(T{}), ...);
    return made;
}

}  // namespace
}  // namespace typed_access

const VarAccess* new_var_access(AnyVar var, const Converter& converter) {
    const bool is_bytes = converter.type().kind() == TypeKind::string &&
                          PyBytes_Check(converter.to_python(Value::of(std::string{})).ptr());
    const VarAccess* typed = is_bytes ? nullptr
                                      : typed_access::new_typed_access<bool, int, std::int64_t, double, Id, Int2, Int3,
                                                                       Location, std::string, Tag>(var, converter);
    return typed != nullptr ? typed : new VarAccess{var, converter};
}

Value VarAccess::value_from(nb::handle object) const try {
    return converter.from_python(object);
} catch (const TypeMismatch& error) {
    throw TypeMismatch{any.label() + ": " + error.what() + (object.is_none() ? "; to remove a value, erase it" : "")};
}

nb::object VarAccess::get(const View& view, Id id) const {
    const Value value = any.get(view, id);
    return value ? converter.to_python(value) : nb::object{};
}

bool VarAccess::has(const View& view, Id id) const { return static_cast<bool>(any.get(view, id)); }

void VarAccess::set(const DraftObject& next, Id id, nb::handle value) const {
    const Value held = value_from(value);
    any.set(next.draft(), id, held);
}

std::vector<Id> VarAccess::where(const ViewObject& view, nb::handle value) const {
    const AnyQuery query{.is = {{any, value_from(value)}}};
    return query.ids(view.view());
}

}  // namespace yore::python
