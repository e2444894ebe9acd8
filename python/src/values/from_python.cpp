#include "values/converter.hpp"
#include "values/grid.hpp"

#include <yore/types/text.hpp>

namespace yore::python {
namespace {

bool is_sequence(nb::handle object) { return PyList_Check(object.ptr()) || PyTuple_Check(object.ptr()); }

bool is_numpy_bool(nb::handle object) {
    return std::string_view{Py_TYPE(object.ptr())->tp_name}.starts_with("numpy.bool");
}

std::optional<AnyNumber> whole_number_from(nb::handle object) {
    const nb::object whole = checked(PyNumber_Index(object.ptr()));
    int overflow = 0;
    const std::int64_t number = PyLong_AsLongLongAndOverflow(whole.ptr(), &overflow);
    if (overflow == 0) return number;
    const std::uint64_t large = PyLong_AsUnsignedLongLong(whole.ptr());
    if (PyErr_Occurred() == nullptr) return large;
    PyErr_Clear();
    return std::nullopt;
}

/// Counts the structs that are being converted. No save holds this many in each other, and the stack has room for them.
struct Descent {
    static constexpr int deepest = 128;
    static inline thread_local constinit int depth = 0;

    Descent() {
        if (depth == deepest) raise(PyExc_RecursionError, "this value holds itself, or nests more than 128 deep");
        ++depth;
    }
    Descent(const Descent&) = delete;
    Descent& operator=(const Descent&) = delete;
    ~Descent() { --depth; }
};

}  // namespace

void Converter::refuse(nb::handle object) const {
    const bool is_namesake =
        class_ && text_from(object.type().attr("__name__")) == type_.name() && !object.type().is(class_);
    throw TypeMismatch{printable(type_.tag()) + " cannot be made from " + described(object) +
                       (is_namesake ? ", which is another class of that name" : "")};
}

Value Converter::from_python(nb::handle object, std::string_view what) const try {
    return from_python(object);
} catch (const TypeMismatch& error) {
    throw TypeMismatch{std::string{what} + ": " + error.what()};
}

Value Converter::from_python(nb::handle given) const {
    using enum TypeKind;

    switch (type_.kind()) {
        case boolean:
            if (!PyBool_Check(given.ptr()) && !is_numpy_bool(given)) break;
            return Value::of(PyObject_IsTrue(given.ptr()) == 1);
        case id:
            if (Id held; read_exactly(given.ptr(), held)) return Value::of(held);
            break;
        case tag:
            if (given.type().is(class_) || given.ptr() == Py_True) return Value::of(Tag{});
            break;
        case character:
            if (!PyUnicode_Check(given.ptr()) || PyUnicode_GET_LENGTH(given.ptr()) != 1) break;
            return type_.from_number(std::uint64_t{PyUnicode_ReadChar(given.ptr(), 0)});
        case string:
        case enumeration:
        case bitset: return text_value_from(given);
        case record: return record_from(given);
        case optional: return given.is_none() ? type_.from_parts({}) : type_.from_parts({part(0).from_python(given)});
        case variant: return variant_from(given);
        case set:
        case hash_set:
            if (PyAnySet_Check(given.ptr())) return items_from(given);
            break;
        case multimap:
        case hash_multimap:
        case map:
        case hash_map: return map_from(given);
        case grid:
            if (nb::isinstance<GridObject>(given)) return nb::cast<const GridObject&>(given).converted(*this);
            break;
        case object:
        case unsavable: throw TypeMismatch{"only C++ can make a value of " + printable(type_.tag())};
        default:
            if (type_.kind() < id || type_.kind() == duration) return number_from(given);
            if (is_sequence(given)) return items_from(given);
    }
    refuse(given);
}

Value Converter::number_from(nb::handle object) const {
    const TypeKind kind = (type_.kind() == TypeKind::duration ? part(0).type_ : type_).kind();
    const PyNumberMethods* methods = Py_TYPE(object.ptr())->tp_as_number;
    if (methods == nullptr || PySequence_Check(object.ptr()) != 0) refuse(object);
    if (kind >= TypeKind::f32 && (methods->nb_float != nullptr || methods->nb_index != nullptr)) {
        const double real = PyFloat_AsDouble(object.ptr());
        if (real == -1 && PyErr_Occurred() != nullptr) nb::raise_python_error();
        return type_.from_number(real);
    }
    const auto whole = methods->nb_index != nullptr ? whole_number_from(object) : std::nullopt;
    if (!whole) refuse(object);
    return type_.from_number(*whole);
}

Value Converter::text_value_from(nb::handle object) const {
    static constinit Imported name_of_member{"yore._types", "name_of_member"};
    auto* type = reinterpret_cast<PyTypeObject*>(class_.ptr());
    if (PyObject_TypeCheck(object.ptr(), type) == 0) refuse(object);
    if (type == &PyUnicode_Type) return type_.from_text(text_from(object));
    if (type != &PyBytes_Type) return type_.from_text(text_from(call(*name_of_member, object)));
    const auto bytes = nb::borrow<nb::bytes>(object);
    return type_.from_text({bytes.c_str(), bytes.size()});
}

Value Converter::items_from(nb::handle items) const {
    // A copy, since converting one item may run code that changes the rest.
    const auto copy = nb::borrow<nb::tuple>(checked(PySequence_Tuple(items.ptr())));
    const bool are_elements = type_.kind() >= TypeKind::list;
    if (!are_elements && copy.size() != type_.length()) refuse(items);
    std::vector<Value> parts;
    parts.reserve(copy.size());
    for (const nb::handle item : copy) parts.push_back(part(are_elements ? 0 : parts.size()).from_python(item));
    return type_.from_parts(parts);
}

Value Converter::record_from(nb::handle object) const {
    if (is_place_ ? !is_sequence(object) : !object.type().is(class_)) refuse(object);
    if (is_place_) return items_from(object);
    const Descent descent;
    nb::object named;
    if (class_.is(*record_class)) {
        named = call(object.attr("_asdict"));
        if (text_from(object.attr("_name")) != type_.name() || nb::len(named) != names_.size()) refuse(object);
    }
    std::vector<Value> members;
    members.reserve(names_.size());
    for (const nb::handle name : names_) {
        if (named && PyDict_Contains(named.ptr(), name.ptr()) != 1) refuse(object);
        const nb::object member = named ? nb::object{named[name]} : nb::getattr(object, name);
        try {
            members.push_back(part(members.size()).from_python(member));
        } catch (const TypeMismatch& error) {
            throw TypeMismatch{printable(type_.name() + '.' + text_from(name)) + ": " + error.what()};
        }
    }
    return type_.from_parts(members);
}

Value Converter::variant_from(nb::handle object) const {
    // Its own class comes first, or `float | int` would take 1 for 1.0.
    for (const bool own_class : {true, false}) {
        for (std::size_t index = 0; index < parts_.size(); ++index) {
            if (object.type().is(part(index).class_) != own_class) continue;
            try {
                return type_.from_alternative(index, part(index).from_python(object));
            } catch (const TypeMismatch&) {
                if (own_class && part(index).shape_ && part(index).type_.kind() == TypeKind::record) throw;
            }
        }
    }
    refuse(object);
}

Value Converter::map_from(nb::handle object) const {
    const bool is_dict = PyDict_Check(object.ptr());
    if (!is_dict && (type_.kind() >= TypeKind::map || !is_sequence(object))) refuse(object);
    std::vector<Value> parts;
    for (const nb::handle pair : checked(is_dict ? PyDict_Items(object.ptr()) : PySequence_Tuple(object.ptr()))) {
        if (!PyTuple_Check(pair.ptr()) || PyTuple_GET_SIZE(pair.ptr()) != 2) refuse(object);
        parts.push_back(part(0).from_python(PyTuple_GET_ITEM(pair.ptr(), 0)));
        parts.push_back(part(1).from_python(PyTuple_GET_ITEM(pair.ptr(), 1)));
    }
    return type_.from_parts(parts);
}

}  // namespace yore::python
